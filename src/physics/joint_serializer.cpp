#include "physics/joint_serializer.hpp"

#include "physics/joint_ends.hpp"

namespace surefoot {
namespace {

void motorPayload(Payload& payload, JointMotor& motor) {
    payload.field("speed", motor.speed);
    payload.unlessDefault("maxForce", motor.maxForce, infinity);
    payload.optional("target", motor.target);
}

void jointPayload(Payload& payload, JointDef& def) {
    const JointDef usual;
    payload.required("type", def.type, std::array{"fixed", "hinge", "slider", "spherical", "rope", "spring"});
    payload.unlessDefault("connected", def.connected, usual.connected);
    payload.unlessDefault("anchor", def.anchor, usual.anchor);
    payload.unlessDefault("axis", def.axis, usual.axis);
    payload.optional("connectedAnchor", def.connectedAnchor);
    payload.optional("connectedRotation", def.connectedRotation);
    payload.optional("length", def.length);
    payload.unlessDefault("lowerLimit", def.lowerLimit, usual.lowerLimit);
    payload.unlessDefault("upperLimit", def.upperLimit, usual.upperLimit);
    payload.unlessDefault("swingLimit", def.swingLimit, usual.swingLimit);
    payload.optional("motor", def.motor, motorPayload);
    payload.unlessDefault("stiffness", def.stiffness, usual.stiffness);
    payload.unlessDefault("damping", def.damping, usual.damping);
    payload.unlessDefault("breakForce", def.breakForce, usual.breakForce);
    payload.unlessDefault("breakTorque", def.breakTorque, usual.breakTorque);
    payload.unlessDefault("broken", def.broken, usual.broken);
    payload.unlessDefault("collideConnected", def.collideConnected, usual.collideConnected);
    payload.unlessDefault("iterations", def.iterations, usual.iterations);
}

Status updateJoint(Joint joint, JointDef def, const json::Value& changes) {
    // These were in the frame of the node that it was connected to.
    if (def.connected != joint.def().connected) {
        if (changes.find("connectedAnchor") == nullptr) def.connectedAnchor.reset();
        if (changes.find("connectedRotation") == nullptr) def.connectedRotation.reset();
    }
    return joint.configure(def);
}

}  // namespace

Status detail::addJointSerializer(Serializers& serializers) {
    return serializers.add<Joint>(
        {.payload = jointPayload, .capture = [](Joint joint) { return joint.def(); }, .update = updateJoint});
}

}  // namespace surefoot
