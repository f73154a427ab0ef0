#pragma once

#include "surefoot/physics/world.hpp"

namespace surefoot::detail {

/// While `body` is kinematic-position, makes its surfaces of `SurfaceKind::character`. It then blocks dynamic bodies
/// where it stands but never sweeps them aside, nor holds down one that it stands on.
void markCharacter(PhysicsWorld& world, RigidBody body, bool character = true);
/// Gives a marked body its node's pose at once; does nothing for any other node. Dynamic bodies take it to be moving at
/// `groundVelocity`, so that it does not hold back those that ride the same platform.
void placeCharacter(PhysicsWorld& world, NodeId node, const Vec3& groundVelocity);
/// Tells other characters how the one on `node` moves, if it has a surface of its own.
void setCharacterMotion(PhysicsWorld& world, NodeId node, const SurfaceMotion& motion, double dt);
/// Gives the surfaces of all other bodies their present velocities and masses, for characters to read.
void tellMotions(PhysicsWorld& world, double dt);

}  // namespace surefoot::detail
