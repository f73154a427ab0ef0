#include <algorithm>

#include "surefoot/simulation/open_scene.hpp"
#include "targets/common.hpp"

namespace surefoot::fuzz {
namespace {

void checkLevelPart(const LevelPart& part) {
    promise(validate(Shape(part.mesh)), "a level's meshes are valid");
    if (part.collider.shape) promise(validate(*part.collider.shape), "a level's shapes are valid");
    if (!part.collider.surfaceMaterials) return;
    promise(validate(*part.collider.surfaceMaterials, part.collider.shape ? *part.collider.shape : Shape(part.mesh)),
            "a level's materials fit its shapes");
}

bool runLevelWith(const std::string& path, NameConvention names, std::vector<SurfaceRule> surfaces) {
    const LevelOptions options{.merge = names == NameConvention::unreal,
                               .maxTriangles = 5000,
                               .maxBytes = size_t{16} << 20,
                               .warnings = ignoreWarning,
                               .names = names,
                               .surfaces = std::move(surfaces)};
    Result<Level> level = loadLevel(path, options);
    if (!accepted(level)) return false;
    promise(level->triangleCount() > 0 && level->triangleCount() <= options.maxTriangles, "a level is within limits");
    std::ranges::for_each(level->parts, checkLevelPart);
    std::ranges::for_each(level->triggers, checkLevelPart);
    for (const LevelBody& body : level->bodies) std::ranges::for_each(body.parts, checkLevelPart);
    Result<Scene> scene =
        sceneOfLevel(*std::move(level),
                     HeroDef{.spawn = names == NameConvention::none ? std::nullopt : std::optional(Vec3{0, 1, 0})});
    if (!accepted(scene)) return true;
    scene->setWarningSink(ignoreWarning);
    Result<Simulation> simulation = Simulation::create(*std::move(scene));
    if (accepted(simulation)) promise(simulation->step(), "a level runs");
    return true;
}

constexpr const char* keptSurfaces = "tests/level/surfaces-version-1.json";

/// Reads it as it is, and then by each convention for names, with rules for surfaces.
bool runLevel(const std::string& name, std::string_view bytes) {
    static const std::vector<SurfaceRule> rules =
        *loadSurfaceRules(std::string(SUREFOOT_SOURCE_DIR "/") + keptSurfaces);
    const std::string path = scratchFile(name, bytes);
    if (!runLevelWith(path, NameConvention::none, {})) return false;
    for (const NameConvention names : {NameConvention::godot, NameConvention::unreal}) runLevelWith(path, names, rules);
    return true;
}

}  // namespace

bool runObj(std::string_view bytes) { return runLevel("level.obj", bytes); }
bool runGltf(std::string_view bytes) { return runLevel("level.gltf", bytes); }

bool runSurfaces(std::string_view bytes) {
    Result<std::vector<SurfaceRule>> rules = loadSurfaceRules(scratchFile("surfaces.json", bytes));
    if (!accepted(rules)) return false;
    for (const SurfaceRule& rule : *rules) promise(validate(rule), "the rules that are read are valid");
    runLevelWith(SUREFOOT_SOURCE_DIR "/fuzz/cases/obj/good-marked-names.obj", NameConvention::unreal,
                 *std::move(rules));
    return true;
}

std::vector<std::string> surfacesSeeds() { return {fixture(keptSurfaces)}; }

}  // namespace surefoot::fuzz
