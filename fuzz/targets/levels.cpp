#include "surefoot/simulation/open_scene.hpp"
#include "targets/common.hpp"

namespace surefoot::fuzz {
namespace {

bool runLevel(const std::string& name, std::string_view bytes) {
    const LevelOptions options{.maxTriangles = 5000, .maxBytes = size_t{16} << 20, .warnings = ignoreWarning};
    Result<Level> level = loadLevel(scratchFile(name, bytes), options);
    if (!accepted(level)) return false;
    promise(level->triangleCount() > 0 && level->triangleCount() <= options.maxTriangles, "a level is within limits");
    for (const LevelPart& part : level->parts) promise(validate(Shape(part.mesh)), "a level's meshes are valid");
    Result<Scene> scene = sceneOfLevel(*std::move(level), HeroDef{});
    if (!accepted(scene)) return true;
    Result<Simulation> simulation = Simulation::create(*std::move(scene));
    if (accepted(simulation)) promise(simulation->step(), "a level runs");
    return true;
}

}  // namespace

bool runObj(std::string_view bytes) { return runLevel("level.obj", bytes); }
bool runGltf(std::string_view bytes) { return runLevel("level.gltf", bytes); }

}  // namespace surefoot::fuzz
