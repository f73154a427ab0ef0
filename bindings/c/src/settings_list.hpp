#pragma once

#include <surefoot.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>

#include "surefoot/math/trigonometry.hpp"
#include "surefoot/mover/settings.hpp"

// The one list of settings. Every binding takes its own from here, through the C API or bindings/settings.json.

namespace surefoot::c {

/// What an `sf_settings` stands for.
struct AllSettings {
    MoverSettings mover;
    PushSettings push;
};

struct Range {
    double min = 0, max = infinity;
    bool minExcluded = false, maxExcluded = false;
};

/// Its texts all end with a 0.
struct Setting {
    std::string_view group, name, unit, description;
    std::string_view enumName, choices;
    sf_setting_type type = SF_SETTING_NUMBER;
    size_t offset = 0;  ///< In `sf_settings`.
    Range range;
    double (*get)(const AllSettings&) = nullptr;
    void (*set)(AllSettings&, double) = nullptr;

    [[nodiscard]] constexpr size_t bytes() const {
        return type == SF_SETTING_NUMBER ? 8 : type == SF_SETTING_FLAG ? 1 : 4;
    }
};

namespace ranges {
inline constexpr Range finite{-infinity, infinity, true, true}, positive{0, infinity, true, true},
    atLeastZero{0, infinity, false, true}, limit{0, infinity}, positiveLimit{0, infinity, true}, share{0, 1},
    positiveShare{0, 1, true}, belowRightAngle{0, math::pi / 2, false, true}, atLeastOne{1, UINT32_MAX},
    oneByte{0, UINT8_MAX}, anyBits{0, UINT32_MAX}, upSources{0, static_cast<double>(UpSource::manual)};
}  // namespace ranges

/// `Reach` takes an `AllSettings` to one of its members.
template <class Reach>
constexpr Setting settingOf(std::string_view group, std::string_view name, size_t offset, std::string_view unit,
                            const Range& range, std::string_view description, Reach /*reach*/) {
    using Type = std::remove_reference_t<std::invoke_result_t<Reach, AllSettings&>>;
    Setting setting{group, name, unit, description, "", "", SF_SETTING_NUMBER, offset, range};
    if (std::is_same_v<Type, bool>) setting.type = SF_SETTING_FLAG;
    if (std::is_same_v<Type, uint32_t>) setting.type = group == "collision" ? SF_SETTING_BITS : SF_SETTING_INTEGER;
    if (std::is_same_v<Type, UpSource>) {
        setting.type = SF_SETTING_ENUM;
        setting.enumName = "sf_up_source";
        setting.choices = "world,parent,gravity,ground,manual";
    }
    using Number = std::conditional_t<std::is_same_v<Type, double>, double, uint32_t>;
    setting.get = [](const AllSettings& all) { return static_cast<double>(static_cast<Number>(Reach{}(all))); };
    setting.set = [](AllSettings& all, double value) { Reach{}(all) = static_cast<Type>(static_cast<Number>(value)); };
    return setting;
}

#define SETTING(group, name, member, unit, range, description)                             \
    settingOf(group, #name, offsetof(sf_settings, name), unit, ranges::range, description, \
              [](auto& all) -> auto& { return all.member; })

inline constexpr std::array settingsList{
    SETTING("body", radius, mover.radius, "m", positive, "The capsule's radius."),
    SETTING("body", half_height, mover.halfHeight, "m", positive, "Half of the capsule's straight part."),
    SETTING("body", move_speed, mover.moveSpeed, "m/s", atLeastZero,
            "Its speed at full intent, measured horizontally."),
    SETTING("body", gravity, mover.gravity, "m/s^2", finite, "Its acceleration along its up; negative is down."),
    SETTING("body", jump_speed, mover.jumpSpeed, "m/s", atLeastZero,
            "The upward speed of a jump. 0 turns jumping off."),
    SETTING("body", jump_height, mover.jumpHeight, "m", atLeastZero,
            "Above 0 it replaces the jump speed: a jump is this high at any step rate. Gravity must be negative."),
    SETTING("body", max_fall_speed, mover.maxFallSpeed, "m/s", limit, "It never falls faster than this."),
    SETTING("body", step_height, mover.stepHeight, "m", atLeastZero,
            "From the floor to the highest tread that it walks onto."),
    SETTING("body", slope_limit, mover.slopeLimit, "rad", belowRightAngle, "The steepest ground, measured from level."),
    SETTING("body", skin_width, mover.skinWidth, "m", positive,
            "The gap that it keeps from surfaces. It must be less than the radius."),
    SETTING("body", ground_snap_distance, mover.groundSnapDistance, "m", atLeastZero,
            "How far a walker is pulled down to stay on the ground."),
    SETTING("body", max_drop, mover.maxDrop, "m", limit, "It does not walk off a deeper drop."),
    SETTING("body", max_slides, mover.maxSlides, "", atLeastOne, "How many obstacles a sub-step may slide along."),
    SETTING("body", up_source, mover.upSource, "", upSources, "Where its up comes from."),
    SETTING("collision", groups, mover.filter.groups, "", anyBits,
            "The groups that it is in. It meets a surface only if each has a group in the other's mask."),
    SETTING("collision", mask, mover.filter.mask, "", anyBits, "The groups that it meets."),
    SETTING("feel", acceleration, mover.feel.acceleration, "m/s^2", positiveLimit,
            "Towards the intent on the ground. Infinity is at once."),
    SETTING("feel", braking, mover.feel.braking, "m/s^2", limit, "On the ground with no intent. Infinity is at once."),
    SETTING("feel", air_acceleration, mover.feel.airAcceleration, "m/s^2", limit,
            "Towards the intent in the air. 0 gives no control, and infinity is at once."),
    SETTING("feel", momentum_braking, mover.feel.momentumBraking, "m/s^2", atLeastZero,
            "How fast a launch or a platform's speed fades on the ground."),
    SETTING("feel", coyote_time, mover.feel.coyoteTime, "s", atLeastZero,
            "For how long after walking off an edge a jump still works."),
    SETTING("feel", jump_buffer_time, mover.feel.jumpBufferTime, "s", atLeastZero,
            "For how long a jump asked for too early waits for the ground."),
    SETTING("feel", jump_cut, mover.feel.jumpCut, "", share,
            "The share of upward speed left when jump is released early."),
    SETTING("feel", air_jumps, mover.feel.airJumps, "", oneByte, "Further jumps between one landing and the next."),
    SETTING("feel", crouch_scale, mover.feel.crouchScale, "", positiveShare,
            "The share of the half height left when crouching."),
    SETTING("feel", crouch_speed_scale, mover.feel.crouchSpeedScale, "", share,
            "The share of the move speed left when crouching."),
    SETTING("feel", crouch_jump, mover.feel.crouchJump, "", share,
            "Whether crouching in the air lifts the feet, rather than lowering the head."),
    SETTING("feel", eye_smoothing_time, mover.feel.eyeSmoothingTime, "s", atLeastZero,
            "The time constant with which the eye follows stairs and crouches."),
    SETTING("feel", keep_platform_momentum, mover.feel.keepPlatformMomentum, "", share,
            "Whether leaving a platform keeps its horizontal speed."),
    SETTING("feel", sprint_scale, mover.feel.sprintScale, "", atLeastZero,
            "Multiplies the move speed and the fly speed while sprint is held."),
    SETTING("feel", air_drag, mover.feel.airDrag, "1/s", atLeastZero, "In the air its velocity fades at this rate."),
    SETTING("feel", slope_launch, mover.feel.slopeLaunch, "", share,
            "The share of its speed up a ramp that it keeps off the lip or in a jump."),
    SETTING("feel", air_step_height, mover.feel.airStepHeight, "m", atLeastZero,
            "In the air it steps onto a ledge at most this far above its feet."),
    SETTING("feel", arena_acceleration, mover.feel.arenaAcceleration, "1/s", atLeastZero,
            "Above 0 it turns on the arena rules: each second it gains this many times the speed it asks for."),
    SETTING("feel", arena_friction, mover.feel.arenaFriction, "1/s", atLeastZero,
            "Under the arena rules, its speed fades at this rate on the ground."),
    SETTING("feel", arena_stop_speed, mover.feel.arenaStopSpeed, "m/s", atLeastZero,
            "Under the arena rules, friction below this speed is as strong as at it."),
    SETTING("feel", arena_air_speed, mover.feel.arenaAirSpeed, "m/s", atLeastZero,
            "Under the arena rules, it gains speed along its intent in the air only up to this."),
    SETTING("push", push_mass, push.pushMass, "kg", positive, "Its mass when it pushes or is hit."),
    SETTING("push", push_impulse_scale, push.pushImpulseScale, "", atLeastZero, "Multiplies each push."),
    SETTING("push", push_dynamics, push.pushDynamics, "", share,
            "Whether it pushes bodies. Without it they block and shove it as platforms do."),
    SETTING("push", weight, push.weight, "kg", atLeastZero, "With how much it presses on a body that it stands on."),
    SETTING("push", max_push_force, push.maxPushForce, "N", limit, "The greatest force with which it pushes."),
    SETTING("push", character_push, push.characterPush, "", share, "How firmly it shoves other solid characters."),
    SETTING("abilities", swim_speed, mover.abilities.swimSpeed, "m/s", atLeastZero,
            "Above 0 it turns on swimming in water volumes, at this speed."),
    SETTING("abilities", climb_out_height, mover.abilities.climbOutHeight, "m", atLeastZero,
            "The highest bank above the water that a swimmer climbs onto."),
    SETTING("abilities", climb_speed, mover.abilities.climbSpeed, "m/s", atLeastZero,
            "Above 0 it turns on climbing in ladder volumes, at this speed."),
    SETTING("abilities", fly_speed, mover.abilities.flySpeed, "m/s", atLeastZero,
            "Above 0 it turns on flying and noclip, at this speed."),
    SETTING("abilities", mantle_height, mover.abilities.mantleHeight, "m", atLeastZero,
            "Above 0 it turns on pulling up onto ledges at most this far above the feet."),
    SETTING("abilities", mantle_speed, mover.abilities.mantleSpeed, "m/s", positive,
            "The speed of pulling up, also out of water and off a ladder."),
    SETTING("abilities", wall_run_time, mover.abilities.wallRunTime, "s", atLeastZero,
            "Above 0 it turns on running along walls, for this long at a time."),
    SETTING("abilities", wall_run_gravity_scale, mover.abilities.wallRunGravityScale, "", share,
            "The share of gravity left while it runs along a wall."),
    SETTING("abilities", wall_jump_speed, mover.abilities.wallJumpSpeed, "m/s", atLeastZero,
            "Above 0 it turns on jumping off walls, with this speed away from them."),
    SETTING("abilities", slide_start_speed, mover.abilities.slideStartSpeed, "m/s", atLeastZero,
            "Above 0 it turns on sliding, for one who crouches at this speed or more."),
    SETTING("abilities", slide_friction, mover.abilities.slideFriction, "", atLeastZero,
            "A slide gains speed down a slope whose gradient is above this."),
};

#undef SETTING

/// From sf_preset 0 on.
inline constexpr std::array<std::string_view, 5> presetNames{"default", "shooter", "platformer", "heavy", "arena"};
[[nodiscard]] Feel feelOfPreset(uint32_t preset);

[[nodiscard]] sf_settings toC(const AllSettings& all);
/// Reads and validates the caller's settings. Null stands for the defaults.
sf_status readSettings(const sf_settings* given, AllSettings& all);

}  // namespace surefoot::c
