#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Collision/PhysicsMaterial.h>

#include <memory>

#include "geometry/bvh/packed_mesh.hpp"
#include "physics/jolt/convex.hpp"

namespace surefoot::jolt {

/// A triangle, or as much of a large one as is near, since floats would be too coarse for the whole of it.
struct Facet {
    JPH::StaticArray<JPH::Vec3, 12> corners;  ///< Convex. Empty if nothing is near.
    JPH::Vec3 normal = JPH::Vec3::sZero();    ///< Of length 1; the corners run counter-clockwise around it.

    /// Makes the normal point to the side that `point` is on.
    void turnTowards(JPH::Vec3Arg point);
    [[nodiscard]] float heightOf(JPH::Vec3Arg point) const { return normal.Dot(point - corners[0]); }
    /// Whether `point` is straight in front of it or behind it, or no further to the side than `tolerance`.
    [[nodiscard]] bool isUnder(JPH::Vec3Arg point, float tolerance = 0) const;
};

/// A piece's triangle in a frame in which the piece stands at `at`, for contacts within `region` of that frame.
[[nodiscard]] Facet facetOf(const std::array<Vec3, 3>& corners, const Pose& at, const Bounds& region);

/// Either a convex shape or triangles.
struct SceneryPiece {
    JPH::RefConst<JPH::ConvexShape> convex;
    std::shared_ptr<const Shape> source;  ///< A mesh or height field.
    std::shared_ptr<const detail::PackedMesh> triangles;
    Pose pose;  ///< In the body's frame. That of a convex shape is at its centre of mass.
    uint32_t part = 0;
    uint32_t firstId = 0;  ///< A sub-shape id is this plus a triangle's index in `source`.

    [[nodiscard]] std::array<Vec3, 3> cornersOf(uint32_t triangle) const;
    [[nodiscard]] JPH::SubShapeID idOf(uint32_t triangle = 0) const {
        JPH::SubShapeID id;
        id.SetValue(firstId + triangle);
        return id;
    }
};

/// The shape of a static or kinematic body. Its triangles are those that characters and queries use: Jolt gets no copy,
/// so it is quick to make, and nothing is rounded, dropped or limited in number.
///
/// `NarrowPhase` finds its contacts. Only sweeps go through Jolt's table of shape pairs.
class Scenery final : public JPH::Shape {
public:
    static constexpr JPH::EShapeSubType subType = JPH::EShapeSubType::User8;

    /// There must be at least one piece. Their ids are set here.
    explicit Scenery(std::vector<SceneryPiece> pieces);

    [[nodiscard]] bool hasTriangles() const { return hasTriangles_; }
    /// What a contact is on. Its triangle, if it has any, is the id's value less `firstId`.
    [[nodiscard]] const SceneryPiece& pieceAt(const JPH::SubShapeID& id) const;
    /// Visits at least the pieces that touch `region`, which is in the body's frame, in rising order of id.
    void forEachPiece(const Bounds& region, FunctionRef<void(const SceneryPiece&)> visit) const;

    [[nodiscard]] JPH::AABox GetLocalBounds() const override { return bounds_; }
    [[nodiscard]] JPH::AABox GetWorldSpaceBounds(JPH::Mat44Arg transform, JPH::Vec3Arg scale) const override;
    using JPH::Shape::GetWorldSpaceBounds;
    [[nodiscard]] JPH::uint GetSubShapeIDBitsRecursive() const override { return JPH::SubShapeID::MaxBits; }

    // Jolt requires these, but no step of a body without mass uses them, and queries are our own.
    // NOLINTBEGIN(readability-named-parameter)
    [[nodiscard]] float GetInnerRadius() const override { return 0; }
    [[nodiscard]] float GetVolume() const override { return 0; }
    [[nodiscard]] JPH::MassProperties GetMassProperties() const override { return {}; }
    [[nodiscard]] Stats GetStats() const override { return {sizeof(*this), 0}; }
    [[nodiscard]] const JPH::PhysicsMaterial* GetMaterial(const JPH::SubShapeID&) const override {
        return JPH::PhysicsMaterial::sDefault;
    }
    [[nodiscard]] JPH::Vec3 GetSurfaceNormal(const JPH::SubShapeID&, JPH::Vec3Arg) const override {
        return JPH::Vec3::sAxisY();
    }
    void GetSubmergedVolume(JPH::Mat44Arg, JPH::Vec3Arg, const JPH::Plane&, float&, float&,
                            JPH::Vec3& JPH_IF_DEBUG_RENDERER(, JPH::RVec3Arg)) const override {}
    bool CastRay(const JPH::RayCast&, const JPH::SubShapeIDCreator&, JPH::RayCastResult&) const override {
        return false;
    }
    void CastRay(const JPH::RayCast&, const JPH::RayCastSettings&, const JPH::SubShapeIDCreator&,
                 JPH::CastRayCollector&, const JPH::ShapeFilter&) const override {}
    void CollidePoint(JPH::Vec3Arg, const JPH::SubShapeIDCreator&, JPH::CollidePointCollector&,
                      const JPH::ShapeFilter&) const override {}
    void CollideSoftBodyVertices(JPH::Mat44Arg, JPH::Vec3Arg, const JPH::CollideSoftBodyVertexIterator&, JPH::uint,
                                 int) const override {}
    void GetTrianglesStart(GetTrianglesContext&, const JPH::AABox&, JPH::Vec3Arg, JPH::QuatArg,
                           JPH::Vec3Arg) const override {}
    int GetTrianglesNext(GetTrianglesContext&, int, JPH::Float3*, const JPH::PhysicsMaterial**) const override {
        return 0;
    }
#ifdef JPH_DEBUG_RENDERER
    void Draw(JPH::DebugRenderer*, JPH::RMat44Arg, JPH::Vec3Arg, JPH::ColorArg, bool, bool) const override {}
#endif
    // NOLINTEND(readability-named-parameter)

private:
    std::vector<SceneryPiece> pieces_;
    std::unique_ptr<detail::Bvh> tree_;  ///< Null for a single piece.
    JPH::AABox bounds_;
    bool hasTriangles_ = false;
};

/// Lets Jolt sweep convex shapes against `Scenery`. It may be called any number of times.
void registerScenerySweeps();

}  // namespace surefoot::jolt
