#include "rivals/jolt_world.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/RegisterTypes.h>

#include <cstdio>
#include <cstdlib>

namespace surefoot::bench {
namespace {

/// For a square one.
JPH::ShapeRefC joltHeightField(const HeightField& field) {
    std::vector<float> heights;
    for (uint32_t row = 0; row < field.rows; ++row) {
        for (uint32_t column = 0; column < field.columns; ++column)
            heights.push_back(static_cast<float>(field.heights[row + column * field.rows]));
    }
    const Vec3 cell{field.scale.x / (field.columns - 1), field.scale.y, field.scale.z / (field.rows - 1)};
    const Vec3 corner{-field.scale.x / 2, 0, -field.scale.z / 2};
    return JPH::HeightFieldShapeSettings(heights.data(), toJolt(corner), toJolt(cell), field.rows).Create().Get();
}

JPH::ShapeRefC joltShape(const Shape& shape) {
    // Unrounded boxes are the faster setting for characters, and the same surface as ours.
    if (const auto* box = std::get_if<Box>(&shape)) return new JPH::BoxShape(toJolt(box->halfExtents), 0);
    if (const auto* field = std::get_if<HeightField>(&shape)) return joltHeightField(*field);
    const auto& mesh = std::get<TriangleMesh>(shape);
    JPH::VertexList vertices;
    JPH::IndexedTriangleList triangles;
    for (const Vec3& vertex : mesh.vertices) toJolt(vertex).StoreFloat3(&vertices.emplace_back());
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        triangles.emplace_back(mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2], 0);
    }
    return JPH::MeshShapeSettings(vertices, triangles).Create().Get();
}

JPH::BodyCreationSettings bodyOf(const Shape& shape, const Pose& pose, JPH::EMotionType type, JPH::ObjectLayer layer) {
    const Quat& q = pose.rotation;
    const JPH::Quat rotation(JPH::Vec4(toJolt({q.x, q.y, q.z}), static_cast<float>(q.w)));
    JPH::BodyCreationSettings body(joltShape(shape), toJolt(pose.position), rotation.Normalized(), type, layer);
    body.mFriction = 0.5F;
    body.mLinearDamping = body.mAngularDamping = 0;
    return body;
}

}  // namespace

JoltWorld::Globals::Globals() {
    if (JPH::Factory::sInstance != nullptr) return;
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory;
    JPH::RegisterTypes();
}

JoltWorld::JoltWorld(uint32_t bodyCapacity) {
    broadLayers_.MapObjectToBroadPhaseLayer(fixedLayer, JPH::BroadPhaseLayer(0));
    broadLayers_.MapObjectToBroadPhaseLayer(movingLayer, JPH::BroadPhaseLayer(1));
    layerPairs_.EnableCollision(fixedLayer, movingLayer);
    layerPairs_.EnableCollision(movingLayer, movingLayer);
    broadFilter_ = std::make_unique<JPH::ObjectVsBroadPhaseLayerFilterTable>(broadLayers_, 2, layerPairs_, 2);
    system_.Init(bodyCapacity, 0, 8 * bodyCapacity, 8 * bodyCapacity, broadLayers_, *broadFilter_, layerPairs_);
}

JPH::BodyID JoltWorld::addFixed(const Shape& shape, const Pose& pose) {
    return system_.GetBodyInterface().CreateAndAddBody(bodyOf(shape, pose, JPH::EMotionType::Static, fixedLayer),
                                                       JPH::EActivation::DontActivate);
}

JPH::BodyID JoltWorld::addCrate(const Box& box, const Pose& pose, double mass, bool maySleep) {
    JPH::BodyCreationSettings body = bodyOf(box, pose, JPH::EMotionType::Dynamic, movingLayer);
    body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    body.mMassPropertiesOverride.mMass = static_cast<float>(mass);
    body.mAllowSleeping = maySleep;
    return system_.GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::Activate);
}

void JoltWorld::step(double dt) {
    if (system_.Update(static_cast<float>(dt), 1, &allocator_, &jobs_) == JPH::EPhysicsUpdateError::None) return;
    std::fputs("Jolt ran out of room, so the comparison is void.\n", stderr);
    std::abort();
}

}  // namespace surefoot::bench
