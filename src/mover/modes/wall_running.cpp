#include <algorithm>

#include "mover/modes/built_in.hpp"
#include "mover/modes/mode_tools.hpp"

namespace surefoot::detail {
namespace {

/// A face that leans more than 15 degrees either way is a slope or an overhang, and no wall to run on.
constexpr double mostWallLean = 0.26;
/// An intent more than 17 degrees away from the wall lets go of it.
constexpr double leavingSin = 0.3;
/// It needs this share of full intent along the wall.
constexpr double leastRunIntent = 0.5;

void jumpOffWall(Motor& motor, MoverInput& input, const MotorHit& wall, const Vec3& outward) {
    const Vec3 velocity = levelPart(velocityToTakeOver(motor, input));
    setOwnVelocity(motor, velocity - outward * dot(velocity, outward));
    const double away = motor.settings().abilities.wallJumpSpeed + dot(wall.velocity, outward);
    motor.launch(outward * away + Vec3{0, motor.settings().takeOffSpeed(), 0});
    MoverState& state = motor.state();
    state.jumpBufferLeft = state.wallRunSpent = 0;
    motor.report().jumped = true;
    input.jump = false;
}

}  // namespace

bool runOnWall(Motor& motor, MoverInput& input) {
    MoverState& state = motor.state();
    const MoverSettings& settings = motor.settings();
    const Abilities& can = settings.abilities;
    if (state.grounded) state.wallRunSpent = 0;
    const auto wall = state.grounded ? std::nullopt : motor.findWall(armsReach(motor));
    if (!wall || std::abs(wall->normal.y) > mostWallLean || input.launch != Vec3{} || input.weightless) return false;
    const Vec3 outward = normalized(levelPart(wall->normal));
    // A wall that it has jumped off, or been thrown from, gives no second hold.
    const double thrown = dot(Vec3{state.momentum.x, 0, state.momentum.y} - wall->velocity, outward);
    if (thrown > (can.wallJumpSpeed > 0 ? can.wallJumpSpeed : settings.moveSpeed) / 2) return false;
    if (can.wallJumpSpeed > 0 && state.coyoteTimeLeft == 0) {
        if (input.jump || state.jumpBufferLeft > 0) {
            jumpOffWall(motor, input, *wall, outward);
            return false;
        }
        state.modeVector = outward + Vec3{};
    }

    const Vec3 intent = motor.intent(input), intentAlong = intent - outward * dot(intent, outward);
    const double dt = motor.dt();
    // It starts at the top of a jump, since a rise under so little gravity would go on and on.
    if (input.jump || input.crouch || state.verticalVelocity > 0 || state.wallRunSpent + dt / 2 > can.wallRunTime ||
        length(intentAlong) < leastRunIntent || dot(intent, outward) > leavingSin)
        return false;
    const bool runs = state.mode == ModeId::wallRunning;
    if (!runs && motor.probe({0, -settings.stepHeight, 0})) return false;

    const Vec3 ahead = normalized(intentAlong), carried = levelPart(wall->velocity);
    const double asked = length(intent) * settings.moveSpeed * sprintFactor(motor, input);
    const Vec3 across = ahead * std::max(dot(velocityToTakeOver(motor, input) - carried, ahead), asked) + carried;
    // Only the first hold in a flight stops the fall, or letting go and taking hold again would be a way to hover.
    const double before = state.wallRunSpent > 0 ? state.verticalVelocity : 0;
    const double after = std::max(before + settings.gravity * can.wallRunGravityScale * dt, -settings.maxFallSpeed);
    setOwnVelocity(motor, across + Vec3{0, after, 0});
    state.wallRunSpent += dt;
    state.coyoteTimeLeft = state.jumpBufferLeft = 0;
    state.jumping = false;
    motor.report().wantedVelocity = across;
    const Vec3 closing = outward * -std::min(wall->distance, asked * dt);
    motor.moveBy((across + Vec3{0, (before + after) / 2, 0}) * dt + closing + input.displacement);
    motor.pushBodies(across);
    return true;
}

}  // namespace surefoot::detail
