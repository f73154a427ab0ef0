#include "surefoot/replay/recorder.hpp"

#include "base/checks.hpp"
#include "replay/recorder_parts.hpp"
#include "replay/recording_file.hpp"

namespace surefoot {
namespace detail {

RecorderParts::RecorderParts(Simulation started, replay::BlockWriter opened, const RecorderDef& def)
    : simulation(std::move(started)),
      file(std::move(opened)),
      blockSteps(def.blockSteps),
      keyInterval(def.keyInterval),
      withPoses(def.poses) {}

RecorderParts::~RecorderParts() {  // NOLINT(bugprone-exception-escape)
    try {
        if (failure.ok()) static_cast<void>(steps.write(*file));
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the earlier blocks are safe
    }
}

Status RecorderParts::requireInStep() const {
    if (simulation.stepNumber() == steps.lastStep()) return {};
    return Error{"", "the simulation was stepped or restored without its recorder"};
}

Status RecorderParts::addState(uint64_t checksum, const replay::Poses& poses, const Snapshot* state) {
    if (!failure) {
        steps.skipState();
        inputsOfThisStep.clear();
        return failure;
    }
    // Should this throw half way, the block must not be written as it then stands.
    failure = Error{"", "out of memory"};
    steps.addState(checksum, inputsOfThisStep, withPoses ? &poses : nullptr);
    inputsOfThisStep.clear();
    return failure = writeWhatIsDue(state);
}

Status RecorderParts::addPresentState() {
    replay::Poses poses;
    if (withPoses) replay::capturePoses(simulation.scene(), poses);
    return addState(simulation.checksum(), poses, nullptr);
}

Status RecorderParts::writeWhatIsDue(const Snapshot* state) {
    const uint64_t step = steps.lastStep();
    // A cache must not be what puts the file over a reader's limit.
    const bool keyIsDue = step > 0 && keyInterval > 0 && step % keyInterval == 0 && file->size() < defaultSizeLimit / 2;
    if (step == 0 || keyIsDue || steps.isFull(blockSteps)) SUREFOOT_TRY(steps.write(*file));
    if (file->size() > defaultSizeLimit) {
        simulation.scene().warnOnce({},
                                    "the recording has outgrown the default limit, so reading it needs a higher one");
    }
    if (!keyIsDue) return {};
    if (state == nullptr) SUREFOOT_TRY(simulation.save(key));
    const std::vector<std::byte> bytes = (state != nullptr ? *state : key).toBytes(&start);
    if (bytes.size() > defaultSizeLimit / 4) return {};
    return file->write(replay::BlockKind::keySnapshot, step,
                       {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace detail

Recorder::Recorder(std::unique_ptr<detail::RecorderParts> parts) : parts_(std::move(parts)) {}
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
    auto parts = std::make_unique<detail::RecorderParts>(std::move(*simulation), std::move(*file), def);
    if (def.keyInterval > 0) SUREFOOT_TRY(parts->simulation.save(parts->start));
    SUREFOOT_TRY(parts->addPresentState());
    parts->file->output().keepIfDestroyed(true);
    return Recorder(std::move(parts));
}

Simulation& Recorder::simulation() const { return parts_->simulation; }

Status Recorder::apply(const Input& input) {
    SUREFOOT_TRY(parts_->requireInStep());
    Result<TimedInput> applied = replay::applyAsRecorded(parts_->simulation, input);
    SUREFOOT_TRY(applied);
    parts_->inputsOfThisStep.push_back(std::move(applied->input));
    return {};
}

Status Recorder::step() {
    SUREFOOT_TRY(parts_->requireInStep());
    SUREFOOT_TRY(parts_->simulation.step());
    return parts_->addPresentState();
}

Status Recorder::finish() {
    detail::RecorderParts& parts = *parts_;
    SUREFOOT_TRY(parts.failure);
    SUREFOOT_TRY(parts.steps.write(*parts.file));
    SUREFOOT_TRY(parts.file->write(replay::BlockKind::end, parts.steps.lastStep(), {}));
    return parts.file->commit();
}

std::string Recorder::unfinishedPath() const { return parts_->file ? parts_->file->output().unfinishedPath() : ""; }

void Recorder::discard() {
    if (parts_->file) parts_->file->output().keepIfDestroyed(false);
    parts_->file.reset();
    parts_->failure = Error{"", "the recording was discarded"};
}

}  // namespace surefoot
