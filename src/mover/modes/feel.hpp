#pragma once

#include "mover/motor/step_context.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::detail {

/// Jumps if the ground, coyote time or a spare jump allows it; otherwise remembers the wish for `jumpBufferTime`.
bool tryJump(const MoverSettings& settings, MoverState& state);

void launch(const MoverSettings& settings, MoverState& state, const Vec3& velocity);

/// Crouches, or stands if there is room, with the feet kept in place.
void changeStance(StepContext& context, bool crouch);

/// Applies jumps, launches, inertia and gravity, and returns the movement that they ask for in this step.
Vec3 planMove(StepContext& context, const MoverInput& input, const math::SinCos& heading, double dt);

/// Takes from the velocities what went into walls, and lets the eye catch up. `rise` is what walking added to the
/// height.
void finishStep(StepContext& context, double rise, double dt);

}  // namespace surefoot::detail
