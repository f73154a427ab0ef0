#include "surefoot/physics/joint.hpp"

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "physics/joint_ends.hpp"
#include "physics/registry.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

/// The solver works in floats, which must hold the squares of these.
constexpr double longestJoint = 1e6, stiffestSpring = 1e15;

Status requireOnlyFor(std::string_view field, bool given, bool applies, std::string_view types) {
    if (!given || applies) return {};
    return Error{std::string(field), "is allowed only for " + std::string(types)};
}

Status checkJointFrames(const JointDef& def) {
    SUREFOOT_TRY(requireWithin("anchor", length(def.anchor), 0, longestJoint));
    SUREFOOT_TRY(requireFinite("axis", def.axis));
    if (def.axis == Vec3{}) return Error{"axis", "must not be of length 0"};
    SUREFOOT_TRY(requireWithin("connectedAnchor", length(def.connectedAnchor.value_or(Vec3{})), 0, worldRadius));
    SUREFOOT_TRY(requireFinite("connectedRotation", def.connectedRotation.value_or(Quat{})));
    return requireOnlyFor("connectedRotation", def.connectedRotation.has_value(), !detail::spansADistance(def.type),
                          "a joint other than a rope or spring");
}

double travelOf(JointType type) { return type == JointType::slider ? longestJoint : math::pi; }

Status checkJointLimits(const JointDef& def) {
    const bool spherical = def.type == JointType::spherical;
    const bool limits = spherical || def.type == JointType::hinge || def.type == JointType::slider;
    const double travel = travelOf(def.type);
    for (const auto& [field, value, none] :
         {std::tuple("lowerLimit", def.lowerLimit, -infinity), std::tuple("upperLimit", def.upperLimit, infinity)}) {
        SUREFOOT_TRY(requireOnlyFor(field, value != none, limits, "a hinge, slider or spherical joint"));
        if (value != none) SUREFOOT_TRY(requireWithin(field, value, -travel, travel));
    }
    if (std::min(def.upperLimit, travel) <= std::max(def.lowerLimit, -travel))
        return outOfRange("upperLimit", "above lowerLimit", std::min(def.upperLimit, travel));
    SUREFOOT_TRY(requireOnlyFor("swingLimit", def.swingLimit != infinity, spherical, "a spherical joint"));
    return def.swingLimit == infinity ? Status() : requireWithin("swingLimit", def.swingLimit, 0, math::pi);
}

Status checkJointMotor(const JointDef& def) {
    if (!def.motor) return {};
    const JointMotor& motor = *def.motor;
    SUREFOOT_TRY(requireOnlyFor("motor", true, def.type == JointType::hinge || def.type == JointType::slider,
                                "a hinge or slider"));
    SUREFOOT_TRY(requireWithin("motor.speed", motor.speed, motor.target ? 0 : -greatestSpin, greatestSpin));
    SUREFOOT_TRY(requireLimit("motor.maxForce", motor.maxForce));
    const double travel = travelOf(def.type);
    if (!motor.target) return {};
    return requireWithin("motor.target", *motor.target, std::max(def.lowerLimit, -travel),
                         std::min(def.upperLimit, travel));
}

Status checkJointSpan(const JointDef& def) {
    const bool spring = def.type == JointType::spring;
    SUREFOOT_TRY(
        requireOnlyFor("length", def.length.has_value(), detail::spansADistance(def.type), "a rope or spring"));
    SUREFOOT_TRY(requireWithin("length", def.length.value_or(0), 0, longestJoint));
    SUREFOOT_TRY(requireOnlyFor("stiffness", def.stiffness != 0, spring, "a spring"));
    SUREFOOT_TRY(requireOnlyFor("damping", def.damping != 0, spring, "a spring"));
    if (spring) SUREFOOT_TRY(requireWithin("stiffness", def.stiffness, 1 / stiffestSpring, stiffestSpring));
    return requireWithin("damping", def.damping, 0, stiffestSpring);
}

bool isInFlatWorld(Node node) {
    for (; node; node = node.parent()) {
        const std::optional<RigidBody> body = node.get<RigidBody>();
        if (const detail::Registry* registry = body ? detail::Registry::of(*body) : nullptr)
            return registry->store.flat();
    }
    return false;
}

}  // namespace

void describe(Fields& fields, JointMotor& motor) {
    fields("speed", motor.speed);
    fields("maxForce", motor.maxForce);
    fields("target", motor.target);
}

void describe(Fields& fields, JointDef& def) {
    fields("type", def.type);
    fields("connected", def.connected);
    fields("anchor", def.anchor);
    fields("axis", def.axis);
    fields("connectedAnchor", def.connectedAnchor);
    fields("connectedRotation", def.connectedRotation);
    fields("length", def.length);
    fields("lowerLimit", def.lowerLimit);
    fields("upperLimit", def.upperLimit);
    fields("swingLimit", def.swingLimit);
    fields("motor", def.motor);
    fields("stiffness", def.stiffness);
    fields("damping", def.damping);
    fields("breakForce", def.breakForce);
    fields("breakTorque", def.breakTorque);
    fields("startsBroken", def.broken);
    fields("collideConnected", def.collideConnected);
    fields("iterations", def.iterations);
}

void detail::describe(Fields& fields, JointState& state) {
    fields("body", state.body);
    fields("connectedBody", state.connectedBody);
    fields("placeDigest", state.placeDigest);
    fields("force", state.force);
    fields("torque", state.torque);
    fields("impulses", state.impulses);
    fields("broken", state.broken);
    fields("changed", state.changed);
}

Result<Joint::Parts> Joint::make(const JointDef& def) {
    if (def.type > JointType::spring) return Error{"type", "is not a type of joint"};
    SUREFOOT_TRY(checkJointFrames(def));
    SUREFOOT_TRY(checkJointLimits(def));
    SUREFOOT_TRY(checkJointMotor(def));
    SUREFOOT_TRY(checkJointSpan(def));
    if (!(def.breakForce > 0)) return outOfRange("breakForce", "greater than 0", def.breakForce);
    if (!(def.breakTorque > 0)) return outOfRange("breakTorque", "greater than 0", def.breakTorque);
    SUREFOOT_TRY(requireWithin("iterations", def.iterations, 1, 255));
    return Parts{{.broken = def.broken}, def};
}

JointDef Joint::def() const {
    JointDef def = settings();
    def.broken = state().broken;
    if (detail::hasLostItsNode(host(), def)) {
        def.connected = {};
        def.broken = true;
    }
    return def;
}

Status Joint::configure(const JointDef& def) const {
    SUREFOOT_TRY(make(def));
    if (!def.broken) SUREFOOT_TRY(detail::JointEnds::of(host(), def, isInFlatWorld(host())));
    // A game may set a motor's speed or a rope's length in every step, and the joint must stay as firm.
    if (def.type != settings().type) state().impulses = {};
    editSettings() = def;
    state().broken = def.broken;
    state().changed = true;
    return {};
}

std::optional<std::array<Pose, 2>> Joint::frames() const {
    const StandardFloatMode floatMode;
    const Result<detail::JointEnds> ends = detail::JointEnds::of(host(), settings(), false);
    return ends ? std::optional(ends->framesInWorld(settings())) : std::nullopt;
}

double Joint::position() const {
    const StandardFloatMode floatMode;
    const auto both = frames();
    if (!both) return 0;
    const auto& [own, other] = *both;
    const JointType type = settings().type;
    if (type == JointType::slider) return toLocal(other, own.position).x;
    if (type != JointType::hinge && type != JointType::spherical) return length(own.position - other.position);
    const Quat turn = inverse(other.rotation) * own.rotation;
    return 2 * math::atan2(turn.w < 0 ? -turn.x : turn.x, std::abs(turn.w));
}

}  // namespace surefoot
