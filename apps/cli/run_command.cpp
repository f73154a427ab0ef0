#include <algorithm>
#include <chrono>
#include <cstdio>

#include "commands.hpp"
#include "level_arguments.hpp"
#include "messages.hpp"
#include "paths.hpp"
#include "surefoot/base/hash.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/level/level.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/replay/recorder.hpp"
#include "surefoot/replay/rollback_check.hpp"
#include "surefoot/simulation/trace.hpp"

namespace surefoot::cli {
namespace {

struct RunOptions {
    std::string scene, inputs, trace, save, record;
    LevelArguments level;
    uint64_t steps = 600;
    double dt = 1.0 / 60;
    std::string dimension = "3d", simd = "auto";
    uint64_t threads = 1;
    uint64_t rollbackCheck = 0;
    uint64_t maxBytes = defaultSizeLimit;
    bool recordPoses = false;
};

SimulationDef settingsForRun(const RunOptions& options) {
    return {.dt = options.dt,
            .physics = {.dimension = options.dimension == "2d" ? Dimension::two : Dimension::three},
            .threads = options.threads,
            .simd = options.simd == "scalar" ? Simd::scalar : Simd::automatic};
}

Result<std::vector<TimedInput>> loadRunInputs(const RunOptions& options) {
    if (options.inputs.empty()) return std::vector<TimedInput>();
    const Result<std::string> text = readTextFile(options.inputs, options.maxBytes);
    if (!text) return text.error();
    Result<std::vector<TimedInput>> inputs = parseInputs(*text, options.steps);
    if (!inputs) return inputs.error().inFile(inputName(options.inputs));
    return inputs;
}

/// Outputs are opened before the first step, so that a bad path costs no run, and put in place after the last.
class Run {
public:
    Run(const RunOptions& options, Simulation& simulation, std::span<const TimedInput> inputs,
        Recorder* recorder = nullptr)
        : options_(options), simulation_(simulation), waiting_(inputs), recorder_(recorder) {
        if (options.rollbackCheck > 0) check_.emplace(simulation, options.rollbackCheck);
    }

    Result<Exit> toTheEnd() {
        Result<Exit> outcome = takeAllSteps();
        if (outcome || recorder_ == nullptr) return outcome;
        // A failing disk keeps what was recorded, but a command that is refused leaves no output.
        if (inputRefused_ || simulation_.stepNumber() == 0) recorder_->discard();
        if (const std::string kept = recorder_->unfinishedPath(); !kept.empty()) {
            printWarning("what was recorded so far is kept in " + kept);
        }
        return outcome;
    }

private:
    Result<Exit> takeAllSteps() {
        SUREFOOT_CLI_TRY(open(options_.trace, trace_));
        SUREFOOT_CLI_TRY(open(options_.save, saved_));
        SUREFOOT_CLI_TRY(traceState());
        ProgressLine progress("stepping");
        while (simulation_.stepNumber() < options_.steps && !divergence_) {
            SUREFOOT_CLI_TRY(step());
            SUREFOOT_CLI_TRY(traceState());
            progress.update(static_cast<double>(simulation_.stepNumber()) / static_cast<double>(options_.steps));
        }
        SUREFOOT_CLI_TRY(commitOutputs());
        if (!divergence_) {
            printNote(summary());
            return Exit::done;
        }
        printNote("after going back to step " + std::to_string(divergence_->rewoundTo) + ", step " +
                  std::to_string(divergence_->step) + " came out differently: " + divergence_->difference.describe());
        return Exit::found;
    }

    static Status open(const std::string& path, std::optional<OutputFile>& file) {
        if (path.empty()) return {};
        Result<OutputFile> created = OutputFile::create(path);
        if (!created) return created.error();
        file = *std::move(created);
        return {};
    }

    std::span<const TimedInput> takeDueInputs() {
        const auto later = std::ranges::upper_bound(waiting_, simulation_.stepNumber(), {}, &TimedInput::step);
        const std::span<const TimedInput> due(waiting_.begin(), later);
        waiting_ = waiting_.subspan(due.size());
        return due;
    }

    Status step() {
        const std::span<const TimedInput> due = takeDueInputs();
        for (const TimedInput& each : due) {
            if (const Status applied = recorder_ ? recorder_->apply(each.input) : simulation_.apply(each.input);
                !applied) {
                inputRefused_ = true;
                return Error{applied.error().field, applied.error().message, inputName(options_.inputs), each.line};
            }
        }
        const auto start = std::chrono::steady_clock::now();
        SUREFOOT_CLI_TRY(recorder_ ? recorder_->step() : simulation_.step());
        stepping_ += std::chrono::steady_clock::now() - start;
        characterSteps_ += static_cast<double>(characterCount());
        if (!check_) return {};
        const Result<std::optional<Divergence>> checked = check_->afterStep(due);
        if (!checked) return checked.error();
        divergence_ = *checked;
        return {};
    }

    Status traceState() {
        if (!trace_) return {};
        line_.clear();
        appendTraceLine(line_, simulation_);
        return trace_->write(line_);
    }

    Status commitOutputs() {
        // A run that was cut short has a trace worth reading, but not the scene that was asked for.
        if (divergence_) saved_.reset();
        if (trace_) SUREFOOT_CLI_TRY(trace_->flush());
        if (saved_) {
            const Result<std::string> text = sceneText(simulation_.scene(), simulation_.serializers());
            if (!text) return text.error().inFile(options_.save);
            SUREFOOT_CLI_TRY(saved_->write(*text));
            SUREFOOT_CLI_TRY(saved_->write("\n"));
            SUREFOOT_CLI_TRY(saved_->flush());
        }
        if (recorder_) SUREFOOT_CLI_TRY(recorder_->finish());
        if (trace_) SUREFOOT_CLI_TRY(trace_->commit());
        return saved_ ? saved_->commit() : Status();
    }

    [[nodiscard]] size_t characterCount() const {
        const Scene& scene = simulation_.scene();
        return scene.components<PlaneCharacter>().size() + scene.components<SweptCharacter>().size();
    }

    [[nodiscard]] std::string summary() const {
        const auto rounded = [](double number) {
            std::array<char, 32> text{};
            std::snprintf(text.data(), text.size(), number < 100 ? "%.3g" : "%.0f", number);
            return std::string(text.data());
        };
        std::string text = counted(simulation_.stepNumber(), "step") + " of " + counted(characterCount(), "character") +
                           " among " + counted(simulation_.scene().nodeCount(), "node") + " in " +
                           rounded(stepping_.count() * 1e3) + " ms";
        if (characterSteps_ > 0)
            text += ", " + rounded(stepping_.count() * 1e9 / characterSteps_) + " ns a character-step";
        if (check_) text += "; every rollback matched";
        return text + "; checksum " + checksumText(simulation_.checksum());
    }

    const RunOptions& options_;
    Simulation& simulation_;
    std::span<const TimedInput> waiting_;
    Recorder* recorder_;
    std::optional<OutputFile> trace_, saved_;
    std::optional<RollbackCheck> check_;
    std::optional<Divergence> divergence_;
    std::string line_;
    std::chrono::duration<double> stepping_{0};
    double characterSteps_ = 0;
    bool inputRefused_ = false;
};

/// What is wrong with these options together, or nothing.
std::string runOptionsClash(const RunOptions& options) {
    if (options.scene == "-" && options.inputs == "-") return "the scene and --inputs cannot both be standard input";
    if (options.recordPoses && options.record.empty()) return "--record-poses needs --record";
    if (options.record == "-" && (options.trace == "-" || options.save == "-")) {
        return "--record cannot share standard output with another output";
    }
    const std::array<std::pair<std::string, std::string>, 7> files{{{"--save", options.save},
                                                                    {"--trace", options.trace},
                                                                    {"--record", options.record},
                                                                    {"--inputs", options.inputs},
                                                                    {"--surfaces", options.level.surfacesFile()},
                                                                    {"--character", options.level.characterFile()},
                                                                    {"the scene", options.scene}}};
    for (size_t output = 0; output < 3; ++output) {
        // A scene document may be saved over, since it has been read by then.
        const size_t end = output == 0 && !isLevelFile(options.scene) ? files.size() - 1 : files.size();
        for (size_t other = output + 1; other < end; ++other) {
            if (!wouldReplace(files[output].second, files[other].second)) continue;
            return files[output].first + " names the same file as " + files[other].first;
        }
    }
    return {};
}

Result<Exit> runScene(const RunOptions& options) {
    if (const std::string clash = runOptionsClash(options); !clash.empty()) {
        printError({"", clash});
        return Exit::wrongUsage;
    }
    Result<Scene> scene = options.level.open(options.scene, options.maxBytes);
    if (!scene) return scene.error();
    const Result<std::vector<TimedInput>> inputs = loadRunInputs(options);
    if (!inputs) return inputs.error();
    if (!options.record.empty()) {
        Result<Recorder> recorder = Recorder::start(
            options.record, *std::move(scene), {.settings = settingsForRun(options), .poses = options.recordPoses});
        if (!recorder) return recorder.error().inFile(inputName(options.scene));
        return Run(options, recorder->simulation(), *inputs, &*recorder).toTheEnd();
    }
    Result<Simulation> simulation = Simulation::create(*std::move(scene), settingsForRun(options));
    if (!simulation) return simulation.error().inFile(inputName(options.scene));
    return Run(options, *simulation, *inputs).toTheEnd();
}

}  // namespace

void addRunCommand(CommandLine& line) {
    const auto options = std::make_shared<RunOptions>();
    Command run = line.add("run", "Simulate a scene or a level, with no window");
    run.argument("SCENE", options->scene, "A scene document, or a level (.obj, .gltf, .glb); - is standard input");
    run.option("--inputs", "FILE", options->inputs, "Apply these inputs: JSON Lines, in step order");
    run.option("--steps", "N", options->steps, "How many steps to take");
    run.option("--dt", "SECONDS", options->dt, "The length of a step");
    run.choice("--dimension", options->dimension, {"3d", "2d"}, "The kind of world");
    run.option("--threads", "N", options->threads, "Threads to use; 0 for all processors. Results never vary", 0, 1024);
    run.choice("--simd", options->simd, {"auto", "scalar"}, "Which collision kernels to use. Results never vary");
    run.option("--trace", "FILE", options->trace, "Write each state as a line of JSON; - is standard output");
    run.option("--save", "FILE", options->save, "Save the scene as the last step left it");
    run.option("--record", "FILE", options->record, "Write a recording, for `replay`, `diff` and `play`");
    run.flag("--record-poses", options->recordPoses,
             "Record poses too, so that any later release can show the run as it was");
    run.option("--rollback-check", "N", options->rollbackCheck,
               "After every step go back N steps, simulate them again and compare; exit with 3 if they differ");
    run.option("--max-bytes", "N", options->maxBytes, "Refuse a larger scene document or file of inputs", 1);
    options->level.declare(run);
    run.notes(
        "Examples:\n"
        "  surefoot run level.json --inputs walk.jsonl --steps 300 --trace - --save after.json\n"
        "  echo '{\"step\": 0, \"node\": \"hero\", \"move\": [1, 0]}' | surefoot run level.glb --inputs -");
    run.onRun([options] { return runScene(*options); });
}

}  // namespace surefoot::cli
