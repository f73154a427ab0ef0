#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "surefoot/geometry/shape.hpp"

// Distances by the plainest means, in doubles, sharing nothing with the kernels that they check.

namespace surefoot::reference {

using Corners = std::array<Vec3, 3>;

inline double pointToSegment(const Vec3& point, const Vec3& a, const Vec3& b) {
    const double share = a == b ? 0 : std::clamp(dot(point - a, b - a) / lengthSquared(b - a), 0.0, 1.0);
    return length(point - lerp(a, b, share));
}

inline double pointToTriangle(const Vec3& point, const Corners& corners) {
    const Vec3 normal = normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));
    bool isOver = normal != Vec3{};
    double least = infinity;
    for (size_t i = 0; i < 3; ++i) {
        const Vec3& next = corners[(i + 1) % 3];
        isOver = isOver && dot(cross(next - corners[i], point - corners[i]), normal) >= 0;
        least = std::min(least, pointToSegment(point, corners[i], next));
    }
    return isOver ? std::abs(dot(point - corners[0], normal)) : least;
}

/// The least value of a convex function between `low` and `high`, by golden section.
inline double leastOver(double low, double high, const auto& convex) {
    constexpr double golden = 0.6180339887498949;
    double left = high - golden * (high - low);
    double right = low + golden * (high - low);
    double atLeft = convex(left);
    double atRight = convex(right);
    for (int round = 0; round < 32; ++round) {
        if (atLeft < atRight) {
            high = std::exchange(right, left);
            left = high - golden * (high - low);
            atRight = std::exchange(atLeft, convex(left));
        } else {
            low = std::exchange(left, right);
            right = low + golden * (high - low);
            atLeft = std::exchange(atRight, convex(right));
        }
    }
    return std::min(atLeft, atRight);
}

/// From an upright segment to the nearest triangle, or `limit` if that is less.
inline double axisToTriangles(const Vec3& centre, double halfLength, const std::vector<Corners>& triangles,
                              double limit) {
    for (const Corners& corners : triangles) {
        const Bounds box = merged(merged(Bounds{corners[0], corners[0]}, corners[1]), corners[2]);
        if (!overlaps(box, boundsAround(centre, {limit, limit + halfLength, limit}))) continue;
        const auto at = [&](double rise) { return pointToTriangle(centre + Vec3{0, rise, 0}, corners); };
        if (at(0) - halfLength < limit) limit = std::min(limit, leastOver(-halfLength, halfLength, at));
    }
    return limit;
}

inline void appendTriangles(const TriangleMesh& mesh, const Pose& pose, std::vector<Corners>& triangles) {
    const auto corner = [&](size_t i) { return pose * mesh.vertices[mesh.indices[i]]; };
    for (size_t i = 0; i < mesh.indices.size(); i += 3) triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
}

}  // namespace surefoot::reference
