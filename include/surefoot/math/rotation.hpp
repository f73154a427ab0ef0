#pragma once

#include "surefoot/math/vector.hpp"

namespace surefoot {

/// A rotation. The functions here expect length 1 unless they say otherwise.
struct Quat {
    double x = 0, y = 0, z = 0, w = 1;

    friend bool operator==(const Quat&, const Quat&) = default;
};

/// The rotation that applies `inner` first.
SUREFOOT_INLINE Quat operator*(const Quat& outer, const Quat& inner) {
    const Vec3 a{outer.x, outer.y, outer.z};
    const Vec3 b{inner.x, inner.y, inner.z};
    const Vec3 axis = b * outer.w + a * inner.w + cross(a, b);
    return {axis.x, axis.y, axis.z, outer.w * inner.w - dot(a, b)};
}
SUREFOOT_INLINE Quat inverse(const Quat& q) { return {-q.x, -q.y, -q.z, q.w}; }
SUREFOOT_INLINE double dot(const Quat& a, const Quat& b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }
SUREFOOT_INLINE Vec3 rotate(const Quat& q, const Vec3& v) {
    const Vec3 axis{q.x, q.y, q.z};
    const Vec3 twice = cross(axis, v) * 2;
    return v + twice * q.w + cross(axis, twice);
}
SUREFOOT_INLINE bool isFinite(const Quat& q) { return isFinite(Vec3{q.x, q.y, q.z}) && std::isfinite(q.w); }

/// `q` at length 1, or the identity if it has no usable length.
[[nodiscard]] Quat normalized(const Quat& q);
/// A right-handed turn of `angle` radians about the unit vector `axis`.
[[nodiscard]] Quat rotationAbout(const Vec3& axis, double angle);
/// The rotation that takes +X, +Y and +Z to three right-handed unit axes.
[[nodiscard]] Quat rotationFromAxes(const Vec3& xAxis, const Vec3& yAxis, const Vec3& zAxis);
/// From `a` at share 0 to `b` at share 1, by the shorter arc. The result has length 1.
[[nodiscard]] Quat slerp(const Quat& a, const Quat& b, double share);
/// How far `q` turns about +Y, in radians from -pi to pi. Positive turns left.
[[nodiscard]] double headingOf(const Quat& q);

/// A place and a rotation, without scale.
struct Pose {
    Vec3 position;
    Quat rotation;

    friend bool operator==(const Pose&, const Pose&) = default;
};

/// Takes a point from the frame of `pose` to the frame that `pose` is given in.
SUREFOOT_INLINE Vec3 operator*(const Pose& pose, const Vec3& point) {
    return pose.position + rotate(pose.rotation, point);
}
/// The pose that applies `inner` first.
SUREFOOT_INLINE Pose operator*(const Pose& outer, const Pose& inner) {
    return {outer * inner.position, outer.rotation * inner.rotation};
}
SUREFOOT_INLINE Pose inverse(const Pose& pose) {
    const Quat back = inverse(pose.rotation);
    return {-rotate(back, pose.position), back};
}
/// Takes a point into the frame of `pose`. Far from the origin it is more exact than `inverse(pose) * point`.
SUREFOOT_INLINE Vec3 toLocal(const Pose& pose, const Vec3& point) {
    return rotate(inverse(pose.rotation), point - pose.position);
}
SUREFOOT_INLINE bool isFinite(const Pose& pose) { return isFinite(pose.position) && isFinite(pose.rotation); }

}  // namespace surefoot
