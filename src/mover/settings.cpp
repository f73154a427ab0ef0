#include "surefoot/mover/settings.hpp"

#include "base/checks.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

Status validateFeel(const Feel& feel) {
    if (!(feel.acceleration > 0)) return outOfRange("acceleration", "greater than 0", feel.acceleration);
    SUREFOOT_TRY(requireLimit("braking", feel.braking));
    SUREFOOT_TRY(requireLimit("airAcceleration", feel.airAcceleration));
    SUREFOOT_TRY(requireNonNegative("momentumBraking", feel.momentumBraking));
    SUREFOOT_TRY(requireNonNegative("coyoteTime", feel.coyoteTime));
    SUREFOOT_TRY(requireNonNegative("jumpBufferTime", feel.jumpBufferTime));
    SUREFOOT_TRY(requireWithin("jumpCut", feel.jumpCut, 0, 1));
    SUREFOOT_TRY(requirePositive("crouchScale", feel.crouchScale));
    SUREFOOT_TRY(requireWithin("crouchScale", feel.crouchScale, 0, 1));
    SUREFOOT_TRY(requireWithin("crouchSpeedScale", feel.crouchSpeedScale, 0, 1));
    SUREFOOT_TRY(requireNonNegative("eyeSmoothingTime", feel.eyeSmoothingTime));
    SUREFOOT_TRY(requireNonNegative("sprintScale", feel.sprintScale));
    SUREFOOT_TRY(requireNonNegative("airDrag", feel.airDrag));
    SUREFOOT_TRY(requireNonNegative("airStepHeight", feel.airStepHeight));
    SUREFOOT_TRY(requireNonNegative("arenaAcceleration", feel.arenaAcceleration));
    SUREFOOT_TRY(requireNonNegative("arenaFriction", feel.arenaFriction));
    SUREFOOT_TRY(requireNonNegative("arenaStopSpeed", feel.arenaStopSpeed));
    SUREFOOT_TRY(requireNonNegative("arenaAirSpeed", feel.arenaAirSpeed));
    SUREFOOT_TRY(requireWithin("slopeLaunch", feel.slopeLaunch, 0, 1));
    return requireWithin("airJumps", feel.airJumps, 0, UINT8_MAX);
}

Status validateAbilities(const Abilities& abilities) {
    SUREFOOT_TRY(requireNonNegative("swimSpeed", abilities.swimSpeed));
    SUREFOOT_TRY(requireNonNegative("climbOutHeight", abilities.climbOutHeight));
    SUREFOOT_TRY(requireNonNegative("climbSpeed", abilities.climbSpeed));
    SUREFOOT_TRY(requireNonNegative("flySpeed", abilities.flySpeed));
    SUREFOOT_TRY(requireNonNegative("mantleHeight", abilities.mantleHeight));
    SUREFOOT_TRY(requireNonNegative("wallRunTime", abilities.wallRunTime));
    SUREFOOT_TRY(requireNonNegative("wallJumpSpeed", abilities.wallJumpSpeed));
    SUREFOOT_TRY(requireNonNegative("slideStartSpeed", abilities.slideStartSpeed));
    SUREFOOT_TRY(requireNonNegative("slideFriction", abilities.slideFriction));
    SUREFOOT_TRY(requirePositive("mantleSpeed", abilities.mantleSpeed));
    return requireWithin("wallRunGravityScale", abilities.wallRunGravityScale, 0, 1);
}

}  // namespace

Status validate(const MoverSettings& settings) {
    SUREFOOT_TRY(requirePositive("radius", settings.radius));
    SUREFOOT_TRY(requirePositive("halfHeight", settings.halfHeight));
    SUREFOOT_TRY(requireNonNegative("moveSpeed", settings.moveSpeed));
    SUREFOOT_TRY(requireFinite("gravity", settings.gravity));
    SUREFOOT_TRY(requireNonNegative("jumpSpeed", settings.jumpSpeed));
    SUREFOOT_TRY(requireLimit("maxFallSpeed", settings.maxFallSpeed));
    SUREFOOT_TRY(requireNonNegative("stepHeight", settings.stepHeight));
    if (!(settings.slopeLimit >= 0 && settings.slopeLimit < math::pi / 2)) {
        return outOfRange("slopeLimit", "at least 0 and less than pi / 2 radians", settings.slopeLimit);
    }
    if (!(settings.skinWidth > 0 && settings.skinWidth < settings.radius)) {
        return outOfRange("skinWidth", "greater than 0 and less than the radius", settings.skinWidth);
    }
    SUREFOOT_TRY(requireNonNegative("groundSnapDistance", settings.groundSnapDistance));
    if (settings.maxSlides < 1) return outOfRange("maxSlides", "at least 1", settings.maxSlides);
    if (settings.upSource > UpSource::manual) return Error{"upSource", "is not one of its values"};
    SUREFOOT_TRY(requireNonNegative("jumpHeight", settings.jumpHeight));
    if (settings.jumpHeight > 0 && settings.gravity >= 0)
        return outOfRange("jumpHeight", "0 unless gravity is negative", settings.jumpHeight);
    SUREFOOT_TRY(requireLimit("maxDrop", settings.maxDrop));
    SUREFOOT_TRY(validateAbilities(settings.abilities));
    return validateFeel(settings.feel);
}

Status validate(const PushSettings& settings) {
    SUREFOOT_TRY(requirePositive("pushMass", settings.pushMass));
    SUREFOOT_TRY(requireNonNegative("pushImpulseScale", settings.pushImpulseScale));
    SUREFOOT_TRY(requireNonNegative("weight", settings.weight));
    SUREFOOT_TRY(requireLimit("maxPushForce", settings.maxPushForce));
    return requireWithin("characterPush", settings.characterPush, 0, 1);
}

Feel Feel::shooter() {
    return {.acceleration = 60,
            .braking = 50,
            .airAcceleration = 8,
            .coyoteTime = 0.08,
            .jumpBufferTime = 0.1,
            .crouchSpeedScale = 0.5,
            .eyeSmoothingTime = 0.07,
            .keepPlatformMomentum = true};
}

Feel Feel::platformer() {
    return {.acceleration = 40,
            .braking = 60,
            .airAcceleration = 25,
            .coyoteTime = 0.12,
            .jumpBufferTime = 0.15,
            .jumpCut = 0.4,
            .crouchSpeedScale = 0.4,
            .eyeSmoothingTime = 0.1,
            .airJumps = 1,
            .keepPlatformMomentum = true};
}

Feel Feel::heavy() {
    return {.acceleration = 10,
            .braking = 14,
            .airAcceleration = 1.5,
            .momentumBraking = 10,
            .jumpBufferTime = 0.1,
            .crouchSpeedScale = 0.4,
            .eyeSmoothingTime = 0.12,
            .keepPlatformMomentum = true};
}

Feel Feel::arena() {
    return {.jumpBufferTime = 0.1,
            .crouchSpeedScale = 0.4,
            .eyeSmoothingTime = 0.07,
            .keepPlatformMomentum = true,
            .crouchJump = true,
            .arenaAcceleration = 10};
}

}  // namespace surefoot
