#pragma once

#include "command_line.hpp"
#include "surefoot/base/files.hpp"
#include "surefoot/simulation/open_scene.hpp"

namespace surefoot::cli {

/// The options of every command that takes a level file. It must stay where it is once they are declared.
class LevelArguments {
public:
    void declare(Command& command);

    /// Reads the file of surfaces, if one is named.
    [[nodiscard]] Result<LevelOptions> levelOptions() const;
    [[nodiscard]] const std::string& surfacesFile() const { return surfaces_; }
    [[nodiscard]] const std::string& characterFile() const { return character_; }
    /// Reads the character's file, if one is named.
    [[nodiscard]] Result<HeroDef> hero() const;
    /// Whether `--spawn` or another option of the hero's was given.
    [[nodiscard]] bool asksForHero() const { return asksForHero_ || !character_.empty(); }
    [[nodiscard]] bool givesSpeed() const { return givesSpeed_ || !character_.empty(); }
    /// The options that differ from the defaults, as words for another command.
    [[nodiscard]] std::vector<std::string> words() const;
    /// The same for a file in `folder` to keep. `--asset-folder` is left out, since only the user may allow that.
    [[nodiscard]] std::vector<std::string> wordsToKeep(const std::string& folder) const;
    /// Takes each of those words unless its option was given, and warns if that was given another value.
    Status adopt(const std::vector<std::string>& kept, const std::string& folder);
    /// `openScene` with these options. Refuses them for a scene document, on which they would have no effect.
    [[nodiscard]] Result<Scene> open(const std::string& path, size_t maxDocumentBytes = defaultSizeLimit) const;

private:
    Status takeSpawn(std::string_view text);
    Status takeSpeed(const std::string& text, double& speed);

    LevelOptions level_;
    std::string up_ = "y", names_ = "none", surfaces_, character_;
    HeroDef hero_;
    bool asksForHero_ = false, givesSpeed_ = false, givesJumpSpeed_ = false;
};

/// "1.5, 0.9, -2", rounded to millimetres.
[[nodiscard]] std::string coordinatesText(const Vec3& point);

}  // namespace surefoot::cli
