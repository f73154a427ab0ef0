#pragma once

#include <optional>
#include <span>

#include "surefoot/geometry/queries.hpp"

namespace surefoot {

/// A convex core with a round margin about it. Spheres and capsules are all margin, which keeps them exact.
struct ConvexSolid {
    enum class Core : uint8_t { box, cylinder, cone, points };

    Core core = Core::box;
    Vec3 halfSize;                 ///< Any member may be 0. For a cylinder or cone, x is the radius.
    std::span<const Vec3> points;  ///< Borrowed.
    double margin = 0;
    Pose pose;

    /// A point of the core that lies farthest along `direction`.
    [[nodiscard]] Vec3 support(const Vec3& direction) const;
    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] ConvexSolid seenFrom(const Pose& frame) const;
};

/// Nothing for a shape that is not convex or not 3D. A hull's points are borrowed.
[[nodiscard]] std::optional<ConvexSolid> convexSolidOf(const Shape& shape, const Pose& pose);

/// Where something that travels along a line first meets an obstacle.
struct Impact {
    double distance = 0;
    Vec3 point;
    Vec3 normal;  ///< Out of the obstacle. It means nothing at distance 0.
    uint32_t triangle = noTriangle;
};

/// A point of both solids, if they touch. Gaps below a billionth of a metre, or rounding at their size, count as
/// touching.
[[nodiscard]] std::optional<Vec3> sharedPoint(const ConvexSolid& a, const ConvexSolid& b);
/// The first touch as `moving` travels along the unit vector `direction`, however far.
[[nodiscard]] std::optional<Impact> firstImpact(ConvexSolid moving, const Vec3& direction, const ConvexSolid& obstacle);

}  // namespace surefoot
