#include "physics/character_bodies.hpp"

#include "physics/poses.hpp"
#include "physics/world_core.hpp"

namespace surefoot::detail {

void markCharacter(PhysicsWorld& world, RigidBody body, bool character) {
    world.core().registry.markCharacter(body, character);
}

void placeCharacter(PhysicsWorld& world, NodeId node, const Vec3& groundVelocity) {
    Registry& registry = world.core().registry;
    registry.settle();
    const BodyRecord* body = registry.store.find(node);
    if (body == nullptr || body->role != SolverRole::character) return;
    RigidBodyState& state = registry.store.stateOf(node);
    if (isFinite(groundVelocity)) state.linearVelocity = groundVelocity;

    const Node host = registry.scene().node(node);
    const NodeState& own = host.core().states[node.index];
    // Controllers write rotations of length 1, within rounding.
    const bool plain = (body->duties & duty::follow) == 0 && (own.flags & NodeState::shapedFlag) == 0 &&
                       std::abs(dot(own.pose.rotation, own.pose.rotation) - 1) < 1e-14;
    if (plain && body->canStandAt(own.pose)) return registry.store.move(node.index, state, own.pose);
    if (const auto pose = registry.admissible(*body, standingOf(host))) registry.store.move(node.index, state, *pose);
}

const Surface* setCharacterMotion(PhysicsWorld& world, NodeId node, const SurfaceMotion& motion, double dt) {
    return world.core().registry.store.setCharacterMotion(node, motion, dt);
}

void tellMotions(PhysicsWorld& world, double dt) {
    Registry& registry = world.core().registry;
    registry.settle();
    for (const Command& command : registry.pending.commands()) registry.store.noteMotionChange(command.body.index);
    registry.store.tellMotions(dt);
}

bool isCharacterBody(const PhysicsWorld& world, NodeId node) {
    const BodyRecord* body = world.core().registry.store.find(node);
    return body != nullptr && body->role == SolverRole::character;
}

SensorInterest sensorInterestOf(const PhysicsWorld& world) {
    Registry& registry = world.core().registry;
    registry.settle();
    if (!registry.store.detectors().empty()) return SensorInterest::all;
    const bool canMeet = !registry.store.sensors().empty() && registry.store.hasCharacters();
    return canMeet ? SensorInterest::withBodies : SensorInterest::none;
}

void showToSensors(PhysicsWorld& world, const CharacterPath& path) {
    // Its node may have been put anywhere, but no sensor is beyond the world's edge.
    const double farthest = std::max({length(path.carriedFrom), length(path.start), length(path.end.position)});
    if (farthest + path.capsule.radius + path.capsule.halfHeight < 2 * worldRadius) world.core().log.addPath(path);
}

}  // namespace surefoot::detail
