#pragma once

#include <memory>
#include <optional>

#include "surefoot/physics/rigid_body.hpp"

namespace surefoot {

/// Every value is at least 0.
struct Material {
    double friction = 0.5;                   ///< A contact takes the average of its two colliders'.
    double restitution = 0;                  ///< A contact takes the larger.
    double density = 1;                      ///< In kg/m^3, or kg/m^2 in a 2D world.
    std::optional<double> rollingFriction;   ///< Saved, but not simulated.
    std::optional<double> spinningFriction;  ///< Saved, but not simulated.
};

struct ColliderDef {
    std::shared_ptr<const Shape> shape;  ///< Required. Any number of colliders and snapshots may share one.
    Pose offset;                         ///< From the collider's node.
    bool sensor = false;                 ///< A sensor exerts no force, and reports what enters and leaves it.
    uint32_t collisionGroups = UINT32_MAX;
    uint32_t collisionMask = UINT32_MAX;  ///< Two colliders interact only if each has a group in the other's mask.
    std::optional<double> friction;       ///< These three outrank the material's.
    std::optional<double> restitution;
    std::optional<double> density;
    std::optional<Material> material;
};

/// For `ColliderDef::shape`.
[[nodiscard]] std::shared_ptr<const Shape> shareShape(Shape shape);

/// How a collider was registered. For the library's own use.
struct ColliderState {
    NodeId body;
    Pose placement;  ///< In the body's frame.

    friend bool operator==(const ColliderState&, const ColliderState&) = default;
};

void describe(Fields& fields, Material& material);
void describe(Fields& fields, ColliderDef& def);
void describe(Fields& fields, ColliderState& state);

/// A shape that belongs to the body on the same node, or else on the nearest ancestor that has one.
class Collider : public Component<Collider, ColliderState, ColliderDef, detail::WorldLink> {
public:
    static constexpr std::string_view typeName = "collider";
    using Component::Component;
    using Def = ColliderDef;
    static Result<Parts> make(ColliderDef def);

    [[nodiscard]] const ColliderDef& def() const { return settings(); }
    /// Takes effect at once. Refuses what `make` refuses, and what the body's world would refuse to register.
    Status redefine(ColliderDef def) const;
    /// Nothing unless a world has registered it.
    [[nodiscard]] std::optional<RigidBody> body() const;

private:
    friend class detail::Registry;
};

}  // namespace surefoot
