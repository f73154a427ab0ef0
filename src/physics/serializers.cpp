#include "surefoot/physics/serializers.hpp"

#include "base/checks.hpp"
#include "document/save_order.hpp"
#include "physics/joint_serializer.hpp"
#include "surefoot/document/serializers.hpp"
#include "surefoot/physics/collider.hpp"
#include "surefoot/physics/pose_target.hpp"
#include "surefoot/physics/volumes.hpp"

namespace surefoot {
namespace {

void rigidBodyPayload(Payload& payload, RigidBodyDef& def) {
    payload.required("type", def.type, std::array{"static", "dynamic", "kinematic-position", "kinematic-velocity"});
    payload.field("linearVelocity", def.linearVelocity);
    payload.field("angularVelocity", def.angularVelocity);
    payload.field("linearDamping", def.linearDamping);
    payload.field("angularDamping", def.angularDamping);
    payload.field("gravityScale", def.gravityScale);
    payload.field("ccdMode", def.ccdMode, std::array{"disabled", "speculative", "swept"});
    payload.field("physicsWeight", def.physicsWeight);
    payload.field("animationWeight", def.animationWeight);
    payload.note("sleeping", def.sleeping);
    payload.optional("mass", def.mass);
    payload.optional("centerOfMass", def.centerOfMass);
    payload.optional("ccdPredictionDistance", def.ccdPredictionDistance);
    payload.unlessDefault("space", def.space, BodySpace::world,
                          std::array{"world", "screen", "viewport", "camera", "billboard", "local-plane"});
    payload.optional("inertiaTensor", def.inertiaTensor);
    payload.optional("position", def.position);
    payload.optional("rotation", def.rotation);
    payload.unlessDefault("reportEvents", def.reportEvents, false);
}

void materialPayload(Payload& payload, Material& material) {
    payload.field("friction", material.friction);
    payload.field("restitution", material.restitution);
    payload.field("density", material.density);
    payload.optional("rollingFriction", material.rollingFriction);
    payload.optional("spinningFriction", material.spinningFriction);
}

void surfaceMaterialPayload(Payload& payload, SurfaceMaterial& material) {
    payload.unlessDefault("name", material.name, "");
    payload.unlessDefault("traction", material.traction, 1);
    payload.unlessDefault("speedScale", material.speedScale, 1);
    payload.unlessDefault("velocity", material.velocity, {});
    payload.unlessDefault("oneWay", material.oneWay, false);
    payload.unlessDefault("walkable", material.walkable, true);
}

void surfaceMaterialKeys(Payload& payload, std::shared_ptr<const SurfaceMaterials>& shared) {
    SurfaceMaterials materials = shared ? *shared : SurfaceMaterials{};
    payload.unlessDefault("surfaceMaterials", materials.list, {}, surfaceMaterialPayload);
    payload.unlessDefault("surfaceMaterialIndices", materials.indices, {});
    if (!payload.reading()) return;
    shared = materials != SurfaceMaterials{} ? std::make_shared<const SurfaceMaterials>(std::move(materials)) : nullptr;
}

void colliderPayload(Payload& payload, ColliderDef& def) {
    payload.required("shape", def.shape);
    payload.field("offset", def.offset);
    payload.field("sensor", def.sensor);
    payload.field("collisionGroups", def.filter.groups);
    payload.field("collisionMask", def.filter.mask);
    payload.optional("friction", def.friction);
    payload.optional("restitution", def.restitution);
    payload.optional("density", def.density);
    payload.optional("material", def.material, materialPayload);
    surfaceMaterialKeys(payload, def.surfaceMaterials);
    payload.unlessDefault("detectsCharacters", def.detectsCharacters, false);
}

void movementVolumePayload(Payload& payload, MovementVolumeDef& def) {
    payload.required("kind", def.kind, std::array{"water", "ladder"});
    payload.unlessDefault("current", def.current, {});
}

void gravityZonePayload(Payload& payload, GravityZoneDef& def) {
    payload.field("pull", def.pull, std::array{"centre", "down"});
    payload.unlessDefault("priority", def.priority, 0);
}

void poseTargetPayload(Payload& payload, Pose& pose) {
    payload.field("position", pose.position);
    payload.field("rotation", pose.rotation);
}

Status updateCollider(Collider collider, ColliderDef def, const json::Value& changes) {
    // The same shape at another address would have its trees built again.
    if (changes.find("shape") == nullptr) def.shape = collider.def().shape;
    return collider.configure(std::move(def));
}

}  // namespace

Status addPhysicsSerializers(Serializers& serializers) {
    SUREFOOT_TRY(serializers.add<PoseTarget>({
        .payload = poseTargetPayload,
        .capture = [](PoseTarget target) { return target.pose(); },
        .update = [](PoseTarget target, const Pose& pose, const json::Value&) { return target.setPose(pose); },
        .order = save_order::poseTarget,
    }));
    SUREFOOT_TRY(serializers.add<RigidBody>({
        .payload = rigidBodyPayload,
        .capture = [](RigidBody body) { return body.def(); },
        .update = [](RigidBody body, const RigidBodyDef& def, const json::Value&) { return body.configure(def); },
        .order = save_order::rigidBody,
    }));
    SUREFOOT_TRY(serializers.add<MovementVolume>({
        .payload = movementVolumePayload,
        .capture = [](MovementVolume volume) { return volume.def(); },
        .update = [](MovementVolume volume, const MovementVolumeDef& def,
                     const json::Value&) { return volume.configure(def); },
    }));
    SUREFOOT_TRY(serializers.add<GravityZone>({
        .payload = gravityZonePayload,
        .capture = [](GravityZone zone) { return zone.def(); },
        .update = [](GravityZone zone, const GravityZoneDef& def, const json::Value&) { return zone.configure(def); },
    }));
    SUREFOOT_TRY(detail::addJointSerializer(serializers));
    return serializers.add<Collider>({
        .payload = colliderPayload,
        .capture = [](Collider collider) { return collider.def(); },
        .update = updateCollider,
        .order = save_order::collider,
    });
}

}  // namespace surefoot
