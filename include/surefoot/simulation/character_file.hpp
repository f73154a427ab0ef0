#pragma once

#include <string>

#include "surefoot/base/warnings.hpp"
#include "surefoot/character/swept_character.hpp"

namespace surefoot {

/// Reads a character's settings from a file that `characterText` wrote, or from a scene document, in which it takes the
/// swept character "hero" or else the first. Its heading and its motion are left out. An error names the file, the
/// place and the field. `warnings` are those of a scene document; left empty, they go to standard error.
[[nodiscard]] Result<SweptCharacterDef> loadCharacter(const std::string& path, const WarningSink& warnings = {});
/// The text of such a file, with one setting on each line. Refuses what `SweptCharacter` refuses.
[[nodiscard]] Result<std::string> characterText(const SweptCharacterDef& character);

}  // namespace surefoot
