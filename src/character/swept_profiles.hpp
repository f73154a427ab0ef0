#pragma once

#include "character/swept_parts.hpp"

namespace surefoot::detail {

/// Checks the settings of `def`. A run of characters with the same settings gets one profile, which keeps a crowd
/// small.
Result<std::shared_ptr<const SweptProfile>> profileFor(const SweptCharacterDef& def);

inline bool matches(const SweptProfile& profile, const SweptCharacterDef& def) {
    return profile.mover.settings() == def.mover && profile.mover.push() == def.push && profile.modes == def.modes &&
           profile.filterSpelling == def.filterSpelling;
}

inline SweptCharacterDef settingsOf(const SweptProfile& profile) {
    return {.mover = profile.mover.settings(),
            .push = profile.mover.push(),
            .filterSpelling = profile.filterSpelling,
            .modes = profile.modes};
}

/// Calls `visit` with the name of each member of `PushSettings` and a pointer to it.
void forEachPushSetting(const auto& visit) {
    visit("pushMass", &PushSettings::pushMass);
    visit("pushImpulseScale", &PushSettings::pushImpulseScale);
    visit("pushDynamics", &PushSettings::pushDynamics);
    visit("weight", &PushSettings::weight);
    visit("maxPushForce", &PushSettings::maxPushForce);
    visit("characterPush", &PushSettings::characterPush);
}

/// The same for `Feel`.
void forEachFeelSetting(const auto& visit) {
    visit("acceleration", &Feel::acceleration);
    visit("braking", &Feel::braking);
    visit("airAcceleration", &Feel::airAcceleration);
    visit("momentumBraking", &Feel::momentumBraking);
    visit("keepPlatformMomentum", &Feel::keepPlatformMomentum);
    visit("coyoteTime", &Feel::coyoteTime);
    visit("jumpBufferTime", &Feel::jumpBufferTime);
    visit("jumpCut", &Feel::jumpCut);
    visit("airJumps", &Feel::airJumps);
    visit("crouchScale", &Feel::crouchScale);
    visit("crouchSpeedScale", &Feel::crouchSpeedScale);
    visit("eyeSmoothingTime", &Feel::eyeSmoothingTime);
    visit("crouchJump", &Feel::crouchJump);
    visit("sprintScale", &Feel::sprintScale);
    visit("airDrag", &Feel::airDrag);
    visit("slopeLaunch", &Feel::slopeLaunch);
    visit("airStepHeight", &Feel::airStepHeight);
    visit("arenaAcceleration", &Feel::arenaAcceleration);
    visit("arenaFriction", &Feel::arenaFriction);
    visit("arenaStopSpeed", &Feel::arenaStopSpeed);
    visit("arenaAirSpeed", &Feel::arenaAirSpeed);
}

/// The same for `Abilities`.
void forEachAbilitySetting(const auto& visit) {
    visit("swimSpeed", &Abilities::swimSpeed);
    visit("climbOutHeight", &Abilities::climbOutHeight);
    visit("climbSpeed", &Abilities::climbSpeed);
    visit("flySpeed", &Abilities::flySpeed);
    visit("mantleHeight", &Abilities::mantleHeight);
    visit("mantleSpeed", &Abilities::mantleSpeed);
    visit("wallRunTime", &Abilities::wallRunTime);
    visit("wallRunGravityScale", &Abilities::wallRunGravityScale);
    visit("wallJumpSpeed", &Abilities::wallJumpSpeed);
    visit("slideStartSpeed", &Abilities::slideStartSpeed);
    visit("slideFriction", &Abilities::slideFriction);
}

}  // namespace surefoot::detail
