#include "mover/modes/feel.hpp"

#include <algorithm>

#include "mover/motor/footing.hpp"
#include "mover/motor/sub_steps.hpp"

namespace surefoot::detail {
namespace {

Vec3 spatial(const Vec2& level) { return {level.x, 0, level.y}; }
Vec2 planar(const Vec3& v) { return {v.x + 0.0, v.z + 0.0}; }

bool hasInertia(const Feel& feel) {
    return feel.acceleration < infinity || feel.braking < infinity || feel.airAcceleration < infinity;
}

/// A timer that is a whole number of steps long runs out on that step, in spite of rounding.
void runDown(double& timer, double dt) { timer = timer - dt > 1e-9 ? timer - dt : 0; }

/// Changes `velocity` towards `goal` at `rate`, and returns its mean over the step, which makes the distance covered
/// the same at every step rate.
Vec3 approach(Vec2& velocity, const Vec3& goal, double rate, double dt) {
    const Vec3 from = spatial(velocity);
    const double gap = length(goal - from);
    if (gap <= rate * dt) {
        velocity = planar(goal);
        return gap > 0 ? lerp(goal, from, gap / (rate * dt) / 2) : goal;
    }
    const Vec3 to = lerp(from, goal, rate * dt / gap);
    velocity = planar(to);
    return (from + to) * 0.5;
}

Vec3 intendedVelocity(const StepContext& context, const MoverInput& input, const math::SinCos& heading) {
    const MoverSettings& settings = context.settings;
    double speed = context.state.crouched ? settings.moveSpeed * settings.feel.crouchSpeedScale : settings.moveSpeed;
    // An intent that has been clamped once is not changed by its last bit being over.
    const double effortSquared = input.forward * input.forward + input.right * input.right;
    if (effortSquared > 1 + 1e-12) speed /= std::sqrt(effortSquared);
    const double forward = input.forward * speed;
    const double right = input.right * speed;
    return {right * heading.cos - forward * heading.sin, 0, -right * heading.sin - forward * heading.cos};
}

Vec3 horizontalVelocity(StepContext& context, const Vec3& intended, double dt) {
    const Feel& feel = context.settings.feel;
    MoverState& state = context.state;
    Vec3 velocity = intended;
    if (hasInertia(feel)) {
        const bool isIdle = intended == Vec3{};
        const double airRate = isIdle && feel.airAcceleration < infinity ? 0 : feel.airAcceleration;
        velocity = approach(state.walkVelocity, intended,
                            state.grounded ? (isIdle ? feel.braking : feel.acceleration) : airRate, dt);
    } else {
        state.walkVelocity = {};
    }
    if (state.momentum == Vec2{}) return velocity;
    return velocity + approach(state.momentum, {}, state.grounded ? feel.momentumBraking : 0, dt);
}

void applyJump(StepContext& context, const MoverInput& input, double dt) {
    MoverState& state = context.state;
    if (input.jump || (state.jumpBufferLeft > 0 && state.grounded)) {
        context.report.jumped = tryJump(context.settings, state) || context.report.jumped;
    }
    runDown(state.jumpBufferLeft, dt);
    runDown(state.coyoteTimeLeft, dt);
    if (!state.jumping) return;
    const double ownSpeed = state.verticalVelocity - state.groundVelocity.y;
    if (ownSpeed > 0 && !input.jumpReleased) return;
    if (ownSpeed > 0) state.verticalVelocity = state.groundVelocity.y + ownSpeed * context.settings.feel.jumpCut;
    state.jumping = false;
}

void loseSpeedInto(Vec2& velocity, const Vec3& normal) {
    const Vec3 outward = normalized(horizontalPart(normal));
    velocity = planar(spatial(velocity) - outward * std::min(0.0, dot(spatial(velocity), outward)));
}

}  // namespace

bool tryJump(const MoverSettings& settings, MoverState& state) {
    if (settings.jumpSpeed == 0) return false;
    if (state.grounded) {
        leaveGround(settings, state);
    } else if (state.coyoteTimeLeft == 0) {
        if (state.airJumpsUsed >= settings.feel.airJumps) {
            state.jumpBufferLeft = settings.feel.jumpBufferTime;
            return false;
        }
        ++state.airJumpsUsed;
        state.groundVelocity = {};
    }
    state.verticalVelocity = state.groundVelocity.y + settings.jumpSpeed;
    state.jumping = settings.feel.jumpCut < 1;
    state.coyoteTimeLeft = state.jumpBufferLeft = 0;
    return true;
}

void launch(const MoverSettings& settings, MoverState& state, const Vec3& velocity) {
    state.momentum = planar(spatial(state.momentum) + velocity);
    if (velocity.y > 0) {
        if (state.grounded) leaveGround(settings, state);
        // A jump pad throws as high whether it was walked onto or fallen onto.
        state.verticalVelocity = std::max(state.verticalVelocity, 0.0) + velocity.y;
        state.coyoteTimeLeft = 0;
        state.jumping = false;
    } else if (!state.grounded) {
        state.verticalVelocity += velocity.y;
    }
}

void changeStance(StepContext& context, bool crouch) {
    MoverState& state = context.state;
    const MoverSettings& settings = context.settings;
    const double halfHeight = crouch ? settings.halfHeight * settings.feel.crouchScale : settings.halfHeight;
    const double growth = halfHeight - context.halfHeight;
    if (growth > 0) {
        const Vec3 top = state.position + upBy(context.halfHeight);
        if (context.nearby.nearest(Axis::between(top, top.y + 2 * growth), context.reach - 4 * context.slop)) return;
    }
    state.crouched = crouch;
    state.position.y += growth;
    context.halfHeight = halfHeight;
    if (settings.feel.eyeSmoothingTime > 0) state.eyeLag -= 2 * growth;
}

Vec3 planMove(StepContext& context, const MoverInput& input, const math::SinCos& heading, double dt) {
    MoverState& state = context.state;
    const MoverSettings& settings = context.settings;
    const bool wasGrounded = state.grounded;
    if (input.jump || state.jumping || state.jumpBufferLeft > 0 || state.coyoteTimeLeft > 0)
        applyJump(context, input, dt);
    if (input.launch != Vec3{}) launch(settings, state, input.launch);
    if (input.displacement.y > 0 && state.grounded) leaveGround(settings, state);
    if (wasGrounded && !state.grounded) context.report.leftGround = true;

    const Vec3 velocity = horizontalVelocity(context, intendedVelocity(context, input, heading), dt);
    context.report.wantedVelocity = velocity + horizontalPart(input.displacement) / dt;
    if (state.grounded) return velocity * dt + horizontalPart(input.displacement);
    const double fallen = std::max(state.verticalVelocity + settings.gravity * dt, -settings.maxFallSpeed);
    state.verticalVelocity = input.weightless ? 0 : fallen + 0.0;
    return (velocity + upBy(state.verticalVelocity)) * dt + input.displacement;
}

void finishStep(StepContext& context, double rise, double dt) {
    MoverState& state = context.state;
    for (const MoverContact& contact : context.report.contacts) {
        if (horizontalLength(contact.normal) < 0.3) continue;
        if (state.walkVelocity != Vec2{}) loseSpeedInto(state.walkVelocity, contact.normal);
        if (state.momentum != Vec2{}) loseSpeedInto(state.momentum, contact.normal);
    }
    const double time = context.settings.feel.eyeSmoothingTime;
    if (time == 0) {
        state.eyeLag = 0;
    } else if (rise != 0 || state.eyeLag != 0) {
        // The exact answer for a rise that is spread evenly over the step.
        const double kept = math::exp(-dt / time);
        const double limit = 2 * context.settings.halfHeight + context.settings.stepHeight;
        const double lag = std::clamp(state.eyeLag * kept - rise * (1 - kept) * time / dt, -limit, limit);
        state.eyeLag = std::abs(lag) > 1e-5 ? lag : 0;
    }
}

}  // namespace surefoot::detail
