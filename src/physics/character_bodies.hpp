#pragma once

#include "surefoot/physics/world.hpp"

namespace surefoot::detail {

struct Surface;

/// While `body` is kinematic-position, makes its surfaces of `SurfaceKind::character`. It then blocks dynamic bodies
/// where it stands but never sweeps them aside, nor holds down one that it stands on.
void markCharacter(PhysicsWorld& world, RigidBody body, bool character = true);
/// Gives a marked body its node's pose at once; does nothing for any other node. Dynamic bodies take it to be moving at
/// `groundVelocity`, so that it does not hold back those that ride the same platform.
void placeCharacter(PhysicsWorld& world, NodeId node, const Vec3& groundVelocity);
/// Tells other characters how the one on `node` moves, if it has a surface of its own. Returns that, if it has
/// just one.
const Surface* setCharacterMotion(PhysicsWorld& world, NodeId node, const SurfaceMotion& motion, double dt);
/// Gives the surfaces of all other bodies their present velocities and masses, for characters to read.
void tellMotions(PhysicsWorld& world, double dt);
/// Whether the node has a marked body that the world simulates as a character's.
[[nodiscard]] bool isCharacterBody(const PhysicsWorld& world, NodeId node);

/// Which characters the world's sensors can see.
enum class SensorInterest : uint8_t { none, withBodies, all };
[[nodiscard]] SensorInterest sensorInterestOf(const PhysicsWorld& world);

/// Where a character has gone since the sensors last looked, in two straight moves, in the world's frame.
struct CharacterPath {
    NodeId node;
    Vec3 carriedFrom;  ///< Where its ground took it from, late in the last step.
    Vec3 start;
    Pose end;
    Capsule capsule;
    CollisionFilter filter;
};

/// For the world's step that is about to run. A sensor on the path holds the character for at least that step.
void showToSensors(PhysicsWorld& world, const CharacterPath& path);

}  // namespace surefoot::detail
