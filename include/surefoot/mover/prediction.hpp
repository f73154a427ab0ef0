#pragma once

#include <cstdint>
#include <vector>

#include "surefoot/base/function_ref.hpp"
#include "surefoot/mover/mover.hpp"
#include "surefoot/mover/predictor.hpp"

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

/// A `Predictor` whose rules are one step of a `Mover`. It replays inputs as they were given, so use a `Predictor` of
/// your own if an input depends on the state, as with a jump pad or stamina. Nothing allocates after `create`.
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
    [[nodiscard]] const MoverState& state() const { return predictor_.state(); }
    [[nodiscard]] uint64_t tick() const { return predictor_.tick(); }
    /// The latest tick whose state came from the server.
    [[nodiscard]] uint64_t confirmedTick() const { return predictor_.confirmedTick(); }
    /// The input of a tick from `confirmedTick` on, for sending again. Null if it is not held.
    [[nodiscard]] const MoverInput* inputAt(uint64_t tick) const;
    /// Where to draw the character, from the tick before at `fraction` 0 to the present one at 1.
    [[nodiscard]] Vec3 visualPosition(double fraction = 1) const;

private:
    struct Command {
        MoverInput input;
        Mover mover;
    };

    PredictedCharacter(const Mover& mover, Predictor<MoverState, Command> predictor,
                       const PredictionSettings& settings);
    MoverReport takeStep(MoverState& state, const Command& command, uint64_t tick, const Surroundings& surroundings,
                         MoverScratch& scratch, FunctionRef<void(uint64_t)> placeWorld) const;

    Mover mover_;
    PredictionSettings settings_;
    Predictor<MoverState, Command> predictor_;
    CorrectionFade fade_;
};

}  // namespace surefoot
