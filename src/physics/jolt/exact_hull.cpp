#include "physics/jolt/exact_hull.hpp"

#include "geometry/bvh/packs.hpp"

namespace surefoot::jolt {
namespace {

class CornerSupport final : public JPH::ConvexShape::Support {
public:
    CornerSupport(std::span<const JPH::Vec3> corners, JPH::Vec3Arg scale) : corners_(corners), scale_(scale) {}

    [[nodiscard]] JPH::Vec3 GetSupport(JPH::Vec3Arg direction) const override {
        const JPH::Vec3 scaled = direction * scale_;
        return scale_ * *std::ranges::max_element(corners_, {}, [&](JPH::Vec3Arg each) { return each.Dot(scaled); });
    }
    [[nodiscard]] float GetConvexRadius() const override { return 0; }

private:
    std::span<const JPH::Vec3> corners_;
    JPH::Vec3 scale_;
};

}  // namespace

ExactHull::ExactHull(std::span<const Vec3> points, const TriangleMesh& surface)
    : ConvexShape(JPH::EShapeSubType::UserConvex8) {
    if (!surface.indices.empty()) points = surface.vertices;
    Vec3 centre;
    for (const Vec3& point : points) centre += point / static_cast<double>(points.size());
    centre_ = toJolt(centre);
    for (const Vec3& point : points) bounds_.Encapsulate(corners_.emplace_back(toJolt(point - fromJolt(centre_))));
    for (size_t i = 0; i < surface.indices.size(); i += 3) {
        const detail::Triangle face{
            {points[surface.indices[i]], points[surface.indices[i + 1]], points[surface.indices[i + 2]]}};
        if (!face.hasArea()) continue;
        planes_.push_back(JPH::Plane::sFromPointAndNormal(corners_[surface.indices[i]], toJolt(face.normal())));
        const float distance = std::max(0.0F, -planes_.back().GetConstant());
        innerRadius_ = planes_.size() == 1 ? distance : std::min(innerRadius_, distance);
    }
}

const JPH::ConvexShape::Support* ExactHull::GetSupportFunction(ESupportMode /*mode*/, SupportBuffer& buffer,
                                                               JPH::Vec3Arg scale) const {
    return new (&buffer) CornerSupport(corners_, scale);
}

// The face is the outline of the corners on one plane, as seen from a few directions all round.
void ExactHull::GetSupportingFace(const JPH::SubShapeID& /*id*/, JPH::Vec3Arg direction, JPH::Vec3Arg scale,
                                  JPH::Mat44Arg transform, SupportingFace& vertices) const {
    if (planes_.empty()) return;
    const JPH::Plane& plane =
        *std::ranges::min_element(planes_, {}, [&](const JPH::Plane& each) { return each.GetNormal().Dot(direction); });
    const float tolerance = 1e-4F * bounds_.GetSize().Length();
    const JPH::Vec3 across = plane.GetNormal().GetNormalizedPerpendicular();
    const JPH::Vec3 onward = plane.GetNormal().Cross(across);
    constexpr std::array<float, 16> wave{2, 2, 2, 1, 0, -1, -2, -2, -2, -2, -2, -1, 0, 1, 2, 2};

    std::array<const JPH::Vec3*, wave.size()> outline{};
    for (const JPH::Vec3& corner : corners_) {
        if (plane.SignedDistance(corner) < -tolerance) continue;
        for (size_t i = 0; i < wave.size(); ++i) {
            const JPH::Vec3 outward = across * wave[i] + onward * wave[(i + 12) % wave.size()];
            if (outline[i] == nullptr || corner.Dot(outward) > outline[i]->Dot(outward)) outline[i] = &corner;
        }
    }
    for (size_t i = 0; i < outline.size(); ++i) {
        if (outline[i] != outline[(i + 1) % outline.size()])
            vertices.push_back(transform * (scale * plane.ProjectPointOnPlane(*outline[i])));
    }
}

}  // namespace surefoot::jolt
