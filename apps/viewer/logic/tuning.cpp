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
    return {key, label, kind, least, most, std::is_invocable_v<decltype(Member), Feel&>, get, set};
}

}  // namespace

std::span<const Tunable> tunables() {
    using enum Tunable::Kind;
    static const std::array all{
        tunable<&MoverSettings::moveSpeed>("moveSpeed", "Speed, m/s", 0, 20),
        tunable<&MoverSettings::jumpSpeed>("jumpSpeed", "Jump, m/s", 0, 20),
        tunable<&MoverSettings::gravity>("gravity", "Gravity, m/s²", -50, 0),
        tunable<&MoverSettings::stepHeight>("stepHeight", "Step height, m", 0, 1),
        tunable<&MoverSettings::slopeLimit>("slopeLimit", "Slope limit", 0, 85, angle),
        tunable<&MoverSettings::groundSnapDistance>("groundSnapDistance", "Ground snap, m", 0, 1),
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
