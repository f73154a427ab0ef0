#pragma once

#include <algorithm>
#include <bit>

#include "mover/motor/tolerances.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/mover/state.hpp"

// The arithmetic of walking, which that mode shares with the stride.

namespace surefoot::detail {

inline Vec3 onPlane(const Vec2& velocity) { return {velocity.x, 0, velocity.y}; }
inline Vec2 fromPlane(const Vec3& velocity) { return {velocity.x + 0.0, velocity.z + 0.0}; }

/// Zero only if all of them are 0 and none is -0.
SUREFOOT_INLINE uint64_t bitsOfAny(auto... numbers) { return (std::bit_cast<uint64_t>(numbers) | ...); }
SUREFOOT_INLINE uint64_t bitsOfAny(const Vec3& v) { return bitsOfAny(v.x, v.y, v.z); }

inline double sprintFactor(const Feel& feel, const MoverState& state, const MoverInput& input) {
    return input.sprint && !state.crouched ? feel.sprintScale : 1;
}

/// As `Motor::intent`. `heading` is of the input's yaw.
SUREFOOT_INLINE Vec3 intentOf(const MoverInput& input, const math::SinCos& heading, double speed) {
    double forward = input.forward, right = input.right;
    if (const double largest = std::max(std::abs(forward), std::abs(right));
        !(largest <= tolerance::largestMagnitude)) {
        forward /= largest;
        right /= largest;
    }
    const double effortSquared = forward * forward + right * right;
    if (effortSquared > tolerance::clampedIntentSquared) speed /= std::sqrt(effortSquared);
    forward *= speed;
    right *= speed;
    return {right * heading.cos - forward * heading.sin, 0, -right * heading.sin - forward * heading.cos};
}

/// What the stance and the ground, which may be null, leave of `moveSpeed`.
SUREFOOT_INLINE double speedOnFoot(const Feel& feel, const MoverState& state, const SurfaceMaterial* ground,
                                   double moveSpeed) {
    const double speed = state.crouched ? moveSpeed * feel.crouchSpeedScale : moveSpeed;
    return ground != nullptr ? speed * ground->speedScale : speed;
}

/// Changes `velocity` towards `goal` at `rate`, and returns its mean over the step, which makes the distance covered
/// the same at every step rate.
SUREFOOT_INLINE Vec3 approach(Vec2& velocity, const Vec3& goal, double rate, double dt) {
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

/// What is at once stays so, even with no traction.
SUREFOOT_INLINE double withTraction(double rate, double traction) { return rate < infinity ? rate * traction : rate; }

struct Pace {
    Vec3 mean;     ///< Over this step.
    Vec3 pushing;  ///< With which it goes at bodies. That must not depend on the step rate.
};

/// Turns the character's walking towards `intended`. `ground` may be null.
SUREFOOT_INLINE Pace steer(const Feel& feel, MoverState& state, const Vec3& intended, bool isAtOnce,
                           const SurfaceMaterial* ground, double dt) {
    if (feel.acceleration == infinity && feel.braking == infinity && feel.airAcceleration == infinity) {
        state.walkVelocity = {};
        state.instantVelocity = fromPlane(intended);
        return {intended, intended};
    }
    const double traction = ground != nullptr ? ground->traction : 1;
    const bool isIdle = intended == Vec3{};
    const double airRate = isAtOnce ? infinity : isIdle && feel.airAcceleration < infinity ? 0 : feel.airAcceleration;
    const double rate = state.grounded ? withTraction(isIdle ? feel.braking : feel.acceleration, traction) : airRate;
    state.instantVelocity = {};
    Vec2 trial = state.walkVelocity;
    const Vec3 pushing = approach(trial, intended, rate, 1 / tolerance::pushRate);
    return {approach(state.walkVelocity, intended, rate, dt), pushing};
}

/// Applies a step of gravity, and returns the vertical velocity to move at.
SUREFOOT_INLINE double applyGravity(const MoverSettings& settings, MoverState& state, double dt) {
    const double before = state.verticalVelocity;
    const double fallen = std::max(before + settings.gravity * dt, -settings.maxFallSpeed);
    state.verticalVelocity = fallen + 0.0;
    // The mean gives the true parabola. The speed at the end is what a `jumpSpeed` has always been moved by.
    return settings.jumpHeight > 0 ? (before + fallen) / 2 : state.verticalVelocity;
}

}  // namespace surefoot::detail
