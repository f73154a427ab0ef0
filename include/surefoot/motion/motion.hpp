#pragma once

#include "surefoot/scene/component.hpp"

namespace surefoot {

/// All in the parent's frame. Angular values are an axis times radians.
struct MotionDef {
    Vec3 linearVelocity;                ///< In m/s.
    Vec3 angularVelocity;               ///< In rad/s.
    Vec3 linearAcceleration;            ///< In m/s².
    Vec3 angularAcceleration;           ///< In rad/s².
    double damping = 0;                 ///< Each step divides the velocity by 1 + damping * dt.
    double angularDamping = 0;          ///< Likewise.
    double maxSpeed = infinity;         ///< In m/s. Below 0 it acts as 0.
    double maxAngularSpeed = infinity;  ///< In rad/s. Below 0 it acts as 0.
};

namespace detail {
struct MotionState {
    MotionDef def;
    uint64_t skippedSteps = 0;
};
void describe(Fields& fields, MotionState& state);
}  // namespace detail

/// Moves and spins a node without collisions. It needs `Authority::kinematic`, and is never idle.
class Motion : public Component<Motion, detail::MotionState> {
public:
    static constexpr std::string_view typeName = "motion";
    using Component::Component;
    using Def = MotionDef;
    static Result<Parts> make(const Def& def);

    /// Its settings and velocities as they are now.
    [[nodiscard]] Def def() const { return state().def; }
    /// Replaces all of those, or refuses what is not finite.
    Status configure(const Def& def) const;

    /// In m/s and rad/s, in the parent's frame.
    [[nodiscard]] Vec3 linearVelocity() const { return state().def.linearVelocity; }
    [[nodiscard]] Vec3 angularVelocity() const { return state().def.angularVelocity; }
    Status setLinearVelocity(const Vec3& velocity) const;
    Status setAngularVelocity(const Vec3& velocity) const;

    /// Advances `dt` seconds, whatever the authority. Returns whether it wrote the node's pose.
    bool step(double dt) const;
    /// How many steps changed nothing because their result was not finite.
    [[nodiscard]] uint64_t skippedSteps() const { return state().skippedSteps; }
};

}  // namespace surefoot
