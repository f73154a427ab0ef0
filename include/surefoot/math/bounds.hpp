#pragma once

#include <limits>

#include "surefoot/math/vector.hpp"

namespace surefoot {

/// For a limit that is not set.
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// A box along the axes. It starts empty.
struct Bounds {
    Vec3 low{infinity, infinity, infinity};
    Vec3 high{-infinity, -infinity, -infinity};

    friend bool operator==(const Bounds&, const Bounds&) = default;
};

SUREFOOT_INLINE Bounds boundsAround(const Vec3& centre, const Vec3& halfSize) {
    return {centre - halfSize, centre + halfSize};
}
/// The smallest box around both.
SUREFOOT_INLINE Bounds merged(const Bounds& a, const Bounds& b) {
    return {componentMin(a.low, b.low), componentMax(a.high, b.high)};
}
SUREFOOT_INLINE Bounds merged(const Bounds& a, const Vec3& point) { return merged(a, Bounds{point, point}); }
/// Larger by `margin` on every side.
SUREFOOT_INLINE Bounds grown(const Bounds& a, double margin) {
    const Vec3 each{margin, margin, margin};
    return {a.low - each, a.high + each};
}
SUREFOOT_INLINE Vec3 centreOf(const Bounds& a) { return (a.low + a.high) * 0.5; }
SUREFOOT_INLINE bool isEmpty(const Bounds& a) { return !(a.low.x <= a.high.x); }
/// Touching counts.
SUREFOOT_INLINE bool overlaps(const Bounds& a, const Bounds& b) {
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
           a.low.z <= b.high.z && b.low.z <= a.high.z;
}
SUREFOOT_INLINE bool contains(const Bounds& outer, const Bounds& inner) {
    return outer.low.x <= inner.low.x && inner.high.x <= outer.high.x && outer.low.y <= inner.low.y &&
           inner.high.y <= outer.high.y && outer.low.z <= inner.low.z && inner.high.z <= outer.high.z;
}

}  // namespace surefoot
