#include "commands.hpp"
#include "level_arguments.hpp"
#include "messages.hpp"
#include "paths.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot::cli {
namespace {

struct ImportOptions {
    std::string file, out;
    LevelArguments level;
};

/// "A, B, C and 4 more".
std::string someOfNames(const std::vector<std::string>& names) {
    constexpr size_t most = 5;
    std::string text;
    for (size_t i = 0; i < std::min(names.size(), most); ++i) text += (i == 0 ? "\"" : ", \"") + names[i] + '"';
    return names.size() > most ? text + " and " + std::to_string(names.size() - most) + " more" : text;
}

/// What it has besides static solids, each after a comma.
std::string otherContents(const Level& level) {
    std::string text;
    if (!level.triggers.empty()) text += ", " + counted(level.triggers.size(), "sensor");
    if (const size_t count = level.bodies.size())
        text += ", " + std::to_string(count) + (count == 1 ? " body" : " bodies");
    if (!level.joints.empty()) text += ", " + counted(level.joints.size(), "joint");
    for (size_t bit = 0; bit < level.collisionSystems.size(); ++bit) {
        text += (bit == 0 ? "; collision groups \"" : ", \"") + level.collisionSystems[bit] +
                "\" = " + std::to_string(1U << bit);
    }
    return text;
}

std::string importSummary(const Level& level) {
    std::string dropped;
    const auto drop = [&](size_t count, const char* noun, const char* reason) {
        if (count > 0) dropped += (dropped.empty() ? "" : ", ") + counted(count, noun) + reason;
    };
    drop(level.omitted.flatTriangles, "triangle", " of no area");
    drop(level.omitted.nonSurfaces, "primitive", " of points, lines or curves");
    drop(level.omitted.unchosenParts, "node", " not chosen");
    const std::vector<std::string>& unsolid = level.omitted.unsolidMeshes;
    drop(unsolid.size(), "node", (" with no collision (" + someOfNames(unsolid) + ')').c_str());
    drop(level.omitted.notes.size(), "feature", " that the warnings name");
    const Bounds bounds = level.bounds();
    return counted(level.triangleCount(), "triangle") + " in " + counted(level.parts.size(), "node") +
           otherContents(level) + "; bounds (" + coordinatesText(bounds.low) + ") to (" + coordinatesText(bounds.high) +
           ") m; dropped " + (dropped.empty() ? "nothing" : dropped);
}

Result<Exit> importLevel(const ImportOptions& options) {
    if (isLevelFile(options.out) || wouldReplace(options.out, options.file)) {
        printError({"--out", "is a scene document and must not replace a level; call it something.json"});
        return Exit::wrongUsage;
    }
    if (wouldReplace(options.out, options.level.surfacesFile())) {
        printError({"", "--out names the same file as --surfaces"});
        return Exit::wrongUsage;
    }
    if (wouldReplace(options.out, options.level.characterFile())) {
        printError({"", "--out names the same file as --character"});
        return Exit::wrongUsage;
    }
    const Result<HeroDef> hero = options.level.hero();
    SUREFOOT_CLI_TRY(hero);
    const Result<LevelOptions> levelOptions = options.level.levelOptions();
    SUREFOOT_CLI_TRY(levelOptions);
    Result<Level> level = loadLevel(options.file, *levelOptions);
    SUREFOOT_CLI_TRY(level);
    std::string summary = importSummary(*level);
    const bool withHero = options.level.asksForHero();
    const Result<Scene> scene = sceneOfLevel(*std::move(level), withHero ? std::optional(*hero) : std::nullopt);
    if (!scene) return scene.error().inFile(inputName(options.file));
    SUREFOOT_CLI_TRY(saveScene(options.out, *scene, builtInSerializers(), {.warnings = printWarning}));
    if (withHero) summary += "; `hero` is at " + coordinatesText(scene->find("hero").position());
    printNote(summary);
    return Exit::done;
}

}  // namespace

void addImportCommand(CommandLine& line) {
    const auto options = std::make_shared<ImportOptions>();
    Command command = line.add("import", "Turn an OBJ, glTF or GLB level into a scene document");
    command.argument("LEVEL", options->file, "The level; - is standard input");
    command.option("--out", "SCENE", options->out, "The document to write; - is standard output");
    command.require("--out");
    options->level.declare(command);
    command.notes(
        "The scene has a character only if --spawn, --character, --speed or --jump-speed is given.\n"
        "Examples:\n"
        "  surefoot import castle.glb --out castle.json --spawn auto --speed 5\n"
        "  surefoot import town.glb --out town.json --names godot --surfaces surfaces.json\n"
        "  surefoot import mine.obj --out mine.json --scale 0.01 --up z --skip 'Foliage*'");
    command.onRun([options] { return importLevel(*options); });
}

}  // namespace surefoot::cli
