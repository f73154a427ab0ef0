#pragma once

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Geometry/AABox.h>

#include <algorithm>

#include "surefoot/math/bounds.hpp"
#include "surefoot/math/rotation.hpp"

// We save state in the middle of an update, rebuild the broad phase and store Jolt's bytes, none of which it promises
// to keep as it is.
static_assert(JPH_VERSION_MAJOR == 5 && JPH_VERSION_MINOR == 5, "Surefoot needs Jolt 5.5");
static_assert(sizeof(JPH::Real) == sizeof(float), "Surefoot needs a Jolt built without DOUBLE_PRECISION");

namespace surefoot::jolt {

inline float toFloat(double value, double limit) { return static_cast<float>(std::clamp(value, -limit, limit)); }

inline JPH::Vec3 toJolt(const Vec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
inline JPH::Quat toJolt(const Quat& q) {
    return JPH::Quat(JPH::Vec4(toJolt(Vec3{q.x, q.y, q.z}), static_cast<float>(q.w)));
}
inline JPH::Mat44 toJolt(const Pose& pose) {
    return JPH::Mat44::sRotationTranslation(toJolt(pose.rotation), toJolt(pose.position));
}
inline Vec3 fromJolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline Quat fromJolt(JPH::QuatArg q) { return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}; }
inline Bounds fromJolt(const JPH::AABox& box) { return {fromJolt(box.mMin), fromJolt(box.mMax)}; }

}  // namespace surefoot::jolt
