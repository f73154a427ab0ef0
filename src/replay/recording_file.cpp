#include "replay/recording_file.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "document/payload_session.hpp"
#include "replay/stored_steps.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/version.hpp"

namespace surefoot {
namespace replay {
namespace {

/// A setting that is added later must be a `field`, so that older recordings take its default.
void settingsPayload(Payload& payload, SimulationDef& settings) {
    // Naming every member makes a new one fail to compile until someone decides whether it affects results.
    [[maybe_unused]] auto& [dt, physics, serializers, threads, executor, simd, modes, fastPaths] = settings;
    auto& [dimension, gravity, allowSleep, sleepSpeed, sleepTime] = physics;
    payload.required("dt", dt);
    payload.required("dimension", dimension, std::array{"3d", "2d"});
    payload.required("gravity", gravity);
    payload.required("allowSleep", allowSleep);
    payload.required("sleepSpeed", sleepSpeed);
    payload.required("sleepTime", sleepTime);
}

std::string settingsText(const Recording& recording) {
    json::Value settings = storedSettings(recording.settings);
    settings.set("release", recording.release);
    return json::toText(settings);
}

Status readSettings(std::string_view text, Recording& recording) {
    const Result<json::Value> stored = json::parse(text);
    if (!stored) return damaged("its settings cannot be read");
    Scene none;
    none.setWarningSink([](std::string_view) {});
    detail::PayloadSession session(none, {&*stored});
    const json::Value unknown = session.read(*stored, [&](Payload& payload) {
        payload.required("release", recording.release);
        settingsPayload(payload, recording.settings);
    });
    SUREFOOT_TRY(session.status);
    if (unknown.isNull()) return {};
    return Error{"", "the recording has settings that this release does not know; it is from " + recording.release};
}

/// Reads a file's blocks in order.
class RecordingReader {
public:
    RecordingReader(BlockFile file, size_t maxBytes, Reading reading)
        : stored_(std::make_shared<detail::StoredSteps>(detail::StoredSteps{std::move(file), maxBytes})),
          whole_(reading == Reading::whole),
          allowance_(maxBytes) {}

    Result<Recording> read() {
        const Result<std::vector<Block>> blocks = stored_->file.blocks();
        SUREFOOT_TRY(blocks);
        SUREFOOT_TRY(requireRoom(*blocks));
        if (blocks->size() < 2) return damaged("it ends before its scene is whole");
        if ((*blocks)[0].kind == (*blocks)[1].kind) return damaged("its blocks are out of order");
        for (size_t index = 0; index < blocks->size(); ++index) SUREFOOT_TRY(readBlock((*blocks)[index], index < 2));
        if (!whole_) recording_.stored.inputsEnd = recording_.lastStep();
        if (!whole_ || recording_.hasPoses()) recording_.stored.file = stored_;
        return std::move(recording_);
    }

private:
    static bool holdsSteps(const Block& block) {
        return block.kind == BlockKind::steps || block.kind == BlockKind::compactSteps;
    }

    /// Refuses what is plainly too large, before anything is decompressed.
    [[nodiscard]] Status requireRoom(std::span<const Block> blocks) const {
        Allowance forAll = allowance_;
        for (const Block& block : blocks) {
            if (block.kind == BlockKind::keySnapshot) continue;
            Allowance forOne = allowance_;
            SUREFOOT_TRY((whole_ || !holdsSteps(block) ? forAll : forOne).take(block.plainSize));
        }
        return {};
    }

    Status readBlock(const Block& block, bool atStart) {
        if (atStart != (block.kind == BlockKind::settings || block.kind == BlockKind::scene)) {
            return damaged("its blocks are out of order");
        }
        if (holdsSteps(block)) return readStepsBlock(block);
        if (block.kind == BlockKind::keySnapshot || block.kind == BlockKind::end) {
            if (block.step != recording_.lastStep()) return damaged("steps are missing");
            recording_.finished = block.kind == BlockKind::end;
            return recording_.finished ? Status() : readKey(block);
        }
        if (!atStart) return damaged("it holds a block of an unknown kind");
        Result<std::string> plain = stored_->file.unpack(block, allowance_);
        SUREFOOT_TRY(plain);
        if (block.kind == BlockKind::settings) return readSettings(*plain, recording_);
        recording_.scene = std::move(*plain);
        return {};
    }

    Status readKey(const Block& block) {
        Result<std::string> packed = whole_ ? stored_->file.packed(block) : std::string();
        SUREFOOT_TRY(packed);
        recording_.keySnapshots.push_back({block.step, block.plainSize, std::move(*packed)});
        stored_->keys.push_back(block);
        return {};
    }

    Status readStepsBlock(const Block& block) {
        Allowance forOne(stored_->maxBytes);
        const Result<std::string> plain = stored_->file.unpack(block, whole_ ? allowance_ : forOne);
        SUREFOOT_TRY(plain);
        const uint64_t firstState = recording_.checksums.size();
        if (!whole_ && block.step >= firstState) {
            SUREFOOT_TRY(allowance_.take(std::min((block.step - firstState + 1) * sizeof(uint64_t), plain->size())));
        }
        SUREFOOT_TRY(readChecksums(block, *plain, recording_.checksums));
        stored_->steps.push_back(block);
        if (holdsPoses(block, *plain, firstState)) recording_.stored.posesEnd = block.step + 1;
        if (!whole_) return {};
        Result<StepsContent> content = readSteps(block, *plain, firstState, allowance_, false);
        SUREFOOT_TRY(content);
        std::ranges::move(content->inputs, std::back_inserter(recording_.inputs));
        return {};
    }

    std::shared_ptr<detail::StoredSteps> stored_;
    bool whole_;
    Allowance allowance_;
    Recording recording_{.finished = false};
};

Result<Recording> readRecordingAt(const std::string& path, size_t maxBytes, Reading reading) {
    Result<InputFile> input = InputFile::open(path);
    SUREFOOT_TRY(input);
    Result<BlockFile> file = BlockFile::open(std::move(*input), {}, maxBytes);
    SUREFOOT_TRY(file);
    return readRecording(std::move(*file), maxBytes, reading);
}

Status writeAllSteps(BlockWriter& file, const Recording& recording) {
    constexpr uint64_t blockSteps = 240;
    detail::StepReader reader(true);
    StepsWriter steps;
    std::vector<Input> inputs;
    for (uint64_t state = 0; state < recording.checksums.size(); ++state, inputs.clear()) {
        if (state > 0) {
            const Result<std::span<const TimedInput>> timed = reader.inputsAt(recording, state - 1);
            SUREFOOT_TRY(timed);
            for (const TimedInput& each : *timed) inputs.push_back(each.input);
        }
        const Result<const Poses*> poses = reader.posesAt(recording, state);
        SUREFOOT_TRY(poses);
        steps.addState(recording.checksums[state], inputs, *poses);
        if (steps.isFull(blockSteps)) SUREFOOT_TRY(steps.write(file));
    }
    return steps.write(file);
}

const Serializers& serializersOf(const SimulationDef& settings) {
    return settings.serializers ? *settings.serializers : builtInSerializers();
}

}  // namespace

json::Value storedSettings(SimulationDef settings) {
    const Scene none;
    return detail::PayloadSession(none).write({}, [&](Payload& payload) { settingsPayload(payload, settings); });
}

Result<BlockWriter> writeOpening(const std::string& path, const Recording& recording, OutputFile::IfStopped ifStopped) {
    Result<BlockWriter> file = BlockWriter::create(path, ifStopped);
    SUREFOOT_TRY(file);
    SUREFOOT_TRY(file->write(BlockKind::settings, 0, settingsText(recording)));
    SUREFOOT_TRY(file->write(BlockKind::scene, 0, recording.scene));
    return file;
}

Result<Recording> readRecording(BlockFile file, size_t maxBytes, Reading reading) {
    const std::string name = file.name();
    Result<Recording> recording = RecordingReader(std::move(file), maxBytes, reading).read();
    if (!recording) return recording.error().inFile(name);
    return recording;
}

Result<Simulation> startSimulation(const Recording& recording, const PrepareSimulation& prepare,
                                   const WarningSink& warnings) {
    // The text is in memory already, and whoever first loaded it heard its warnings.
    const DocumentOptions options{.maxBytes = SIZE_MAX, .warnings = [](std::string_view) {}};
    Result<Scene> scene = parseScene(recording.scene, serializersOf(recording.settings), options);
    if (!scene) return Error{scene.error().field, scene.error().message};
    scene->setWarningSink(warnings);
    Result<Simulation> simulation = Simulation::create(std::move(*scene), recording.settings);
    if (simulation && prepare) SUREFOOT_TRY(prepare(*simulation));
    return simulation;
}

Result<TimedInput> applyAsRecorded(Simulation& simulation, const Input& input) {
    if (isStoredAsNumbers(input.action) || input == Input()) {
        SUREFOOT_TRY(simulation.apply(input));
        return TimedInput{simulation.stepNumber(), input};
    }
    std::string line;
    appendInputLine(line, simulation.stepNumber(), input);
    Result<std::vector<TimedInput>> read = parseInputs(line);
    if (!read) return Error{read.error().field, read.error().message};
    TimedInput recorded{simulation.stepNumber(), std::move(read->front().input)};
    SUREFOOT_TRY(simulation.apply(recorded.input));
    return recorded;
}

}  // namespace replay

Result<Recording> beginRecording(const Scene& scene, const SimulationDef& settings) {
    Result<std::string> text = sceneText(scene, replay::serializersOf(settings));
    SUREFOOT_TRY(text);
    Recording recording{.release = std::string(version()), .settings = settings, .scene = std::move(*text)};
    // As a file would give them back, where -0 is 0.
    SUREFOOT_TRY(replay::readSettings(replay::settingsText(recording), recording));
    return recording;
}

Result<Recording> loadRecording(const std::string& path, size_t maxBytes) {
    return replay::readRecordingAt(path, maxBytes, replay::Reading::whole);
}

Result<Recording> openRecording(const std::string& path, size_t maxBytes) {
    return replay::readRecordingAt(path, maxBytes, replay::Reading::asStream);
}

Status saveRecording(const std::string& path, const Recording& recording) {
    uint64_t earliest = recording.stored.inputsEnd;
    for (const TimedInput& timed : recording.inputs) {
        if (timed.step < earliest || timed.step >= recording.lastStep()) {
            return Error{"inputs", "must be in step order, and before the last state", path};
        }
        earliest = timed.step;
    }
    Result<replay::BlockWriter> file = replay::writeOpening(path, recording, OutputFile::IfStopped::discard);
    SUREFOOT_TRY(file);
    SUREFOOT_TRY(replay::writeAllSteps(*file, recording));
    SUREFOOT_TRY(file->write(replay::BlockKind::end, recording.lastStep(), {}));
    return file->commit();
}

}  // namespace surefoot
