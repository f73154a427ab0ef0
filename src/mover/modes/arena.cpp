// The arena rules. Speed is limited only along the intent, so an intent that keeps turning across the velocity keeps
// adding to it. That is strafe jumping; a jump in the step after landing escapes friction, which is bunny hopping.

#include <algorithm>

#include "mover/modes/built_in.hpp"
#include "mover/modes/mode_tools.hpp"

namespace surefoot::detail {

PlannedMove planArena(Motor& motor, const MoverInput& input, double moveSpeed) {
    MoverState& state = motor.state();
    const Feel& feel = motor.settings().feel;
    const double dt = motor.dt();
    const SurfaceMaterial* ground = motor.groundMaterial();
    const double traction = ground != nullptr ? ground->traction : 1;
    if (ground != nullptr) moveSpeed *= ground->speedScale;
    Vec3 velocity = levelPart(motor.velocity());
    if (const double speed = length(velocity); state.grounded && speed > 0) {
        const double lost = std::max(speed, feel.arenaStopSpeed) * feel.arenaFriction * traction * dt;
        velocity = velocity * (std::max(speed - lost, 0.0) / speed);
    }
    const Vec3 wish = motor.intent(input, state.crouched ? moveSpeed * feel.crouchSpeedScale : moveSpeed);
    const double asked = length(wish), limit = state.grounded ? asked : std::min(asked, feel.arenaAirSpeed);
    const Vec3 heading = normalized(wish);
    velocity +=
        heading * std::clamp(limit - dot(velocity, heading), 0.0, feel.arenaAcceleration * traction * asked * dt);
    if (input.weightless && !state.grounded) velocity = wish;

    // All of it is momentum, which only what it runs into takes away.
    state.walkVelocity = state.instantVelocity = state.slideVelocity = {};
    state.momentum = {velocity.x + 0.0, velocity.z + 0.0};
    const Vec3 wanted = velocity + levelPart(input.displacement) / dt;
    motor.report().wantedVelocity = wanted;
    if (!state.grounded) velocity.y = fall(motor, input);
    return {velocity * dt + input.displacement, wanted};
}

bool surf(Motor& motor, const Vec3& displacement) {
    // Within 3 degrees of upright it is a wall, and normals within as much of each other are of one face.
    constexpr double leastRampNormalY = 0.05, sameFaceCos = 0.998;
    const auto ramp = motor.findWall(length(displacement));
    if (!ramp || ramp->normal.y < leastRampNormalY) return false;
    // The edge of a stair has such a normal too, and is for landing on.
    const double margin = armsReach(motor);
    const auto face = motor.findFloor(ramp->point + Vec3{0, margin, 0}, 2 * margin, 0);
    if (!face || dot(face->normal, ramp->normal) < sameFaceCos) return false;
    motor.moveBy(displacement, {.lands = false});
    const auto isFloor = [&](const MoverContact& contact) { return motor.isWalkable(contact.normal); };
    if (std::ranges::any_of(motor.report().contacts, isFloor)) motor.moveBy({0, -motor.settings().skinWidth, 0});
    return true;
}

}  // namespace surefoot::detail
