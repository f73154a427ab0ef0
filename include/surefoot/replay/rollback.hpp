#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "surefoot/character/character_system.hpp"
#include "surefoot/simulation/input.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot {

class Recorder;

/// What makes an event the same one when its step is simulated again.
struct EventKey {
    uint64_t kind = 0;  ///< Those below 256 are the library's.
    NodeId first, second;

    friend auto operator<=>(const EventKey&, const EventKey&) = default;
};

/// Its kind, and its colliders or, for sleeping and waking, its body. For a joint's breaking, the joint.
[[nodiscard]] inline EventKey keyOf(const PhysicsEvent& event) {
    if (event.joint) return {static_cast<uint64_t>(event.kind), event.joint, {}};
    return {static_cast<uint64_t>(event.kind), event.colliderA ? event.colliderA : event.bodyA, event.colliderB};
}

/// Its kind and its character.
[[nodiscard]] inline EventKey keyOf(const CharacterEvent& event) {
    return {128 + static_cast<uint64_t>(event.kind), event.character, {}};
}

/// How far a `Rollback` reaches, and whom it tells.
struct RollbackDef {
    size_t window = 8;  ///< How many steps late an input may be: from 1 to 100,000.
    size_t lead = 600;  ///< How many steps early.

    /// Called after every step, while the simulation holds that step's events. It must not change the simulation.
    std::function<void(bool repeated)> afterStep;
    /// Called for an event that `isNew` was told of, and that did not happen when its step was simulated again.
    std::function<void(uint64_t step, const EventKey& event)> eventWithdrawn;
    /// Called each time that the simulation refuses an input, which is then skipped. Left empty, it is a warning.
    std::function<void(uint64_t step, uint32_t source, const Input& input, const Error& error)> inputRefused;
    /// Called once for each state as it becomes final, in order, with its checksum to compare with other peers'. It
    /// must not change the simulation. Setting it costs a checksum in every step, repeated ones too.
    std::function<void(uint64_t step, uint64_t checksum)> stepConfirmed;
};

/// Steps a simulation from inputs that may come late. It keeps recent snapshots, and when an input for a past step
/// changes, goes back and simulates forward again. Any change that is not an input, or a system's work, is lost then.
class Rollback {
public:
    /// Borrows `simulation`, which nothing else may step or restore from now on. It may be moved; once it has
    /// ended, every call is refused.
    [[nodiscard]] static Result<Rollback> create(Simulation& simulation, RollbackDef def = {});
    /// The same for a recorder's simulation, and each step is recorded as it becomes final. Call `confirm` before the
    /// recorder's `finish`, for the last ones. If the file fails the game goes on, with a warning, and `finish` fails.
    [[nodiscard]] static Result<Rollback> create(Recorder& recorder, RollbackDef def = {});
    Rollback(Rollback&& other) noexcept;
    Rollback& operator=(Rollback&& other) noexcept;
    ~Rollback();

    /// Sets all that one source, such as a player, gives at `step`, in place of any guess made before. Sources are
    /// applied in rising order, however they arrived. Inputs equal to those that were used cause no rewind.
    /// Refuses a step before `oldestStep`, or more than `lead` ahead.
    Status setInputs(uint64_t step, uint32_t source, std::span<const Input> inputs);
    /// Simulates again whatever late inputs have changed, and returns how many steps that took.
    Result<uint64_t> catchUp();
    /// Catches up, then takes one new step.
    Status advance();
    /// Restores a state from `oldestStep` on, forgets later states, and returns how many steps that undid. Inputs are
    /// kept, for `advance` to apply again.
    Result<uint64_t> rewindTo(uint64_t step);

    /// Catches up, and makes the states up to `step` final without waiting for the window to pass them: for when every
    /// source has been heard up to there. Refuses a step beyond the present.
    Status confirm(uint64_t step);

    /// The earliest step whose inputs can still change. States up to this one are final.
    [[nodiscard]] uint64_t oldestStep() const;

    /// For `afterStep`: false if this was asked of the same event when the step was simulated before.
    bool isNew(const EventKey& event);
    bool isNew(const PhysicsEvent& event) { return isNew(keyOf(event)); }
    bool isNew(const CharacterEvent& event) { return isNew(keyOf(event)); }

private:
    struct History;
    explicit Rollback(std::unique_ptr<History> history);

    std::unique_ptr<History> history_;
};

}  // namespace surefoot
