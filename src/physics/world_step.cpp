#include "base/float_mode.hpp"
#include "physics/poses.hpp"
#include "physics/world_core.hpp"
#include "surefoot/physics/pose_target.hpp"

namespace surefoot::detail {

WorldCore::WorldCore(Scene& scene, const PhysicsSettings& itsSettings)
    : settings(itsSettings),
      registry(scene, settings),
      dynamics(registry, {registry.store.flat(), settings.allowSleep, settings.sleepSpeed, settings.sleepTime}),
      log(registry.store) {}

void WorldCore::catchUp() {
    static_cast<void>(registry.scene().nodeStates());
    registry.settle();
    volumes.refresh();
}

void WorldCore::step(const Step& step) {
    const StandardFloatMode floatMode;
    registry.touchReviewedBodies();
    catchUp();
    moved_.clear();
    joints.complete();
    const bool solves = dynamics.begin();
    for (const uint32_t slot : registry.store.followers()) advance(registry.store.body(slot), step.dt);
    volumes.disturbChangedZones(registry.pending);
    const std::span<SolverJoint> joined = joints.gather();
    if (solves) dynamics.solve(step.dt, settings.gravity, joined, step.executor);
    joints.finish();
    registry.pending.clear();

    const bool mixed = !moved_.empty() && !dynamics.active().empty();
    for (const uint32_t slot : dynamics.active()) moved_.push_back(registry.store.body(slot).node);
    if (mixed) std::ranges::sort(moved_);
    writeNodes();
    log.record(dynamics, joints.breaks());
}

Pose WorldCore::goalOf(const BodyRecord& body, const RigidBodyState& state, double dt) const {
    const Node node = registry.scene().node(body.node);
    if (body.role != SolverRole::driven) return standingOf(node);
    if (registry.store.defOf(body.node).type == BodyType::kinematicVelocity) {
        return advanced(body.pose, {state.linearVelocity, state.angularVelocity}, dt);
    }
    if (node.authority() == Authority::physics) return body.pose;
    if (node.authority() != Authority::blended) return standingOf(node);
    const std::optional<PoseTarget> target = node.get<PoseTarget>();
    return target ? throughParent(node, target->pose()) : body.pose;
}

void WorldCore::advance(const BodyRecord& body, double dt) {
    RigidBodyState& state = registry.store.stateOf(body.node);
    const Pose start = body.pose;
    const Pose end = registry.admissible(body, goalOf(body, state, dt)).value_or(start);
    const Velocity velocity = velocityBetween(start, end, dt);
    const bool byVelocity = registry.store.defOf(body.node).type == BodyType::kinematicVelocity;
    if (body.role == SolverRole::driven && !byVelocity) {
        state.linearVelocity = limited(velocity).linear;
        state.angularVelocity = limited(velocity).angular;
    }
    // A node that the body has not yet been written to catches up, even if the body is at rest.
    if (end == start && !(byVelocity && registry.pending.changed().contains(body.node.index))) return;
    if (body.role == SolverRole::fixed) {
        registry.teleport(body.node.index, end);
    } else {
        registry.store.move(body.node.index, state, end);
    }
    dynamics.follow(body, start, velocity);
    if (body.role != SolverRole::character) moved_.push_back(body.node);
}

void WorldCore::writeNodes() {
    const NodeStates nodes = registry.scene().nodeStates();
    for (const NodeId id : moved_) {
        const BodyRecord& body = registry.store.body(id.index);
        if ((body.duties & duty::rewrite) == 0) writeNode(body, nodes);
    }
    // A node's pose is in its parent's frame, so the parent must have its own first.
    byDepth_.clear();
    for (const uint32_t slot : registry.store.rewriters()) {
        byDepth_.emplace_back(registry.store.stateOf(registry.store.body(slot).node).depth, slot);
    }
    std::ranges::sort(byDepth_);
    for (const auto& [depth, slot] : byDepth_) writeNode(registry.store.body(slot), nodes);
}

void WorldCore::writeNode(const BodyRecord& body, const NodeStates& nodes) {
    const bool blended = nodes[body.node].authority == Authority::blended;
    if (!blended) {
        const bool ours =
            body.role == SolverRole::dynamic || registry.store.defOf(body.node).type == BodyType::kinematicVelocity;
        if (!ours || !registry.scene().mayWrite(body.node, Authority::physics, "the physics world")) return;
    }
    std::optional<Pose> pose = body.pose;
    if ((body.duties & duty::rewrite) != 0) pose = registry.scene().node(body.node).poseFromWorld(body.pose);
    if (pose && blended) pose = blendedPose(body, *pose);
    if (!pose || !isFinite(*pose)) return registry.countSkippedStep();

    RigidBodyState& state = registry.store.stateOf(body.node);
    state.startUsedUp |= !blended;
    if (*pose == nodes[body.node].pose) return;
    nodes.write(body.node, *pose, Watcher::physics);
    const bool mayOwnMatrix = (nodes[body.node].flags & NodeState::shapedFlag) != 0;
    state.nodeDigest = mayOwnMatrix ? digestOf(registry.scene().node(body.node)) : digestOf(*pose);
}

Pose WorldCore::blendedPose(const BodyRecord& body, const Pose& simulated) const {
    const std::optional<PoseTarget> target = registry.scene().node(body.node).get<PoseTarget>();
    const RigidBodyDef& def = registry.store.defOf(body.node);
    if (!target) {
        registry.scene().warnOnce(body.node, "is blended but has no pose-target, so it takes its body's pose");
        return simulated;
    }
    if (def.animationWeight == 0) {
        if (def.physicsWeight == 0) {
            registry.cautions.warn(Caution::weights, body.node,
                                   "has a physicsWeight and an animationWeight of 0, so it takes its body's pose");
        }
        return simulated;
    }
    if (def.physicsWeight == 0) return target->pose();
    const double share = 1 / (1 + def.physicsWeight / def.animationWeight);
    return {lerp(simulated.position, target->pose().position, share),
            slerp(simulated.rotation, normalized(target->pose().rotation), share)};
}

}  // namespace surefoot::detail
