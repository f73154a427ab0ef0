#pragma once

#include <optional>

#include "surefoot/physics/mass.hpp"
#include "surefoot/scene/component.hpp"

namespace surefoot {

namespace detail {
class BodyStore;
class Registry;

/// Leads from a component to the world that simulates its scene.
struct WorldLink {
    Registry* registry = nullptr;
    void reset() {}
};
}  // namespace detail

/// What moves a body.
enum class BodyType : uint8_t {
    fixed,              ///< "static" in documents. It stands where its node is.
    dynamic,            ///< Moved by forces and contacts.
    kinematicPosition,  ///< Travels to its node's pose in each step, and pushes whatever is in the way.
    kinematicVelocity,  ///< Travels at its own two velocities, and pushes whatever is in the way.
};

/// How a fast dynamic body is kept from passing through things. No body passes through a mesh or height field.
enum class CcdMode : uint8_t {
    disabled,
    speculative,  ///< It gets contacts with what it will meet within `ccdPredictionDistance`.
    swept,        ///< It is swept along its whole path, and stops for the rest of the step at the first hit.
};

/// Documents may hold any of these, but a world simulates only the first.
enum class BodySpace : uint8_t { world, screen, viewport, camera, billboard, localPlane };

/// An optional value is saved only if it is given. Of mass, centre and inertia, what is not comes from the colliders.
struct RigidBodyDef {
    BodyType type = BodyType::dynamic;
    Vec3 linearVelocity;        ///< In m/s, in the world's frame. A dynamic body's is that of its centre of mass.
    Vec3 angularVelocity;       ///< In rad/s, in the world's frame.
    double linearDamping = 0;   ///< Each step divides the velocity by 1 + damping * dt. At least 0.
    double angularDamping = 0;  ///< The same for the angular velocity.
    double gravityScale = 1;    ///< The factor on the world's gravity.
    CcdMode ccdMode = CcdMode::disabled;
    double physicsWeight = 1;          ///< Under `blended` authority, the body's share in the node's pose. At least 0.
    double animationWeight = 0;        ///< The pose target's share. At least 0.
    std::optional<double> mass;        ///< In kilograms: above 0 for a dynamic body, and otherwise at least 0.
    std::optional<Vec3> centerOfMass;  ///< In the body's frame.
    std::optional<double> ccdPredictionDistance;  ///< For `speculative`: metres above 0, and 1 if not given.
    BodySpace space = BodySpace::world;
    std::optional<InertiaTensor> inertiaTensor;  ///< About the centre of mass. A moment of 0 locks its axis.
    std::optional<Vec3> position;                ///< Where it starts in the world, if not at its node.
    std::optional<Quat> rotation;
    bool reportEvents = false;  ///< Whether the world reports its collisions, and its sleeping and waking.
    bool sleeping = false;      ///< Given by `RigidBody::def` for information, and never read.
};

/// For snapshots and checksums; see `Fields`.
void describe(Fields& fields, RigidBodyDef& def);

namespace detail {
struct RigidBodyState {
    static constexpr bool writesAreTracked = true;

    Pose pose;
    Vec3 linearVelocity;
    Vec3 angularVelocity;
    uint64_t nodeDigest = 0;  ///< Of the node's pose, as the world last saw or wrote it.
    uint32_t depth = 0;       ///< How many of the node's ancestors have bodies.
    Authority authority = Authority::manual;
    uint8_t duties = 0;
    bool registered = false;
    bool sleeping = false;
    bool character = false;
    bool startUsedUp = false;
};
void describe(Fields& fields, RigidBodyState& state);
}  // namespace detail

/// A body of a `PhysicsWorld`. Vectors and points are in the world's frame. A call that is refused changes nothing.
class RigidBody : public Component<RigidBody, detail::RigidBodyState, RigidBodyDef, detail::WorldLink> {
public:
    static constexpr std::string_view typeName = "rigid-body";
    using Component::Component;
    using Def = RigidBodyDef;
    static Result<Parts> make(const RigidBodyDef& def);

    /// As it would be saved: with the present velocities, and without a starting pose that the node has taken over.
    [[nodiscard]] RigidBodyDef def() const;
    /// Takes effect at once and wakes the body. A new `position` or `rotation` moves it there. Refuses what `make`
    /// refuses, and what its world would refuse to register.
    Status configure(const RigidBodyDef& def) const;
    [[nodiscard]] BodyType type() const { return settings().type; }
    /// Changes only the type. A body that becomes static stops; any other keeps its velocities.
    Status setType(BodyType type) const;

    /// Whether a world has registered it.
    [[nodiscard]] bool simulated() const;
    /// In the world, whatever its node's authority. Until it is simulated, where it will start.
    [[nodiscard]] Pose pose() const;
    /// Puts the body and its node at a pose in the world, without sweeping anything aside. It keeps its velocities.
    Status teleport(const Pose& pose) const;

    /// In m/s and rad/s.
    [[nodiscard]] Vec3 linearVelocity() const { return state().linearVelocity; }
    [[nodiscard]] Vec3 angularVelocity() const { return state().angularVelocity; }
    /// These three are for dynamic and kinematic-velocity bodies, and wake them.
    Status setLinearVelocity(const Vec3& velocity) const;
    Status setAngularVelocity(const Vec3& velocity) const;
    /// Sets both to those with which the node's pose target moved in the last `dt` seconds.
    Status takeTargetVelocity(double dt) const;
    /// In m/s, of the body's own point that is now at `point`, counting the impulses that are queued.
    [[nodiscard]] Vec3 velocityAt(const Vec3& point) const;

    // For dynamic bodies that are simulated. Loads are summed, wake the body, and act in the world's next step only.
    // With no point given, they act at the centre of mass.

    /// In newtons.
    Status applyForce(const Vec3& force, const std::optional<Vec3>& point = {}) const;
    /// In newton metres.
    Status applyTorque(const Vec3& torque) const;
    /// In newton seconds.
    Status applyImpulse(const Vec3& impulse, const std::optional<Vec3>& point = {}) const;
    /// In newton metre seconds.
    Status applyAngularImpulse(const Vec3& impulse) const;
    Status wake() const;
    /// Stops the body, and drops the loads queued so far. Anything awake that touches it wakes it again.
    Status sleep() const;
    [[nodiscard]] bool sleeping() const { return state().sleeping; }

    // All zero unless the body is dynamic and simulated.

    /// Authored or derived, in the body's frame.
    [[nodiscard]] MassProperties massProperties() const;
    /// The speed that a point gains along the unit vector `direction`, for each newton second applied there that way.
    [[nodiscard]] double inverseMassAt(const Vec3& point, const Vec3& direction) const;

private:
    friend class detail::BodyStore;
    friend class detail::Registry;
};

}  // namespace surefoot
