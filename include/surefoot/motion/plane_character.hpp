#pragma once

#include "surefoot/scene/component.hpp"

namespace surefoot {

/// What a `PlaneCharacter` is made from, and saved as.
struct PlaneCharacterDef {
    double yaw = 0;                  ///< Heading about +Y in radians, never wrapped. 0 faces -Z; positive turns left.
    double moveSpeed = 1;            ///< At full intent, in m/s; 0 or more.
    double gravity = -9.81;          ///< Its own, along Y, in m/s². At 0 it hovers.
    double groundHeight = 0;         ///< The plane's y, in metres.
    double jumpSpeed = 4;            ///< In m/s; 0 turns jumping off.
    double verticalVelocity = 0;     ///< In m/s.
    bool grounded = false;           ///< A new character is airborne until a step lands it.
    double maxFallSpeed = infinity;  ///< Limits downward speed only, in m/s.
};

namespace detail {
struct PlaneCharacterState {
    PlaneCharacterDef def;
    double intentForward = 0, intentRight = 0;
    bool yawUnwritten = true;
    uint64_t skippedSteps = 0;
};
void describe(Fields& fields, PlaneCharacterState& state);
}  // namespace detail

/// Walks and jumps on a level plane in its parent's frame, and collides with nothing. It needs `Authority::kinematic`.
/// Setters refuse what is not finite or is out of range.
class PlaneCharacter : public Component<PlaneCharacter, detail::PlaneCharacterState> {
public:
    static constexpr std::string_view typeName = "character-controller";
    using Component::Component;
    using Def = PlaneCharacterDef;
    static Result<Parts> make(const Def& def);

    /// Its settings, heading and vertical motion as they are now.
    [[nodiscard]] Def def() const { return state().def; }
    /// Replaces all of those, and keeps the intent.
    Status configure(const Def& def) const;

    // With the units and ranges of `PlaneCharacterDef`.

    [[nodiscard]] double moveSpeed() const { return state().def.moveSpeed; }
    [[nodiscard]] double gravity() const { return state().def.gravity; }
    [[nodiscard]] double groundHeight() const { return state().def.groundHeight; }
    [[nodiscard]] double jumpSpeed() const { return state().def.jumpSpeed; }
    [[nodiscard]] double maxFallSpeed() const { return state().def.maxFallSpeed; }
    Status setMoveSpeed(double speed) const { return set(&Def::moveSpeed, speed); }
    Status setGravity(double gravity) const { return set(&Def::gravity, gravity); }
    Status setGroundHeight(double height) const { return set(&Def::groundHeight, height); }
    Status setJumpSpeed(double speed) const { return set(&Def::jumpSpeed, speed); }

    /// In radians.
    [[nodiscard]] double yaw() const { return state().def.yaw; }
    Status setYaw(double yaw) const;
    /// Adds to the yaw, in radians.
    Status turn(double angle) const { return setYaw(yaw() + angle); }

    /// As shares of `moveSpeed`, clamped to the unit disc. It lasts until it is set again, and is not saved.
    Status setMoveIntent(double forward, double right) const;
    [[nodiscard]] double intentForward() const { return state().intentForward; }
    [[nodiscard]] double intentRight() const { return state().intentRight; }
    /// Clears the intent, and nothing else.
    void stop() const { state().intentForward = state().intentRight = 0; }

    /// Whether it jumped: it must be grounded, with a `jumpSpeed` above 0.
    bool jump() const;
    /// Ends any jump or fall, and sets the node on the plane.
    void ground() const;
    [[nodiscard]] bool grounded() const { return state().def.grounded; }
    /// In m/s; positive is up.
    [[nodiscard]] double verticalVelocity() const { return state().def.verticalVelocity; }

    /// Whether a step has work: it is airborne, has an intent, or has a yaw that is not yet written.
    [[nodiscard]] bool active() const;
    /// Advances `dt` seconds, whatever the authority and `active`. Returns whether it wrote the node's pose.
    bool step(double dt) const { return step(host(), dt); }
    /// The same, moving `node` in place of the host.
    bool step(Node node, double dt) const;
    /// How many steps changed nothing because their result was not finite.
    [[nodiscard]] uint64_t skippedSteps() const { return state().skippedSteps; }

private:
    Status set(double Def::* field, double value) const;
};

}  // namespace surefoot
