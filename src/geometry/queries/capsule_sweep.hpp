#pragma once

#include <array>
#include <optional>

#include "geometry/kernels/cast_kernels.hpp"
#include "geometry/queries/gjk.hpp"

namespace surefoot {

/// Finds where a moving sphere or capsule first touches triangles and boxes, in closed form. It leaves to
/// `firstImpact` what that cannot decide: a start that may be touching, a path that grazes a face, and a radius that
/// rounding would swallow.
class CapsuleSweep {
public:
    /// Nothing unless `solid` is a sphere or a capsule.
    [[nodiscard]] static std::optional<detail::CastCapsule> capsuleOf(const ConvexSolid& solid) {
        if (solid.core != ConvexSolid::Core::box || solid.halfSize.x != 0 || solid.halfSize.z != 0) return std::nullopt;
        const bool isTurned = solid.halfSize.y != 0 && solid.pose.rotation != Quat{};
        return detail::CastCapsule{isTurned ? rotate(solid.pose.rotation, solid.halfSize) : solid.halfSize,
                                   solid.margin};
    }

    /// `solid` is `capsule`, and is borrowed. Obstacles and impacts are in `frame`, which is borrowed too.
    CapsuleSweep(const ConvexSolid& solid, const detail::CastCapsule& capsule, const Vec3& direction, const Pose& frame)
        : solid_(solid),
          frame_(frame),
          origin_(solid.pose.position - frame.position),
          direction_(direction),
          capsule_(capsule) {
        if (frame.rotation != Quat{}) {
            const Quat back = inverse(frame.rotation);
            origin_ = rotate(back, origin_);
            direction_ = rotate(back, direction_);
            if (solid.halfSize.y != 0) capsule_.halfAxis = rotate(back, capsule.halfAxis);
        }
        originSize_ = detail::largestOf(origin_);
    }

    /// For a box about the frame's origin. It may ignore one that is beyond `reach`.
    [[nodiscard]] std::optional<Impact> onBox(const Vec3& halfSize, double reach) const;
    /// From either side, however far.
    [[nodiscard]] std::optional<Impact> onTriangle(const std::array<Vec3, 3>& corners) const;

    // In the frame.

    [[nodiscard]] const Vec3& origin() const { return origin_; }
    [[nodiscard]] const Vec3& direction() const { return direction_; }
    [[nodiscard]] const detail::CastCapsule& capsule() const { return capsule_; }

private:
    [[nodiscard]] std::optional<Impact> onEdgesOfBox(const Vec3& halfSize, double entry, double exit,
                                                     double margin) const;
    [[nodiscard]] std::optional<Impact> byIteration(const ConvexSolid& obstacle) const;

    const ConvexSolid& solid_;
    const Pose& frame_;
    Vec3 origin_, direction_;
    detail::CastCapsule capsule_;
    double originSize_;
};

}  // namespace surefoot
