// How a swept character's settings and state enter snapshots and checksums.

#include "character/swept_profiles.hpp"

namespace surefoot::detail {
namespace {

/// A few fields are stored under other names than they have in the mover.
constexpr std::string_view storedName(std::string_view name) {
    constexpr std::array<std::array<std::string_view, 2>, 5> names{{{"position", "worldPosition"},
                                                                    {"forward", "intentForward"},
                                                                    {"right", "intentRight"},
                                                                    {"displacement", "translation"},
                                                                    {"crouch", "wantsCrouch"}}};
    for (const auto& [own, stored] : names) {
        if (name == own) return stored;
    }
    return name;
}

void describeRecord(Fields& fields, auto& record) {
    forEachField(&record,
                 [&](std::string_view name, auto member, InDocument) { fields(storedName(name), record.*member); });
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
    fields("upSource", settings.upSource);
    forEachFeelSetting([&](std::string_view name, auto member) { fields(name, settings.feel.*member); });
    fields("jumpHeight", settings.jumpHeight);
    fields("maxDrop", settings.maxDrop);
    forEachAbilitySetting([&](std::string_view name, auto member) { fields(name, settings.abilities.*member); });
}

}  // namespace

void describe(Fields& fields, SweptState& state) {
    describeRecord(fields, state.input);
    fields("yawUnwritten", state.yawUnwritten);
    fields("jumped", state.jumped);
    fields("tookOff", state.tookOff);
    fields("teleportedOnFoot", state.teleportedOnFoot);
    describeRecord(fields, state.mover);
    fields("slideCount", state.slideCount);
    fields("stepUpCount", state.stepUpCount);
    fields("budgetExhaustedSteps", state.budgetExhaustedSteps);
    fields("skippedSteps", state.skippedSteps);
}

void describe(Fields& fields, SweptSettings& settings) {
    SweptCharacterDef def = settings.profile ? settingsOf(*settings.profile) : SweptCharacterDef{};
    describeMoverSettings(fields, def.mover);
    forEachPushSetting([&](std::string_view name, auto member) { fields(name, def.push.*member); });
    fields("modes", def.modes);
    fields("filterSpelling", def.filterSpelling);
    if (settings.profile && matches(*settings.profile, def)) return;
    // Only forged bytes can fail here, and a visit has no way to refuse. The mover must never get such settings.
    const auto profile = profileFor(def);
    settings.profile = profile ? *profile : *profileFor({});
}

}  // namespace surefoot::detail
