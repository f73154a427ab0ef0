#pragma once

#include <optional>
#include <string>
#include <vector>

#include "surefoot/geometry/surface_material.hpp"
#include "surefoot/geometry/volumes.hpp"

namespace surefoot {

/// What the faces of a level become, by their names. In each pattern `*` stands for any text, and an empty one matches
/// everything. Velocities are in m/s along the level's axes, once it has +Y up.
struct SurfaceRule {
    std::string material;  ///< The name of a face's material.
    std::string node;      ///< The name of its glTF node or mesh, or of its OBJ object or group.

    SurfaceMaterial surface;  ///< If this has no name, it takes the material's.
    bool solid = true;        ///< If false, and they are no volume, the faces are left out.
    /// Makes the convex hull of the faces water or a ladder, which is not solid.
    std::optional<MovementVolumeDef> volume;
    double depth = 0;  ///< How far a volume reaches below its faces, in metres. Water that is only a sheet needs it.
};

/// Refuses, by field, a number that is out of its range.
Status validate(const SurfaceRule& rule);
/// Reads a JSON file of rules, as docs/levels.md describes it. An error names the file, the place and the field.
[[nodiscard]] Result<std::vector<SurfaceRule>> loadSurfaceRules(const std::string& path);

}  // namespace surefoot
