#pragma once

#include <string>

#include "audit/places.hpp"
#include "surefoot/audit/audit.hpp"

namespace surefoot::audit {

/// One collider of the level, as triangles in the world's frame.
struct Solid {
    TriangleMesh mesh;
    std::string nodeId, nodeName;
};

using Corners = std::array<Vec3, 3>;

inline void forEachTriangle(std::span<const Solid> solids, const auto& visit) {
    for (uint32_t index = 0; index < solids.size(); ++index) {
        const TriangleMesh& mesh = solids[index].mesh;
        const auto corner = [&](size_t i) { return mesh.vertices[mesh.indices[i]]; };
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            const Corners corners{corner(i), corner(i + 1), corner(i + 2)};
            visit(corners, normalized(cross(corners[1] - corners[0], corners[2] - corners[0])), index);
        }
    }
}

/// The ends of the line along which the plane where `axis` is `value` cuts a triangle, if it does.
[[nodiscard]] std::optional<std::array<Vec3, 2>> cutThrough(const Corners& corners, double Vec3::* axis, double value);

/// Finds all floor with room to stand on, from the geometry alone, and compares it with the places that were reached.
/// Fills in the report's areas, unreached floor and tile size, and returns the tiles, ordered by X and then Z.
/// Roofs that were not reached have no tiles.
std::vector<FloorTile> surveyFloor(const Course& course, std::span<const Solid> solids, const Places& places,
                                   Executor* executor, AuditReport& report);

}  // namespace surefoot::audit
