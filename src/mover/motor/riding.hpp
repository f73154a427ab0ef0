#pragma once

#include "mover/motor/step_context.hpp"

namespace surefoot::detail {

/// Carries the character by what its ground has done since it last looked, and shoves it aside by what has moved into
/// it, however fast.
void ride(StepContext& context);

/// Moves the character out of the heavy surfaces that overlap it, to the side on which it came in. If there is no room,
/// it is `pressedBy` one of them, which the view then ignores.
void giveWay(StepContext& context);
/// For a character that has a `pressNormal`: takes from `move`, and from its velocity, what goes further in.
Vec3 resistPress(StepContext& context, const Vec3& move);
/// What presses a character is out of its view, so nothing else keeps it from being moved further in. Puts it back as
/// it was `before` if it has been, and returns whether it did.
bool undoMoveIntoPress(StepContext& context, const MoverState& before, const Vec3& side);

}  // namespace surefoot::detail
