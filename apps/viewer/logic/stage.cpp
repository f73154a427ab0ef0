#include "logic/stage.hpp"

#include <filesystem>

#include "commands.hpp"
#include "logic/tuning.hpp"
#include "messages.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/simulation/character_file.hpp"

namespace surefoot::viewer {
namespace {

constexpr double secondsBetweenLooks = 0.25;

bool namesSameFile(const std::string& first, const std::string& second) {
    std::error_code ignored;
    return std::filesystem::equivalent(first, second, ignored);
}

}  // namespace

Stage::Stage(cli::PlayArguments arguments, Session session, FileWatch watch)
    : arguments_(std::move(arguments)), session_(std::move(session)), watch_(std::move(watch)) {
    const std::string stem = std::filesystem::path(name()).stem().string();
    scenePath = arguments_.save.empty() ? stem + "-tuned.json" : arguments_.save;
    characterPath = stem + "-character.json";
    recordingPath = arguments_.record.empty() ? stem + "-played.sfr" : arguments_.record;
}

Result<Stage> Stage::open(const cli::PlayArguments& given) {
    cli::PlayArguments arguments = given;
    std::vector<ListedFinding> list;
    if (!arguments.findings.empty()) {
        Result<std::vector<ListedFinding>> loaded = openFindings(arguments);
        SUREFOOT_CLI_TRY(loaded);
        list = *std::move(loaded);
        if (arguments.finding > list.size()) {
            const std::string held = "holds " + cli::counted(list.size(), "finding");
            return Error{"", held + ", so none numbered " + std::to_string(arguments.finding), arguments.findings};
        }
    }
    const size_t chosen = arguments.finding - 1;
    FileWatch watch(arguments.scene);
    Result<Session> session = openSession(arguments, list.empty() ? nullptr : &list[chosen], {});
    SUREFOOT_CLI_TRY(session);
    if (arguments.step) {
        if (session->lastStep() > 0 && *arguments.step > session->lastStep()) {
            return Error{"--step", "must be at most " + std::to_string(session->lastStep()) + ", the last step"};
        }
        SUREFOOT_CLI_TRY(session->seek(*arguments.step));
    }
    Stage stage(std::move(arguments), *std::move(session), std::move(watch));
    stage.findings_ = std::move(list);
    stage.chosen_ = chosen;
    return stage;
}

std::string Stage::name() const {
    if (arguments_.scene.empty()) return "playground";
    return std::filesystem::path(inputName(arguments_.scene)).filename().string();
}

void Stage::report(const Status& status, const std::string& success) {
    if (!status) {
        notice_ = {status.error().describe(), true};
        cli::printError(status.error());
    } else if (!success.empty()) {
        notice_ = {success};
        cli::printNote(success);
    }
}

void Stage::advance(double elapsed) {
    notice_.age += elapsed;
    sinceLook_ += elapsed;
    if (sinceLook_ >= secondsBetweenLooks) {
        sinceLook_ = 0;
        if (watch_.poll()) reload();
    }
    report(session_.advance(elapsed));
}

std::optional<Carried> Stage::carried() const {
    if (!session_.settings()) return std::nullopt;
    const Node hero = session_.hero();
    return Carried{hero.position(), hero.get<SweptCharacter>()->yaw(), tuned_};
}

void Stage::reload() {
    Result<Session> fresh = openSession(arguments_, finding(), carried());
    if (!fresh) return report(fresh.error());
    fresh->clock() = session_.clock();
    session_ = *std::move(fresh);
    report({}, "loaded " + name() + " again");
}

void Stage::moveBy(int64_t steps) {
    report(session_.seek(static_cast<uint64_t>(std::max<int64_t>(static_cast<int64_t>(session_.step()) + steps, 0))));
}

void Stage::tune(const MoverSettings& settings) {
    const std::optional<MoverSettings> before = session_.settings();
    if (const Status tuned = session_.tune(settings); !tuned) return report(tuned);
    const input::Set change = tuningChange(*before, settings);
    if (!tuned_) tuned_ = change;
    for (const json::Member& each : change.value.members()) tuned_->value.set(each.key(), each.value);
}

void Stage::showFinding(size_t index) {
    Result<Session> fresh = openSession(arguments_, &findings_[index], {});
    if (!fresh) return report(fresh.error());
    session_ = *std::move(fresh);
    chosen_ = index;
}

/// The file that is open may be replaced only by another of its own kind.
Status Stage::checkOutput(const std::string& path, std::string_view ending) const {
    const bool isInput = namesSameFile(path, arguments_.findings) || namesSameFile(path, arguments_.inputs) ||
                         namesSameFile(path, arguments_.level.surfacesFile()) ||
                         (ending != ".json" && namesSameFile(path, arguments_.level.characterFile()));
    if (isInput || (namesSameFile(path, arguments_.scene) && !arguments_.scene.ends_with(ending))) {
        return Error{"", "is one of the files that are open, and of another kind", path};
    }
    return {};
}

Status Stage::writeScene() {
    SUREFOOT_CLI_TRY(checkOutput(scenePath, ".json"));
    if (session_.tuningWaits()) {
        const bool paused = session_.paused();
        SUREFOOT_CLI_TRY(session_.seek(session_.step() + 1));
        session_.clock().setPaused(paused);
    }
    const Simulation& simulation = session_.simulation();
    SUREFOOT_CLI_TRY(surefoot::saveScene(scenePath, simulation.scene(), simulation.serializers()));
    if (namesSameFile(scenePath, arguments_.scene)) {
        // Our own writing is no reason to reload, which would lose the timeline.
        watch_ = FileWatch(arguments_.scene);
        tuned_.reset();
    }
    return {};
}

void Stage::saveScene() { report(writeScene(), "saved the scene as " + scenePath); }

Status Stage::writeCharacter() const {
    const std::optional<MoverSettings> settings = session_.settings();
    if (!settings) return Error{"", "there is no swept character to save"};
    if (namesSameFile(characterPath, arguments_.scene)) return Error{"", "is the scene that is open", characterPath};
    SUREFOOT_CLI_TRY(checkOutput(characterPath, ".json"));
    SweptCharacterDef character = session_.hero().get<SweptCharacter>()->def();
    character.mover = *settings;
    const Result<std::string> text = characterText(character);
    SUREFOOT_CLI_TRY(text);
    return writeFile(characterPath, *text);
}

void Stage::saveCharacter() { report(writeCharacter(), "saved the character as " + characterPath); }

void Stage::saveRecording() {
    const Status allowed = checkOutput(recordingPath, ".sfr");
    report(allowed ? surefoot::saveRecording(recordingPath, session_.player().recording()) : allowed,
           "saved " + cli::counted(session_.lastStep(), "step") + " as " + recordingPath);
    if (namesSameFile(recordingPath, arguments_.scene)) watch_ = FileWatch(arguments_.scene);
}

}  // namespace surefoot::viewer
