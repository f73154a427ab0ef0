#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/base/result.hpp"
#include "surefoot/base/warnings.hpp"
#include "surefoot/geometry/shape.hpp"

namespace surefoot {

/// The axis that points up in a level file.
enum class UpAxis { y, z };

/// How to read a level file.
struct LevelOptions {
    double scale = 1;       ///< Metres in one unit of the file.
    UpAxis up = UpAxis::y;  ///< With `z`, the file's (x, y, z) becomes (x, z, -y).
    /// If not empty, only the nodes with these names are kept, with their descendants. `*` stands for any text.
    std::vector<std::string> only;
    std::vector<std::string> skip;      ///< Nodes to leave out, named in the same way. It outranks `only`.
    bool merge = false;                 ///< Make one part of everything, at the cost of the names.
    size_t maxTriangles = 10'000'000;   ///< Each instance counts.
    size_t maxBytes = size_t{1} << 30;  ///< For all files read and all data decoded from them, together.
    WarningSink warnings;               ///< Left empty, they go to standard error.
};

/// A glTF node, or an OBJ object or group.
struct LevelPart {
    std::string name;   ///< Valid UTF-8. It need not be unique.
    TriangleMesh mesh;  ///< In metres with +Y up, all transforms applied. Never empty.
};

/// What a level file holds that the level does not.
struct LevelOmissions {
    size_t flatTriangles = 0;  ///< Triangles of no area.
    size_t nonSurfaces = 0;    ///< Primitives or statements that draw points, lines or curves.
    size_t unchosenParts = 0;  ///< Left out by `only` or `skip`.
};

/// The solid geometry of a level.
struct Level {
    std::vector<LevelPart> parts;
    LevelOmissions omitted;

    /// Of all parts.
    [[nodiscard]] size_t triangleCount() const;
    [[nodiscard]] Bounds bounds() const;
};

/// Whether `path` ends in .obj, .gltf or .glb, in either case.
[[nodiscard]] bool isLevelFile(std::string_view path);

/// Reads an OBJ, glTF or GLB file, told apart by content. `path` is UTF-8. It never returns a level without triangles.
/// Bad input is an error naming the file and the place. It warns if the level's size suggests wrong units.
[[nodiscard]] Result<Level> loadLevel(const std::string& path, const LevelOptions& options = {});

}  // namespace surefoot
