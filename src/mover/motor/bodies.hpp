#pragma once

#include "mover/motor/step_context.hpp"

// A character and a body with a mass meet as two masses do. Bodies that will reach the character within the step
// collide with it before it moves, and share their momentum with it. What it then walks into, it pushes with its legs.
// Each impulse goes into the report, for whoever simulates the bodies.

namespace surefoot::detail {

/// Where `takeHits` looks for bodies.
Bounds regionOfHits(const StepContext& context);
/// Changes the character's velocity by what hits it in this step, and returns that change.
Vec3 takeHits(StepContext& context);
/// Pushes what it has walked into, and kicks the debris that it would reach in the next step.
void pushBodies(StepContext& context, const Vec3& velocity);
/// Presses on its ground with its `weight`.
void loadGround(StepContext& context);
/// A lighter body that it lands on is stopped underfoot, rather than carrying it off. Returns the ground's new
/// velocity.
Vec3 catchBody(StepContext& context, const Obstacle& ground, const Vec3& groundVelocity);

}  // namespace surefoot::detail
