#pragma once

#include "mover/motor/step_context.hpp"

// A character's velocity is relative to its ground while it has one, and to the world in the air. It changes frame in
// `standOn` and `leaveGround`, and nowhere else.

namespace surefoot::detail {

inline bool hasInertia(const Feel& feel) {
    return feel.acceleration < infinity || feel.braking < infinity || feel.airAcceleration < infinity;
}

/// Along the axes of its own frame.
inline Vec3 ownVelocity(const MoverState& state) {
    return spatial(state.walkVelocity) + spatial(state.instantVelocity) + spatial(state.momentum) +
           spatial(state.slideVelocity) + upBy(state.verticalVelocity);
}

/// Of a surface that it may land on: what that has been given, or else what was measured when it last rode there.
Vec3 velocityOfGround(const StepContext& context, const Obstacle& ground, const Vec3& point);

/// A character that looks round does not spin one who stands on its head.
inline Pose poseToFollow(const Surface& ground) {
    return ground.def.kind == SurfaceKind::character ? Pose{ground.def.pose.position} : ground.def.pose;
}
/// A surface may have been made a platform, or fixed, under the character's feet.
inline bool isStandingOn(const MoverState& state, const Obstacle& ground) {
    return ground.id == state.ground && state.riding == (ground.kind() != SurfaceKind::fixed);
}
/// For a walker that goes from one surface to another that is fixed, and no conveyor.
inline void stepOntoLevel(MoverState& state, SurfaceId ground) {
    state.ground = ground;
    state.groundMaterial = 0;
    state.riding = state.groundVelocityGuessed = false;
    state.groundPose = {};
    state.groundVelocity = {};
    state.weightVelocity = 0;
}
/// Makes an obstacle the character's ground.
void standOn(StepContext& context, const Obstacle& ground, const Vec3& normal, const Vec3& faceNormal);
inline void standOn(StepContext& context, const GroundHit& hit) {
    standOn(context, hit.obstacle, hit.normal, hit.faceNormal);
}
/// Takes the horizontal part of a ground's velocity out of the character's, if the feel keeps platforms' momentum.
/// Returns what it took.
Vec3 measureFromGround(const Feel& feel, MoverState& state, const Vec3& groundVelocity);

// These four also serve between steps, when the state's vectors are in the world's frame.

/// As `Motor::climbRate`.
double climbRateOf(const MoverSettings& settings, const MoverState& state);
/// Leaves the ground with its vertical speed, and with its horizontal speed if the feel says so.
void leaveGround(const MoverSettings& settings, MoverState& state);
/// Jumps if the ground, coyote time or a spare jump allows it; otherwise remembers the wish for `jumpBufferTime`.
bool tryJump(const MoverSettings& settings, MoverState& state);
void launch(const MoverSettings& settings, MoverState& state, const Vec3& velocity);

/// Reports a loss of footing that a move has caused, with all that follows from it.
void fallOff(StepContext& context);
/// For a rise that has met a ceiling, which may be rising too.
void endRise(StepContext& context);
/// Takes from the velocity what goes into the contacts from `firstContact` on, relative to what was touched.
void clipVelocity(StepContext& context, size_t firstContact);
/// The same for a character to which floors, walls and ceilings are alike.
void clipFreeVelocity(StepContext& context, size_t firstContact);

}  // namespace surefoot::detail
