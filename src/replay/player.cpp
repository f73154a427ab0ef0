#include "surefoot/replay/player.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "replay/recording_file.hpp"
#include "replay/stored_steps.hpp"
#include "surefoot/version.hpp"

namespace surefoot {

Player::Player(Recording recording, PlayerDef def, Simulation simulation)
    : recording_(std::move(recording)),
      def_(std::move(def)),
      simulation_(std::move(simulation)),
      reader_(std::make_shared<detail::StepReader>(def_.followPoses)) {}

Result<Player> Player::create(Recording recording, PlayerDef def) {
    if (!std::ranges::is_sorted(recording.inputs, {}, &TimedInput::step))
        return Error{"inputs", "must be in step order"};
    if (!recording.inputs.empty() && recording.inputs.front().step < recording.stored.inputsEnd)
        return Error{"inputs", "cannot be added to those that are in the file; use loadRecording to edit them"};
    if (def.followPoses && !recording.hasPoses()) return Error{"followPoses", "needs a recording that holds poses"};
    Result<Simulation> simulation = replay::startSimulation(recording, def.prepare, def.warnings);
    SUREFOOT_TRY(simulation);
    Player player(std::move(recording), std::move(def), std::move(*simulation));
    SUREFOOT_TRY(player.arrive());
    return player;
}

bool Player::fromAnotherRelease() const { return recording_.release != version(); }

/// Checks or records the state that was just reached, and keeps a snapshot if one is due.
Status Player::arrive() {
    constexpr size_t maxSnapshots = 64;
    const uint64_t now = simulation_.stepNumber();
    if (now == recording_.checksums.size()) {
        recording_.checksums.push_back(simulation_.checksum());
    } else if (now < firstMismatch_.value_or(UINT64_MAX) && recording_.checksums[now] != simulation_.checksum()) {
        firstMismatch_ = now;
    }
    SUREFOOT_TRY(followPoses());
    uint64_t& interval = def_.snapshotInterval;
    if (snapshots_.contains(now) || (now > 0 && (interval == 0 || now % interval != 0))) return {};
    Snapshot snapshot;
    SUREFOOT_TRY(simulation_.save(snapshot));
    snapshots_.emplace(now, std::move(snapshot));
    if (snapshots_.size() > maxSnapshots) {
        interval *= 2;
        std::erase_if(snapshots_, [&](const auto& kept) { return kept.first % interval != 0; });
    }
    return {};
}

Status Player::followPoses() {
    const Result<const replay::Poses*> poses = reader_->posesAt(recording_, simulation_.stepNumber());
    SUREFOOT_TRY(poses);
    if (*poses == nullptr) return {};
    const Scene& scene = simulation_.scene();
    for (const auto& [id, pose] : **poses) {
        const Node node = scene.find(id);
        if (!node) {
            scene.warnOnce({}, "the recording has poses for a node \"" + id + "\", which this run lacks");
        } else if (replay::roundedPose(node.pose()) != pose) {
            // Only then, so that a run which repeats itself keeps its exact bits.
            SUREFOOT_TRY(node.setPose(replay::poseOf(pose)));
        }
    }
    return {};
}

Status Player::restoreAtOrBefore(uint64_t step) {
    return simulation_.restore(std::prev(snapshots_.upper_bound(step))->second);
}

/// Returns to the present state as it was before any of its inputs.
Status Player::undoInputs(const Error& refusal) {
    const uint64_t now = simulation_.stepNumber();
    SUREFOOT_TRY(restoreAtOrBefore(now));
    SUREFOOT_TRY(seek(now));
    return refusal;
}

Status Player::step() {
    const uint64_t now = simulation_.stepNumber();
    if (atEnd()) return Error{"", "the recording ends at step " + std::to_string(recording_.lastStep())};
    const Result<std::span<const TimedInput>> inputs = reader_->inputsAt(recording_, now);
    SUREFOOT_TRY(inputs);
    for (const TimedInput& timed : *inputs) {
        const Status applied = simulation_.apply(timed.input);
        if (applied) continue;
        if (def_.followPoses) {
            simulation_.scene().warnOnce({}, "a recorded input is skipped: " + applied.error().describe());
            continue;
        }
        const Error refusal{"",
                            "the input at step " + std::to_string(now) + " is refused: " + applied.error().describe()};
        return &timed == &inputs->front() ? refusal : undoInputs(refusal);
    }
    SUREFOOT_TRY(simulation_.step());
    return arrive();
}

Status Player::restoreKey(const KeySnapshot& key) {
    if (!def_.trustSnapshots) return Error{"trustSnapshots", "must be set to use a key snapshot"};
    if (fromAnotherRelease()) return Error{"", "it is from release " + recording_.release};
    if (key.step >= recording_.checksums.size()) return Error{"", "it lies beyond the last step"};
    const Result<std::string> bytes = detail::unpackKey(recording_, key);
    SUREFOOT_TRY(bytes);
    // A key leaves out the shapes of state 0, which later states may have dropped.
    SUREFOOT_TRY(restoreAtOrBefore(0));
    const Result<Snapshot> snapshot = simulation_.readSnapshot(std::as_bytes(std::span(*bytes)));
    SUREFOOT_TRY(snapshot);
    SUREFOOT_TRY(simulation_.restore(*snapshot));
    if (simulation_.stepNumber() == key.step && simulation_.checksum() == recording_.checksums[key.step]) return {};
    SUREFOOT_TRY(restoreAtOrBefore(0));
    return Error{"", "it does not hold the recorded state"};
}

Status Player::seek(uint64_t step) {
    if (step > recording_.lastStep()) {
        return Error{"", "the recording has no step " + std::to_string(step) + "; it ends at " +
                             std::to_string(recording_.lastStep())};
    }
    const auto restoreIfNearer = [&] {
        const uint64_t now = simulation_.stepNumber();
        return now > step || std::prev(snapshots_.upper_bound(step))->first > now ? restoreAtOrBefore(step) : Status();
    };
    SUREFOOT_TRY(restoreIfNearer());
    const auto& keys = recording_.keySnapshots;
    const auto later = std::ranges::upper_bound(keys, step, {}, &KeySnapshot::step);
    if (def_.trustSnapshots && later != keys.begin() && std::prev(later)->step > simulation_.stepNumber()) {
        if (const Status restored = restoreKey(*std::prev(later)); !restored) {
            warn(def_.warnings, "simulating forward in place of a key snapshot: " + restored.error().describe());
            SUREFOOT_TRY(restoreIfNearer());
        }
    }
    while (simulation_.stepNumber() < step) SUREFOOT_TRY(this->step());
    return {};
}

Status Player::takeOver(std::span<const Input> inputs) {
    const uint64_t now = simulation_.stepNumber();
    std::vector<TimedInput> applied;
    for (const Input& input : inputs) {
        Result<TimedInput> timed = replay::applyAsRecorded(simulation_, input);
        if (!timed) return applied.empty() ? timed.error() : undoInputs(timed.error());
        applied.push_back(std::move(*timed));
    }
    SUREFOOT_TRY(simulation_.step());

    std::vector<TimedInput>& recorded = recording_.inputs;
    recorded.erase(std::ranges::lower_bound(recorded, now, {}, &TimedInput::step), recorded.end());
    std::ranges::move(applied, std::back_inserter(recorded));
    recording_.checksums.resize(now + 1);
    recording_.finished = true;
    recording_.stored.inputsEnd = std::min(recording_.stored.inputsEnd, now);
    recording_.stored.posesEnd = std::min(recording_.stored.posesEnd, now + 1);
    std::erase_if(recording_.keySnapshots, [now](const KeySnapshot& key) { return key.step > now; });
    snapshots_.erase(snapshots_.upper_bound(now), snapshots_.end());
    if (firstMismatch_ > now) firstMismatch_.reset();
    return arrive();
}

}  // namespace surefoot
