#pragma once

#include "surefoot/mover/motor.hpp"

namespace surefoot::detail {

/// Walking, jumping and falling: the mode that takes every step that no other has taken.
void walk(Motor& motor, const MoverInput& input);

// Its parts, for the modes that differ from it only in some.

/// A move that has yet to be made.
struct PlannedMove {
    Vec3 displacement;
    Vec3 pushing;  ///< The velocity with which it goes at bodies.
};

/// Crouches, jumps and launches as `input` asks.
void takeActions(Motor& motor, const MoverInput& input);
/// Applies a step of gravity in the air, and returns the vertical velocity to move at.
double fall(Motor& motor, const MoverInput& input);
/// Steers and falls.
PlannedMove planWalk(Motor& motor, const MoverInput& input, double moveSpeed);

}  // namespace surefoot::detail
