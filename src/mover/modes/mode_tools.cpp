#include "mover/modes/mode_tools.hpp"

#include <algorithm>

#include "surefoot/math/trigonometry.hpp"

namespace surefoot::detail {

Vec3 velocityToTakeOver(const Motor& motor, const MoverInput& input) {
    const MoverSettings& settings = motor.settings();
    const Feel& feel = settings.feel;
    MoverState state = motor.state();
    if (state.mode != ModeId::walking || state.walkVelocity != Vec2{} || feel.arenaAcceleration > 0 ||
        std::min({feel.acceleration, feel.braking, feel.airAcceleration}) < infinity)
        return motor.velocity();
    // Documents leave this part out, so a character that has been loaded must come to the same answer without it.
    state.instantVelocity = {};
    const double scale = state.crouched ? feel.crouchSpeedScale : sprintFactor(motor, input);
    return state.velocity() + motor.intent(input, settings.moveSpeed * scale);
}

void setOwnVelocity(Motor& motor, const Vec3& velocity) {
    MoverState& state = motor.state();
    const double speed = length(levelPart(velocity)), most = motor.settings().moveSpeed;
    const Vec3 own = speed > most ? velocity * (most / speed) : velocity;
    // Adding zero clears the sign of a zero, which a document would lose.
    state.walkVelocity = {own.x + 0.0, own.z + 0.0};
    state.momentum = {velocity.x - own.x, velocity.z - own.z};
    state.instantVelocity = state.slideVelocity = {};
    if (!state.grounded) state.verticalVelocity = velocity.y + 0.0;
}

Vec3 intentWithRise(const Motor& motor, const MoverInput& input) {
    const Vec3 intent = motor.intent(input) + Vec3{0, std::clamp(input.rise, -1.0, 1.0), 0};
    return intent / std::max(length(intent), 1.0);
}

Easing easeTowards(const Vec3& velocity, const Vec3& goal, double rate, double dt) {
    // In m/s. The gap would otherwise never close, and the character never come to rest.
    constexpr double unnoticedSpeed = 1e-4;
    const Vec3 gap = velocity - goal;
    if (length(gap) < unnoticedSpeed) return {goal, goal};
    const double kept = math::exp(-rate * dt);
    return {goal + gap * ((1 - kept) / (rate * dt)), goal + gap * kept};
}

void takeHold(Motor& motor) {
    motor.leaveGround();
    MoverState& state = motor.state();
    state.jumping = false;
    state.airJumpsUsed = 0;
    state.coyoteTimeLeft = state.jumpBufferLeft = state.wallRunSpent = 0;
    state.groundVelocity = {};
}

void glide(Motor& motor, const MoverInput& input, const Easing& velocity) {
    takeHold(motor);
    setOwnVelocity(motor, velocity.end);
    motor.report().wantedVelocity = levelPart(velocity.mean + input.displacement / motor.dt());
    motor.moveBy(velocity.mean * motor.dt() + input.displacement, {.lands = false});
    setOwnVelocity(motor, motor.velocity());
    motor.pushBodies(motor.report().wantedVelocity);
}

}  // namespace surefoot::detail
