#include "surefoot/document/serializers.hpp"

#include "base/checks.hpp"
#include "document/save_order.hpp"
#include "motion/rig_parts.hpp"
#include "surefoot/motion/kinematic_controller.hpp"
#include "surefoot/motion/motion.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/motion/rigs.hpp"
#include "surefoot/motion/systems.hpp"

namespace surefoot {
namespace {

void motionPayload(Payload& payload, MotionDef& def) {
    payload.field("linearVelocity", def.linearVelocity);
    payload.field("angularVelocity", def.angularVelocity);
    payload.field("linearAcceleration", def.linearAcceleration);
    payload.field("angularAcceleration", def.angularAcceleration);
    payload.field("damping", def.damping);
    payload.field("angularDamping", def.angularDamping);
    payload.unlessDefault("maxSpeed", def.maxSpeed, infinity);
    payload.unlessDefault("maxAngularSpeed", def.maxAngularSpeed, infinity);
}

template <class T>
void commandPayload(Payload& payload, KinematicCommand<T>& command) {
    payload.required("to", command.to);
    payload.field("duration", command.duration);
    payload.unlessDefault("elapsed", command.elapsed, 0);
    payload.optional("from", command.from);
}

void waypointPayload(Payload& payload, Waypoint& waypoint) {
    payload.required("time", waypoint.time);
    payload.required("position", waypoint.position);
}

void pathPayload(Payload& payload, KinematicPath& path) {
    payload.required("waypoints", path.waypoints, waypointPayload);
    payload.field("loop", path.loop);
    payload.unlessDefault("elapsed", path.elapsed, 0);
}

void kinematicPayload(Payload& payload, KinematicControllerDef& def) {
    payload.exclusive("move", "path");
    payload.optional("move", def.move, commandPayload<Vec3>);
    payload.optional("turn", def.turn, commandPayload<Quat>);
    payload.optional("path", def.path, pathPayload);
}

void pitchLimitKeys(Payload& payload, auto& def) {
    payload.field("minPitch", def.minPitch);
    payload.field("maxPitch", def.maxPitch);
}

void orbitPayload(Payload& payload, OrbitRigDef& def) {
    payload.field("yaw", def.yaw);
    payload.field("pitch", def.pitch);
    payload.field("distance", def.distance);
    pitchLimitKeys(payload, def);
    payload.field("minDistance", def.minDistance);
    payload.unlessDefault("maxDistance", def.maxDistance, infinity);
    payload.unlessDefault("frame", def.frame, FollowFrame::world, std::array{"world", "target"});
    targetKeys(payload, def.target);
}

void springPayload(Payload& payload, FollowSpring& spring) {
    payload.required("stiffness", spring.stiffness);
    payload.field("damping", spring.damping);
}

void followPayload(Payload& payload, FollowRigDef& def) {
    payload.field("offset", def.offset);
    payload.field("frame", def.frame, std::array{"world", "target"});
    payload.optional("spring", def.spring, springPayload);
    targetKeys(payload, def.target);
}

void lookAtPayload(Payload& payload, LookAtConstraintDef& def) {
    payload.field("up", def.up);
    payload.unlessDefault("maxAngularSpeed", def.maxAngularSpeed, infinity);
    payload.unlessDefault("frame", def.frame, FollowFrame::world, std::array{"world", "target"});
    targetKeys(payload, def.target);
}

void planePayload(Payload& payload, PlaneCharacterDef& def) {
    payload.field("yaw", def.yaw);
    payload.field("moveSpeed", def.moveSpeed);
    payload.field("gravity", def.gravity);
    payload.field("groundHeight", def.groundHeight);
    payload.field("jumpSpeed", def.jumpSpeed);
    payload.field("verticalVelocity", def.verticalVelocity);
    payload.field("grounded", def.grounded);
    payload.unlessDefault("maxFallSpeed", def.maxFallSpeed, infinity);
}

void lookPayload(Payload& payload, FirstPersonLookDef& def) {
    payload.field("pitch", def.pitch);
    pitchLimitKeys(payload, def);
}

template <class T>
typename T::Def captureDef(T component) {
    typename T::Def def = component.def();
    if constexpr (requires { def.target; }) {
        if (!component.active()) def.target = {};  // A node that is gone has no id to save.
    }
    return def;
}

template <class T>
Status addConfigurable(Serializers& serializers, int order, void (*payload)(Payload&, typename T::Def&)) {
    const auto update = [](T component, const typename T::Def& def, const json::Value&) {
        return component.configure(def);
    };
    return serializers.add<T>({payload, captureDef<T>, update, order});
}

}  // namespace

Status addMotionSerializers(Serializers& serializers) {
    SUREFOOT_TRY(addConfigurable<Motion>(serializers, save_order::motion, motionPayload));
    SUREFOOT_TRY(addConfigurable<KinematicController>(serializers, save_order::kinematicController, kinematicPayload));
    SUREFOOT_TRY(addConfigurable<OrbitRig>(serializers, save_order::orbitRig, orbitPayload));
    SUREFOOT_TRY(addConfigurable<FollowRig>(serializers, save_order::followRig, followPayload));
    SUREFOOT_TRY(addConfigurable<LookAtConstraint>(serializers, save_order::lookAtConstraint, lookAtPayload));
    SUREFOOT_TRY(addConfigurable<PlaneCharacter>(serializers, save_order::planeCharacter, planePayload));
    return addConfigurable<FirstPersonLook>(serializers, save_order::firstPersonLook, lookPayload);
}

}  // namespace surefoot
