#include "surefoot/physics/rigid_body.hpp"

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "physics/poses.hpp"
#include "physics/registry.hpp"
#include "surefoot/physics/pose_target.hpp"

namespace surefoot {
namespace {

using detail::Command;

Status checkAuthoredMass(const RigidBodyDef& def) {
    if (def.mass)
        SUREFOOT_TRY((def.type == BodyType::dynamic ? requirePositive : requireNonNegative)("mass", *def.mass));
    SUREFOOT_TRY(requireFinite("centerOfMass", def.centerOfMass.value_or(Vec3{})));
    for (size_t i = 0; def.inertiaTensor && i < def.inertiaTensor->size(); ++i) {
        const std::string field = "inertiaTensor[" + std::to_string(i) + "]";
        const double element = (*def.inertiaTensor)[i];
        SUREFOOT_TRY(i % 4 == 0 ? requireNonNegative(field, element) : requireFinite(field, element));
    }
    return {};
}

/// Null unless the body is dynamic and simulated.
const MassRecord* massRecordOf(const RigidBody& body, const detail::Registry* registry) {
    return body.type() == BodyType::dynamic && body.simulated() ? &registry->store.mass(body.host().handle().index)
                                                                : nullptr;
}

Status requireDynamic(const RigidBody& body) {
    if (body.type() != BodyType::dynamic)
        return Error{"type", "must be \"dynamic\" for a body to take loads, or sleep"};
    if (!body.simulated()) return Error{"", "the body is in no physics world"};
    return {};
}

/// Forces and impulses are queued alike: `push` and `twist` are those of one kind in a `Command`.
struct LoadKind {
    std::string_view pushName, twistName;
    Vec3 Command::* push;
    Vec3 Command::* twist;
};
constexpr LoadKind forceLoad{"force", "torque", &Command::force, &Command::torque};
constexpr LoadKind impulseLoad{"impulse", "angularImpulse", &Command::impulse, &Command::angularImpulse};

Status queueLoad(const RigidBody& body, detail::Registry* registry, const LoadKind& kind, const Vec3& push,
                 const std::optional<Vec3>& point, Vec3 twist) {
    const StandardFloatMode floatMode;
    SUREFOOT_TRY(requireDynamic(body));
    const NodeId id = body.host().handle();
    if (point) {
        SUREFOOT_TRY(requireFinite("point", *point));
        if (registry->store.flat()) SUREFOOT_TRY(requireInPlane("point", *point));
        twist = cross(*point - body.pose() * registry->store.mass(id.index).properties.centerOfMass, push);
    }
    const Command* queued = registry->pending.findCommand(id);
    Command command = queued != nullptr ? *queued : Command{id};
    command.rest = Command::Rest::wake;
    SUREFOOT_TRY(requireFinite(kind.pushName, command.*kind.push += push));
    SUREFOOT_TRY(requireFinite(kind.twistName, command.*kind.twist += twist));
    if (registry->store.flat()) {
        SUREFOOT_TRY(requireInPlane(kind.pushName, push));
        SUREFOOT_TRY(requireAboutZ(kind.twistName, twist));
    }
    registry->pending.commandFor(id) = command;
    return {};
}

Status assignVelocity(const RigidBody& body, detail::Registry* registry, const Velocity& velocity,
                      detail::RigidBodyState& state) {
    if (body.type() != BodyType::dynamic && body.type() != BodyType::kinematicVelocity) {
        return Error{"type", R"(must be "dynamic" or "kinematic-velocity" for a body to be given a velocity)"};
    }
    SUREFOOT_TRY(requireFinite("linearVelocity", velocity.linear));
    SUREFOOT_TRY(requireFinite("angularVelocity", velocity.angular));
    if (registry != nullptr && registry->store.flat()) {
        SUREFOOT_TRY(requireInPlane("linearVelocity", velocity.linear));
        SUREFOOT_TRY(requireAboutZ("angularVelocity", velocity.angular));
    }
    state.linearVelocity = velocity.linear;
    state.angularVelocity = velocity.angular;
    if (registry == nullptr) return {};
    if (!state.registered) registry->touch(body.host().handle());
    if (state.registered && body.type() == BodyType::dynamic)
        registry->pending.commandFor(body.host().handle()).rest = Command::Rest::wake;
    return {};
}

}  // namespace

static void describeMembers(Fields& fields, RigidBodyDef& def) {
    fields("type", def.type);
    fields("linearDamping", def.linearDamping);
    fields("angularDamping", def.angularDamping);
    fields("gravityScale", def.gravityScale);
    fields("ccdMode", def.ccdMode);
    fields("physicsWeight", def.physicsWeight);
    fields("animationWeight", def.animationWeight);
    fields("mass", def.mass);
    fields("centerOfMass", def.centerOfMass);
    fields("ccdPredictionDistance", def.ccdPredictionDistance);
    fields("space", def.space);
    fields("inertiaTensor", def.inertiaTensor);
    fields("position", def.position);
    fields("rotation", def.rotation);
    fields("reportEvents", def.reportEvents);
}

void describe(Fields& fields, RigidBodyDef& def) {
    fields.builtIn("RigidBodyDef", [&](Fields& members) { describeMembers(members, def); });
}

void detail::describe(Fields& fields, RigidBodyState& state) {
    fields("pose", state.pose);
    fields("linearVelocity", state.linearVelocity);
    fields("angularVelocity", state.angularVelocity);
    fields("nodeDigest", state.nodeDigest);
    fields("depth", state.depth);
    fields("authority", state.authority);
    fields("duties", state.duties);
    fields("registered", state.registered);
    fields("sleeping", state.sleeping);
    fields("character", state.character);
    fields("startUsedUp", state.startUsedUp);
}

Result<RigidBody::Parts> RigidBody::make(const RigidBodyDef& def) {
    SUREFOOT_TRY(requireFinite("linearVelocity", def.linearVelocity));
    SUREFOOT_TRY(requireFinite("angularVelocity", def.angularVelocity));
    SUREFOOT_TRY(requireNonNegative("linearDamping", def.linearDamping));
    SUREFOOT_TRY(requireNonNegative("angularDamping", def.angularDamping));
    SUREFOOT_TRY(requireFinite("gravityScale", def.gravityScale));
    SUREFOOT_TRY(requireNonNegative("physicsWeight", def.physicsWeight));
    SUREFOOT_TRY(requireNonNegative("animationWeight", def.animationWeight));
    SUREFOOT_TRY(checkAuthoredMass(def));
    SUREFOOT_TRY(requirePositive("ccdPredictionDistance", def.ccdPredictionDistance.value_or(1)));
    if (def.ccdPredictionDistance && def.ccdMode != CcdMode::speculative) {
        return Error{"ccdPredictionDistance", "is allowed only when ccdMode is \"speculative\""};
    }
    SUREFOOT_TRY(requireFinite("position", def.position.value_or(Vec3{})));
    SUREFOOT_TRY(requireFinite("rotation", def.rotation.value_or(Quat{})));
    return Parts{{.linearVelocity = def.linearVelocity, .angularVelocity = def.angularVelocity}, def};
}

RigidBodyDef RigidBody::def() const {
    RigidBodyDef def = settings();
    def.linearVelocity = state().linearVelocity;
    def.angularVelocity = state().angularVelocity;
    def.sleeping = state().sleeping;
    if (state().startUsedUp) {
        def.position.reset();
        def.rotation.reset();
    }
    return def;
}

Status RigidBody::configure(const RigidBodyDef& def) const {
    SUREFOOT_TRY(make(def));
    const bool registered = simulated();
    const RigidBodyDef shown = this->def();
    const bool restarts = def.position != shown.position || def.rotation != shown.rotation;
    const State oldState = state();
    const RigidBodyDef oldSettings = std::exchange(editSettings(), def);
    state().linearVelocity = def.linearVelocity;
    state().angularVelocity = def.angularVelocity;
    state().startUsedUp = false;
    detail::Registry* registry = cache().registry;
    if (!registered) {
        if (registry != nullptr) registry->touch(host().handle());
        return {};
    }
    Status status = registry->revise(host(), restarts ? startingPoseOf(def, oldState.pose) : oldState.pose);
    if (status) {
        // A body that has become static, or lost its starting pose, goes to its node.
        registry->touch(host().handle());
    } else {
        editSettings() = oldSettings;
        state() = oldState;
    }
    return status;
}

Status RigidBody::setType(BodyType type) const {
    RigidBodyDef changed = def();
    changed.type = type;
    if (type == BodyType::fixed) changed.linearVelocity = changed.angularVelocity = {};
    return configure(changed);
}

bool RigidBody::simulated() const {
    detail::Registry* registry = cache().registry;
    if (registry == nullptr) return false;
    registry->settle();
    return state().registered;
}

Pose RigidBody::pose() const { return simulated() ? state().pose : startingPoseOf(def(), standingOf(host())); }

Status RigidBody::teleport(const Pose& pose) const {
    const StandardFloatMode floatMode;
    SUREFOOT_TRY(requireFinite("pose", pose));
    const Pose place{pose.position, normalized(pose.rotation)};
    const std::optional<Pose> local = host().poseFromWorld(place);
    if (!local) return Error{"pose", "cannot be given under a parent whose frame flattens space"};
    detail::Registry* registry = simulated() ? cache().registry : nullptr;
    if (registry != nullptr) {
        if (registry->store.flat()) SUREFOOT_TRY(requireInPlane(place));
        if (!registry->store.find(host().handle())->canStandAt(place))
            return Error{"pose", "must lie within 1e9 m of the origin"};
    }
    SUREFOOT_TRY(host().setPose(*local));
    state().startUsedUp = true;
    state().nodeDigest = digestOf(host());
    if (registry != nullptr) registry->teleport(host().handle().index, place);
    return {};
}

Status RigidBody::setLinearVelocity(const Vec3& velocity) const {
    return assignVelocity(*this, cache().registry, {velocity, angularVelocity()}, state());
}

Status RigidBody::setAngularVelocity(const Vec3& velocity) const {
    return assignVelocity(*this, cache().registry, {linearVelocity(), velocity}, state());
}

Status RigidBody::takeTargetVelocity(double dt) const {
    const StandardFloatMode floatMode;
    SUREFOOT_TRY(requirePositive("dt", dt));
    const std::optional<PoseTarget> target = host().get<PoseTarget>();
    if (!target) return Error{"", "the node has no pose-target"};
    const Pose to = throughParent(host(), target->pose());
    Velocity velocity = velocityBetween(throughParent(host(), target->previousPose()), to, dt);
    velocity.linear += cross(velocity.angular, rotate(to.rotation, massProperties().centerOfMass));
    return assignVelocity(*this, cache().registry, velocity, state());
}

Vec3 RigidBody::velocityAt(const Vec3& point) const {
    if (type() == BodyType::fixed) return {};
    Velocity velocity{linearVelocity(), angularVelocity()};
    const Pose place = pose();
    const MassRecord* mass = massRecordOf(*this, cache().registry);
    if (mass == nullptr) return velocity.linear + cross(velocity.angular, point - place.position);
    if (const Command* command = cache().registry->pending.findCommand(host().handle())) {
        velocity.linear += command->impulse * mass->inverse.linear;
        velocity.angular += mass->inverse.spinFrom(command->angularImpulse, place.rotation);
    }
    return velocity.linear + cross(velocity.angular, point - place * mass->properties.centerOfMass);
}

Status RigidBody::applyForce(const Vec3& force, const std::optional<Vec3>& point) const {
    return queueLoad(*this, cache().registry, forceLoad, force, point, {});
}

Status RigidBody::applyTorque(const Vec3& torque) const {
    return queueLoad(*this, cache().registry, forceLoad, {}, {}, torque);
}

Status RigidBody::applyImpulse(const Vec3& impulse, const std::optional<Vec3>& point) const {
    return queueLoad(*this, cache().registry, impulseLoad, impulse, point, {});
}

Status RigidBody::applyAngularImpulse(const Vec3& impulse) const {
    return queueLoad(*this, cache().registry, impulseLoad, {}, {}, impulse);
}

Status RigidBody::wake() const { return applyImpulse({}); }

Status RigidBody::sleep() const {
    SUREFOOT_TRY(requireDynamic(*this));
    cache().registry->pending.commandFor(host().handle()) = {host().handle(), Command::Rest::sleep};
    state().linearVelocity = state().angularVelocity = {};
    return {};
}

MassProperties RigidBody::massProperties() const {
    const MassRecord* mass = massRecordOf(*this, cache().registry);
    return mass != nullptr ? mass->properties : MassProperties{};
}

double RigidBody::inverseMassAt(const Vec3& point, const Vec3& direction) const {
    const MassRecord* mass = massRecordOf(*this, cache().registry);
    if (mass == nullptr) return 0;
    const Vec3 lever = cross(point - state().pose * mass->properties.centerOfMass, direction);
    return mass->inverse.linear + dot(lever, mass->inverse.spinFrom(lever, state().pose.rotation));
}

}  // namespace surefoot
