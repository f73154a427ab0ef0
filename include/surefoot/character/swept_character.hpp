#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "surefoot/mover/batch.hpp"
#include "surefoot/physics/rigid_body.hpp"

namespace surefoot {

/// What a `SweptCharacter` is made from, and saved as.
struct SweptCharacterDef {
    MoverSettings mover;
    PushSettings push;
    double yaw = 0;  ///< From the parent's heading, in radians, never wrapped. 0 faces -Z; positive turns left.
    /// The motion in progress. Its position and all about its ground are ignored: the node and the next step give them.
    MoverState motion;
    /// A document may spell the groups and the mask as any numbers. Those that are not 32-bit words are kept here.
    std::array<std::optional<double>, 2> filterSpelling;
    /// The names of its `MovementMode`s, in the order in which they are asked. See `SimulationDef::modes`.
    std::vector<std::string> modes;
};

namespace detail {

struct SweptState {
    MoverInput input;  ///< For the next step, with the yaw from the parent's heading.
    bool yawUnwritten = true;
    bool jumped = false;   ///< Since the last step, which has yet to report it.
    bool tookOff = false;  ///< The same for leaving the ground.
    bool teleportedOnFoot = false;
    MoverState mover;
    uint64_t slideCount = 0;
    uint64_t stepUpCount = 0;
    uint64_t budgetExhaustedSteps = 0;
    uint64_t skippedSteps = 0;

    friend bool operator==(const SweptState&, const SweptState&) = default;
};

struct SweptProfile;
struct SweptSettings {
    std::shared_ptr<const SweptProfile> profile;  ///< Shared by characters that are alike.
};

struct SweptCache {
    void reset();

    MoverCache mover;
    bool teleported = false;  ///< Since it was last drawn.
};

void describe(Fields& fields, SweptState& state);
void describe(Fields& fields, SweptSettings& settings);

}  // namespace detail

/// A capsule, centred on its node, that the mover takes through a 3D physics world. It needs
/// `Authority::kinematic`. To make it solid, give its node a kinematic-position body and a matching capsule collider.
/// Setters refuse what is not finite or is out of range.
class SweptCharacter : public Component<SweptCharacter, detail::SweptState, detail::SweptSettings, detail::SweptCache> {
public:
    static constexpr std::string_view typeName = "swept-character-controller";
    using Component::Component;
    using Def = SweptCharacterDef;
    static Result<Parts> make(const Def& def);

    /// As it would be saved.
    [[nodiscard]] Def def() const;
    /// Replaces all of that at once, and keeps the intent and the counters. A matching collider is resized with it.
    Status configure(const Def& def) const;
    /// Has its settings, but not its modes, and takes its `moverState`.
    [[nodiscard]] const Mover& mover() const;
    /// In the world's frame.
    [[nodiscard]] MoverState moverState() const;
    /// Replaces all of that, and moves its node there. Refuses what `validate` refuses.
    Status setMoverState(const MoverState& wanted) const;
    /// What the next step will take, with the yaw from the parent's heading. The setters below change parts of it.
    [[nodiscard]] const MoverInput& input() const { return state().input; }
    /// Replaces all of that. `jump`, `launch` and `displacement` serve one step, and the rest lasts until it is set
    /// again.
    Status setInput(const MoverInput& input) const;

    // As in `MoverSettings`: speeds in m/s, and gravity in m/s².

    [[nodiscard]] double moveSpeed() const { return mover().settings().moveSpeed; }
    [[nodiscard]] double gravity() const { return mover().settings().gravity; }
    [[nodiscard]] double jumpSpeed() const { return mover().settings().jumpSpeed; }
    Status setMoveSpeed(double speed) const { return set(&MoverSettings::moveSpeed, speed); }
    Status setGravity(double gravity) const { return set(&MoverSettings::gravity, gravity); }
    Status setJumpSpeed(double speed) const { return set(&MoverSettings::jumpSpeed, speed); }

    /// From the parent's heading, in radians.
    [[nodiscard]] double yaw() const { return state().input.yaw; }
    Status setYaw(double yaw) const;
    /// Adds to the yaw, in radians.
    Status turn(double angle) const { return setYaw(yaw() + angle); }

    /// As shares of `moveSpeed`, clamped to the unit disc. It lasts until it is set again, and is not saved.
    Status setMoveIntent(double forward, double right) const;
    [[nodiscard]] double intentForward() const { return state().input.forward; }
    [[nodiscard]] double intentRight() const { return state().input.right; }
    /// Clears the intent, and nothing else.
    void stop() const { setMoveIntent(0, 0).orAbort(); }

    /// Whether it jumped now. A refused jump may still be buffered: see `Feel`. On a ladder, at a wall
    /// and in water the next step decides, and reports it.
    bool jump() const;
    /// The jump button was let go, which may cut the jump short.
    void releaseJump() const { wake().input.jumpReleased = true; }
    /// Asks to crouch or to stand. It lasts until it is set again, and is not saved.
    void setCrouch(bool crouch) const { wake().input.crouch = crouch; }
    /// While it is set, one-way platforms do not hold it. It lasts until it is set again, and is not saved.
    void setDropThrough(bool drop) const { wake().input.dropThrough = drop; }
    /// Adds to a displacement in the world's frame, in metres, that the next step sweeps on top of the walk.
    Status translate(const Vec3& displacement) const;
    /// Throws it with a velocity in the world's frame, in m/s.
    Status launch(const Vec3& velocity) const;
    /// Puts its node at a position in the parent's frame. It loses its footing, all its velocity and any pending
    /// displacement, and is drawn there at once.
    Status teleport(const Vec3& position) const;
    /// Ends any jump or fall. The next step finds the ground, or finds that there is none.
    void ground() const;

    /// Whether it stands on something.
    [[nodiscard]] bool grounded() const { return state().mover.grounded; }
    [[nodiscard]] bool crouched() const { return state().mover.crouched; }
    /// In m/s; positive is up.
    [[nodiscard]] double verticalVelocity() const { return state().mover.verticalVelocity; }
    /// Nothing in the air, and until a step has found the ground.
    [[nodiscard]] std::optional<RigidBody> groundBody() const;
    /// The default one in the air, and on ground that has none. The reference lasts until that collider changes.
    [[nodiscard]] const SurfaceMaterial& groundMaterial() const;
    /// Whether it has something to do of its own accord. One that has not still follows its ground.
    [[nodiscard]] bool active() const;

    // Running totals, which are not saved.

    /// Obstacles that deflected a stride.
    [[nodiscard]] uint64_t slideCount() const { return state().slideCount; }
    /// Ledges walked onto.
    [[nodiscard]] uint64_t stepUpCount() const { return state().stepUpCount; }
    /// Steps that ran out of slides with movement left.
    [[nodiscard]] uint64_t budgetExhaustedSteps() const { return state().budgetExhaustedSteps; }
    /// Steps that changed nothing because their result would not have been usable.
    [[nodiscard]] uint64_t skippedSteps() const { return state().skippedSteps; }

private:
    /// The state, for a change that the next step must look at.
    [[nodiscard]] State& wake() const;
    Status set(double MoverSettings::* field, double value) const;
};

}  // namespace surefoot
