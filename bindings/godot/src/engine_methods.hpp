#pragma once

#include "engine.hpp"

namespace surefoot::godot {

/// The engine's methods that are called often enough to be looked up beforehand.
struct EngineMethods {
    // The hashes of getters, which follow from what they return.
    static constexpr int64_t flag = 36873697, integer = 3905245786, number = 1740695150, vector = 3360562783;

    Method<void, int64_t, bool> notify{"Object", "notification", 4023243586};
    Method<bool> unreference{"RefCounted", "unreference", 2240911060};

    Object singleton = Object::singleton("Engine");
    Method<int64_t> physicsFrames{"Engine", "get_physics_frames", integer};
    Method<bool> isInPhysicsFrame{"Engine", "is_in_physics_frame", flag};
    Method<bool> isEditor{"Engine", "is_editor_hint", flag};

    Method<bool> canProcess{"Node", "can_process", flag};
    Method<double> physicsDelta{"Node", "get_physics_process_delta_time", number};
    Method<double> processDelta{"Node", "get_process_delta_time", number};
    Method<Transform3D> globalTransform{"Node3D", "get_global_transform", 3229777777};
    Method<void, Transform3D> setGlobalTransform{"Node3D", "set_global_transform", 2952846383};
    Method<void, Vector3> setPosition{"Node3D", "set_position", 3460891852};
    Method<Object> parent{"Node3D", "get_parent_node_3d", 151077316};

    Method<int64_t> layer{"CollisionObject3D", "get_collision_layer", integer};
    Method<int64_t> mask{"CollisionObject3D", "get_collision_mask", integer};
    Method<PackedInt32Array> shapeOwners{"CollisionObject3D", "get_shape_owners", 969006518};
    Method<bool, int64_t> isOwnerDisabled{"CollisionObject3D", "is_shape_owner_disabled", 1116898809};
    Method<Transform3D, int64_t> ownerTransform{"CollisionObject3D", "shape_owner_get_transform", 1965739696};
    Method<int64_t, int64_t> ownerShapeCount{"CollisionObject3D", "shape_owner_get_shape_count", 923996154};
    /// The result holds a reference.
    Method<Object, int64_t, int64_t> ownerShape{"CollisionObject3D", "shape_owner_get_shape", 4015519174};
    Method<Vector3> beltVelocity{"StaticBody3D", "get_constant_linear_velocity", vector};
    Method<double> mass{"RigidBody3D", "get_mass", number};
    Method<bool> isFrozen{"RigidBody3D", "is_freeze_enabled", flag};
    Method<int64_t> gravityOverride{"Area3D", "get_gravity_space_override_mode", 958191869};
    Method<bool> isGravityAPoint{"Area3D", "is_gravity_a_point", flag};
    Method<Vector3> gravityVector{"Area3D", "get_gravity_direction", vector};
    Method<int64_t> priority{"Area3D", "get_priority", integer};
};

// An engine may be built without CSG or grid maps, so these two are looked up only when such a node is met.

struct CsgMethods {
    Method<int64_t> mesh{"VisualInstance3D", "get_base", 2944877500};
    Method<bool> usesCollision{"CSGShape3D", "is_using_collision", EngineMethods::flag};
    Method<int64_t> layer{"CSGShape3D", "get_collision_layer", EngineMethods::integer};
};

struct GridMapMethods {
    Method<int64_t> layer{"GridMap", "get_collision_layer", EngineMethods::integer};
    Method<Array> usedCells{"GridMap", "get_used_cells", 3995934104};
    Method<int64_t, Vector3i> item{"GridMap", "get_cell_item", 3724960147};
    Method<int64_t, Vector3i> orientation{"GridMap", "get_cell_item_orientation", 3724960147};
};

inline const EngineMethods& engine() {
    static const EngineMethods methods;
    return methods;
}

}  // namespace surefoot::godot
