#include "physics/joints.hpp"

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "physics/poses.hpp"

namespace surefoot::detail {
namespace {

/// A motor this near its target, in metres or radians, lets its bodies sleep.
constexpr double arrivalTolerance = 1e-3;

SolverJoint solverJointOf(const JointDef& def, const JointState& state) {
    SolverJoint joint{.kind = static_cast<SolverJoint::Kind>(def.type),
                      .lower = def.lowerLimit,
                      .upper = def.upperLimit,
                      .swing = def.swingLimit,
                      .stiffness = def.stiffness,
                      .damping = def.damping,
                      .breakForce = def.breakForce,
                      .breakTorque = def.breakTorque,
                      .collides = def.collideConnected,
                      .iterations = def.iterations,
                      .impulses = state.impulses,
                      .force = state.force,
                      .torque = state.torque};
    if (def.motor) joint.motor = {def.motor->speed, def.motor->maxForce, def.motor->target};
    if (spansADistance(def.type)) joint.upper = def.length.value_or(0);
    return joint;
}

/// A slow motor's bodies would otherwise fall asleep on the way.
bool isDriving(Joint joint, const std::optional<JointMotor>& motor) {
    if (!motor || motor->speed == 0 || motor->maxForce == 0) return false;
    if (motor->target) return std::abs(*motor->target - joint.position()) > arrivalTolerance;
    const JointDef def = joint.def();
    const double limit = motor->speed > 0 ? def.upperLimit : def.lowerLimit;
    return std::isinf(limit) || (limit - joint.position()) * std::copysign(1.0, motor->speed) > arrivalTolerance;
}

}  // namespace

Joints::Joints(Registry& registry) : registry_(registry) {
    Scene& scene = registry.scene();
    scene.registerComponent<Joint>();
    const std::span<const NodeId> hosts = scene.components<Joint>().hosts;
    unchecked_.assign(hosts.begin(), hosts.end());
    scene.addObserver(*this);
}

Joints::~Joints() { registry_.scene().removeObserver(*this); }

void Joints::componentAdded(Node host, std::string_view typeName) {
    if (typeName == Joint::typeName) unchecked_.push_back(host.handle());
}

void Joints::componentRemoved(Node host, std::string_view typeName) {
    if (typeName == Joint::typeName) wakeBodiesOf(host.get<Joint>()->state());
}

Result<JointEnds> Joints::checkedEnds(Node host, const JointDef& def) const {
    Result<JointEnds> ends = JointEnds::of(host, def, registry_.store.flat());
    if (!ends) return ofNode(host, ends.error().within(Joint::typeName));
    return ends;
}

Status Joints::checkNew() {
    const StandardFloatMode floatMode;
    Status outcome;
    for (const NodeId id : unchecked_) {
        const Node host = registry_.scene().node(id);
        const std::optional<Joint> joint = host ? host.get<Joint>() : std::nullopt;
        if (!outcome || !joint || joint->broken() || hasLostItsNode(host, joint->settings())) continue;
        if (const Result<JointEnds> ends = checkedEnds(host, joint->settings()); !ends) outcome = ends.error();
    }
    unchecked_.clear();
    return outcome;
}

std::optional<JointEnds> Joints::simulatedEnds(Node host, const JointDef& def, const JointState& state) const {
    if (!host || state.broken || hasLostItsNode(host, def)) return std::nullopt;
    const auto refuse = [&](const Error& error) {
        registry_.scene().warnOnce({}, error.describe() + "; the joint is not simulated");
        return std::nullopt;
    };
    const Result<JointEnds> ends = checkedEnds(host, def);
    if (!ends) return refuse(ends.error());
    for (const std::optional<RigidBody>& body : {std::optional(ends->body()), ends->connectedBody()}) {
        if (!body) continue;
        // A body that was refused has had its own warning.
        const BodyRecord* record = registry_.store.find(body->host().handle());
        if (record == nullptr) return std::nullopt;
        if (record->role == SolverRole::character) {
            return refuse(ofNode(host, {"joint", "cannot hold a character's body; use a kinematic body under it"}));
        }
    }
    return *ends;
}

void Joints::complete() {
    unchecked_.clear();
    const ComponentArrays<Joint> rows = registry_.scene().components<Joint>();
    for (size_t row = 0; row < rows.size(); ++row) {
        const JointDef& def = rows.settings[row];
        if (JointEnds::isComplete(def)) continue;
        const Node host = registry_.scene().node(rows.hosts[row]);
        if (const auto ends = simulatedEnds(host, def, rows.states[row]))
            host.get<Joint>()->editSettings() = ends->completed(def);
    }
}

SolverJoint::End Joints::endOn(NodeId body, const Pose& frame) const {
    if (!body) return {.frame = frame};
    const BodyRecord& record = registry_.store.body(body.index);
    if (record.role == SolverRole::fixed) return {body.index, true, record.pose * frame, record.colliders};
    return {body.index, false, frame};
}

bool Joints::hasChanged(NodeId body) const { return body && registry_.pending.changed().contains(body.index); }

void Joints::wakeBodiesOf(const JointState& state) const {
    for (const NodeId body : {state.body, state.connectedBody}) {
        if (registry_.store.find(body) != nullptr && registry_.store.isDynamic(body.index))
            registry_.pending.commandFor(body);
    }
}

std::span<SolverJoint> Joints::gather() {
    solved_.clear();
    solvedRows_.clear();
    const ComponentArrays<Joint> rows = registry_.scene().components<Joint>();
    for (uint32_t row = 0; row < rows.size(); ++row) {
        const Node host = registry_.scene().node(rows.hosts[row]);
        const JointDef& def = rows.settings[row];
        JointState& state = rows.states[row];
        const std::optional<JointEnds> ends = simulatedEnds(host, def, state);
        const NodeId body = ends ? ends->body().host().handle() : NodeId{};
        const NodeId connected = ends && ends->connectedBody() ? ends->connectedBody()->host().handle() : NodeId{};
        if (body != state.body || connected != state.connectedBody || hasChanged(body) || hasChanged(connected)) {
            wakeBodiesOf(state);
            state = {.body = body, .connectedBody = connected, .broken = state.broken};
        }
        if (!ends) continue;

        SolverJoint joint = solverJointOf(def, state);
        const auto [own, other] = ends->framesInBodies(def);
        joint.own = endOn(body, own);
        joint.connected = endOn(connected, other);
        const uint64_t digest = digestOf(joint.own.frame) + 3 * digestOf(joint.connected.frame);
        const bool moved = std::exchange(state.placeDigest, digest) != digest;
        if (std::exchange(state.changed, false) || moved || isDriving(*host.get<Joint>(), def.motor))
            wakeBodiesOf(state);
        if (!registry_.store.isDynamic(joint.own.slot) && !registry_.store.isDynamic(joint.connected.slot)) continue;
        solved_.push_back(joint);
        solvedRows_.push_back(row);
    }
    return solved_;
}

void Joints::finish() {
    breaks_.clear();
    const ComponentArrays<Joint> rows = registry_.scene().components<Joint>();
    for (size_t index = 0; index < solved_.size(); ++index) {
        const SolverJoint& joint = solved_[index];
        JointState& state = rows.states[solvedRows_[index]];
        state.impulses = joint.impulses;
        state.force = joint.force;
        state.torque = joint.torque;
        if (!joint.broken) continue;
        breaks_.push_back({.kind = PhysicsEventKind::jointBroken,
                           .bodyA = state.body,
                           .bodyB = state.connectedBody,
                           .joint = rows.hosts[solvedRows_[index]]});
        state = {.force = joint.force, .torque = joint.torque, .broken = true};
    }
}

}  // namespace surefoot::detail
