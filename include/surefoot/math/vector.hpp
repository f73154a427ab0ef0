#pragma once

#include <cmath>

// Were a copy of one of these functions compiled into a user's program with fused multiply-adds, the linker could
// choose it for the library's calls too, and change their bits. Forced inlining leaves nothing to choose.
#if defined(__GNUC__) || defined(__clang__)
#define SUREFOOT_INLINE [[gnu::always_inline]] inline
#elif defined(_MSC_VER)
#define SUREFOOT_INLINE __forceinline
#else
#define SUREFOOT_INLINE inline
#endif

namespace surefoot {

/// A point or direction in a plane.
struct Vec2 {
    double x = 0, y = 0;

    friend bool operator==(const Vec2&, const Vec2&) = default;
};

/// A point or direction. Axes are right-handed with +Y up.
struct Vec3 {
    double x = 0, y = 0, z = 0;

    friend bool operator==(const Vec3&, const Vec3&) = default;
};

SUREFOOT_INLINE Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
SUREFOOT_INLINE Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
SUREFOOT_INLINE Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
SUREFOOT_INLINE Vec3 operator*(const Vec3& a, double factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
SUREFOOT_INLINE Vec3 operator*(double factor, const Vec3& a) { return a * factor; }
SUREFOOT_INLINE Vec3 operator/(const Vec3& a, double divisor) { return {a.x / divisor, a.y / divisor, a.z / divisor}; }
SUREFOOT_INLINE Vec3& operator+=(Vec3& a, const Vec3& b) { return a = a + b; }
SUREFOOT_INLINE Vec3& operator-=(Vec3& a, const Vec3& b) { return a = a - b; }

SUREFOOT_INLINE double dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SUREFOOT_INLINE Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
SUREFOOT_INLINE double lengthSquared(const Vec3& a) { return dot(a, a); }
SUREFOOT_INLINE double length(const Vec3& a) { return std::sqrt(dot(a, a)); }
/// `a` at length 1, or zero if it has no length.
SUREFOOT_INLINE Vec3 normalized(const Vec3& a) {
    const double size = length(a);
    return size > 0 ? a / size : Vec3{};
}
/// `a` at share 0, `b` at share 1.
SUREFOOT_INLINE Vec3 lerp(const Vec3& a, const Vec3& b, double share) { return a + (b - a) * share; }
SUREFOOT_INLINE Vec3 componentMin(const Vec3& a, const Vec3& b) {
    return {a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z};
}
SUREFOOT_INLINE Vec3 componentMax(const Vec3& a, const Vec3& b) {
    return {a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z};
}
SUREFOOT_INLINE bool isFinite(const Vec2& a) { return std::isfinite(a.x) && std::isfinite(a.y); }
SUREFOOT_INLINE bool isFinite(const Vec3& a) { return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z); }

}  // namespace surefoot
