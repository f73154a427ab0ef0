#pragma once

#include <memory>
#include <optional>

#include "surefoot/geometry/collision_world.hpp"
#include "surefoot/geometry/shared_shape.hpp"
#include "surefoot/physics/rigid_body.hpp"

namespace surefoot {

/// What a collider is made of. Every value is at least 0.
struct Material {
    double friction = 0.5;   ///< A contact takes the average of its two colliders'.
    double restitution = 0;  ///< A contact takes the larger.
    double density = 1;      ///< In kg/m³, or kg/m² in a 2D world.
    /// In metres: the greatest torque against rolling, for each newton that presses. A contact takes the larger.
    std::optional<double> rollingFriction;
    std::optional<double> spinningFriction;  ///< The same against turning about the contact's normal.
};

/// What a `Collider` is made from, and saved as.
struct ColliderDef {
    std::shared_ptr<const Shape> shape;  ///< Required: see `shareShape`. Colliders and snapshots may share one.
    Pose offset;                         ///< From the collider's node.
    bool sensor = false;                 ///< A sensor exerts no force, and reports what enters and leaves it.
    CollisionFilter filter;              ///< `collisionGroups` and `collisionMask` in documents.
    std::optional<double> friction;      ///< These three outrank the material's.
    std::optional<double> restitution;
    std::optional<double> density;
    std::optional<Material> material;
    /// From `shareMaterials`, or null. `surfaceMaterials` and `surfaceMaterialIndices` in documents.
    std::shared_ptr<const SurfaceMaterials> surfaceMaterials;
    bool detectsCharacters = false;  ///< Whether a sensor also reports swept characters that are not solid.
};

/// For snapshots and checksums; see `Fields`.
void describe(Fields& fields, Material& material);
void describe(Fields& fields, SurfaceMaterial& material);
void describe(Fields& fields, ColliderDef& def);

namespace detail {
/// How a collider was registered.
struct ColliderState {
    static constexpr bool writesAreTracked = true;

    NodeId body;
    Pose placement;  ///< In the body's frame.

    friend bool operator==(const ColliderState&, const ColliderState&) = default;
};
void describe(Fields& fields, ColliderState& state);
}  // namespace detail

/// A shape that belongs to the body on the same node, or else on the nearest ancestor that has one.
class Collider : public Component<Collider, detail::ColliderState, ColliderDef, detail::WorldLink> {
public:
    static constexpr std::string_view typeName = "collider";
    using Component::Component;
    using Def = ColliderDef;
    static Result<Parts> make(ColliderDef def);

    [[nodiscard]] const ColliderDef& def() const { return settings(); }
    /// Takes effect at once. Refuses what `make` refuses, and what the body's world would refuse to register.
    Status configure(ColliderDef def) const;
    /// Nothing unless a world has registered it.
    [[nodiscard]] std::optional<RigidBody> body() const;

private:
    friend class detail::BodyStore;
    friend class detail::Registry;
};

}  // namespace surefoot
