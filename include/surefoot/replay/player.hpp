#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>

#include "surefoot/replay/recording.hpp"
#include "surefoot/simulation/snapshot.hpp"

namespace surefoot {

namespace detail {
struct ComparedRun;
class StepReader;
}  // namespace detail

/// How to play a recording.
struct PlayerDef {
    PrepareSimulation prepare;
    WarningSink warnings;  ///< Left empty, they go to standard error.
    /// Lets `seek` use the file's key snapshots. A forged one can corrupt the solver, so trust only your own files.
    bool trustSnapshots = false;
    /// Steps between the snapshots that the player takes for seeking back; 0 for none. It keeps at most 64, and doubles
    /// the interval when it has to.
    uint64_t snapshotInterval = 60;
    /// After each step, puts back where the recording has it any node that the simulation took elsewhere, so that a
    /// release that moves things differently still shows the run as it was. An input that is refused is then skipped,
    /// with a warning. It needs a recording that `hasPoses`.
    bool followPoses = false;
};

/// A timeline: it plays a recording, checks each state against it, seeks, and can continue from any state.
class Player {
public:
    /// Loads the recording's scene, and stands at state 0.
    [[nodiscard]] static Result<Player> create(Recording recording, PlayerDef def = {});

    [[nodiscard]] const Recording& recording() const { return recording_; }
    /// For reading. Change it only through `takeOver`.
    [[nodiscard]] Simulation& simulation() { return simulation_; }
    [[nodiscard]] const Simulation& simulation() const { return simulation_; }
    /// Whether the present state is the recording's last.
    [[nodiscard]] bool atEnd() const { return simulation_.stepNumber() >= recording_.lastStep(); }

    /// Applies the recorded inputs of the present state, and steps. If one is refused, the state stays as it was.
    Status step();
    /// Goes to a state, from the nearest snapshot at or before it.
    Status seek(uint64_t step);
    /// Takes one step with these inputs, in place of the rest of the recording. A refusal changes nothing.
    Status takeOver(std::span<const Input> inputs);

    /// The earliest state met so far whose checksum is not the recorded one.
    [[nodiscard]] std::optional<uint64_t> firstMismatch() const { return firstMismatch_; }
    /// Whether another release recorded it. If so, key snapshots are not used, and a mismatch may only mean that the
    /// simulation has changed since. One at state 0 says nothing of the motion: components have gained fields.
    [[nodiscard]] bool fromAnotherRelease() const;

private:
    friend struct detail::ComparedRun;
    Player(Recording recording, PlayerDef def, Simulation simulation);
    /// Goes to one of the recording's key snapshots, and checks it.
    Status restoreKey(const KeySnapshot& key);
    Status arrive();
    Status followPoses();
    Status undoInputs(const Error& refusal);
    Status restoreAtOrBefore(uint64_t step);

    Recording recording_;
    PlayerDef def_;
    Simulation simulation_;
    std::shared_ptr<detail::StepReader> reader_;
    std::map<uint64_t, Snapshot> snapshots_;
    std::optional<uint64_t> firstMismatch_;
};

}  // namespace surefoot
