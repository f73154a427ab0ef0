#pragma once

#include "surefoot/level/level.hpp"

namespace surefoot {

/// Adds a box to the last part of `level`.
inline void addBlock(Level& level, const Vec3& low, const Vec3& high) {
    if (level.parts.empty()) level.parts.emplace_back();
    TriangleMesh& mesh = level.parts.back().mesh;
    const TriangleMesh box = triangulate(Box{});
    for (const uint32_t index : box.indices)
        mesh.indices.push_back(static_cast<uint32_t>(mesh.vertices.size()) + index);
    for (const Vec3& v : box.vertices) {
        mesh.vertices.push_back({v.x < 0 ? low.x : high.x, v.y < 0 ? low.y : high.y, v.z < 0 ? low.z : high.z});
    }
}

/// Adds four walls, 0.2 m thick, around the space from `low` to `high`.
inline void addWallsAround(Level& level, const Vec3& low, const Vec3& high) {
    addBlock(level, {low.x - 0.2, low.y, low.z - 0.2}, {low.x, high.y, high.z + 0.2});
    addBlock(level, {high.x, low.y, low.z - 0.2}, {high.x + 0.2, high.y, high.z + 0.2});
    addBlock(level, {low.x, low.y, low.z - 0.2}, {high.x, high.y, low.z});
    addBlock(level, {low.x, low.y, high.z}, {high.x, high.y, high.z + 0.2});
}

/// Adds a slab, 0.2 m thick, whose top is at the height of `low`, with a hole unless `hole` is empty.
inline void addFloor(Level& level, const Vec3& low, const Vec3& high, const Bounds& hole = {}) {
    const auto add = [&](double x0, double z0, double x1, double z1) {
        if (x0 < x1 && z0 < z1) addBlock(level, {x0, low.y - 0.2, z0}, {x1, low.y, z1});
    };
    if (isEmpty(hole)) return add(low.x, low.z, high.x, high.z);
    add(low.x, low.z, hole.low.x, high.z);
    add(hole.high.x, low.z, high.x, high.z);
    add(hole.low.x, low.z, hole.high.x, hole.low.z);
    add(hole.low.x, hole.high.z, hole.high.x, high.z);
}

/// Adds a floor with walls around it and no roof.
inline void addRoom(Level& level, const Vec3& low, const Vec3& high, const Bounds& hole = {}) {
    addFloor(level, low, high, hole);
    addWallsAround(level, low, high);
}

}  // namespace surefoot
