#include "character/sensing.hpp"

#include "surefoot/character/swept_character.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot::detail {
namespace {

Pose worldPoseOf(const Scene& scene, const NodeStates& nodes, NodeId node) {
    return nodes[node].inWorldFrame() ? nodes[node].pose : scene.node(node).worldPose();
}

}  // namespace

void CharacterSensing::noteStarts(const Scene& scene, PhysicsWorld& world, double dt) {
    starts_.clear();
    const SensorInterest interest = sensorInterestOf(world);
    if (interest == SensorInterest::none) return;
    showsAll_ = interest == SensorInterest::all;
    const auto rows = scene.components<SweptCharacter>();
    const NodeStates nodes = scene.nodeStates();
    for (uint32_t row = 0; row < rows.size(); ++row) {
        const NodeId host = rows.hosts[row];
        if (!host || !nodes[host].enabled || (!showsAll_ && !isCharacterBody(world, host))) continue;
        const SweptState& state = rows.states[row];
        const Vec3 position = worldPoseOf(scene, nodes, host).position;
        // Riders are carried after the sensors have looked, so that part of the last step is still to be shown.
        const bool wasCarried = (state.mover.riding || state.tookOff) && position == state.mover.position;
        starts_.push_back({row, wasCarried ? position - state.mover.groundVelocity * dt : position, position});
    }
}

void CharacterSensing::showPaths(const Scene& scene, PhysicsWorld& world) {
    if (starts_.empty()) return;
    const auto rows = scene.components<SweptCharacter>();
    const NodeStates nodes = scene.nodeStates();
    for (const Start& start : starts_) {
        const NodeId host = rows.hosts[start.row];
        const Pose end = worldPoseOf(scene, nodes, host);
        if (!showsAll_ && end.position == start.carriedFrom) continue;
        const Mover& mover = scene.node(host).get<SweptCharacter>()->mover();
        const Capsule capsule{mover.settings().radius, mover.halfHeight(rows.states[start.row].mover)};
        showToSensors(world, {host, start.carriedFrom, start.position, end, capsule, mover.settings().filter});
    }
}

}  // namespace surefoot::detail
