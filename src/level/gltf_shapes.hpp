#pragma once

#include "level/builder.hpp"
#include "level/gltf_field.hpp"

namespace surefoot::level {

/// Whose extensions describe a node's physics. They differ in little but spelling and defaults.
enum class PhysicsDialect { khronos, omi };

/// What a collider or trigger is made of: one of `mesh`, `node` and `surface`.
struct ColliderGeometry {
    PartPlan plan;
    std::optional<size_t> mesh;  ///< In the frame of the collider's node, as are the others.
    std::optional<size_t> node;  ///< The meshes of this node and its descendants.
    TriangleMesh surface;
};

/// Reads an entry of `KHR_implicit_shapes` or `OMI_physics_shape`, for a node called `name` that `world` places.
/// Nothing, with a note, for a kind of shape that is not known.
[[nodiscard]] std::optional<ColliderGeometry> readShape(const GltfField& shape, PhysicsDialect dialect,
                                                        const GltfField& meshes, const Mat4& world,
                                                        const std::string& name, LevelBuilder& builder);

}  // namespace surefoot::level
