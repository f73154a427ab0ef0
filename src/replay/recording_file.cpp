#include "replay/recording_file.hpp"

#include <cstring>

#include "base/checks.hpp"
#include "document/payload_session.hpp"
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

Status readSteps(uint64_t lastStep, std::string_view plain, Recording& recording) {
    const uint64_t firstInputStep = recording.lastStep();
    const size_t known = recording.checksums.size();
    if (lastStep < known || lastStep - known >= plain.size() / sizeof(uint64_t)) return damaged("steps are missing");
    recording.checksums.resize(lastStep + 1);
    const size_t checksumBytes = (lastStep + 1 - known) * sizeof(uint64_t);
    std::memcpy(&recording.checksums[known], plain.data(), checksumBytes);

    Result<std::vector<TimedInput>> inputs = parseInputs(plain.substr(checksumBytes));
    if (!inputs)
        return Error{"", "the recording holds an input that this release cannot read: " + inputs.error().describe()};
    for (TimedInput& input : *inputs) {
        if (input.step < firstInputStep || input.step >= lastStep) return damaged("an input is out of order");
        input.line = 0;
        recording.inputs.push_back(std::move(input));
    }
    return {};
}

Status readBlock(const Block& block, bool atStart, size_t maxBytes, Recording& recording) {
    if (atStart != (block.kind == BlockKind::settings || block.kind == BlockKind::scene)) {
        return damaged("its blocks are out of order");
    }
    if (block.kind == BlockKind::keySnapshot || block.kind == BlockKind::end) {
        if (block.step != recording.lastStep()) return damaged("steps are missing");
        recording.finished = block.kind == BlockKind::end;
        if (!recording.finished)
            recording.keySnapshots.push_back({block.step, block.plainSize, std::string(block.packed)});
        return {};
    }
    Result<std::string> plain = unpack(block, maxBytes);
    SUREFOOT_TRY(plain);
    if (block.kind == BlockKind::settings) return readSettings(*plain, recording);
    if (block.kind == BlockKind::steps) return readSteps(block.step, *plain, recording);
    if (block.kind != BlockKind::scene) return damaged("it holds a block of an unknown kind");
    recording.scene = std::move(*plain);
    return {};
}

Status requireRoom(std::span<const Block> blocks, size_t maxBytes) {
    size_t room = maxBytes;
    for (const Block& block : blocks) {
        if (block.kind == BlockKind::keySnapshot) continue;
        if (block.plainSize > room) return tooLargeOnceUnpacked(maxBytes);
        room -= block.plainSize;
    }
    return {};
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

Status writeSteps(BlockWriter& file, uint64_t lastStep, std::span<const uint64_t> checksums,
                  std::string_view inputLines) {
    if (checksums.empty()) return {};
    std::string plain(reinterpret_cast<const char*>(checksums.data()), checksums.size_bytes());
    return file.write(BlockKind::steps, lastStep, plain.append(inputLines));
}

Result<Recording> readRecording(std::string_view bytes, size_t maxBytes) {
    const Result<std::vector<Block>> blocks = splitBlocks(bytes);
    SUREFOOT_TRY(blocks);
    SUREFOOT_TRY(requireRoom(*blocks, maxBytes));
    if (blocks->size() < 2) return damaged("it ends before its scene is whole");
    if ((*blocks)[0].kind == (*blocks)[1].kind) return damaged("its blocks are out of order");
    Recording recording{.finished = false};
    for (size_t index = 0; index < blocks->size(); ++index) {
        SUREFOOT_TRY(readBlock((*blocks)[index], index < 2, maxBytes, recording));
    }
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
    const Result<std::string> bytes = readFile(path, maxBytes);
    SUREFOOT_TRY(bytes);
    Result<Recording> recording = replay::readRecording(*bytes, maxBytes);
    if (!recording) return recording.error().inFile(inputName(path));
    return recording;
}

Status saveRecording(const std::string& path, const Recording& recording) {
    std::string lines;
    uint64_t earliest = 0;
    for (const TimedInput& timed : recording.inputs) {
        if (timed.step < earliest || timed.step >= recording.lastStep()) {
            return Error{"inputs", "must be in step order, and before the last state", path};
        }
        earliest = timed.step;
        appendInputLine(lines, timed.step, timed.input);
    }
    Result<replay::BlockWriter> file = replay::writeOpening(path, recording, OutputFile::IfStopped::discard);
    SUREFOOT_TRY(file);
    SUREFOOT_TRY(writeSteps(*file, recording.lastStep(), recording.checksums, lines));
    SUREFOOT_TRY(file->write(replay::BlockKind::end, recording.lastStep(), {}));
    return file->commit();
}

}  // namespace surefoot
