#pragma once

#include "surefoot/math/vector.hpp"

namespace surefoot::viewer {

/// The keyboard, mouse and gamepad in one frame. On each pair of axes, x is right and y is forward or up.
struct Devices {
    Vec2 moveKeys, lookKeys;    ///< -1, 0 or 1.
    Vec2 moveStick, lookStick;  ///< From -1 to 1.
    Vec2 mouse;                 ///< Pixels moved.
    double wheel = 0;
    bool jump = false, crouch = false, slow = false, drop = false;  ///< Held.
    bool sprint = false, fly = false, noclip = false;               ///< Held.
};

/// What the player asks for in one frame.
struct Wish {
    Vec2 move;  ///< Within the unit disc.
    Vec2 look;  ///< Radians to turn.
    double zoom = 1;
    bool jump = false, crouch = false, drop = false;  ///< Held.
    bool sprint = false;                              ///< Held.
    bool fly = false, noclip = false;                 ///< Held. Each press turns it on or off.

    [[nodiscard]] bool acts() const { return move != Vec2{} || jump || fly || noclip || crouch || drop; }
};

[[nodiscard]] Wish wishOf(const Devices& devices, double elapsed);

}  // namespace surefoot::viewer
