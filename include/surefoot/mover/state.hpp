#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "surefoot/geometry/collision_world.hpp"

namespace surefoot {

/// Which way of moving took a character's last step.
enum class ModeId : uint8_t {
    walking,
    swimming,
    climbing,  ///< On a ladder.
    flying,
    noclip,
    mantling,  ///< Pulling itself onto a ledge, out of water or off the top of a ladder.
    wallRunning,
    sliding,
    firstCustom = 32,  ///< Your own modes count from here, in the order in which the mover was given them.
};

/// All that a character remembers between steps. It is plain bytes without padding: copy it to save or rewind it.
/// A character starts, or is teleported, as `MoverState{.position = where}`.
///
/// It has one velocity, which `velocity` and `setVelocity` read and write. Five fields hold its parts, along the axes
/// of `frame`: `verticalVelocity`, `walkVelocity`, `momentum`, `instantVelocity` and `slideVelocity`.
struct MoverState {
    Vec3 position;                ///< The centre of the capsule, in metres.
    double verticalVelocity = 0;  ///< In m/s; 0 on the ground.
    bool grounded = false;
    bool wedged = false;  ///< The ground is a crease between surfaces that are each too steep.
    bool riding = false;  ///< The ground is a surface that can move, or a conveyor.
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
    Vec3 groundFaceNormal{0, 1, 0};      ///< Of the face that it stands on: straight up on the very edge of a stair.
    Vec2 instantVelocity;                ///< What takes the place of `walkVelocity` while `Feel` has no inertia.
    Vec2 slideVelocity;                  ///< From sliding down a steep face, along X and Z, in m/s.
    Quat frame;                          ///< Takes +Y to the character's up, and -Z to its forward at yaw 0.
    double resizedHalfHeight = 0;        ///< What `Motor::resize` has made it, in metres; 0 if it follows the settings.
    double weightVelocity = 0;           ///< How fast its `weight` is sinking into the body that it stands on, in m/s.
    SurfaceId lastPlatform = SurfaceId::none;  ///< In the air: what `groundVelocity` was measured on.
    SurfaceId pressedBy = SurfaceId::none;     ///< A moving surface that overlaps it and that it cannot give way to.
    Vec3 pressNormal;                          ///< From that surface to the side on which the character came in.
    std::array<uint32_t, 16> modeState{};      ///< The states of the mover's `MovementMode`s.
    ModeId mode = ModeId::walking;
    bool groundVelocityGuessed = false;  ///< It has landed on a surface whose velocity the next step will measure.
    bool upSettled = false;              ///< It has taken its up from `upSource` before, and so now turns there.
    uint8_t groundMaterial = 0;  ///< Which of the ground's materials it stands on: see `Surroundings::material`.
    uint32_t reserved2 = 0;      ///< Always 0.
    /// Along the axes of `frame`. While it mantles, the way that is left; otherwise the normal of the ladder that it
    /// holds or of the wall that it could jump off, if any.
    Vec3 modeVector;
    double wallRunSpent = 0;  ///< How much of `wallRunTime` it has used, in seconds.

    /// Along the world's axes, in m/s: relative to the ground while it is grounded, and to the world in the air.
    [[nodiscard]] Vec3 velocity() const;
    /// In the same terms. The part that goes the way that it was walking stays walking speed, and the rest becomes
    /// `momentum`. On the ground the vertical part is ignored: `Mover::launch` takes off.
    void setVelocity(const Vec3& velocity);
    /// Of length 1, in the world's frame.
    [[nodiscard]] Vec3 up() const;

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
    bool weightless = false;    ///< In the air: no gravity and no inertia in this step, as on a ladder.
    uint32_t buttons = 0;       ///< Yours, for your own `MovementMode`s.
    Vec3 up;                    ///< For `UpSource::manual` and `parent`, of any length. Zero leaves up as it is.
    bool dropThrough = false;   ///< One-way platforms do not hold it. One step of this drops it through a level one.
    double rise = 0;            ///< The intent to swim or fly up, from -1 to 1.
    bool sprint = false;        ///< Sprint is held; see `Feel::sprintScale`.
    bool fly = false;           ///< It flies while this is set, if it has a `flySpeed`.
    bool noclip = false;        ///< The same, and through everything.
    bool rootMotion = false;    ///< On foot, `displacement` replaces the intent and becomes its velocity.

    friend bool operator==(const MoverInput&, const MoverInput&) = default;
};

/// A wall, slope or ceiling that was in the way.
struct MoverContact {
    SurfaceId surface = SurfaceId::none;
    Vec3 point;                      ///< On the surface.
    Vec3 normal;                     ///< From the surface towards the capsule.
    uint32_t triangle = noTriangle;  ///< As in a `SurfaceHit`. A `GeometrySource` does not number its triangles.
    uint32_t material = 0;           ///< See `Surroundings::material`.
};

/// What a character gives to a body with a mass. Apply it before the bodies take their next step.
struct BodyImpulse {
    SurfaceId surface = SurfaceId::none;
    Vec3 point;        ///< In the world's frame.
    Vec3 impulse;      ///< On the body, in N s. The character has had its share already.
    bool hit = false;  ///< The body ran into the character, rather than being pushed, stood on or leant against.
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
    double landingSpeed = 0;       ///< Into the ground and relative to it, in m/s.
    double groundTurn = 0;         ///< How far the ground turned about up, in radians. Add it to the yaw to turn along.
    Vec3 wantedVelocity;           ///< The horizontal velocity before anything got in the way, in m/s.
    std::span<const MoverContact> contacts;  ///< At most 8. They last until the scratch is used again.
    std::span<const BodyImpulse> impulses;   ///< The same, and at most 24.
    SurfaceId crushedBy = SurfaceId::none;   ///< The moving surface, if it was one that `crushed` it.
    bool modeChanged = false;                ///< The new one is in the state.
};

}  // namespace surefoot
