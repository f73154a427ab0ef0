#pragma once

#include <cstdint>

#include "surefoot/mover/state.hpp"

namespace surefoot {

/// What a player does with the sticks, the mouse and the buttons in one tick.
struct PlayerControls {
    double forward = 0;  ///< This and the next two are as in `MoverInput`, from -1 to 1.
    double right = 0;
    double rise = 0;
    double yaw = 0;             ///< In radians. At 0 forward is -Z; positive turns left.
    double pitch = 0;           ///< In radians, from -pi / 2 to pi / 2; positive looks up.
    bool jump = false;          ///< Jump was pressed in this tick.
    bool jumpReleased = false;  ///< Jump is not held; see `Feel::jumpCut`.
    bool crouch = false;        ///< This and the next two are held.
    bool sprint = false;
    bool dropThrough = false;
    uint16_t held = 0;     ///< Bits of yours that last, such as a trigger or a weapon's number.
    uint16_t pressed = 0;  ///< Bits of yours that serve this tick only. A server that must guess never repeats them.
};

/// A player's controls, rounded to 12 bytes, so that client and server use the very same numbers. Any 12 bytes make a
/// command that an honest player could have given.
class PlayerCommand {
public:
    PlayerCommand() = default;
    /// Sticks are clamped and rounded to 1/127, the yaw is wrapped and rounded to 1/65,536 of a turn, and the pitch is
    /// clamped. A number that is not finite counts as 0.
    explicit PlayerCommand(const PlayerControls& controls);

    /// As they were rounded, with a yaw from -pi to pi.
    [[nodiscard]] PlayerControls controls() const;
    /// It never launches, displaces or flies: your rules add those. `buttons` has `held` in its low 16 bits, and
    /// `pressed` in its high 16.
    [[nodiscard]] MoverInput moverInput() const;
    /// Where a character in `state` looks, in the world's frame, at length 1.
    [[nodiscard]] Vec3 aim(const MoverState& state) const;

    friend bool operator==(const PlayerCommand&, const PlayerCommand&) = default;

private:
    int8_t forward_ = 0, right_ = 0, rise_ = 0;
    uint8_t flags_ = 0;
    int16_t yaw_ = 0, pitch_ = 0;
    uint16_t held_ = 0, pressed_ = 0;
};

}  // namespace surefoot
