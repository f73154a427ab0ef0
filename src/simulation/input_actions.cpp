// What each input does.

#include <algorithm>
#include <bit>

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "document/payload_session.hpp"
#include "simulation/input_values.hpp"
#include "simulation/node_edits.hpp"
#include "surefoot/motion/kinematic_controller.hpp"
#include "surefoot/motion/plane_character.hpp"
#include "surefoot/motion/rigs.hpp"

namespace surefoot {
namespace {

Error noSuchNode(std::string_view field, const std::string& id) {
    if (id.empty()) return {std::string(field), "is missing"};
    const bool accented = std::ranges::any_of(id, [](unsigned char letter) { return letter >= 0x80; });
    return {std::string(field),
            "there is no node with the id " + detail::quoted(id) +
                (accented ? " (ids must match byte for byte, even in how accents are composed)" : "")};
}

/// Applies one action to one node.
class Actor {
public:
    Actor(Simulation& simulation, detail::SimulationParts& parts, const std::string& id, Node node)
        : simulation_(simulation), parts_(parts), id_(id), node_(node) {}

    Status operator()(const input::Spawn& spawn) const { return detail::spawnNode(parts_, id_, spawn.node); }
    Status operator()(input::Remove /*remove*/) const {
        node_.destroy();
        return {};
    }
    Status operator()(const input::Parent& parent) const {
        const Node above = parts_.scene.find(parent.id);
        if (!above && !parent.id.empty()) return noSuchNode("", parent.id);
        const Status moved = node_.setParent(above);
        return moved ? moved : Error{"", moved.error().message};
    }
    Status operator()(const input::Detach& detach) const { return detail::detachComponent(node_, detach.type); }
    Status operator()(const input::Attach& attach) const {
        return detail::attachComponent(simulation_, parts_, node_, attach);
    }
    Status operator()(const input::Set& set) const { return detail::setField(parts_, node_, set); }
    Status operator()(const input::Teleport& teleport) const {
        if (const auto swept = node_.get<SweptCharacter>()) return swept->teleport(teleport.position);
        return node_.setPosition(teleport.position);
    }

    Status operator()(input::Ground /*ground*/) const { return on<PlaneCharacter>(&PlaneCharacter::ground); }
    Status operator()(input::Yaw yaw) const {
        return onCharacter([&](auto character) { return character.setYaw(yaw.angle); });
    }
    Status operator()(input::Turn turn) const {
        return onCharacter([&](auto character) { return character.turn(turn.angle); });
    }
    Status operator()(input::Move move) const {
        return onCharacter([&](auto character) { return character.setMoveIntent(move.forward, move.right); });
    }
    Status operator()(input::Jump /*jump*/) const {
        return onCharacter([&](auto character) { return character.jump(); });
    }
    Status operator()(input::DropThrough drop) const {
        return on<SweptCharacter>(&SweptCharacter::setDropThrough, drop.wanted);
    }
    Status operator()(input::Crouch crouch) const {
        return on<SweptCharacter>(&SweptCharacter::setCrouch, crouch.wanted);
    }
    Status operator()(input::ReleaseJump /*release*/) const { return on<SweptCharacter>(&SweptCharacter::releaseJump); }
    Status operator()(const input::Translate& by) const {
        return on<SweptCharacter>(&SweptCharacter::translate, by.displacement);
    }
    Status operator()(const input::Launch& launch) const {
        return on<SweptCharacter>(&SweptCharacter::launch, launch.velocity);
    }
    Status operator()(input::Weightless weightless) const {
        return setInput(&MoverInput::weightless, weightless.wanted);
    }
    Status operator()(input::Buttons buttons) const { return setInput(&MoverInput::buttons, buttons.held); }
    Status operator()(const input::Up& up) const { return setInput(&MoverInput::up, up.direction); }
    Status operator()(input::Rise rise) const { return setInput(&MoverInput::rise, rise.intent); }
    Status operator()(input::Sprint sprint) const { return setInput(&MoverInput::sprint, sprint.wanted); }
    Status operator()(input::Fly fly) const { return setInput(&MoverInput::fly, fly.wanted); }
    Status operator()(input::Noclip noclip) const { return setInput(&MoverInput::noclip, noclip.wanted); }
    Status operator()(input::RootMotion root) const { return setInput(&MoverInput::rootMotion, root.wanted); }

    Status operator()(const input::Velocity& set) const {
        return on<RigidBody>(&RigidBody::setLinearVelocity, set.velocity);
    }
    Status operator()(const input::AngularVelocity& set) const {
        return on<RigidBody>(&RigidBody::setAngularVelocity, set.velocity);
    }
    Status operator()(const input::Impulse& load) const {
        return on<RigidBody>(&RigidBody::applyImpulse, load.impulse, std::nullopt);
    }
    Status operator()(const input::ImpulseAt& load) const {
        return on<RigidBody>(&RigidBody::applyImpulse, load.impulse, load.point);
    }
    Status operator()(const input::AngularImpulse& load) const {
        return on<RigidBody>(&RigidBody::applyAngularImpulse, load.impulse);
    }
    Status operator()(const input::Force& load) const {
        return on<RigidBody>(&RigidBody::applyForce, load.force, std::nullopt);
    }
    Status operator()(const input::ForceAt& load) const {
        return on<RigidBody>(&RigidBody::applyForce, load.force, load.point);
    }
    Status operator()(const input::Torque& load) const { return on<RigidBody>(&RigidBody::applyTorque, load.torque); }
    Status operator()(input::Sleep sleep) const {
        return on<RigidBody>(sleep.asleep ? &RigidBody::sleep : &RigidBody::wake);
    }
    Status operator()(const input::Gravity& gravity) const {
        if (node_) return Error{"", "is the whole world's, so the input must name no node"};
        return parts_.world->setGravity(gravity.acceleration);
    }

    Status operator()(const input::MoveTo& move) const {
        return on<KinematicController>(&KinematicController::moveTo, move.position, move.duration);
    }
    Status operator()(const input::RotateTo& turn) const {
        return on<KinematicController>(&KinematicController::rotateTo, turn.rotation, turn.duration);
    }
    Status operator()(input::Pitch pitch) const { return on<FirstPersonLook>(&FirstPersonLook::setPitch, pitch.angle); }
    Status operator()(input::Look look) const { return on<FirstPersonLook>(&FirstPersonLook::look, look.angle); }
    Status operator()(input::Orbit orbit) const { return on<OrbitRig>(&OrbitRig::orbit, orbit.yaw, orbit.pitch); }
    Status operator()(input::Dolly dolly) const { return on<OrbitRig>(&OrbitRig::dolly, dolly.distance); }
    Status operator()(input::ResetSmoothing /*reset*/) const { return on<FollowRig>(&FollowRig::resetSmoothing); }

    Status operator()(const input::Command& command) const {
        const auto handler = parts_.commands.find(command.name);
        if (handler == parts_.commands.end() || !handler->second) {
            return detail::unknownWord(command.name, "a command that this program knows", {});
        }
        const Status done = handler->second(node_, command.data);
        return done ? done : done.error().within(command.name);
    }

private:
    [[nodiscard]] Error lacks(std::string_view what) const {
        return {"", "does not apply to node " + detail::quoted(id_) + ", which has no " + std::string(what)};
    }

    template <class Value>
    Status setInput(Value MoverInput::* member, const Value& value) const {
        return on<SweptCharacter>([&](const SweptCharacter& character) {
            MoverInput changed = character.input();
            changed.*member = value;
            return character.setInput(changed);
        });
    }

    /// Calls a member of the node's `T`. Only a `Status` can refuse: a jump that is not possible is no error.
    template <class T, class Call, class... Arguments>
    Status on(const Call& call, const Arguments&... arguments) const {
        const std::optional<T> component = node_.get<T>();
        if (!component) return lacks(T::typeName);
        if constexpr (std::is_same_v<std::invoke_result_t<Call, T, Arguments...>, Status>) {
            return std::invoke(call, *component, arguments...);
        } else {
            static_cast<void>(std::invoke(call, *component, arguments...));
            return {};
        }
    }

    Status onCharacter(const auto& call) const {
        if (node_.has<PlaneCharacter>()) return on<PlaneCharacter>(call);
        if (node_.has<SweptCharacter>()) return on<SweptCharacter>(call);
        return lacks("character controller");
    }

    Simulation& simulation_;
    detail::SimulationParts& parts_;
    const std::string& id_;
    Node node_;
};

/// Text has no -0, and `==` cannot see it. Were it applied, an input and its recording would give different bits.
template <class T>
T withoutNegativeZeros(T value) {
    auto numbers = std::bit_cast<std::array<double, sizeof(T) / sizeof(double)>>(value);
    for (double& number : numbers) number += 0.0;
    return std::bit_cast<T>(numbers);
}

/// The actions that are plain data, and aligned as doubles, hold nothing else.
template <class Action>
decltype(auto) canonical(const Action& action) {
    if constexpr (std::is_trivially_copyable_v<Action> && alignof(Action) == alignof(double)) {
        return withoutNegativeZeros(action);
    } else {
        return action;
    }
}

bool mayLackNode(const Input& given) {
    return std::holds_alternative<input::Spawn>(given.action) ||
           (given.node.empty() && (std::holds_alternative<input::Gravity>(given.action) ||
                                   std::holds_alternative<input::Command>(given.action)));
}

}  // namespace

Status Simulation::apply(const Input& input) {
    const Node node = scene().find(input.node);
    if (!node && !mayLackNode(input)) return noSuchNode("node", input.node);
    const StandardFloatMode floatMode;
    return std::visit(
        [&]<class Action>(const Action& action) -> Status {
            if constexpr (!std::is_same_v<Action, std::monostate>) {
                if (const Status done = Actor(*this, *parts_, input.node, node)(canonical(action)); !done) {
                    return done.error().within(Action::key);
                }
            }
            return {};
        },
        input.action);
}

}  // namespace surefoot
