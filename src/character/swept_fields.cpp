// How a swept character's settings and state enter snapshots and checksums.

#include "character/swept_profiles.hpp"

namespace surefoot::detail {
namespace {

void describeMoverState(Fields& fields, MoverState& state) {
    fields("worldPosition", state.position);
    fields("verticalVelocity", state.verticalVelocity);
    fields("grounded", state.grounded);
    fields("wedged", state.wedged);
    fields("riding", state.riding);
    fields("crouched", state.crouched);
    fields("jumping", state.jumping);
    fields("airJumpsUsed", state.airJumpsUsed);
    fields("ground", state.ground);
    fields("groundNormal", state.groundNormal);
    fields("walkVelocity", state.walkVelocity);
    fields("momentum", state.momentum);
    fields("coyoteTimeLeft", state.coyoteTimeLeft);
    fields("jumpBufferLeft", state.jumpBufferLeft);
    fields("eyeLag", state.eyeLag);
    fields("groundVelocity", state.groundVelocity);
    fields("groundPose", state.groundPose);
}

void describeMoverSettings(Fields& fields, MoverSettings& settings) {
    fields("radius", settings.radius);
    fields("halfHeight", settings.halfHeight);
    fields("moveSpeed", settings.moveSpeed);
    fields("gravity", settings.gravity);
    fields("jumpSpeed", settings.jumpSpeed);
    fields("maxFallSpeed", settings.maxFallSpeed);
    fields("stepHeight", settings.stepHeight);
    fields("slopeLimit", settings.slopeLimit);
    fields("skinWidth", settings.skinWidth);
    fields("groundSnapDistance", settings.groundSnapDistance);
    fields("maxSlides", settings.maxSlides);
    fields("collisionGroups", settings.filter.groups);
    fields("collisionMask", settings.filter.mask);
    forEachFeelSetting([&](std::string_view name, auto member) { fields(name, settings.feel.*member); });
}

}  // namespace

void describe(Fields& fields, SweptState& state) {
    fields("yaw", state.yaw);
    fields("intentForward", state.intentForward);
    fields("intentRight", state.intentRight);
    fields("yawUnwritten", state.yawUnwritten);
    fields("wantsCrouch", state.wantsCrouch);
    fields("jumpReleased", state.jumpReleased);
    fields("jumped", state.jumped);
    fields("tookOff", state.tookOff);
    describeMoverState(fields, state.mover);
    fields("translation", state.translation);
    fields("slideCount", state.slideCount);
    fields("stepUpCount", state.stepUpCount);
    fields("budgetExhaustedSteps", state.budgetExhaustedSteps);
    fields("skippedSteps", state.skippedSteps);
}

void describe(Fields& fields, SweptSettings& settings) {
    SweptCharacterDef def = settings.profile ? settingsOf(*settings.profile) : SweptCharacterDef{};
    describeMoverSettings(fields, def.mover);
    fields("pushMass", def.push.pushMass);
    fields("pushImpulseScale", def.push.pushImpulseScale);
    fields("pushDynamics", def.push.pushDynamics);
    fields("filterSpelling", def.filterSpelling);
    if (settings.profile && matches(*settings.profile, def)) return;
    // Only forged bytes can fail here, and a visit has no way to refuse. The mover must never get such settings.
    const auto profile = profileFor(def);
    settings.profile = profile ? *profile : *profileFor({});
}

}  // namespace surefoot::detail
