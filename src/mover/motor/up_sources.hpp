#pragma once

#include "mover/motor/own_frame.hpp"

namespace surefoot::detail {

/// Turns the character to the up that its `upSource` gives at the start of a step.
void turnBeforeMove(StepContext& context, OwnFrame& frame, const MoverInput& input);
/// For `UpSource::ground`, once it has moved: the normal of the wall that it has walked into, or else of its ground, in
/// the world's frame.
std::optional<Vec3> upFromGround(const StepContext& context);

}  // namespace surefoot::detail
