#pragma once

#include <bit>
#include <string_view>
#include <type_traits>

#include "surefoot/mover/motor.hpp"

namespace surefoot {

/// A way to move, or an ability. In each step a mover asks its modes in turn, and walks if none has taken the step.
/// Most derive from `StatefulMode`.
///
/// One object serves any number of characters and threads, so it must keep nothing of theirs. For rewinding and
/// prediction to hold, and idle characters to be skipped, `step` must depend only on its arguments.
class MovementMode {
public:
    virtual ~MovementMode() = default;

    /// By which documents ask for it.
    [[nodiscard]] virtual std::string_view name() const = 0;
    /// How many bytes of `MoverState::modeState` it needs. They start as zeros.
    [[nodiscard]] virtual size_t stateSize() const { return 0; }
    /// Returns true if it has moved the character for this step. Otherwise the next mode is asked, with whatever this
    /// one has done to the velocity and to `input`, whose vectors are in the motor's frame.
    virtual bool step(Motor& motor, MoverInput& input, std::span<std::byte> state) const = 0;
};

/// A mode with a `State` for each character, which is saved, hashed, rewound and predicted with the rest of it. `State`
/// is plain data without padding, and starts with its default values.
template <class State>
class StatefulMode : public MovementMode {
    static_assert(std::is_trivially_copyable_v<State> && sizeof(State) <= sizeof(MoverState::modeState));

public:
    virtual bool step(Motor& motor, MoverInput& input, State& state) const = 0;

    /// For reading between steps, such as to draw a cooldown. The default values if `mover` does not have this mode.
    [[nodiscard]] State stateIn(const Mover& mover, const MoverState& state) const {
        return unpack(mover.modeState(state, *this));
    }
    /// For writing between steps, such as to refill fuel or aim a hook. Refuses a `mover` that does not have this mode.
    Status setStateIn(const Mover& mover, MoverState& state, const State& value) const {
        const std::span<const std::byte> own = mover.modeState(state, *this);
        if (own.empty()) return Error{"mover", "does not have the mode \"" + std::string(name()) + '"', {}};
        const std::span<std::byte> all = std::as_writable_bytes(std::span(state.modeState));
        pack(value, all.subspan(static_cast<size_t>(own.data() - all.data()), own.size()));
        return {};
    }

private:
    using Bytes = std::array<std::byte, sizeof(State)>;

    [[nodiscard]] size_t stateSize() const final { return sizeof(State); }
    bool step(Motor& motor, MoverInput& input, std::span<std::byte> stored) const final {
        State state = unpack(stored);
        const bool moved = step(motor, input, state);
        pack(state, stored);
        return moved;
    }
    /// What is stored is the difference from the default values, so that zeros stand for those.
    static void pack(const State& state, std::span<std::byte> stored) {
        const auto bytes = std::bit_cast<Bytes>(state), usual = std::bit_cast<Bytes>(State{});
        for (size_t i = 0; i < bytes.size(); ++i) stored[i] = bytes[i] ^ usual[i];
    }
    static State unpack(std::span<const std::byte> stored) {
        auto bytes = std::bit_cast<Bytes>(State{});
        for (size_t i = 0; i < stored.size(); ++i) bytes[i] ^= stored[i];
        return std::bit_cast<State>(bytes);
    }
};

}  // namespace surefoot
