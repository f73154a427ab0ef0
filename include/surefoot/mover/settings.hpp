#pragma once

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

    /// Quick on the ground, with little steering in the air.
    [[nodiscard]] static Feel shooter();
    /// Forgiving jumps of variable height, a double jump, and much steering in the air.
    [[nodiscard]] static Feel platformer();
    /// Slow to start and to stop, and committed to each jump.
    [[nodiscard]] static Feel heavy();

    friend bool operator==(const Feel&, const Feel&) = default;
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
    uint32_t maxSlides = 4;                  ///< How many obstacles one stride may slide along, at least 1.
    CollisionFilter filter;                  ///< Which surfaces it meets.
    Feel feel;
    UpSource upSource = UpSource::world;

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
