#pragma once

#include <surefoot.h>

#include <memory>

#include "engine.hpp"
#include "surefoot/math/rotation.hpp"

// Between Godot's floats, the C API's structs and the doubles that we compute in. The axes and units are the same.

namespace surefoot::godot {

inline Vec3 exact(const Vector3& v) { return {v.x, v.y, v.z}; }
inline Vec3 exact(const sf_vec3& v) { return {v.x, v.y, v.z}; }
inline Quat exact(const sf_quat& q) { return {q.x, q.y, q.z, q.w}; }

inline Vector3 rounded(const Vec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
inline Vector3 rounded(const sf_vec3& v) { return rounded(exact(v)); }

inline sf_vec3 plain(const Vec3& v) { return {v.x, v.y, v.z}; }
inline sf_vec3 plain(const Vector3& v) { return {v.x, v.y, v.z}; }
inline sf_quat plain(const Quat& q) { return {q.x, q.y, q.z, q.w}; }

/// `v` through the basis alone.
inline Vec3 turned(const Transform3D& transform, const Vec3& v) {
    return {dot(exact(transform.rows[0]), v), dot(exact(transform.rows[1]), v), dot(exact(transform.rows[2]), v)};
}

/// Of a transform without scale.
inline sf_pose poseOf(const Transform3D& rigid) {
    const Quat rotation =
        rotationFromAxes(turned(rigid, {1, 0, 0}), turned(rigid, {0, 1, 0}), turned(rigid, {0, 0, 1}));
    return {plain(rigid.origin), plain(normalized(rotation))};
}

/// The shortest turn between two unit vectors. Opposite ones turn about `pivot`, which is at right angles to them.
inline Quat turnBetween(const Vec3& from, const Vec3& to, const Vec3& pivot) {
    const Vec3 axis = cross(from, to);
    const double w = 1 + dot(from, to);
    return normalized(w < 1e-12 ? Quat{pivot.x, pivot.y, pivot.z, 0} : Quat{axis.x, axis.y, axis.z, w});
}

/// Why a call of the C API failed, or nothing if it did not.
inline String problemOf(sf_status status) { return String(status == SF_OK ? "" : sf_last_error()); }

template <auto Destroy>
struct Destroyer {
    void operator()(auto* object) const { Destroy(object); }
};
template <class T, auto Destroy>
using Handle = std::unique_ptr<T, Destroyer<Destroy>>;

}  // namespace surefoot::godot
