#include "logic/tuning.hpp"

#include "surefoot/character/swept_character.hpp"

namespace surefoot::viewer {
namespace {

template <class Value>
Value& settingAt(MoverSettings& settings, Value MoverSettings::* member) {
    return settings.*member;
}
template <class Value>
Value& settingAt(MoverSettings& settings, Value Feel::* member) {
    return settings.feel.*member;
}
template <class Value>
Value& settingAt(MoverSettings& settings, Value Abilities::* member) {
    return settings.abilities.*member;
}

template <auto Member>
Tunable tunable(const char* key, const char* label, float least, float most,
                Tunable::Kind kind = Tunable::Kind::number) {
    const auto get = [](const MoverSettings& settings) {
        MoverSettings copy = settings;
        return static_cast<double>(settingAt(copy, Member));
    };
    const auto set = [](MoverSettings& settings, double value) {
        auto& setting = settingAt(settings, Member);
        setting = static_cast<std::remove_reference_t<decltype(setting)>>(value);
    };
    const Tunable::Group group = std::is_invocable_v<decltype(Member), Feel&>        ? Tunable::Group::feel
                                 : std::is_invocable_v<decltype(Member), Abilities&> ? Tunable::Group::abilities
                                                                                     : Tunable::Group::character;
    return {key, label, kind, least, most, group, get, set};
}

}  // namespace

std::span<const Tunable> tunables() {
    using enum Tunable::Kind;
    static const std::array all{
        tunable<&MoverSettings::moveSpeed>("moveSpeed", "Speed, m/s", 0, 20),
        tunable<&MoverSettings::jumpSpeed>("jumpSpeed", "Jump, m/s", 0, 20),
        tunable<&MoverSettings::jumpHeight>("jumpHeight", "Or jump height, m", 0, 5),
        tunable<&MoverSettings::gravity>("gravity", "Gravity, m/s²", -50, 0),
        tunable<&MoverSettings::stepHeight>("stepHeight", "Step height, m", 0, 1),
        tunable<&MoverSettings::slopeLimit>("slopeLimit", "Slope limit", 0, 85, angle),
        tunable<&MoverSettings::groundSnapDistance>("groundSnapDistance", "Ground snap, m", 0, 1),
        tunable<&MoverSettings::maxDrop>("maxDrop", "Deepest drop, m", 0, 5, limit),
        tunable<&MoverSettings::radius>("radius", "Radius, m", 0.1F, 1),
        tunable<&MoverSettings::halfHeight>("halfHeight", "Half height, m", 0.05F, 1.5F),
        tunable<&Feel::acceleration>("acceleration", "Acceleration, m/s²", 1, 120, rate),
        tunable<&Feel::braking>("braking", "Braking, m/s²", 1, 120, rate),
        tunable<&Feel::airAcceleration>("airAcceleration", "Air control, m/s²", 0, 120, rate),
        tunable<&Feel::momentumBraking>("momentumBraking", "Launch fade, m/s²", 1, 60),
        tunable<&Feel::coyoteTime>("coyoteTime", "Coyote time, s", 0, 0.5F),
        tunable<&Feel::jumpBufferTime>("jumpBufferTime", "Jump buffer, s", 0, 0.5F),
        tunable<&Feel::jumpCut>("jumpCut", "Jump cut", 0, 1),
        tunable<&Feel::airJumps>("airJumps", "Air jumps", 0, 5, count),
        tunable<&Feel::crouchScale>("crouchScale", "Crouch height", 0.05F, 1),
        tunable<&Feel::crouchSpeedScale>("crouchSpeedScale", "Crouch speed", 0, 1),
        tunable<&Feel::eyeSmoothingTime>("eyeSmoothingTime", "Eye smoothing, s", 0, 0.5F),
        tunable<&Feel::keepPlatformMomentum>("keepPlatformMomentum", "Keep a platform's speed", 0, 1, flag),
        tunable<&Feel::crouchJump>("crouchJump", "Crouch-jump", 0, 1, flag),
        tunable<&Feel::sprintScale>("sprintScale", "Sprint speed", 1, 3),
        tunable<&Feel::airDrag>("airDrag", "Air drag, 1/s", 0, 3),
        tunable<&Feel::slopeLaunch>("slopeLaunch", "Ramp launch", 0, 1),
        tunable<&Feel::airStepHeight>("airStepHeight", "Step in the air, m", 0, 1),
        tunable<&Feel::arenaAcceleration>("arenaAcceleration", "Arena acceleration", 0, 30),
        tunable<&Feel::arenaFriction>("arenaFriction", "Arena friction, 1/s", 0, 12),
        tunable<&Feel::arenaStopSpeed>("arenaStopSpeed", "Arena stop, m/s", 0, 6),
        tunable<&Feel::arenaAirSpeed>("arenaAirSpeed", "Arena air, m/s", 0, 4),
        tunable<&Abilities::swimSpeed>("swimSpeed", "Swim, m/s", 0, 10),
        tunable<&Abilities::climbOutHeight>("climbOutHeight", "Climb out, m", 0, 2),
        tunable<&Abilities::climbSpeed>("climbSpeed", "Ladder, m/s", 0, 8),
        tunable<&Abilities::flySpeed>("flySpeed", "Fly, m/s", 0, 30),
        tunable<&Abilities::mantleHeight>("mantleHeight", "Mantle height, m", 0, 3),
        tunable<&Abilities::mantleSpeed>("mantleSpeed", "Mantle, m/s", 0.5F, 10),
        tunable<&Abilities::wallRunTime>("wallRunTime", "Wall run, s", 0, 5),
        tunable<&Abilities::wallRunGravityScale>("wallRunGravityScale", "Wall run gravity", 0, 1),
        tunable<&Abilities::wallJumpSpeed>("wallJumpSpeed", "Wall jump, m/s", 0, 12),
        tunable<&Abilities::slideStartSpeed>("slideStartSpeed", "Slide from, m/s", 0, 15),
        tunable<&Abilities::slideFriction>("slideFriction", "Slide friction", 0, 1),
    };
    return all;
}

input::Set tuningChange(const MoverSettings& from, const MoverSettings& to) {
    json::Value changes = json::Value::object();
    for (const Tunable& each : tunables()) {
        const double value = each.get(to);
        if (value == each.get(from)) continue;
        // Infinity is the default of each setting that allows it, and null restores a default.
        const json::Value spelled = value == infinity ? json::Value() : json::Value(value);
        changes.append(each.key, each.kind == Tunable::Kind::flag ? json::Value(value != 0) : spelled);
    }
    return {std::string(SweptCharacter::typeName), changes};
}

}  // namespace surefoot::viewer
