#pragma once

#include <optional>
#include <string>

#include "surefoot/character/swept_character.hpp"
#include "surefoot/level/level.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot {

/// The swept character that is put into a level: id "hero", and by default radius 0.4 m and half height 0.5 m.
struct HeroDef {
    std::optional<Vec3> spawn;  ///< The centre of its capsule, in metres. If there is none, `findSpawn` chooses.
    double moveSpeed = 1;       ///< In m/s.
    double jumpSpeed = 4;       ///< In m/s.
    /// All its settings, in place of the two speeds and the default size. See `loadCharacter`.
    std::optional<SweptCharacterDef> character;
};

/// A scene of one root, with the level under it as `addLevel` makes it, and a hero if one is asked for.
[[nodiscard]] Result<Scene> sceneOfLevel(Level level, const std::optional<HeroDef>& hero);

/// Opens a file that `isLevelFile` as a scene with a hero, and any other as a document of built-in components. Of the
/// options, a document uses only the sink for warnings.
[[nodiscard]] Result<Scene> openScene(const std::string& path, const LevelOptions& options = {},
                                      const HeroDef& hero = {});

}  // namespace surefoot
