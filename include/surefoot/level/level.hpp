#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/base/result.hpp"
#include "surefoot/base/warnings.hpp"
#include "surefoot/level/surface_rules.hpp"
#include "surefoot/physics/collider.hpp"
#include "surefoot/physics/joint.hpp"

namespace surefoot {

/// The axis that points up in a level file.
enum class UpAxis { y, z };

/// Whose way of marking collision in the names of nodes to honour.
enum class NameConvention {
    none,
    godot,   ///< Suffixes such as "-col", "-convcolonly" and "-noimp".
    unreal,  ///< The prefixes "UCX_", "UBX_", "USP_" and "UCP_".
};

/// How to read a level file.
struct LevelOptions {
    double scale = 1;       ///< Metres in one unit of the file.
    UpAxis up = UpAxis::y;  ///< With `z`, the file's (x, y, z) becomes (x, z, -y).
    /// If not empty, only the nodes with these names are kept, with their descendants. `*` stands for any text.
    std::vector<std::string> only;
    std::vector<std::string> skip;      ///< Nodes to leave out, named in the same way. It outranks `only`.
    bool merge = false;                 ///< Make one part of all plain meshes, at the cost of their names.
    size_t maxTriangles = 10'000'000;   ///< Each instance counts.
    size_t maxBytes = size_t{1} << 30;  ///< For all files read and all data decoded from them, together.
    WarningSink warnings;               ///< Left empty, they go to standard error.

    /// Makes every mesh solid and static, whatever the file says of collision. Materials count only for `surfaces`.
    bool plainMeshes = false;
    NameConvention names = NameConvention::none;  ///< It cannot go with `plainMeshes`.
    std::vector<SurfaceRule> surfaces;            ///< For each face, the first that matches it.
    /// A glTF file's buffers may be in or below this folder, as well as in or below the level's own.
    std::string assetFolder;
};

/// A collider: from a glTF node, or from an OBJ object or group.
struct LevelPart {
    std::string name;   ///< Valid UTF-8. It need not be unique.
    TriangleMesh mesh;  ///< In metres with +Y up, all transforms applied. Never empty.
    /// Its materials, its filter and so on. If it has a `shape`, that stands at `offset` in the level, and `mesh` is
    /// only the shape's surface, with flat sides for round ones. If it has none, `mesh` is the shape.
    ColliderDef collider;
    std::optional<MovementVolumeDef> volume;  ///< For a sensor that is water or a ladder.
};

/// A body that moves, or that a joint holds on to.
struct LevelBody {
    std::string name;
    Pose pose;  ///< In the level.
    RigidBodyDef def;
    std::vector<LevelPart> parts;  ///< Solids and sensors, where they start in the level.
};

struct LevelJoint {
    std::string name;
    Pose pose;                            ///< Of the joint's node, in the level.
    JointDef def;                         ///< Without `connected`.
    size_t body = 0;                      ///< Among the level's, as is the next.
    std::optional<size_t> connectedBody;  ///< With none, it is joined to the world.
};

/// What a level file holds that the level does not.
struct LevelOmissions {
    size_t flatTriangles = 0;                ///< Triangles of no area.
    size_t nonSurfaces = 0;                  ///< Primitives or statements that draw points, lines or curves.
    size_t unchosenParts = 0;                ///< Left out by `only` or `skip`.
    std::vector<std::string> unsolidMeshes;  ///< The names of those that the file, or a rule, gives no collision.
    /// A sentence for each kind of thing that could not be made as the file has it. Each is also a warning.
    std::vector<std::string> notes;
};

/// The collision of a level.
struct Level {
    std::vector<LevelPart> parts;  ///< Solid and static.
    LevelOmissions omitted;
    std::vector<LevelPart> triggers;  ///< Static sensors, water and ladders among them.
    std::vector<LevelBody> bodies;
    std::vector<LevelJoint> joints;
    std::vector<std::string> collisionSystems;  ///< The file's name for each bit of its filters, from the lowest.

    /// Of all that is solid, in `parts` and `bodies`, as is the next.
    [[nodiscard]] size_t triangleCount() const;
    [[nodiscard]] Bounds bounds() const;
};

/// Whether `path` ends in .obj, .gltf or .glb, in either case.
[[nodiscard]] bool isLevelFile(std::string_view path);

/// Reads an OBJ, glTF or GLB file, told apart by content. `path` is UTF-8. It never returns a level without triangles.
/// Bad input is an error naming the file and the place. It warns if the level's size suggests wrong units.
[[nodiscard]] Result<Level> loadLevel(const std::string& path, const LevelOptions& options = {});

}  // namespace surefoot
