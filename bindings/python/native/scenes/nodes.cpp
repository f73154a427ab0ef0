// What is in a simulation: its nodes, characters and events, and casts among its colliders.

#include <cstring>

#include "session.hpp"
#include "surefoot.h"
#include "surefoot/character/character_system.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/mover/byte_forms.hpp"

namespace surefoot::python {
namespace {

// The C API's records, which Python knows, are laid out as the library's.
static_assert(sizeof(sf_state) == sizeof(MoverState) && sizeof(sf_input) == sizeof(MoverInput) &&
              sizeof(sf_ray) == sizeof(Ray));

json::Value idOf(const Scene& scene, NodeId handle) {
    const Node node = scene.node(handle);
    return node ? json::Value(node.id()) : json::Value();
}

/// Calls `work` with the node whose id is the JSON in `idText`. Python takes a reply without a value for no such node.
const ReplyView* respondOfNode(Session* session, const char* idText, FunctionRef<Status(Reply&, Node)> work) {
    return respond(session, [&](Reply& reply, Simulation& simulation) -> Status {
        const Result<json::Value> id = json::parse(idText);
        SUREFOOT_PYTHON_TRY(id);
        const Node node = simulation.scene().find(id->string());
        return node ? work(reply, node) : Status();
    });
}

std::vector<SweptCharacter> charactersOf(const Simulation& simulation) {
    std::vector<SweptCharacter> characters;
    characters.reserve(simulation.scene().components<SweptCharacter>().size());
    simulation.scene().forEach<SweptCharacter>([&](SweptCharacter each) { characters.push_back(each); });
    return characters;
}

/// NumPy takes any byte but 0 for true.
MoverInput inputFrom(const sf_input& given) {
    const auto vector = [](const sf_vec3& each) { return Vec3{each.x, each.y, each.z}; };
    return {.forward = given.forward,
            .right = given.right,
            .yaw = given.yaw,
            .displacement = vector(given.displacement),
            .launch = vector(given.launch),
            .jump = given.jump != 0,
            .jumpReleased = given.jump_released != 0,
            .crouch = given.crouch != 0,
            .weightless = given.weightless != 0,
            .buttons = given.buttons,
            .up = vector(given.up),
            .dropThrough = given.drop_through != 0,
            .rise = given.rise,
            .sprint = given.sprint != 0,
            .fly = given.fly != 0,
            .noclip = given.noclip != 0,
            .rootMotion = given.root_motion != 0};
}

}  // namespace

SUREFOOT_PYTHON_API const ReplyView* listNodes(Session* session) {
    return respond(session, [](Reply& reply, Simulation& simulation) {
        reply.value = json::Value::array();
        simulation.scene().traverse([&](Node node) { reply.value.push(node.id()); });
        return Status();
    });
}

SUREFOOT_PYTHON_API const ReplyView* nodeOfHandle(Session* session, uint64_t handle) {
    return respond(session, [&](Reply& reply, Simulation& simulation) {
        reply.value = idOf(simulation.scene(), NodeId::fromBits(handle));
        return Status();
    });
}

SUREFOOT_PYTHON_API const ReplyView* nodeDocument(Session* session, const char* idText) {
    return respondOfNode(session, idText, [](Reply& reply, Node node) -> Status {
        Result<json::Value> value = writeNode(node, builtInSerializers());
        SUREFOOT_PYTHON_TRY(value);
        reply.value = *std::move(value);
        return {};
    });
}

SUREFOOT_PYTHON_API const ReplyView* nodePose(Session* session, const char* idText) {
    return respondOfNode(session, idText, [](Reply& reply, Node node) {
        reply.value = reply.attach(std::vector{node.worldPose()});
        return Status();
    });
}

SUREFOOT_PYTHON_API const ReplyView* listCharacters(Session* session) {
    return respond(session, [](Reply& reply, Simulation& simulation) {
        reply.value = listOf(charactersOf(simulation), [](SweptCharacter each) { return each.host().id(); });
        return Status();
    });
}

SUREFOOT_PYTHON_API uint64_t characterCount(const Session* session) {
    return session->simulation->scene().components<SweptCharacter>().size();
}

/// These three take an array of `characterCount` elements.
SUREFOOT_PYTHON_API const ReplyView* getStates(Session* session, sf_state* states) {
    return respond(session, [&](Reply&, Simulation& simulation) {
        simulation.scene().forEach<SweptCharacter>([&](SweptCharacter each) {
            const MoverState state = each.moverState();
            std::memcpy(states++, &state, sizeof state);
        });
        return Status();
    });
}

SUREFOOT_PYTHON_API const ReplyView* getInputs(Session* session, sf_input* inputs) {
    return respond(session, [&](Reply&, Simulation& simulation) {
        simulation.scene().forEach<SweptCharacter>([&](SweptCharacter each) {
            sf_input& input = *inputs++;
            std::memcpy(&input, &each.input(), sizeof input);
            // In the library these are padding.
            std::memset(input.reserved, 0, sizeof input.reserved);
            input.reserved2 = 0;
        });
        return Status();
    });
}

SUREFOOT_PYTHON_API const ReplyView* setInputs(Session* session, const sf_input* inputs) {
    return respond(session, [&](Reply&, Simulation& simulation) -> Status {
        const std::vector<SweptCharacter> characters = charactersOf(simulation);
        std::vector<MoverInput> earlier;
        earlier.reserve(characters.size());
        for (size_t i = 0; i < characters.size(); ++i) {
            earlier.push_back(characters[i].input());
            const Status set = characters[i].setInput(inputFrom(inputs[i]));
            if (set) continue;
            for (size_t j = 0; j < i; ++j) SUREFOOT_PYTHON_TRY(characters[j].setInput(earlier[j]));
            return set.error().within("inputs[" + std::to_string(i) + "]");
        }
        return {};
    });
}

SUREFOOT_PYTHON_API const ReplyView* listEvents(Session* session) {
    return respond(session, [](Reply& reply, Simulation& simulation) {
        static constexpr std::array ofCharacters{"jumped", "left_ground", "stepped", "hit_ceiling",
                                                 "landed", "crushed",     "hit",     "mode_changed"};
        static constexpr std::array ofBodies{"collision_start", "trigger_enter", "collision_stay", "collision_end",
                                             "trigger_exit",    "sleep",         "wake",           "joint_broken"};
        reply.value = json::Value::array();
        const auto add = [&](const char* kind, NodeId node, NodeId other, double amount) {
            const Scene& scene = simulation.scene();
            reply.value.push(json::Value::array({kind, idOf(scene, node), idOf(scene, other), amount}));
        };
        for (const CharacterEvent& each : simulation.characters().events())
            add(ofCharacters.at(static_cast<size_t>(each.kind)), each.character, each.body, each.amount);
        for (const PhysicsEvent& each : simulation.world().events()) {
            const bool broke = each.kind == PhysicsEventKind::jointBroken;
            add(ofBodies.at(static_cast<size_t>(each.kind)), broke ? each.joint : each.bodyA,
                broke ? each.bodyA : each.bodyB, each.impulse);
        }
        return Status();
    });
}

/// Each of `hits` is zeros at first. Its `surface` becomes the handle of a collider, and its `owner` that of the body.
SUREFOOT_PYTHON_API const ReplyView* castAmongBodies(Session* session, const Ray* rays, uint64_t count,
                                                     const char* queryText, sf_hit* hits) {
    return respond(session, [&](Reply&, Simulation& simulation) -> Status {
        const Result<json::Value> given = json::parse(queryText);
        SUREFOOT_PYTHON_TRY(given);
        std::vector<NodeId> ignored;
        for (const std::string& id : textsFrom((*given)["ignore"])) {
            const Node node = simulation.scene().find(id);
            if (!node) return Error{"ignore", "there is no node " + json::toText(id)};
            ignored.push_back(node.handle());
        }
        const BodyQuery query{.filter = {static_cast<uint32_t>((*given)["groups"].number()),
                                         static_cast<uint32_t>((*given)["mask"].number())},
                              .ignoreBodies = ignored,
                              .ignoreColliders = ignored,
                              .includeSensors = (*given)["include_sensors"].boolean()};
        std::vector<std::optional<BodyHit>> found(count);
        SUREFOOT_PYTHON_TRY(simulation.world().castRays({rays, count}, found, {&query, 1}));
        for (size_t i = 0; i < count; ++i) {
            if (!found[i]) continue;
            const BodyHit& hit = *found[i];
            hits[i] = {.surface = hit.collider.bits(),
                       .owner = hit.body.bits(),
                       .point = {hit.point.x, hit.point.y, hit.point.z},
                       .normal = {hit.normal.x, hit.normal.y, hit.normal.z},
                       .distance = hit.distance,
                       .triangle = hit.triangle,
                       .material = hit.material,
                       .found = 1};
        }
        return {};
    });
}

}  // namespace surefoot::python
