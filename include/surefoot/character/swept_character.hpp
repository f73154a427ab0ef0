#pragma once

#include <array>
#include <memory>
#include <optional>

#include "surefoot/mover/mover.hpp"
#include "surefoot/physics/rigid_body.hpp"

namespace surefoot {

/// How a character pushes the dynamic bodies that it walks into.
struct PushSettings {
    double pushMass = 80;         ///< The mass behind each push, in kilograms, above 0.
    double pushImpulseScale = 1;  ///< At least 0.
    bool pushDynamics = true;     ///< Without it, dynamic bodies only block.

    friend bool operator==(const PushSettings&, const PushSettings&) = default;
};

/// What a `SweptCharacter` is made from, and saved as.
struct SweptCharacterDef {
    MoverSettings mover;
    PushSettings push;
    double yaw = 0;  ///< From the parent's heading, in radians, never wrapped. 0 faces -Z; positive turns left.
    /// The motion in progress. Its position and all about its ground are ignored: the node and the next step give them.
    MoverState motion;
    /// A document may spell the groups and the mask as any numbers. Those that are not 32-bit words are kept here.
    std::array<std::optional<double>, 2> filterSpelling;
};

namespace detail {

struct SweptState {
    double yaw = 0;
    double intentForward = 0;
    double intentRight = 0;
    bool yawUnwritten = true;
    bool wantsCrouch = false;
    bool jumpReleased = false;
    bool jumped = false;   ///< Since the last step, which has yet to report it.
    bool tookOff = false;  ///< The same for leaving the ground.
    MoverState mover;
    Vec3 translation;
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

/// Room for the system's `SweptMemo`.
struct SweptCache {
    SweptCache();
    void reset();

    alignas(8) std::array<std::byte, 256> storage;
};

void describe(Fields& fields, SweptState& state);
void describe(Fields& fields, SweptSettings& settings);

}  // namespace detail

/// An upright capsule, centred on its node, that the mover takes through a 3D physics world. It needs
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
    /// Has its settings, and takes its `moverState`.
    [[nodiscard]] const Mover& mover() const;
    /// In the world's frame.
    [[nodiscard]] MoverState moverState() const;

    // As in `MoverSettings`: speeds in m/s, and gravity in m/s².

    [[nodiscard]] double moveSpeed() const { return mover().settings().moveSpeed; }
    [[nodiscard]] double gravity() const { return mover().settings().gravity; }
    [[nodiscard]] double jumpSpeed() const { return mover().settings().jumpSpeed; }
    Status setMoveSpeed(double speed) const { return set(&MoverSettings::moveSpeed, speed); }
    Status setGravity(double gravity) const { return set(&MoverSettings::gravity, gravity); }
    Status setJumpSpeed(double speed) const { return set(&MoverSettings::jumpSpeed, speed); }

    /// From the parent's heading, in radians.
    [[nodiscard]] double yaw() const { return state().yaw; }
    Status setYaw(double yaw) const;
    /// Adds to the yaw, in radians.
    Status turn(double angle) const { return setYaw(yaw() + angle); }

    /// As shares of `moveSpeed`, clamped to the unit disc. It lasts until it is set again, and is not saved.
    Status setMoveIntent(double forward, double right) const;
    [[nodiscard]] double intentForward() const { return state().intentForward; }
    [[nodiscard]] double intentRight() const { return state().intentRight; }
    /// Clears the intent, and nothing else.
    void stop() const { setMoveIntent(0, 0).orAbort(); }

    /// Whether it jumped now. A refused jump may still be buffered: see `Feel`.
    bool jump() const;
    /// The jump button was let go, which may cut the jump short.
    void releaseJump() const { wake().jumpReleased = true; }
    /// Asks to crouch or to stand. It lasts until it is set again, and is not saved.
    void setCrouch(bool crouch) const { wake().wantsCrouch = crouch; }
    /// Adds to a displacement in the world's frame, in metres, that the next step sweeps on top of the walk.
    Status translate(const Vec3& displacement) const;
    /// Throws it with a velocity in the world's frame, in m/s.
    Status launch(const Vec3& velocity) const;
    /// Puts its node at a position in the parent's frame. It loses its footing and all its velocity.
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
