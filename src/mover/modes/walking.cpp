// This uses only the public motor, as a mode of your own would.

#include "mover/modes/walking.hpp"

#include <algorithm>

#include "mover/motor/tolerances.hpp"

namespace surefoot::detail {
namespace {

Vec3 onPlane(const Vec2& velocity) { return {velocity.x, 0, velocity.y}; }
Vec2 fromPlane(const Vec3& velocity) { return {velocity.x + 0.0, velocity.z + 0.0}; }

void runDown(double& timer, double dt) { timer = timer - dt > tolerance::timerRounding ? timer - dt : 0; }

/// Changes `velocity` towards `goal` at `rate`, and returns its mean over the step, which makes the distance covered
/// the same at every step rate.
Vec3 approach(Vec2& velocity, const Vec3& goal, double rate, double dt) {
    const Vec3 from = onPlane(velocity);
    const double gap = length(goal - from);
    if (gap <= rate * dt) {
        velocity = fromPlane(goal);
        return gap > 0 ? lerp(goal, from, gap / (rate * dt) / 2) : goal;
    }
    const Vec3 to = lerp(from, goal, rate * dt / gap);
    velocity = fromPlane(to);
    return (from + to) * 0.5;
}

void applyJump(Motor& motor, const MoverInput& input) {
    MoverState& state = motor.state();
    if (input.jump || (state.jumpBufferLeft > 0 && state.grounded)) motor.jump();
    runDown(state.jumpBufferLeft, motor.dt());
    runDown(state.coyoteTimeLeft, motor.dt());
    if (!state.jumping) return;
    const double ownSpeed = state.verticalVelocity - state.groundVelocity.y;
    if (ownSpeed > 0 && !input.jumpReleased) return;
    if (ownSpeed > 0) state.verticalVelocity = state.groundVelocity.y + ownSpeed * motor.settings().feel.jumpCut;
    state.jumping = false;
}

/// Less than gravity takes back within the step would be a take-off and a landing at once.
bool liftsOff(const Motor& motor, const MoverInput& input) {
    const double takenBack = input.weightless ? 0 : -motor.settings().gravity * motor.dt() * motor.dt();
    return input.displacement.y > std::max(takenBack, 0.0);
}

/// A slide lasts while the slope does. After that its speed is the character's own, to steer as the feel allows.
void endSlideOffSlope(Motor& motor) {
    MoverState& state = motor.state();
    const auto slope = motor.findWall(motor.settings().skinWidth);
    if (slope && slope->normal.y > tolerance::leastSlopeNormalY) return;
    if (motor.settings().feel.airAcceleration < infinity)
        state.walkVelocity = fromPlane(onPlane(state.walkVelocity) + onPlane(state.slideVelocity));
    state.slideVelocity = {};
}

/// What is at once stays so, even with no traction.
double withTraction(double rate, double traction) { return rate < infinity ? rate * traction : rate; }

struct Pace {
    Vec3 mean;     ///< Over this step.
    Vec3 pushing;  ///< With which it goes at bodies. That must not depend on the step rate.
};

Pace steer(Motor& motor, const Vec3& intended, bool isAtOnce, double traction) {
    const Feel& feel = motor.settings().feel;
    MoverState& state = motor.state();
    if (feel.acceleration == infinity && feel.braking == infinity && feel.airAcceleration == infinity) {
        state.walkVelocity = {};
        state.instantVelocity = fromPlane(intended);
        return {intended, intended};
    }
    const bool isIdle = intended == Vec3{};
    const double airRate = isAtOnce ? infinity : isIdle && feel.airAcceleration < infinity ? 0 : feel.airAcceleration;
    const double rate = state.grounded ? withTraction(isIdle ? feel.braking : feel.acceleration, traction) : airRate;
    state.instantVelocity = {};
    Vec2 trial = state.walkVelocity;
    const Vec3 pushing = approach(trial, intended, rate, 1 / tolerance::pushRate);
    return {approach(state.walkVelocity, intended, rate, motor.dt()), pushing};
}

}  // namespace

void takeActions(Motor& motor, const MoverInput& input) {
    MoverState& state = motor.state();
    if (input.crouch != state.crouched) motor.setCrouched(input.crouch);
    if (input.dropThrough) motor.dropThrough();
    if (input.weightless && !state.grounded) state.momentum = state.slideVelocity = {};
    if (input.jump || state.jumping || state.jumpBufferLeft > 0 || state.coyoteTimeLeft > 0) applyJump(motor, input);
    if (input.launch != Vec3{}) motor.launch(input.launch);
    if (input.displacement.y > 0 && liftsOff(motor, input)) motor.leaveGround();
}

double fall(Motor& motor, const MoverInput& input) {
    MoverState& state = motor.state();
    const MoverSettings& settings = motor.settings();
    const double before = state.verticalVelocity;
    const double fallen = std::max(before + settings.gravity * motor.dt(), -settings.maxFallSpeed);
    state.verticalVelocity = input.weightless ? 0 : fallen + 0.0;
    // The mean gives the true parabola. The speed at the end is what a `jumpSpeed` has always been moved by.
    return settings.jumpHeight > 0 && !input.weightless ? (before + fallen) / 2 : state.verticalVelocity;
}

PlannedMove planWalk(Motor& motor, const MoverInput& input, double moveSpeed) {
    MoverState& state = motor.state();
    const MoverSettings& settings = motor.settings();
    const double dt = motor.dt();
    if (state.slideVelocity != Vec2{}) endSlideOffSlope(motor);

    const SurfaceMaterial* ground = motor.groundMaterial();
    const double traction = ground != nullptr ? ground->traction : 1;
    const double speed = state.crouched ? moveSpeed * settings.feel.crouchSpeedScale : moveSpeed;
    const Pace pace = steer(motor, motor.intent(input, ground != nullptr ? speed * ground->speedScale : speed),
                            input.weightless, traction);
    Vec3 velocity = pace.mean;
    if (state.momentum != Vec2{})
        velocity += approach(state.momentum, {},
                             state.grounded ? withTraction(settings.feel.momentumBraking, traction) : 0, dt);
    const Vec3 displaced = Vec3{input.displacement.x, 0, input.displacement.z} / dt;
    motor.report().wantedVelocity = velocity + displaced;

    if (state.slideVelocity != Vec2{}) {
        // Walking at the slope gets it nowhere, so that must not hold back the slide either.
        const Vec3 downhill = normalized(onPlane(state.slideVelocity));
        velocity += onPlane(state.slideVelocity) - downhill * std::min(0.0, dot(pace.mean, downhill));
    }
    if (!state.grounded) velocity.y += fall(motor, input);
    return {velocity * dt + input.displacement, pace.pushing + displaced};
}

void walk(Motor& motor, const MoverInput& input) {
    takeActions(motor, input);
    const PlannedMove planned = planWalk(motor, input, motor.settings().moveSpeed);
    motor.moveBy(planned.displacement);
    motor.pushBodies(planned.pushing);
}

}  // namespace surefoot::detail
