// Level files, as data for a world and as scene documents.

#include "reply.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/level/spawn.hpp"
#include "surefoot/simulation/open_scene.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot::python {

/// Names of files are bytes that need not be UTF-8, so they do not travel as JSON. The last two may be empty.
struct LevelPaths {
    const char *level, *surfaces, *assetFolder;
};

namespace {

Result<Level> loadLevelWith(const LevelPaths& paths, const json::Value& given, Reply& reply) {
    const std::string_view names = given["names"].string();
    LevelOptions options{.scale = given["scale"].number(),
                         .up = given["up"].string() == "z" ? UpAxis::z : UpAxis::y,
                         .only = textsFrom(given["only"]),
                         .skip = textsFrom(given["skip"]),
                         .merge = given["merge"].boolean(),
                         .maxTriangles = static_cast<size_t>(given["max_triangles"].number()),
                         .maxBytes = static_cast<size_t>(given["max_bytes"].number()),
                         .warnings = reply.sink(),
                         .plainMeshes = given["plain_meshes"].boolean(),
                         .names = names == "godot"    ? NameConvention::godot
                                  : names == "unreal" ? NameConvention::unreal
                                                      : NameConvention::none,
                         .assetFolder = paths.assetFolder};
    if (*paths.surfaces != '\0') {
        Result<std::vector<SurfaceRule>> rules = loadSurfaceRules(paths.surfaces);
        SUREFOOT_PYTHON_TRY(rules);
        options.surfaces = *std::move(rules);
    }
    return loadLevel(paths.level, options);
}

/// The arguments of its class in Python.
json::Value shapeArguments(const Shape& shape, Reply& reply) {
    return std::visit(
        [&]<class Kind>(const Kind& kind) {
            if constexpr (std::is_same_v<Kind, Box>) return json::Value::array({toJson(kind.halfExtents)});
            if constexpr (std::is_same_v<Kind, ConvexHull>) return json::Value::array({reply.attach(kind.points)});
            if constexpr (std::is_same_v<Kind, Sphere>) return json::Value::array({kind.radius});
            if constexpr (std::is_same_v<Kind, TriangleMesh>)
                return json::Value::array({reply.attach(kind.vertices), reply.attach(kind.indices)});
            if constexpr (requires { kind.halfHeight; }) return json::Value::array({kind.radius, kind.halfHeight});
            return json::Value();
        },
        shape);
}

json::Value materialToJson(const SurfaceMaterial& material) {
    return json::Value::object({{"name", material.name},
                                {"traction", material.traction},
                                {"speed_scale", material.speedScale},
                                {"velocity", toJson(material.velocity)},
                                {"one_way", material.oneWay},
                                {"walkable", material.walkable}});
}

json::Value partToJson(const LevelPart& part, Reply& reply) {
    const ColliderDef& collider = part.collider;
    json::Value value = json::Value::object({{"name", part.name},
                                             {"vertices", reply.attach(part.mesh.vertices)},
                                             {"triangles", reply.attach(part.mesh.indices)},
                                             {"pose", toJson(collider.offset)},
                                             {"sensor", collider.sensor},
                                             {"groups", collider.filter.groups},
                                             {"mask", collider.filter.mask}});
    if (collider.shape) {
        value.append("shape", typeName(*collider.shape));
        value.append("arguments", shapeArguments(*collider.shape, reply));
    }
    if (collider.surfaceMaterials) {
        value.append("materials", listOf(collider.surfaceMaterials->list, materialToJson));
        value.append("indices", reply.attach(collider.surfaceMaterials->indices));
    }
    if (part.volume) {
        value.append("volume", part.volume->kind == VolumeKind::water ? "water" : "ladder");
        value.append("current", toJson(part.volume->current));
    }
    return value;
}

Capsule capsuleFrom(const json::Value& value) { return {value["radius"].number(), value["halfHeight"].number()}; }

}  // namespace

SUREFOOT_PYTHON_API const ReplyView* readLevel(const LevelPaths* paths, const char* optionsText) {
    return respond(optionsText, [&](Reply& reply, const json::Value& options) -> Status {
        const Result<Level> level = loadLevelWith(*paths, options, reply);
        SUREFOOT_PYTHON_TRY(level);
        const auto part = [&](const LevelPart& each) { return partToJson(each, reply); };
        const auto body = [&](const LevelBody& each) {
            return json::Value::object({{"name", each.name},
                                        {"fixed", each.def.type == BodyType::fixed},
                                        {"parts", listOf(each.parts, part)}});
        };
        reply.value.append("parts", listOf(level->parts, part));
        reply.value.append("triggers", listOf(level->triggers, part));
        reply.value.append("bodies", listOf(level->bodies, body));
        reply.value.append("joints", listOf(level->joints, [](const LevelJoint& each) { return each.name; }));
        reply.value.append("unsolid", listOf(level->omitted.unsolidMeshes));
        return {};
    });
}

/// `corners` has three for each solid triangle of a level.
SUREFOOT_PYTHON_API const ReplyView* findSpawnAmong(const Vec3* corners, uint64_t count, const char* capsuleText) {
    return respond(capsuleText, [&](Reply& reply, const json::Value& capsule) -> Status {
        Level level;
        TriangleMesh& mesh = level.parts.emplace_back().mesh;
        mesh.vertices.assign(corners, corners + count);
        for (uint64_t i = 0; i < count; ++i) mesh.indices.push_back(static_cast<uint32_t>(i));
        const Result<Vec3> spawn = findSpawn(level, capsuleFrom(capsule));
        SUREFOOT_PYTHON_TRY(spawn);
        reply.value = toJson(*spawn);
        return {};
    });
}

/// The text of a document with the level in it, and the node that the options call `hero`, if any.
SUREFOOT_PYTHON_API const ReplyView* importLevel(const LevelPaths* paths, const char* optionsText) {
    return respond(optionsText, [&](Reply& reply, const json::Value& options) -> Status {
        Result<Level> level = loadLevelWith(*paths, options, reply);
        SUREFOOT_PYTHON_TRY(level);
        const json::Value& hero = options["hero"];
        const Result<Vec3> spawn = hero.isNull() || options["spawn"].isArray()
                                       ? vectorFrom(options["spawn"])
                                       : findSpawn(*level, capsuleFrom(options["capsule"]));
        if (!spawn) return spawn.error().inFile(paths->level);
        Result<Scene> scene = sceneOfLevel(*std::move(level), std::nullopt);
        if (!scene) return scene.error().inFile(paths->level);
        scene->setWarningSink(reply.sink());
        if (!hero.isNull()) {
            const Result<Node> node = readNode(*scene, scene->firstRoot(), hero, builtInSerializers());
            SUREFOOT_PYTHON_TRY(node);
            SUREFOOT_PYTHON_TRY(node->setPosition(*spawn));
        }
        Result<std::string> text = sceneText(*scene, builtInSerializers(), {.warnings = reply.sink()});
        SUREFOOT_PYTHON_TRY(text);
        reply.bytes = *std::move(text);
        return {};
    });
}

}  // namespace surefoot::python
