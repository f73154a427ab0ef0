#include "level_arguments.hpp"

#include <algorithm>

#include "commands.hpp"
#include "messages.hpp"
#include "paths.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/json/text.hpp"
#include "surefoot/simulation/character_file.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot::cli {
namespace {

std::string optionOf(const std::string& word) { return word.substr(0, word.find('=')); }

/// `word`, with `change` applied to the path in it if it has one.
std::string withPath(const std::string& word, const std::string& folder, decltype(pathFrom) change) {
    const std::string option = optionOf(word);
    if ((option != "--surfaces" && option != "--character") || option == word) return word;
    return option + '=' + change(folder, word.substr(option.size() + 1));
}

}  // namespace

std::string coordinatesText(const Vec3& point) {
    const auto text = [](double value) { return json::toText(std::round(value * 1000) / 1000); };
    return text(point.x) + ", " + text(point.y) + ", " + text(point.z);
}

Status LevelArguments::takeSpawn(std::string_view text) {
    asksForHero_ = true;
    if (text == "auto") return {};
    if (std::ranges::count(text, ',') != 2) {
        return Error{"", "must be three numbers with decimal points, as in 0,1.5,-2, or the word auto"};
    }
    Vec3 spawn;
    for (double* coordinate : {&spawn.x, &spawn.y, &spawn.z}) {
        text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
        const Result<double> number = parseNumber(text.substr(0, text.find(',')));
        SUREFOOT_CLI_TRY(number);
        if (std::abs(*number) > 1e9) return Error{"", "must be within 1e9 m of the origin"};
        *coordinate = *number;
        text.remove_prefix(text.find(',') + 1);
    }
    hero_.spawn = spawn;
    return {};
}

Status LevelArguments::takeSpeed(const std::string& text, double& speed) {
    asksForHero_ = true;
    const Result<double> number = parseNumber(text);
    SUREFOOT_CLI_TRY(number);
    if (*number < 0) return Error{"", "must be at least 0, but is " + text};
    speed = *number;
    return {};
}

void LevelArguments::declare(Command& command) {
    command.option("--scale", "S", level_.scale, "For a level: metres in one of its units, as 0.01 for centimetres");
    command.choice("--up", up_, {"y", "z"}, "For a level: the axis that points up in the file");
    command.option("--only", "NAME", level_.only, "For a level: keep only nodes so named; * is any text. Repeatable");
    command.option("--skip", "NAME", level_.skip, "For a level: leave out nodes so named; * is any text. Repeatable");
    command.flag("--merge", level_.merge, "For a level: make one mesh of all its nodes, without their names");
    command.flag("--plain-meshes", level_.plainMeshes,
                 "For a level: make every mesh solid, whatever collision the file has");
    command.choice("--names", names_, {"none", "godot", "unreal"},
                   "For a level: honour Godot's suffixes, such as -col, or Unreal's UCX_ meshes");
    command.option("--surfaces", "FILE", surfaces_,
                   "For a level: JSON rules that turn names into ice, water, ladders and so on");
    command.option("--asset-folder", "FOLDER", level_.assetFolder,
                   "For a level: let it read buffers in or below this folder too");
    command.option("--character", "FILE", character_,
                   "For a level: the hero's settings, from a character or a scene that `play` saved");
    command.option(
        "--spawn", "X,Y,Z", [this](const std::string& text) { return takeSpawn(text); },
        "For a level: centre the character `hero` here, in metres after scaling; auto finds open floor");
    command.option(
        "--speed", "M/S",
        [this](const std::string& text) {
            givesSpeed_ = true;
            return takeSpeed(text, hero_.moveSpeed);
        },
        "For a level: the hero's walking speed (1)");
    command.option(
        "--jump-speed", "M/S",
        [this](const std::string& text) {
            givesJumpSpeed_ = true;
            return takeSpeed(text, hero_.jumpSpeed);
        },
        "For a level: the hero's upward speed in a jump (4)");
}

Result<LevelOptions> LevelArguments::levelOptions() const {
    LevelOptions options = level_;
    options.up = up_ == "z" ? UpAxis::z : UpAxis::y;
    options.warnings = printWarning;
    if (names_ != "none") options.names = names_ == "godot" ? NameConvention::godot : NameConvention::unreal;
    if (surfaces_.empty()) return options;
    Result<std::vector<SurfaceRule>> rules = loadSurfaceRules(surfaces_);
    SUREFOOT_CLI_TRY(rules);
    options.surfaces = *std::move(rules);
    return options;
}

Result<HeroDef> LevelArguments::hero() const {
    if (character_.empty()) return hero_;
    Result<SweptCharacterDef> character = loadCharacter(character_, printWarning);
    SUREFOOT_CLI_TRY(character);
    if (givesSpeed_) character->mover.moveSpeed = hero_.moveSpeed;
    if (givesJumpSpeed_) {
        character->mover.jumpSpeed = hero_.jumpSpeed;
        character->mover.jumpHeight = 0;
    }
    return HeroDef{.spawn = hero_.spawn, .character = *std::move(character)};
}

std::vector<std::string> LevelArguments::words() const {
    std::vector<std::string> words;
    const auto addNumber = [&](const char* option, double value, double usual) {
        if (value != usual) words.push_back(option + json::toText(value));
    };
    addNumber("--scale=", level_.scale, 1);
    if (up_ != "y") words.push_back("--up=" + up_);
    for (const std::string& name : level_.only) words.push_back("--only=" + name);
    for (const std::string& name : level_.skip) words.push_back("--skip=" + name);
    if (level_.merge) words.emplace_back("--merge");
    if (level_.plainMeshes) words.emplace_back("--plain-meshes");
    if (names_ != "none") words.push_back("--names=" + names_);
    if (!surfaces_.empty()) words.push_back("--surfaces=" + surfaces_);
    if (!level_.assetFolder.empty()) words.push_back("--asset-folder=" + level_.assetFolder);
    if (const std::optional<Vec3>& at = hero_.spawn) {
        words.push_back("--spawn=" + json::toText(at->x) + ',' + json::toText(at->y) + ',' + json::toText(at->z));
    }
    // Beside a character's file even the usual speeds make a difference.
    const bool overrides = !character_.empty();
    if (overrides) words.push_back("--character=" + character_);
    addNumber("--speed=", hero_.moveSpeed, overrides && givesSpeed_ ? -1 : HeroDef().moveSpeed);
    addNumber("--jump-speed=", hero_.jumpSpeed, overrides && givesJumpSpeed_ ? -1 : HeroDef().jumpSpeed);
    return words;
}

std::vector<std::string> LevelArguments::wordsToKeep(const std::string& folder) const {
    std::vector<std::string> kept;
    for (const std::string& word : words()) {
        if (optionOf(word) != "--asset-folder") kept.push_back(withPath(word, folder, pathFrom));
    }
    return kept;
}

Status LevelArguments::adopt(const std::vector<std::string>& kept, const std::string& folder) {
    std::vector<std::string> given = wordsToKeep(folder), taken;
    if (givesSpeed_) given.push_back("--speed=" + json::toText(hero_.moveSpeed));
    if (givesJumpSpeed_) given.push_back("--jump-speed=" + json::toText(hero_.jumpSpeed));
    for (const std::string& word : kept) {
        if (optionOf(word) == "--asset-folder") return Error{"", "may not hold --asset-folder; give that yourself"};
        if (std::ranges::count(given, optionOf(word), optionOf) == 0) {
            taken.push_back(withPath(word, folder, pathThrough));
        } else if (std::ranges::count(given, word) == 0) {
            printWarning("the audit had " + word + ", so its findings may not show as they were");
        }
    }
    return parseOptions([this](Command& command) { declare(command); }, std::move(taken));
}

Result<Scene> LevelArguments::open(const std::string& path, size_t maxDocumentBytes) const {
    if (!isLevelFile(path)) {
        const std::vector<std::string> given = words();
        if (given.empty())
            return loadScene(path, builtInSerializers(), {.maxBytes = maxDocumentBytes, .warnings = printWarning});
        return Error{given[0], "applies only to a level (.obj, .gltf or .glb), not to a scene document",
                     inputName(path)};
    }
    const Result<LevelOptions> options = levelOptions();
    SUREFOOT_CLI_TRY(options);
    const Result<HeroDef> character = hero();
    SUREFOOT_CLI_TRY(character);
    Result<Scene> scene = openScene(path, *options, *character);
    if (scene && !hero_.spawn) {
        printNote("the character `hero` starts on open floor at " + coordinatesText(scene->find("hero").position()));
    }
    return scene;
}

}  // namespace surefoot::cli
