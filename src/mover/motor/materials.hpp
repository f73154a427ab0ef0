#pragma once

#include "mover/motor/step_context.hpp"

// What conveyors and one-way platforms do. Call these only if the view `hasMaterials`.

namespace surefoot::detail {

/// How fast the face that it has just been put on moves along itself.
Vec3 beltVelocity(const StepContext& context, const Obstacle& ground);
/// The same for the ground that its state names. `surface` is null for loose triangles.
Vec3 beltVelocity(const StepContext& context, const Surface* surface);
/// For the ground that it has just been found on. It rides a conveyor, even one that is part of the level.
void noteMaterialOfGround(StepContext& context, const Obstacle& ground);

/// Whether an airborne character that moves by `move` comes down on a one-way face.
bool meetsOneWay(StepContext& context, const Vec3& move);
/// Stands it on a one-way face that has risen through its feet in the `time` seconds of the step that surfaces have
/// taken.
void catchOnRisingOneWay(StepContext& context, double time);

}  // namespace surefoot::detail
