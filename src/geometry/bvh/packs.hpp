#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/prefetch.hpp"
#include "surefoot/math/bounds.hpp"

namespace surefoot::detail {

/// Triangles and boxes are stored eight at a time, coordinate by coordinate, whatever the processor's vector width.
inline constexpr size_t packSize = 8;
using Lanes = std::array<float, packSize>;
using Float3 = std::array<float, 3>;

/// Beyond every coordinate, yet with a finite square.
inline constexpr float farAway = 1e18F;

inline Float3 toFloats(const Vec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

struct FloatBox {
    Float3 low{farAway, farAway, farAway};
    Float3 high{-farAway, -farAway, -farAway};

    /// A box that holds all of `bounds` in spite of rounding.
    SUREFOOT_INLINE static FloatBox around(const Bounds& bounds) {
        // Short of `farAway`, so that not even an unbounded box touches an empty one.
        constexpr Vec3 limit{farAway / 2, farAway / 2, farAway / 2};
        const auto limited = [&](const Vec3& v) { return componentMax(componentMin(v, limit), -limit); };
        const auto slop = [](const Vec3& v) { return Vec3{std::abs(v.x), std::abs(v.y), std::abs(v.z)} * 0x1p-23; };
        const Vec3 low = limited(bounds.low);
        const Vec3 high = limited(bounds.high);
        return {toFloats(low - slop(low)), toFloats(high + slop(high))};
    }

    [[nodiscard]] Bounds bounds() const { return {{low[0], low[1], low[2]}, {high[0], high[1], high[2]}}; }

    void include(const FloatBox& other) {
        for (size_t axis = 0; axis < 3; ++axis) {
            low[axis] = other.low[axis] < low[axis] ? other.low[axis] : low[axis];
            high[axis] = other.high[axis] > high[axis] ? other.high[axis] : high[axis];
        }
    }

    /// Half the surface area; 0 if empty.
    [[nodiscard]] float area() const {
        const float x = high[0] - low[0];
        const float y = high[1] - low[1];
        const float z = high[2] - low[2];
        return x < 0 ? 0 : x * y + y * z + z * x;
    }

    friend bool operator==(const FloatBox&, const FloatBox&) = default;
};

/// Unused lanes hold empty boxes.
struct alignas(32) BoxPack {
    std::array<Lanes, 3> low;
    std::array<Lanes, 3> high;

    BoxPack() {
        for (size_t lane = 0; lane < packSize; ++lane) set(lane, {});
    }

    void set(size_t lane, const FloatBox& box) {
        for (size_t axis = 0; axis < 3; ++axis) {
            low[axis][lane] = box.low[axis];
            high[axis][lane] = box.high[axis];
        }
    }

    [[nodiscard]] FloatBox get(size_t lane) const {
        return {{low[0][lane], low[1][lane], low[2][lane]}, {high[0][lane], high[1][lane], high[2][lane]}};
    }

    [[nodiscard]] FloatBox whole() const {
        FloatBox all;
        for (size_t lane = 0; lane < packSize; ++lane) all.include(get(lane));
        return all;
    }
};

/// Unused lanes repeat the first triangle, so that kernels need no mask: a tie goes to the lowest lane.
struct alignas(64) TrianglePack {
    using Points = std::array<Lanes, 3>;

    std::array<Points, 3> corners;
    Points normal;  ///< Of length 1; the corners run counter-clockwise around it.

    static Vec3 get(const Points& points, size_t lane) { return {points[0][lane], points[1][lane], points[2][lane]}; }

    static void set(Points& points, size_t lane, const Vec3& value) {
        const Float3 rounded = toFloats(value);
        for (size_t axis = 0; axis < 3; ++axis) points[axis][lane] = rounded[axis];
    }

    [[nodiscard]] FloatBox box(size_t lane) const {
        FloatBox one;
        for (const Points& corner : corners) {
            const Float3 point{corner[0][lane], corner[1][lane], corner[2][lane]};
            one.include({point, point});
        }
        return one;
    }

    [[nodiscard]] FloatBox box() const {
        FloatBox all;
        for (size_t lane = 0; lane < packSize; ++lane) all.include(box(lane));
        return all;
    }
};

struct Triangle {
    std::array<Vec3, 3> corners;

    /// Corners that lie in a line but for rounding would give a normal that is only noise.
    [[nodiscard]] bool hasArea() const {
        const Vec3 first = corners[1] - corners[0];
        const Vec3 second = corners[2] - corners[0];
        return length(cross(first, second)) > 1e-12 * (lengthSquared(first) + lengthSquared(second));
    }

    [[nodiscard]] Vec3 normal() const { return normalized(cross(corners[1] - corners[0], corners[2] - corners[0])); }
};

struct Surface;

/// Up to eight packs of one surface, in floats relative to an origin of their own, so that they are as exact far from
/// the world's origin as near it.
struct alignas(64) Cluster {
    BoxPack boxes;  ///< One for each pack.
    Vec3 origin;
    const TrianglePack* packs = nullptr;
    const Surface* surface = nullptr;
    uint64_t surfaceId = 0;
    uint32_t firstPack = 0;             ///< Its place among the surface's packs, which breaks ties.
    uint8_t packCount = 0;              ///< 0 for the cluster that stands for a round shape.
    uint8_t packsSeenFromAbove = 0xff;  ///< A bit for each. The others are sides and undersides of a solid.
    bool isConvex = false;  ///< It is all of a box or hull, and every one of its normals is reliable and points out.
    uint8_t faceFlags = 0;  ///< The `face` bits, which all its triangles share.
    uint8_t material = 0;   ///< Of all its triangles, if a `GeometrySource` gave them.
    float solidTop = -farAway;  ///< In the first cluster of a box or hull: nothing higher than this is inside.

    [[nodiscard]] Triangle triangle(size_t pack, size_t lane) const {
        const auto corner = [&](size_t i) { return origin + TrianglePack::get(packs[pack].corners[i], lane); };
        return {{corner(0), corner(1), corner(2)}};
    }
};

template <class T>
SUREFOOT_INLINE void prefetch(const T& object) {
#if defined(__GNUC__)
#pragma GCC unroll 8
#endif
    for (size_t offset = 0; offset < sizeof(T); offset += 64)
        prefetchLine(reinterpret_cast<const char*>(&object) + offset);
}

}  // namespace surefoot::detail
