#pragma once

#include <cstdint>
#include <vector>

#include "surefoot/base/function_ref.hpp"
#include "surefoot/mover/mover.hpp"

namespace surefoot {

/// How a `PredictedCharacter` steps, and how it hides corrections.
struct PredictionSettings {
    double dt = 1.0 / 60;         ///< Seconds in a tick. It must have the same bits as the server's.
    uint32_t historyTicks = 128;  ///< How far back a server's state can be used, from 1 to 65,536.
    double fadeTime = 0.1;        ///< Seconds in which a correction fades to 37%. 0 shows it by the next tick.
    double snapDistance = 2;      ///< A correction longer than this many metres is shown at once.
    /// For a server that is a `Simulation`, or that calls `Mover::walk`, moves its world and calls `Mover::ride`. Each
    /// step then walks in the world of its own tick and rides in that of the next, as `placeWorld` puts it.
    bool walksFirst = false;
};

/// What became of a server's state.
struct Reconciliation {
    enum class Outcome : uint8_t {
        agreed,     ///< It has the bits that were predicted, so nothing was replayed.
        corrected,  ///< It was taken, and the later inputs were replayed on it.
        ahead,      ///< It is for a tick not reached yet. The character has jumped to that tick and state.
        stale,      ///< Ignored: this tick or a later one was confirmed before.
        tooOld,     ///< Ignored: the inputs since then are no longer held.
    };

    Outcome outcome = Outcome::agreed;
    uint32_t replayedTicks = 0;
    Vec3 correction;  ///< How far the present position moved, in metres.
};

/// A client's own character, which runs ahead of the server. The state of tick T is the one after T steps, and the
/// input of tick T leads from it to the state of tick T + 1. Nothing allocates after `create`.
class PredictedCharacter {
public:
    /// Starts from a state that the server had at `tick`. Refuses a bad setting, state or tick by name.
    static Result<PredictedCharacter> create(const Mover& mover, const MoverState& state, uint64_t tick = 0,
                                             const PredictionSettings& settings = {});

    /// Takes one step with the input of the present tick.
    MoverReport advance(const MoverInput& input, const Surroundings& surroundings, MoverScratch& scratch);
    /// The same among things that move. `placeWorld` puts them where they are at a tick.
    MoverReport advance(const MoverInput& input, const Surroundings& surroundings, MoverScratch& scratch,
                        FunctionRef<void(uint64_t tick)> placeWorld);
    /// Takes the server's state of `tick`, in whatever order states arrive. Refuses a state that `validate` refuses,
    /// and a tick above 2^53.
    Result<Reconciliation> reconcile(uint64_t tick, const MoverState& state, const Surroundings& surroundings,
                                     MoverScratch& scratch);
    /// The same among things that move. `placeWorld` is called before each replayed step, to put them where they were
    /// when that tick's input was first given. A replay ends with the world as the last `advance` saw it.
    Result<Reconciliation> reconcile(uint64_t tick, const MoverState& state, const Surroundings& surroundings,
                                     MoverScratch& scratch, FunctionRef<void(uint64_t tick)> placeWorld);
    /// For the inputs from now on. Earlier ones are replayed with the mover that they had.
    void setMover(const Mover& mover) { mover_ = mover; }

    /// The predicted state, which is that of `tick`.
    [[nodiscard]] const MoverState& state() const { return state_; }
    [[nodiscard]] uint64_t tick() const { return tick_; }
    /// The latest tick whose state came from the server.
    [[nodiscard]] uint64_t confirmedTick() const { return confirmedTick_; }
    /// The input of a tick from `confirmedTick` on, for sending again. Null if it is not held.
    [[nodiscard]] const MoverInput* inputAt(uint64_t tick) const;
    /// Where to draw the character, from the tick before at `fraction` 0 to the present one at 1.
    [[nodiscard]] Vec3 visualPosition(double fraction = 1) const;

private:
    struct PastTick {
        MoverState state;
        MoverInput input;
        Mover mover;
    };

    PredictedCharacter(const Mover& mover, const MoverState& state, uint64_t tick, const PredictionSettings& settings);
    [[nodiscard]] bool holds(uint64_t tick) const { return tick < tick_ && tick_ - tick <= history_.size(); }
    PastTick& past(uint64_t tick) { return history_[tick % history_.size()]; }
    MoverReport takeStep(uint64_t tick, const Surroundings& surroundings, MoverScratch& scratch,
                         FunctionRef<void(uint64_t)> placeWorld);
    void hideCorrection(const Vec3& correction);

    Mover mover_;
    PredictionSettings settings_;
    std::vector<PastTick> history_;
    MoverState state_;
    uint64_t tick_;
    uint64_t confirmedTick_;
    Vec3 visualOffset_;
    Vec3 visualBefore_;
};

}  // namespace surefoot
