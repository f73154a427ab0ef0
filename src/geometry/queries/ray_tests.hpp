#pragma once

#include <array>
#include <optional>

#include "geometry/queries/gjk.hpp"

namespace surefoot {

/// A half line with a direction of length 1.
struct UnitRay {
    Vec3 origin;
    Vec3 direction;

    [[nodiscard]] Vec3 at(double distance) const { return origin + direction * distance; }
    [[nodiscard]] UnitRay seenFrom(const Pose& frame) const {
        return {toLocal(frame, origin), rotate(inverse(frame.rotation), direction)};
    }
};

/// The part of a ray that lies behind each plane given so far.
class RayClipper {
public:
    explicit RayClipper(const UnitRay& ray) : ray_(ray) {}

    /// Keeps the points p with dot(normal, p) <= offset.
    void keepBehind(const Vec3& normal, double offset);
    /// Where that part starts, if there is any.
    [[nodiscard]] std::optional<Impact> entry() const;
    [[nodiscard]] double exit() const { return exit_; }

private:
    UnitRay ray_;
    double entry_ = 0, exit_ = infinity;
    Vec3 normal_;
};

/// In closed form, except for a solid given by points.
[[nodiscard]] std::optional<Impact> rayImpact(const UnitRay& ray, const ConvexSolid& solid);
/// From either side. A ray that passes an edge by less than `slop` metres hits too.
[[nodiscard]] std::optional<Impact> rayImpact(const UnitRay& ray, const std::array<Vec3, 3>& triangle, double slop);
/// With a slop that closes the cracks which rounding would leave in a mesh.
[[nodiscard]] std::optional<Impact> rayImpact(const UnitRay& ray, const std::array<Vec3, 3>& triangle);
/// For a box about the origin: what a `RayClipper` gives, without its branches. False, and no answer, for a ray that
/// is parallel to a face or enters by an edge.
[[nodiscard]] bool clipToBox(const UnitRay& ray, const Vec3& halfSize, std::optional<Impact>& entry);

}  // namespace surefoot
