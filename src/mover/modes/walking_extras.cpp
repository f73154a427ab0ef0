// The settings that plain walking leaves out, so that those who have none of them do not pay for them.

#include <algorithm>

#include "mover/modes/built_in.hpp"
#include "mover/modes/mode_tools.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::detail {
namespace {

/// Moves the capsule up or down at once, and leaves the eye to follow.
void shiftUnderEye(Motor& motor, double height) {
    motor.state().position.y += height;
    if (motor.settings().feel.eyeSmoothingTime > 0) motor.state().eyeLag -= height;
}

/// Crouches or stands with the head kept in place, as far as the floor allows.
void tuckLegs(Motor& motor, bool crouch) {
    const MoverSettings& settings = motor.settings();
    const double legs = 2 * settings.halfHeight * (1 - settings.feel.crouchScale);
    if (crouch) {
        if (motor.setCrouched(true)) shiftUnderEye(motor, legs);
        return;
    }
    const auto floor = motor.probe({0, -legs, 0});
    const MoverState before = motor.state();
    shiftUnderEye(motor, floor ? -floor->distance : -legs);
    if (!motor.setCrouched(false)) motor.state() = before;
}

void applyAirDrag(Motor& motor, double time) {
    MoverState& state = motor.state();
    if (state.grounded || motor.settings().feel.airDrag == 0) return;
    const double kept = math::exp(-motor.settings().feel.airDrag * time);
    for (Vec2* part : {&state.walkVelocity, &state.momentum, &state.slideVelocity})
        *part = {part->x * kept + 0.0, part->y * kept + 0.0};
    state.verticalVelocity = state.verticalVelocity * kept + 0.0;
}

/// The animation's speed becomes the character's, so that it carries on smoothly when the animation ends.
PlannedMove planRootMotion(Motor& motor, const MoverInput& input) {
    const Vec3 velocity = levelPart(input.displacement) / motor.dt();
    setOwnVelocity(motor, velocity + Vec3{0, motor.velocity().y, 0});
    motor.report().wantedVelocity = velocity;
    const double falling = motor.state().grounded ? 0 : fall(motor, input);
    return {input.displacement + Vec3{0, falling * motor.dt(), 0}, velocity};
}

/// Lifts it over a ledge that `displacement` would catch its feet on.
void stepUpInAir(Motor& motor, Vec3& displacement) {
    const auto hit = motor.probe(levelPart(displacement));
    if (!hit || motor.isWalkable(hit->normal)) return;
    const double across = length(levelPart(hit->point - motor.state().position)) + armsReach(motor);
    const auto ledge = motor.findLedge(-hit->normal, across, motor.settings().feel.airStepHeight);
    if (!ledge || ledge->height <= displacement.y) return;
    shiftUnderEye(motor, ledge->height);
    displacement.y = 0;
    ++motor.report().stepUps;
    motor.report().stepRise += ledge->height;
}

}  // namespace

void moveOnFoot(Motor& motor, const Vec3& displacement) {
    MoverState& state = motor.state();
    const MoverSettings& settings = motor.settings();
    const double share = settings.feel.slopeLaunch, startY = state.position.y;
    const double kept = share > 0 ? share * motor.climbRate() : 0;
    if (settings.maxDrop < infinity) {
        moveShortOfDrops(motor, displacement);
    } else {
        motor.moveBy(displacement);
    }
    if (kept <= 0) return;
    if (state.grounded) {
        // Over a crest it takes off only for a hop that is higher than it would be snapped down from. What stops it
        // leaves it no speed to take off with.
        const double excess = kept - std::max(motor.climbRate(), 0.0);
        const double least = -2 * settings.gravity * std::max(settings.groundSnapDistance, settings.skinWidth);
        if (excess <= 0 || excess * excess <= least || motor.report().slides > 0 || motor.report().stepUps > 0 ||
            settings.maxDrop < infinity)
            return;
        motor.leaveGround();
    }
    state.verticalVelocity += kept;
    // The move has followed the lip round, where a flight would have gone straight on.
    const double shortfall = startY + kept * motor.dt() - state.position.y;
    if (shortfall > 0) motor.moveBy({0, shortfall, 0});
}

void walkWithExtras(Motor& motor, const MoverInput& input) {
    MoverState& state = motor.state();
    const Feel& feel = motor.settings().feel;
    if (feel.crouchJump && input.crouch != state.crouched && !state.grounded && state.resizedHalfHeight == 0)
        tuckLegs(motor, input.crouch);
    takeActions(motor, input);
    // Half before the move and half after, which all but frees it of the step rate.
    applyAirDrag(motor, motor.dt() / 2);
    const bool isArena = feel.arenaAcceleration > 0;
    const double speed = motor.settings().moveSpeed * sprintFactor(motor, input);
    PlannedMove planned = input.rootMotion ? planRootMotion(motor, input)
                          : isArena        ? planArena(motor, input, speed)
                                           : planWalk(motor, input, speed);
    if (state.grounded) {
        moveOnFoot(motor, planned.displacement);
    } else {
        if (feel.airStepHeight > 0) stepUpInAir(motor, planned.displacement);
        if (!isArena || !surf(motor, planned.displacement)) motor.moveBy(planned.displacement);
        applyAirDrag(motor, motor.dt() / 2);
    }
    motor.pushBodies(planned.pushing);
}

}  // namespace surefoot::detail
