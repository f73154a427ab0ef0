#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "surefoot/geometry/shape.hpp"

namespace surefoot {

/// In a hit or a contact on a shape that is not a triangle mesh or a height field.
inline constexpr uint32_t noTriangle = UINT32_MAX;

/// How a face treats characters.
struct SurfaceMaterial {
    std::string name;  ///< Yours, for footsteps and decals.
    /// Multiplies `acceleration`, `braking` and `momentumBraking` on the ground; 0 to 1e6. Infinite ones stay infinite.
    double traction = 1;
    double speedScale = 1;  ///< Multiplies `moveSpeed` on the ground; 0 to 1e6.
    Vec3 velocity;          ///< Of a conveyor, in the surface's own frame, in m/s; at most 1e6. It moves bodies too.
    bool oneWay = false;    ///< It holds a character that comes down on it, and is otherwise not there.
    bool walkable = true;   ///< If false, it is too steep at any angle.

    friend bool operator==(const SurfaceMaterial&, const SurfaceMaterial&) = default;
};

/// The materials of one surface.
struct SurfaceMaterials {
    static constexpr size_t capacity = 256;

    std::vector<SurfaceMaterial> list;  ///< At least 1, and at most `capacity`.
    /// Into `list`: one for each triangle of a mesh, or for each cell of a height field, where the cell in row r and
    /// column c is at r + c * (rows - 1). Left empty, the first material covers the whole surface.
    std::vector<uint8_t> indices;

    friend bool operator==(const SurfaceMaterials&, const SurfaceMaterials&) = default;
};

/// Any number of surfaces, colliders and snapshots may share the result.
[[nodiscard]] std::shared_ptr<const SurfaceMaterials> shareMaterials(std::vector<SurfaceMaterial> list,
                                                                     std::vector<uint8_t> indices = {});
/// Refuses, by field, a number that is out of its range.
Status validate(const SurfaceMaterial& material);
/// Also refuses indices that do not fit the list, or a valid `shape`. Fields are named as in a document.
Status validate(const SurfaceMaterials& materials, const Shape& shape);

}  // namespace surefoot
