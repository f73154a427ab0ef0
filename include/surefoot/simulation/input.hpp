#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "surefoot/base/result.hpp"
#include "surefoot/json/value.hpp"
#include "surefoot/math/rotation.hpp"

#define SUREFOOT_INPUT_KEY(Type, spelling)            \
    static constexpr std::string_view key = spelling; \
    friend bool operator==(const Type&, const Type&) = default

/// Every change that a running simulation can be given, as data that can be recorded, sent and applied again.
/// Angles are in radians, and other units are metres, kilograms and seconds.
namespace surefoot::input {

// For any node.

/// Adds a node, spelled as in a document, under the first root, and registers it.
struct Spawn {
    json::Value node;
    SUREFOOT_INPUT_KEY(Spawn, "spawn");
};
/// Removes the node and its descendants.
struct Remove {
    SUREFOOT_INPUT_KEY(Remove, "remove");
};
/// Moves the node under another, keeping its local transform. The empty id makes it a root.
struct Parent {
    std::string id;
    SUREFOOT_INPUT_KEY(Parent, "parent");
};
/// Removes a component.
struct Detach {
    std::string type;
    SUREFOOT_INPUT_KEY(Detach, "detach");
};
/// Adds a component, with its payload spelled as in a document, and registers it.
struct Attach {
    std::string type;
    json::Value payload;
    SUREFOOT_INPUT_KEY(Attach, "attach");
};
/// Sets a field of the node or, if `field` is a component's type, replaces some keys of its payload.
struct Set {
    std::string field;
    json::Value value;
    SUREFOOT_INPUT_KEY(Set, "set");
};
/// In the parent's frame. A swept character loses its footing and its vertical velocity.
struct Teleport {
    Vec3 position;
    SUREFOOT_INPUT_KEY(Teleport, "teleport");
};

// For characters.

/// Sets a plane character on its plane.
struct Ground {
    SUREFOOT_INPUT_KEY(Ground, "ground");
};
/// Sets the heading. At 0 forward is -Z; positive turns left.
struct Yaw {
    double angle = 0;
    SUREFOOT_INPUT_KEY(Yaw, "yaw");
};
/// Adds to the heading.
struct Turn {
    double angle = 0;
    SUREFOOT_INPUT_KEY(Turn, "turn");
};
/// The intent, clamped to the unit disc. It lasts until it is set again.
struct Move {
    double forward = 0, right = 0;
    SUREFOOT_INPUT_KEY(Move, "move");
};
/// Asks to crouch or to stand. It lasts until it is set again.
struct Crouch {
    bool wanted = true;
    SUREFOOT_INPUT_KEY(Crouch, "crouch");
};
/// While it is set, one-way platforms do not hold a swept character. It lasts until it is set again.
struct DropThrough {
    bool wanted = true;
    SUREFOOT_INPUT_KEY(DropThrough, "dropThrough");
};
/// Does nothing if the character cannot jump.
struct Jump {
    SUREFOOT_INPUT_KEY(Jump, "jump");
};
/// The jump button was let go, which may cut the jump short.
struct ReleaseJump {
    SUREFOOT_INPUT_KEY(ReleaseJump, "releaseJump");
};
/// Swept in the next step, on top of the character's own walk.
struct Translate {
    Vec3 displacement;
    SUREFOOT_INPUT_KEY(Translate, "translate");
};
/// Throws a swept character with a velocity in the world's frame.
struct Launch {
    Vec3 velocity;
    SUREFOOT_INPUT_KEY(Launch, "launch");
};

// These are members of `MoverInput`, and last until they are set again.

struct Weightless {
    bool wanted = true;
    SUREFOOT_INPUT_KEY(Weightless, "weightless");
};
struct Buttons {
    uint32_t held = 0;
    SUREFOOT_INPUT_KEY(Buttons, "buttons");
};
struct Up {
    Vec3 direction;
    SUREFOOT_INPUT_KEY(Up, "up");
};
struct Rise {
    double intent = 0;
    SUREFOOT_INPUT_KEY(Rise, "rise");
};
struct Sprint {
    bool wanted = true;
    SUREFOOT_INPUT_KEY(Sprint, "sprint");
};
struct Fly {
    bool wanted = true;
    SUREFOOT_INPUT_KEY(Fly, "fly");
};
struct Noclip {
    bool wanted = true;
    SUREFOOT_INPUT_KEY(Noclip, "noclip");
};
struct RootMotion {
    bool wanted = true;
    SUREFOOT_INPUT_KEY(RootMotion, "rootMotion");
};

// For bodies, in the world's frame. A force or torque lasts one step.

/// This and the next replace the present one.
struct Velocity {
    Vec3 velocity;
    SUREFOOT_INPUT_KEY(Velocity, "velocity");
};
struct AngularVelocity {
    Vec3 velocity;
    SUREFOOT_INPUT_KEY(AngularVelocity, "angularVelocity");
};
/// At the centre of mass, as is a `Force`.
struct Impulse {
    Vec3 impulse;
    SUREFOOT_INPUT_KEY(Impulse, "impulse");
};
struct ImpulseAt {
    Vec3 impulse, point;
    SUREFOOT_INPUT_KEY(ImpulseAt, "impulseAt");
};
struct AngularImpulse {
    Vec3 impulse;
    SUREFOOT_INPUT_KEY(AngularImpulse, "angularImpulse");
};
struct Force {
    Vec3 force;
    SUREFOOT_INPUT_KEY(Force, "force");
};
struct ForceAt {
    Vec3 force, point;
    SUREFOOT_INPUT_KEY(ForceAt, "forceAt");
};
struct Torque {
    Vec3 torque;
    SUREFOOT_INPUT_KEY(Torque, "torque");
};
/// False wakes the body.
struct Sleep {
    bool asleep = true;
    SUREFOOT_INPUT_KEY(Sleep, "sleep");
};

// For kinematic controllers, looks and rigs.

/// In the parent's frame, as is the next. With no duration it arrives in one step.
struct MoveTo {
    Vec3 position;
    double duration = 0;
    SUREFOOT_INPUT_KEY(MoveTo, "moveTo");
};
struct RotateTo {
    Quat rotation;
    double duration = 0;
    SUREFOOT_INPUT_KEY(RotateTo, "rotateTo");
};
/// Sets a look's pitch, within its limits.
struct Pitch {
    double angle = 0;
    SUREFOOT_INPUT_KEY(Pitch, "pitch");
};
/// Adds to the pitch.
struct Look {
    double angle = 0;
    SUREFOOT_INPUT_KEY(Look, "look");
};
/// Adds to both angles of an orbit.
struct Orbit {
    double yaw = 0, pitch = 0;
    SUREFOOT_INPUT_KEY(Orbit, "orbit");
};
/// Adds to an orbit's distance.
struct Dolly {
    double distance = 0;
    SUREFOOT_INPUT_KEY(Dolly, "dolly");
};
/// Starts a follow rig's spring afresh.
struct ResetSmoothing {
    SUREFOOT_INPUT_KEY(ResetSmoothing, "resetSmoothing");
};

// These need no node.

/// The world's, which acts on bodies.
struct Gravity {
    Vec3 acceleration;
    SUREFOOT_INPUT_KEY(Gravity, "gravity");
};
/// One of your own: see `Simulation::onCommand`.
struct Command {
    std::string name;
    json::Value data;
    SUREFOOT_INPUT_KEY(Command, "command");
};

/// In the order in which the keys of one line are applied. The first only checks that the node exists.
using Action =
    std::variant<std::monostate, Spawn, Remove, Parent, Detach, Attach, Set, Teleport, Ground, Yaw, Turn, Move, Crouch,
                 Jump, ReleaseJump, Translate, Launch, Velocity, AngularVelocity, Impulse, ImpulseAt, AngularImpulse,
                 Force, ForceAt, Torque, Sleep, MoveTo, RotateTo, Pitch, Look, Orbit, Dolly, ResetSmoothing, Gravity,
                 Command, Weightless, Buttons, Up, DropThrough, Rise, Sprint, Fly, Noclip, RootMotion>;

}  // namespace surefoot::input

#undef SUREFOOT_INPUT_KEY

namespace surefoot {

/// One change to one node, such as `{"hero", input::Move{1, 0}}`.
struct Input {
    std::string node;  ///< Its id.
    input::Action action;

    friend bool operator==(const Input&, const Input&) = default;
};

/// An input that is applied to state `step`, before the step that makes the next.
struct TimedInput {
    uint64_t step = 0;
    Input input;
    size_t line = 0;  ///< Where it was read, counted from 1; 0 if it was not.
};

/// Reads JSON Lines from UTF-8, such as `readTextFile` gives, as one input for each key, in the order to apply them.
/// Of lines from `endStep` on, only the syntax and the order are checked. Errors have a line and a column.
[[nodiscard]] Result<std::vector<TimedInput>> parseInputs(std::string_view text, uint64_t endStep = UINT64_MAX);
/// Appends a line, with its end, that reads back as the same input. Its numbers must be finite.
void appendInputLine(std::string& text, uint64_t step, const Input& input);

}  // namespace surefoot
