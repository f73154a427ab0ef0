#include "surefoot/replay/recorder.hpp"

#include "base/checks.hpp"
#include "replay/recording_file.hpp"
#include "surefoot/simulation/snapshot.hpp"

namespace surefoot {

struct Recorder::Parts {
    Simulation simulation;
    replay::BlockWriter file;
    uint64_t blockSteps, keyInterval;
    size_t plainBytes;  ///< What counts toward a reader's limit.
    uint64_t lastStep = 0;
    std::vector<uint64_t> checksums;  ///< Those that are not written yet.
    std::string inputLines;           ///< Likewise.
    std::string linesOfThisStep;
    Snapshot start, key;

    Status writeBlock() {
        SUREFOOT_TRY(writeSteps(file, lastStep, checksums, inputLines));
        plainBytes += checksums.size() * sizeof(uint64_t) + inputLines.size();
        if (plainBytes > defaultSizeLimit) {
            simulation.scene().warnOnce(
                {}, "the recording has outgrown the default limit, so reading it needs a higher one");
        }
        checksums.clear();
        inputLines.clear();
        return {};
    }

    /// A cache must not be what puts the file over a reader's limit.
    [[nodiscard]] bool keyIsDue() const {
        return keyInterval > 0 && lastStep % keyInterval == 0 && file.size() < defaultSizeLimit / 4;
    }

    Status writeKey() {
        SUREFOOT_TRY(simulation.save(key));
        const std::vector<std::byte> bytes = key.toBytes(&start);
        if (bytes.size() > defaultSizeLimit / 4) return {};
        return file.write(replay::BlockKind::keySnapshot, lastStep,
                          {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }

    [[nodiscard]] Status requireInStep() const {
        if (simulation.stepNumber() == lastStep) return {};
        return Error{"", "the simulation was stepped or restored without its recorder"};
    }
};

Recorder::Recorder(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

Result<Recorder> Recorder::start(const std::string& path, const Scene& scene, const RecorderDef& def) {
    const Result<Recording> recording = beginRecording(scene, def.settings);
    SUREFOOT_TRY(recording);
    Result<Simulation> simulation = replay::startSimulation(*recording, def.prepare, scene.warningSink());
    SUREFOOT_TRY(simulation);
    Result<replay::BlockWriter> file = replay::writeOpening(path, *recording, OutputFile::IfStopped::keep);
    SUREFOOT_TRY(file);
    auto parts = std::make_unique<Parts>(
        Parts{std::move(*simulation), std::move(*file), def.blockSteps, def.keyInterval, recording->scene.size()});
    if (def.keyInterval > 0) SUREFOOT_TRY(parts->simulation.save(parts->start));
    parts->checksums.push_back(parts->simulation.checksum());
    SUREFOOT_TRY(parts->writeBlock());
    return Recorder(std::move(parts));
}

Simulation& Recorder::simulation() const { return parts_->simulation; }

Status Recorder::apply(const Input& input) {
    SUREFOOT_TRY(parts_->requireInStep());
    const Result<TimedInput> applied = replay::applyAsRecorded(parts_->simulation, input);
    SUREFOOT_TRY(applied);
    appendInputLine(parts_->linesOfThisStep, applied->step, applied->input);
    return {};
}

Status Recorder::step() {
    Parts& parts = *parts_;
    SUREFOOT_TRY(parts.requireInStep());
    SUREFOOT_TRY(parts.simulation.step());
    ++parts.lastStep;
    parts.checksums.push_back(parts.simulation.checksum());
    parts.inputLines += parts.linesOfThisStep;
    parts.linesOfThisStep.clear();
    const bool keyIsDue = parts.keyIsDue();
    if (keyIsDue || parts.checksums.size() >= parts.blockSteps) SUREFOOT_TRY(parts.writeBlock());
    return keyIsDue ? parts.writeKey() : Status();
}

Status Recorder::finish() {
    SUREFOOT_TRY(parts_->writeBlock());
    SUREFOOT_TRY(parts_->file.write(replay::BlockKind::end, parts_->lastStep, {}));
    return parts_->file.commit();
}

}  // namespace surefoot
