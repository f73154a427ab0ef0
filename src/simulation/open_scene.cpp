#include "surefoot/simulation/open_scene.hpp"

#include "base/checks.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/level/nodes.hpp"
#include "surefoot/level/spawn.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot {
namespace {

constexpr Capsule heroBody{.radius = 0.4, .halfHeight = 0.5};

Status addHero(Node root, const Vec3& spawn, const HeroDef& hero) {
    const Result<Node> node = root.createChild({.id = "hero", .position = spawn, .authority = Authority::kinematic});
    SUREFOOT_TRY(node);
    SUREFOOT_TRY(node->add<SweptCharacter>({.mover = {.radius = heroBody.radius,
                                                      .halfHeight = heroBody.halfHeight,
                                                      .moveSpeed = hero.moveSpeed,
                                                      .jumpSpeed = hero.jumpSpeed}}));
    return {};
}

}  // namespace

Result<Scene> sceneOfLevel(Level level, const std::optional<HeroDef>& hero) {
    const Result<Vec3> spawn = hero && !hero->spawn ? findSpawn(level, heroBody) : hero ? *hero->spawn : Vec3{};
    SUREFOOT_TRY(spawn);
    Scene scene;
    const Node root = *scene.createRoot({.id = "root", .type = "scene"});
    SUREFOOT_TRY(addLevel(root, std::move(level)));
    if (hero) SUREFOOT_TRY(addHero(root, *spawn, *hero));
    return scene;
}

Result<Scene> openScene(const std::string& path, const LevelOptions& options, const HeroDef& hero) {
    if (!isLevelFile(path)) return loadScene(path, builtInSerializers(), {.warnings = options.warnings});
    Result<Level> level = loadLevel(path, options);
    SUREFOOT_TRY(level);
    Result<Scene> scene = sceneOfLevel(*std::move(level), hero);
    if (!scene) return scene.error().inFile(path);
    scene->setWarningSink(options.warnings);
    return scene;
}

}  // namespace surefoot
