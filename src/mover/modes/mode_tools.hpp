#pragma once

#include "mover/modes/steering.hpp"
#include "surefoot/mover/motor.hpp"

// What several of the built-in modes do alike.

namespace surefoot::detail {

/// An intent within 60 degrees of square on presses at a wall or a ladder. A flatter one goes along it.
inline constexpr double pressingCos = 0.5;

inline Vec3 levelPart(const Vec3& vector) { return {vector.x, 0, vector.z}; }
/// From the capsule's axis to the outside of its skin.
inline double skinRadius(const Motor& motor) { return motor.settings().radius + motor.settings().skinWidth; }
/// Where the floor would be under a character that stood on it.
inline Vec3 feetOf(const Motor& motor) {
    return motor.state().position - Vec3{0, motor.halfHeight() + skinRadius(motor), 0};
}
/// A wall within this distance of the skin is within arm's reach.
inline double armsReach(const Motor& motor) { return skinRadius(motor) / 4; }
inline double sprintFactor(const Motor& motor, const MoverInput& input) {
    return sprintFactor(motor.settings().feel, motor.state(), input);
}

/// The velocity that a mode takes over. A walker without inertia has the speed that it asks for, whatever it had.
Vec3 velocityToTakeOver(const Motor& motor, const MoverInput& input);
/// Sets the velocity so that walking would go on from it: up to `moveSpeed` it is the character's own, to steer.
void setOwnVelocity(Motor& motor, const Vec3& velocity);
/// `Motor::intent` with `MoverInput::rise`, at most 1 long.
Vec3 intentWithRise(const Motor& motor, const MoverInput& input);

/// A velocity in the course of one step.
struct Easing {
    Vec3 mean, end;
};
/// Closes the gap to `goal` at `rate` in 1/s. It is exact, so the step rate does not matter.
Easing easeTowards(const Vec3& velocity, const Vec3& goal, double rate, double dt);
/// Leaves the ground and ends any jump, for a mode in which something else bears the character.
void takeHold(Motor& motor);
/// Moves such a character, to which floors are as walls.
void glide(Motor& motor, const MoverInput& input, const Easing& velocity);

}  // namespace surefoot::detail
