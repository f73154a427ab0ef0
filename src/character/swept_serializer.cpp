#include "character/swept_profiles.hpp"
#include "document/save_order.hpp"
#include "surefoot/character/character_system.hpp"
#include "surefoot/document/serializers.hpp"

namespace surefoot {
namespace {

/// As JavaScript's bitwise operators read a number.
uint32_t asWord(double number) {
    const double wrapped = std::fmod(std::trunc(number), 0x1p32);
    return static_cast<uint32_t>(wrapped < 0 ? wrapped + 0x1p32 : wrapped);
}

void filterWordKey(Payload& payload, std::string_view key, uint32_t& word, std::optional<double>& spelling) {
    double number = spelling && asWord(*spelling) == word ? *spelling : word;
    payload.field(key, number);
    if (!payload.reading()) return;
    word = asWord(number);
    spelling = number != word ? std::optional(number) : std::nullopt;
}

void horizontalVelocityPayload(Payload& payload, Vec2& velocity) {
    payload.required("x", velocity.x);
    payload.required("z", velocity.y);
}

/// The keys that fourJS does not have, each left out at its default.
void addedSweptKeys(Payload& payload, SweptCharacterDef& def) {
    static constexpr PushSettings usualPush;
    static constexpr Feel usualFeel;
    payload.unlessDefault("pushMass", def.push.pushMass, usualPush.pushMass);
    payload.unlessDefault("pushImpulseScale", def.push.pushImpulseScale, usualPush.pushImpulseScale);
    payload.unlessDefault("pushDynamics", def.push.pushDynamics, usualPush.pushDynamics);
    detail::forEachFeelSetting([&](std::string_view key, auto member) {
        payload.unlessDefault(key, def.mover.feel.*member, usualFeel.*member);
    });
    MoverState& motion = def.motion;
    payload.unlessDefault("crouched", motion.crouched, false);
    payload.unlessDefault("jumping", motion.jumping, false);
    payload.unlessDefault("airJumpsUsed", motion.airJumpsUsed, 0);
    payload.unlessDefault("walkVelocity", motion.walkVelocity, {}, horizontalVelocityPayload);
    payload.unlessDefault("momentum", motion.momentum, {}, horizontalVelocityPayload);
    payload.unlessDefault("coyoteTimeLeft", motion.coyoteTimeLeft, 0);
    payload.unlessDefault("jumpBufferLeft", motion.jumpBufferLeft, 0);
    payload.unlessDefault("eyeLag", motion.eyeLag, 0);
}

void sweptPayload(Payload& payload, SweptCharacterDef& def) {
    MoverSettings& mover = def.mover;
    payload.required("radius", mover.radius);
    payload.required("halfHeight", mover.halfHeight);
    payload.field("yaw", def.yaw);
    payload.field("moveSpeed", mover.moveSpeed);
    payload.field("gravity", mover.gravity);
    payload.field("jumpSpeed", mover.jumpSpeed);
    payload.field("stepHeight", mover.stepHeight);
    payload.field("slopeLimit", mover.slopeLimit);
    payload.field("skinWidth", mover.skinWidth);
    payload.field("groundSnapDistance", mover.groundSnapDistance);
    payload.field("maxSlides", mover.maxSlides);
    filterWordKey(payload, "collisionGroups", mover.filter.groups, def.filterSpelling[0]);
    filterWordKey(payload, "collisionMask", mover.filter.mask, def.filterSpelling[1]);
    payload.field("verticalVelocity", def.motion.verticalVelocity);
    payload.field("grounded", def.motion.grounded);
    payload.unlessDefault("maxFallSpeed", mover.maxFallSpeed, infinity);
    addedSweptKeys(payload, def);
}

}  // namespace

Status addCharacterSerializers(Serializers& serializers) {
    return serializers.add<SweptCharacter>({sweptPayload, &SweptCharacter::def,
                                            [](SweptCharacter character, const SweptCharacterDef& def,
                                               const json::Value& /*changes*/) { return character.configure(def); },
                                            save_order::sweptCharacter});
}

}  // namespace surefoot
