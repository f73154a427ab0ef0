#pragma once

#include "mover/step_context.hpp"

// Each stride is at most `longestStride` long, horizontally and vertically.

namespace surefoot::detail {

/// Contacts that face up more than this are lifted over by a drop instead of slid along. It cannot be as low as a
/// steep slope limit, since the drop would then have to start from unknown heights.
inline double liftableNormalY(const StepContext& context) { return std::max(context.walkableNormalY, 0.7); }

/// Whether the capsule, known to be clear at `clearY`, is also clear higher up at `position`; if not, what it meets.
const Encounter* obstacleOverhead(StepContext& context, const Vec3& position, double clearY);

/// Moves a grounded character horizontally, following the ground. It may leave the ground.
void walkStride(StepContext& context, const Vec3& move);
/// The same along a crease. Returns false, and changes nothing, if no crease or ground bears it there.
bool creepStride(StepContext& context, const Vec3& move);
/// Moves an airborne character. It may land.
void flyStride(StepContext& context, const Vec3& move);

/// Lands a character that is already as good as touching the ground, and returns whether it did.
bool landInPlace(StepContext& context);

/// Takes a whole step's movement in strides.
void travel(StepContext& context, const Vec3& move);

/// Pushes the character out of whatever it overlaps, or failing that lets it move where it does not fit. Returns
/// whether there was an overlap. It does this once in a step.
bool recover(StepContext& context);

/// Carries the character by what its ground has done since it last looked, and pushes it out of what has moved into it.
void ride(StepContext& context, double dt);

}  // namespace surefoot::detail
