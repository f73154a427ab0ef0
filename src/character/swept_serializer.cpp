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

template <class Value>
void motionKey(Payload& payload, std::string_view key, Value& value, const Value& usual) {
    if constexpr (std::is_same_v<Value, Vec2>) {
        payload.unlessDefault(key, value, usual, horizontalVelocityPayload);
    } else if constexpr (std::is_same_v<Value, ModeId>) {
        auto number = static_cast<uint8_t>(value);
        payload.unlessDefault(key, number, static_cast<uint8_t>(usual));
        if (payload.reading()) value = ModeId{number};
    } else if constexpr (!std::is_same_v<Value, SurfaceId>) {
        payload.unlessDefault(key, value, usual);
    }
}

/// The keys that fourJS does not have, each left out at its default.
void addedSweptKeys(Payload& payload, SweptCharacterDef& def) {
    static constexpr PushSettings usualPush;
    static constexpr Feel usualFeel;
    detail::forEachPushSetting(
        [&](std::string_view key, auto member) { payload.unlessDefault(key, def.push.*member, usualPush.*member); });
    detail::forEachFeelSetting([&](std::string_view key, auto member) {
        payload.unlessDefault(key, def.mover.feel.*member, usualFeel.*member);
    });
    payload.unlessDefault("jumpHeight", def.mover.jumpHeight, 0.0);
    payload.unlessDefault("maxDrop", def.mover.maxDrop, infinity);
    static constexpr Abilities usualAbilities;
    detail::forEachAbilitySetting([&](std::string_view key, auto member) {
        payload.unlessDefault(key, def.mover.abilities.*member, usualAbilities.*member);
    });
    payload.unlessDefault("upSource", def.mover.upSource, UpSource::world,
                          std::array{"world", "parent", "gravity", "ground", "manual"});
    payload.unlessDefault("modes", def.modes, {});
    static constexpr MoverState usualMotion;
    detail::forEachField(&def.motion, [&](std::string_view key, auto member, detail::InDocument inDocument) {
        // fourJS has these two, so they have been named already.
        if (inDocument == detail::InDocument::no || key == "verticalVelocity" || key == "grounded") return;
        motionKey(payload, key, def.motion.*member, usualMotion.*member);
    });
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
