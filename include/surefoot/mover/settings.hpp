#pragma once

#include <cmath>
#include <cstdint>

#include "surefoot/geometry/collision_world.hpp"

namespace surefoot {

/// How movement feels. With the defaults a character starts and stops at once and jumps only from the ground.
struct Feel {
    double acceleration = infinity;     ///< Towards the intent on the ground, in m/s². Infinity is at once.
    double braking = infinity;          ///< On the ground with no intent, in m/s². Infinity is at once.
    double airAcceleration = infinity;  ///< Towards the intent in the air, in m/s². 0 gives no control.
    double momentumBraking = 20;        ///< How fast a launch or a platform's speed fades on the ground, in m/s².
    double coyoteTime = 0;              ///< For how long after walking off an edge a jump still works, in seconds.
    double jumpBufferTime = 0;          ///< For how long a jump asked for too early waits for the ground, in seconds.
    double jumpCut = 1;                 ///< The share of upward speed left when jump is released early, 0 to 1.
    double crouchScale = 0.4;           ///< The share of `halfHeight` left when crouching, above 0 and at most 1.
    double crouchSpeedScale = 1;        ///< The share of `moveSpeed` left when crouching, 0 to 1.
    double eyeSmoothingTime = 0;        ///< The time constant with which the eye follows stairs, in seconds.
    uint32_t airJumps = 0;              ///< Further jumps between one landing and the next, at most 255.
    bool keepPlatformMomentum = false;  ///< Whether leaving a platform keeps its horizontal speed.
    bool crouchJump = false;            ///< Whether crouching in the air lifts the feet, rather than lowering the head.
    double sprintScale = 1;             ///< Multiplies `moveSpeed` and `flySpeed` while `MoverInput::sprint` is held.
    double airDrag = 0;                 ///< In the air its velocity fades at this rate, in 1/s.
    double slopeLaunch = 0;    ///< The share of its speed up a ramp that it keeps off the lip or in a jump, 0 to 1.
    double airStepHeight = 0;  ///< In the air it steps onto a ledge at most this far above its feet, in metres.
    /// Above 0, the arena rules replace the four rates at the top. Each second it gains this many times the speed that
    /// it asks for, until it has that speed along its intent.
    double arenaAcceleration = 0;
    double arenaFriction = 4;      ///< On the ground its speed fades at this rate, in 1/s.
    double arenaStopSpeed = 2.54;  ///< Below this speed, in m/s, friction is as strong as at it.
    double arenaAirSpeed = 0.762;  ///< In the air it gains speed along its intent only up to this, in m/s.

    /// Quick on the ground, with little steering in the air.
    [[nodiscard]] static Feel shooter();
    /// Forgiving jumps of variable height, a double jump, and much steering in the air.
    [[nodiscard]] static Feel platformer();
    /// Slow to start and to stop, and committed to each jump.
    [[nodiscard]] static Feel heavy();
    /// Quake's rules of acceleration, which allow strafe jumping, bunny hopping and surfing.
    [[nodiscard]] static Feel arena();

    friend bool operator==(const Feel&, const Feel&) = default;
};

/// The built-in ways to move besides walking. Each is off while the setting that is said to turn it on is 0.
struct Abilities {
    double swimSpeed = 0;              ///< Turns on swimming in water volumes. In m/s.
    double climbOutHeight = 0.6;       ///< The highest bank that a swimmer climbs onto, in metres above the water.
    double climbSpeed = 0;             ///< Turns on climbing in ladder volumes. In m/s.
    double flySpeed = 0;               ///< Turns on `MoverInput::fly` and `noclip`. In m/s.
    double mantleHeight = 0;           ///< Turns on pulling up onto ledges at most this far above the feet. In metres.
    double mantleSpeed = 3;            ///< Of pulling up, also out of water and off a ladder, in m/s, above 0.
    double wallRunTime = 0;            ///< Turns on running along walls, for this many seconds at a time.
    double wallRunGravityScale = 0.1;  ///< The share of gravity left meanwhile, 0 to 1.
    double wallJumpSpeed = 0;          ///< Turns on jumping off walls, with this speed away from them, in m/s.
    double slideStartSpeed = 0;        ///< Turns on sliding, for one who crouches at this speed or more, in m/s.
    double slideFriction = 0.3;        ///< A slide gains speed down a slope whose gradient is above this.

    friend bool operator==(const Abilities&, const Abilities&) = default;
};

/// Where a character's up comes from.
enum class UpSource : uint8_t {
    world,    ///< +Y.
    parent,   ///< The +Y of its node's parent. The bare mover has no nodes, and takes `MoverInput::up`.
    gravity,  ///< Against the pull of the gravity zone that it is in, and +Y outside all zones.
    ground,   ///< The face that it stands on or walks into, for walking up walls.
    manual,   ///< `MoverInput::up`.
};

/// A capsule and how it moves. Heights, slopes and the yaw are all measured from its up.
struct MoverSettings {
    double radius = 0.4;                     ///< In metres, above 0.
    double halfHeight = 0.5;                 ///< Half the straight part, in metres, above 0.
    double moveSpeed = 1;                    ///< At full intent, in m/s, measured horizontally.
    double gravity = -9.81;                  ///< In m/s²; negative is down.
    double jumpSpeed = 4;                    ///< In m/s. 0 turns jumping off.
    double maxFallSpeed = infinity;          ///< In m/s.
    double stepHeight = 0.3;                 ///< From the floor to the highest tread walked onto, in metres.
    double slopeLimit = 0.7853981633974483;  ///< The steepest ground, in radians from level, below pi / 2.
    double skinWidth = 0.01;                 ///< The gap kept from surfaces, in metres, above 0 and below `radius`.
    double groundSnapDistance = 0.1;         ///< How far a walker is pulled down to stay on the ground, in metres.
    uint32_t maxSlides = 4;                  ///< How many obstacles a sub-step may slide along, at least 1.
    CollisionFilter filter;                  ///< Which surfaces it meets.
    Feel feel;
    UpSource upSource = UpSource::world;
    double jumpHeight = 0;      ///< Above 0 it replaces `jumpSpeed`: a jump is this many metres high at any step rate.
    double maxDrop = infinity;  ///< It does not walk off a deeper drop, in metres.
    Abilities abilities;

    /// The upward speed of a jump in m/s: `jumpSpeed`, or what `jumpHeight` needs.
    [[nodiscard]] double takeOffSpeed() const {
        return jumpHeight > 0 ? std::sqrt(-2 * gravity * jumpHeight) : jumpSpeed;
    }

    friend bool operator==(const MoverSettings&, const MoverSettings&) = default;
};

/// How a character meets bodies that have a mass, and other characters.
struct PushSettings {
    double pushMass = 80;            ///< Its mass when it pushes or is hit, in kilograms, above 0.
    double pushImpulseScale = 1;     ///< Multiplies each push. At least 0.
    bool pushDynamics = true;        ///< Without it, bodies block and shove it as platforms do.
    double weight = 0;               ///< Kilograms with which it presses on a body that it stands on.
    double maxPushForce = infinity;  ///< In newtons.
    double characterPush = 0;        ///< How firmly it shoves other solid characters, from 0 to 1.

    friend bool operator==(const PushSettings&, const PushSettings&) = default;
};

/// Each refuses, by field, a setting that is outside the range given above.
Status validate(const MoverSettings& settings);
Status validate(const PushSettings& settings);

}  // namespace surefoot
