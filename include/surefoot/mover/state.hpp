#pragma once

#include <cstdint>
#include <span>

#include "surefoot/geometry/collision_world.hpp"

namespace surefoot {

/// All that a character remembers between steps. It is plain bytes without padding: copy it to save or rewind it.
/// A character starts, or is teleported, as `MoverState{.position = where}`.
struct MoverState {
    Vec3 position;                ///< The centre of the capsule, in metres.
    double verticalVelocity = 0;  ///< In m/s; 0 on the ground.
    bool grounded = false;
    bool wedged = false;  ///< The ground is a crease between surfaces that are each too steep.
    bool riding = false;  ///< The ground is a surface that can move.
    bool crouched = false;
    bool jumping = false;  ///< Rising from a jump that can still be cut short.
    uint8_t airJumpsUsed = 0;
    uint16_t reserved = 0;               ///< Always 0.
    SurfaceId ground = SurfaceId::none;  ///< What it stands on; `none` in the air and until a step has found it.
    Vec3 groundNormal{0, 1, 0};          ///< From the point of support towards the capsule.
    Vec2 walkVelocity;                   ///< Along X and Z, in m/s. It stays 0 while `Feel` has no inertia.
    Vec2 momentum;                       ///< From launches and platforms, along X and Z, in m/s.
    double coyoteTimeLeft = 0;           ///< In seconds.
    double jumpBufferLeft = 0;           ///< In seconds.
    double eyeLag = 0;                   ///< How far the eye is above its place on the capsule, in metres.
    Vec3 groundVelocity;                 ///< Of the ground that it rides, or last rode before a jump, in m/s.
    Pose groundPose;                     ///< Where the ground that it rides was last seen.

    friend bool operator==(const MoverState&, const MoverState&) = default;
};

/// What a character is asked to do in one step.
struct MoverInput {
    double forward = 0;  ///< With `right`, the intent. It is clamped to the unit disc.
    double right = 0;
    double yaw = 0;             ///< The heading in radians. At 0 forward is -Z and right is +X; positive turns left.
    Vec3 displacement;          ///< Further movement in this step, in metres: dashes, ladders, root motion.
    Vec3 launch;                ///< A velocity to be thrown with, in m/s: knock-back and jump pads.
    bool jump = false;          ///< Jump was pressed in this step.
    bool jumpReleased = false;  ///< Jump is no longer held; see `Feel::jumpCut`.
    bool crouch = false;        ///< Crouch is held.
    bool weightless = false;    ///< No gravity and no vertical velocity in this step, as on a ladder.

    friend bool operator==(const MoverInput&, const MoverInput&) = default;
};

/// A wall, slope or ceiling that was in the way.
struct MoverContact {
    SurfaceId surface = SurfaceId::none;
    Vec3 point;   ///< On the surface.
    Vec3 normal;  ///< From the surface towards the capsule.
};

/// What happened in one step. The ground is in the state.
struct MoverReport {
    bool jumped = false;
    bool landed = false;
    bool leftGround = false;  ///< By a jump, a launch or an edge.
    bool hitCeiling = false;
    bool crushed = false;          ///< It overlaps something and there is no room to give way.
    bool budgetExhausted = false;  ///< Movement was dropped for want of slides, or for being absurdly long.
    bool skipped = false;          ///< The input, the state or the result was not usable, so nothing changed.
    uint32_t slides = 0;           ///< Obstacles that deflected the horizontal movement.
    uint32_t stepUps = 0;          ///< Ledges walked onto.
    double stepRise = 0;           ///< Their height, in metres.
    double landingSpeed = 0;       ///< Downward, in m/s.
    double groundTurn = 0;         ///< How far the ground turned about +Y, in radians. Add it to the yaw to turn along.
    Vec3 wantedVelocity;           ///< The horizontal velocity before anything got in the way, in m/s.
    std::span<const MoverContact> contacts;  ///< At most 8. They last until the scratch is used again.
};

}  // namespace surefoot
