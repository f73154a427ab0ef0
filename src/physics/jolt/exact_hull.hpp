#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Geometry/Plane.h>
#include <Jolt/Physics/Collision/Shape/ConvexShape.h>

#include <span>
#include <vector>

#include "surefoot/geometry/shape.hpp"

namespace surefoot::jolt {

/// A hull from our own builder, for points that Jolt's builder gives up on or would thin out. Its edges are sharp,
/// which makes contacts slower to find.
class ExactHull final : public JPH::ConvexShape {
public:
    /// `surface` is what `triangulate` gives for the points. It is empty if they lie in a line.
    ExactHull(std::span<const Vec3> points, const TriangleMesh& surface);

    [[nodiscard]] JPH::Vec3 GetCenterOfMass() const override { return centre_; }
    [[nodiscard]] JPH::AABox GetLocalBounds() const override { return bounds_; }
    [[nodiscard]] float GetInnerRadius() const override { return innerRadius_; }
    const Support* GetSupportFunction(ESupportMode mode, SupportBuffer& buffer, JPH::Vec3Arg scale) const override;
    void GetSupportingFace(const JPH::SubShapeID& id, JPH::Vec3Arg direction, JPH::Vec3Arg scale,
                           JPH::Mat44Arg transform, SupportingFace& vertices) const override;

    // Jolt requires these. We work out mass ourselves, and have no soft bodies and no use for its queries.

    [[nodiscard]] JPH::MassProperties GetMassProperties() const override { return {}; }
    [[nodiscard]] float GetVolume() const override { return 0; }
    [[nodiscard]] Stats GetStats() const override { return {sizeof(*this), 0}; }
    [[nodiscard]] JPH::Vec3 GetSurfaceNormal(const JPH::SubShapeID& /*id*/, JPH::Vec3Arg point) const override {
        return point.NormalizedOr(JPH::Vec3::sAxisY());
    }
    void CollideSoftBodyVertices(JPH::Mat44Arg /*transform*/, JPH::Vec3Arg /*scale*/,
                                 const JPH::CollideSoftBodyVertexIterator& /*vertices*/, JPH::uint /*count*/,
                                 int /*index*/) const override {}
#ifdef JPH_DEBUG_RENDERER
    void Draw(JPH::DebugRenderer*, JPH::RMat44Arg, JPH::Vec3Arg, JPH::ColorArg, bool, bool) const override {}
#endif

private:
    JPH::Vec3 centre_;
    std::vector<JPH::Vec3> corners_;  ///< From the centre.
    std::vector<JPH::Plane> planes_;
    JPH::AABox bounds_;
    float innerRadius_ = 0;
};

}  // namespace surefoot::jolt
