#include "surefoot/simulation/open_scene.hpp"

#include "base/checks.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/level/nodes.hpp"
#include "surefoot/level/spawn.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot {
namespace {

SweptCharacterDef characterOf(const HeroDef& hero) {
    if (hero.character) return *hero.character;
    return {.mover = {.radius = 0.4, .halfHeight = 0.5, .moveSpeed = hero.moveSpeed, .jumpSpeed = hero.jumpSpeed}};
}

Result<Vec3> spawnOf(const Level& level, const HeroDef& hero) {
    if (hero.spawn) return *hero.spawn;
    const MoverSettings settings = characterOf(hero).mover;
    SUREFOOT_TRY(validate(settings));
    return findSpawn(level, {.radius = settings.radius, .halfHeight = settings.halfHeight});
}

Status addHero(Node root, const Vec3& spawn, const HeroDef& hero) {
    const Result<Node> node = root.createChild({.id = "hero", .position = spawn, .authority = Authority::kinematic});
    SUREFOOT_TRY(node);
    SUREFOOT_TRY(node->add<SweptCharacter>(characterOf(hero)));
    return {};
}

}  // namespace

Result<Scene> sceneOfLevel(Level level, const std::optional<HeroDef>& hero) {
    const Result<Vec3> spawn = hero ? spawnOf(level, *hero) : Vec3{};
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
