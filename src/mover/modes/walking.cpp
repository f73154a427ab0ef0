// This uses only the public motor, as a mode of your own would.

#include "mover/modes/walking.hpp"

#include <algorithm>

#include "mover/modes/steering.hpp"

namespace surefoot::detail {
namespace {

void runDown(double& timer, double dt) { timer = timer - dt > tolerance::timerRounding ? timer - dt : 0; }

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
    if (input.weightless) return motor.state().verticalVelocity = 0;
    return applyGravity(motor.settings(), motor.state(), motor.dt());
}

PlannedMove planWalk(Motor& motor, const MoverInput& input, double moveSpeed) {
    MoverState& state = motor.state();
    const MoverSettings& settings = motor.settings();
    const double dt = motor.dt();
    if (state.slideVelocity != Vec2{}) endSlideOffSlope(motor);

    const SurfaceMaterial* ground = motor.groundMaterial();
    const Vec3 intended = motor.intent(input, speedOnFoot(settings.feel, state, ground, moveSpeed));
    const Pace pace = steer(settings.feel, state, intended, input.weightless, ground, dt);
    Vec3 velocity = pace.mean;
    if (state.momentum != Vec2{}) {
        const double braking = withTraction(settings.feel.momentumBraking, ground != nullptr ? ground->traction : 1);
        velocity += approach(state.momentum, {}, state.grounded ? braking : 0, dt);
    }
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
