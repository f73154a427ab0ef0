#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <vector>

#include "surefoot/base/function_ref.hpp"
#include "surefoot/base/result.hpp"
#include "surefoot/math/vector.hpp"

namespace surefoot {

/// What became of a server's state.
struct Reconciliation {
    enum class Outcome : uint8_t {
        agreed,     ///< It has the bits that were predicted, so nothing was replayed.
        corrected,  ///< It was taken, and the later commands were replayed on it.
        ahead,      ///< It is for a tick not reached yet. The prediction has jumped to that tick and state.
        stale,      ///< Ignored: this tick or a later one was confirmed before.
        tooOld,     ///< Ignored: the commands since then are no longer held.
        tooFar,     ///< Ignored: it is so far ahead that it may be a stray. The third in a row is believed.
        restarted,  ///< The third in a row from far in the past. The prediction has gone back to that tick and state.
    };

    Outcome outcome = Outcome::agreed;
    uint32_t replayedTicks = 0;
    Vec3 correction;  ///< From a `PredictedCharacter`: how far the present position moved, in metres.
};

/// Which step a game's rules are asked to take.
struct PredictedStep {
    uint64_t tick = 0;      ///< It leads from the state of this tick to that of the next.
    bool replayed = false;  ///< It was taken before, so its sounds and effects have been played.
};

/// A `Predictor` whose state and command are just bytes, each of a fixed size. The bytes that it hands out are aligned
/// for any ordinary type of that size. Nothing allocates after `create`.
class BytePredictor {
public:
    using Rules =
        FunctionRef<void(std::span<std::byte> state, std::span<const std::byte> command, const PredictedStep& step)>;

    /// Refuses, by name, a tick above 2^53, a size outside 1 to 65,536 bytes, and a history outside 1 to 65,536 ticks.
    static Result<BytePredictor> create(std::span<const std::byte> state, size_t commandSize, uint64_t tick = 0,
                                        uint32_t historyTicks = 128);

    /// Refuses a command of the wrong size.
    Status advance(std::span<const std::byte> command, Rules rules);
    /// Refuses a state of the wrong size, and a tick above 2^53.
    Result<Reconciliation> reconcile(uint64_t tick, std::span<const std::byte> state, Rules rules);

    [[nodiscard]] std::span<const std::byte> state() const { return state_; }
    [[nodiscard]] uint64_t tick() const { return tick_; }
    [[nodiscard]] uint64_t confirmedTick() const { return confirmedTick_; }
    /// Empty if it is not held.
    [[nodiscard]] std::span<const std::byte> commandAt(uint64_t tick) const;

private:
    BytePredictor(std::span<const std::byte> state, size_t commandSize, uint64_t tick, uint32_t historyTicks);
    [[nodiscard]] bool holds(uint64_t tick) const { return tick < tick_ && tick_ - tick <= historyTicks_; }
    [[nodiscard]] std::span<std::byte> pastState(uint64_t tick);
    [[nodiscard]] std::span<std::byte> pastCommand(uint64_t tick);
    [[nodiscard]] bool believesFarTick(uint64_t tick);
    void takeStep(const PredictedStep& step, Rules rules);

    std::vector<std::byte> state_, pastStates_, pastCommands_;
    size_t commandSize_;
    uint32_t historyTicks_;
    uint32_t farTicksInARow_ = 0;
    uint64_t lastFarTick_ = 0;
    uint64_t tick_;
    uint64_t confirmedTick_;
};

/// Runs a game's own rules ahead of its server, and runs them again when the server's state differs. The state of tick
/// T is the one after T steps, and the command of tick T leads from it to the state of tick T + 1.
///
/// `State` is plain data without padding, since states are compared bit for bit. `Command` is plain data.
template <class State, class Command>
class Predictor {
    static_assert(std::is_trivially_copyable_v<State> && alignof(State) <= alignof(std::max_align_t));
    static_assert(std::is_trivially_copyable_v<Command> && alignof(Command) <= alignof(std::max_align_t));

public:
    /// One step of the game, the same as the server's. What it does must follow from its arguments alone.
    using Rules = FunctionRef<void(State& state, const Command& command, const PredictedStep& step)>;

    /// Starts from a state that the server had at `tick`. A server's state can be used for `historyTicks`.
    static Result<Predictor> create(const State& state, uint64_t tick = 0, uint32_t historyTicks = 128) {
        Result<BytePredictor> core = BytePredictor::create(bytesOf(state), sizeof(Command), tick, historyTicks);
        if (!core) return core.error();
        return Predictor(*std::move(core));
    }

    /// Takes one step with the command of the present tick.
    void advance(const Command& command, Rules rules) { core_.advance(bytesOf(command), overBytes(rules)).orAbort(); }
    /// Takes the server's state of `tick`, in whatever order states arrive. Refuses a tick above 2^53. Whether the
    /// state makes sense is for you to check first.
    Result<Reconciliation> reconcile(uint64_t tick, const State& state, Rules rules) {
        return core_.reconcile(tick, bytesOf(state), overBytes(rules));
    }

    /// The predicted state, which is that of `tick`.
    [[nodiscard]] const State& state() const { return *reinterpret_cast<const State*>(core_.state().data()); }
    [[nodiscard]] uint64_t tick() const { return core_.tick(); }
    /// The latest tick whose state came from the server.
    [[nodiscard]] uint64_t confirmedTick() const { return core_.confirmedTick(); }
    /// The command of a tick from `confirmedTick` on, for sending again. Null if it is not held.
    [[nodiscard]] const Command* commandAt(uint64_t tick) const {
        return reinterpret_cast<const Command*>(core_.commandAt(tick).data());
    }

private:
    explicit Predictor(BytePredictor core) : core_(std::move(core)) {}

    static std::span<const std::byte> bytesOf(const auto& value) { return std::as_bytes(std::span(&value, 1)); }
    static auto overBytes(Rules rules) {
        return [rules](std::span<std::byte> state, std::span<const std::byte> command, const PredictedStep& step) {
            rules(*reinterpret_cast<State*>(state.data()), *reinterpret_cast<const Command*>(command.data()), step);
        };
    }

    BytePredictor core_;
};

/// Hides the corrections of a predicted position: each is taken out of where it is drawn, and then fades.
struct CorrectionFade {
    double fadeTime = 0.1;    ///< Seconds in which a correction fades to 37%. 0 shows it by the next tick.
    double snapDistance = 2;  ///< A correction longer than this many metres is shown at once.
    Vec3 offset;              ///< From the predicted position to the drawn one.
    Vec3 drawnBefore;         ///< Where it was drawn at the tick before.

    /// Call it before each new step of `dt` seconds, with the position that the step starts from.
    void beginStep(const Vec3& position, double dt);
    /// Call it when a correction has moved the present position.
    void hide(const Vec3& predicted, const Vec3& corrected);
    /// Where to draw, from the tick before at `fraction` 0 to the present one, whose position is given, at 1.
    [[nodiscard]] Vec3 drawn(const Vec3& position, double fraction = 1) const;
};

}  // namespace surefoot
