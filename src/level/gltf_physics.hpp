#pragma once

#include <map>

#include "level/gltf_nodes.hpp"
#include "level/gltf_shapes.hpp"

namespace surefoot::level {

/// Reads `KHR_physics_rigid_bodies` and `OMI_physics_body`. It gives the builder the bodies and joints itself.
class GltfPhysics {
public:
    GltfPhysics(const GltfField& root, const GltfNodes& nodes, LevelBuilder& builder);

    /// Whether the file says what is solid.
    [[nodiscard]] bool authored() const { return authored_; }
    /// Whether the node has a collider or a trigger.
    [[nodiscard]] bool collides(size_t node) const;
    std::vector<ColliderGeometry> collidersOf(size_t node);
    /// The level's body that the node moves with. Nothing if it is static and no joint holds on to it.
    std::optional<size_t> bodyOf(size_t node);

private:
    static constexpr size_t noNode = SIZE_MAX;
    struct Extension {
        GltfField field;
        PhysicsDialect dialect;
    };
    /// For a node, the nearest at or above it that has each thing.
    struct Owners {
        size_t motion = noNode, collider = noNode;
        bool animated = false;

        [[nodiscard]] size_t body() const { return motion != noNode ? motion : collider; }
    };

    [[nodiscard]] Extension extensionOf(size_t node) const;
    [[nodiscard]] GltfField listOf(PhysicsDialect dialect, std::string_view name) const;
    void findOwners();
    size_t provideBody(size_t owner);
    void addJoint(size_t node, const GltfField& joint, const GltfField& descriptions);
    std::optional<ColliderGeometry> readGeometry(size_t node, const GltfField& collider, PhysicsDialect dialect);
    void readMaterial(const GltfField& material, const std::string& name, ColliderDef& def);
    CollisionFilter readFilter(const GltfField& filter);
    uint32_t bitsOfSystems(const GltfField& systems);

    GltfField root_;
    const GltfNodes& nodes_;
    LevelBuilder& builder_;
    bool authored_ = false;
    std::vector<Owners> owners_;
    std::map<size_t, size_t> bodies_;  ///< By node.
};

}  // namespace surefoot::level
