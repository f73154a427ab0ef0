#pragma once

#include <optional>
#include <variant>

#include "surefoot/motion/first_person_look.hpp"

// Rigs work in the world's frame and need `Authority::constraint`. On one node they run as orbit, follow, look-at.

namespace surefoot {

/// Nothing, a point in the world, or a node's world position. A node that has been removed counts as nothing.
using RigTarget = std::variant<std::monostate, Vec3, NodeId>;

/// What a rig's directions are measured along: the world's axes, or those of a target that is a node, unscaled.
enum class FollowFrame : uint8_t { world, target };

/// What an `OrbitRig` is made from, and saved as.
struct OrbitRigDef {
    double yaw = 0;       ///< In radians about +Y. At 0 the node is on the target's +Z side.
    double pitch = 0;     ///< In radians; positive is above the target. Must lie within its limits.
    double distance = 1;  ///< In metres. Must lie within its limits.
    double minPitch = -defaultPitchLimit;
    double maxPitch = defaultPitchLimit;
    double minDistance = 0.001;  ///< Greater than 0.
    double maxDistance = infinity;
    RigTarget target;
    FollowFrame frame = FollowFrame::world;  ///< Whose axes the angles are measured from.
};

/// Pulls with acceleration -stiffness * offset - damping * velocity. A damping of 2 * sqrt(stiffness) settles fastest.
struct FollowSpring {
    double stiffness = 100;  ///< In 1/s²; greater than 0.
    double damping = 0;      ///< In 1/s; 0 or more.
};

/// What a `FollowRig` is made from, and saved as.
struct FollowRigDef {
    Vec3 offset;  ///< From the target, in metres.
    FollowFrame frame = FollowFrame::world;
    std::optional<FollowSpring> spring;  ///< Without one, the node goes straight to its place.
    RigTarget target;
};

/// What a `LookAtConstraint` is made from, and saved as.
struct LookAtConstraintDef {
    Vec3 up{0, 1, 0};                   ///< Of any length but 0.
    double maxAngularSpeed = infinity;  ///< In rad/s; greater than 0.
    RigTarget target;
    FollowFrame frame = FollowFrame::world;  ///< Whose axes `up` is along.
};

namespace detail {

struct OrbitRigState {
    OrbitRigDef def;
    uint64_t pitchLimitHits = 0, skippedSteps = 0;
};
struct FollowRigState {
    FollowRigDef def;
    std::optional<Vec3> springPosition;
    Vec3 springVelocity;
    uint64_t skippedSteps = 0;
};
struct LookAtConstraintState {
    LookAtConstraintDef def;
    uint64_t skippedSteps = 0;
};
void describe(Fields& fields, OrbitRigState& state);
void describe(Fields& fields, FollowRigState& state);
void describe(Fields& fields, LookAtConstraintState& state);

[[nodiscard]] std::optional<Vec3> positionOf(const RigTarget& target, Node host);

}  // namespace detail

/// What the rigs share. It is no base for components of your own.
template <class Derived, class RigState>
class Rig : public Component<Derived, RigState> {
public:
    using Component<Derived, RigState>::Component;
    using Def = decltype(RigState::def);

    [[nodiscard]] Def def() const { return this->state().def; }
    /// Replaces all settings and the target, or refuses and changes nothing.
    Status configure(const Def& def) const {
        if (const auto parts = Derived::make(def); !parts) return parts.error();
        this->state().def = def;
        return {};
    }

    [[nodiscard]] RigTarget target() const { return this->state().def.target; }
    /// Refuses a point that is not finite.
    Status setTarget(const RigTarget& target) const {
        Def changed = def();
        changed.target = target;
        return configure(changed);
    }
    /// Where the target is in the world now, if there is one.
    [[nodiscard]] std::optional<Vec3> targetPosition() const { return detail::positionOf(target(), this->host()); }
    /// Whether it has a target.
    [[nodiscard]] bool active() const { return targetPosition().has_value(); }
    /// How many steps changed nothing because they had no answer, as under a parent that flattens space.
    [[nodiscard]] uint64_t skippedSteps() const { return this->state().skippedSteps; }
};

// Each `step` advances `dt` seconds whatever the authority, and returns whether it wrote the node's pose.

/// Holds a node on a sphere around its target. It does not aim: add a `LookAtConstraint`.
class OrbitRig : public Rig<OrbitRig, detail::OrbitRigState> {
public:
    static constexpr std::string_view typeName = "orbit-rig";
    using Rig::Rig;
    static Result<Parts> make(const Def& def);

    /// In radians, radians and metres.
    [[nodiscard]] double yaw() const { return state().def.yaw; }
    [[nodiscard]] double pitch() const { return state().def.pitch; }
    [[nodiscard]] double distance() const { return state().def.distance; }
    /// Adds to the yaw and, within its limits, to the pitch, in radians. Refuses what is not finite.
    Status orbit(double yawChange, double pitchChange) const;
    /// Adds to the distance, in metres, within its limits.
    Status dolly(double distanceChange) const;
    /// How often the pitch was clamped.
    [[nodiscard]] uint64_t pitchLimitHits() const { return state().pitchLimitHits; }
    bool step(double dt) const;
};

/// Holds a node at an offset from its target, rigidly or on a spring that acts alike at any step rate.
class FollowRig : public Rig<FollowRig, detail::FollowRigState> {
public:
    static constexpr std::string_view typeName = "follow-rig";
    using Rig::Rig;
    static Result<Parts> make(const Def& def);

    /// The spring starts afresh, at rest, from where the node is at the next step.
    void resetSmoothing() const;
    bool step(double dt) const;
};

/// Turns a node's -Z toward its target.
class LookAtConstraint : public Rig<LookAtConstraint, detail::LookAtConstraintState> {
public:
    static constexpr std::string_view typeName = "look-at-constraint";
    using Rig::Rig;
    static Result<Parts> make(const Def& def);

    bool step(double dt) const;
};

}  // namespace surefoot
