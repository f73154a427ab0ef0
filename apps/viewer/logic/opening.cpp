#include "logic/opening.hpp"

#include <filesystem>

#include "commands.hpp"
#include "course.hpp"
#include "messages.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/document/document.hpp"

namespace surefoot::viewer {
namespace {

/// A level's hero is slower than anyone wants to play.
constexpr double playingSpeed = 5;
/// Time after the last input of a file, to see what comes of it.
constexpr uint64_t stepsAfterInputs = 120;
constexpr uint64_t longestScript = 10'000'000;

bool holdsRecording(const std::string& path) {
    // A pipe can be read only once.
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored)) return false;
    Result<InputFile> file = InputFile::open(path);
    std::string start;
    return file && file->read(6, start) && start == "\x89SFREC";
}

Result<Session> watchRecording(const cli::PlayArguments& arguments, bool scripted) {
    if (scripted || !arguments.level.words().empty()) {
        return Error{"", "is a recording, which takes no findings, inputs or options for a level"};
    }
    Result<Recording> recording = openRecording(arguments.scene);
    SUREFOOT_CLI_TRY(recording);
    if (!recording->finished) cli::printWarning("the recording was cut short, and plays up to its last whole block");
    const bool followPoses = recording->hasPoses() && !arguments.ignorePoses;
    return Session::create(*std::move(recording), arguments.node, cli::printWarning, followPoses);
}

Status carryOver(SweptCharacter hero, const Carried& carried) {
    if (const std::optional<input::Set>& tuning = carried.tuning) {
        SUREFOOT_CLI_TRY(updateComponent(hero.host(), tuning->field, tuning->value, builtInSerializers()));
    }
    SUREFOOT_CLI_TRY(hero.setYaw(carried.yaw));
    return hero.teleport(carried.position);
}

Result<Session> startScene(const cli::PlayArguments& arguments, bool scripted, const std::optional<Carried>& carried) {
    const Result<Scene> scene = arguments.scene.empty() ? course::playground() : arguments.level.open(arguments.scene);
    SUREFOOT_CLI_TRY(scene);
    const Result<Node> hero = chooseHero(*scene, arguments.node);
    SUREFOOT_CLI_TRY(hero);
    const Vec3 spawn = *hero ? hero->position() : Vec3{};
    if (const auto swept = *hero && !scripted ? hero->get<SweptCharacter>() : std::nullopt) {
        if (isLevelFile(arguments.scene) && !arguments.level.givesSpeed()) swept->setMoveSpeed(playingSpeed).orAbort();
        if (carried) SUREFOOT_CLI_TRY(carryOver(*swept, *carried));
    }
    const bool flat = static_cast<bool>(scene->findIf([](Node node) {
        const std::optional<Collider> collider = node.get<Collider>();
        return collider && !is3d(*collider->def().shape);
    }));
    Result<Recording> recording = beginRecording(
        *scene, {.dt = arguments.dt, .physics = {.dimension = flat ? Dimension::two : Dimension::three}});
    SUREFOOT_CLI_TRY(recording);
    Result<Session> session = Session::create(*std::move(recording), arguments.node, cli::printWarning);
    if (session) session->setSpawn(spawn);
    return session;
}

Status performFile(Session& session, const std::string& path, const ListedFinding* finding, uint64_t leastSteps) {
    const Result<std::string> text = readTextFile(path);
    SUREFOOT_CLI_TRY(text);
    const Result<std::vector<TimedInput>> script = parseInputs(*text, finding ? finding->steps : longestScript);
    SUREFOOT_CLI_TRY(script);
    const uint64_t lastInput = script->empty() ? 0 : script->back().step;
    return session.perform(*script, finding ? finding->steps : std::max(lastInput + stepsAfterInputs, leastSteps));
}

}  // namespace

Result<Session> openSession(const cli::PlayArguments& arguments, const ListedFinding* finding,
                            const std::optional<Carried>& carried) {
    const std::string& script = finding ? finding->inputs : arguments.inputs;
    Result<Session> session = holdsRecording(arguments.scene) ? watchRecording(arguments, !script.empty())
                                                              : startScene(arguments, !script.empty(), carried);
    if (!session) return session.error().inFile(inputName(arguments.scene));
    if (script.empty()) return session;
    const Status performed = performFile(*session, script, finding, arguments.step.value_or(0));
    if (!performed) return performed.error().inFile(inputName(script));
    if (finding != nullptr && finding->firstStep > 0) SUREFOOT_CLI_TRY(session->seek(finding->firstStep));
    return session;
}

}  // namespace surefoot::viewer
