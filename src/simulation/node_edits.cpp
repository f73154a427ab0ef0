#include "simulation/node_edits.hpp"

#include "base/checks.hpp"
#include "document/payload_session.hpp"
#include "json/messages.hpp"
#include "physics/character_bodies.hpp"
#include "scene/new_nodes.hpp"
#include "simulation/input_values.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/simulation/snapshot.hpp"

namespace surefoot::detail {
namespace {

/// Reads a value of the setter's type, and calls it.
template <auto Setter, class T>
Status setThrough(Node node, const json::Value& from) {
    T value{};
    SUREFOOT_TRY(readValue(from, value));
    if constexpr (std::is_void_v<decltype((node.*Setter)(value))>) {
        (node.*Setter)(std::move(value));
        return {};
    } else {
        const Status set = (node.*Setter)(value);
        return set ? set : Error{"", set.error().message};
    }
}

Status setAuthorityField(Node node, const json::Value& from) {
    std::string name;
    SUREFOOT_TRY(readValue(from, name));
    const std::optional<Authority> authority = authorityNamed(name);
    if (!authority) return unknownWord(name, "an authority", {});
    node.setAuthority(*authority);
    return {};
}

Status setTagsField(Node node, const json::Value& from) {
    if (!from.isArray()) return json::wrongKind(from, "an array of strings");
    std::vector<std::string> tags;
    for (const json::Value& tag : from.items()) SUREFOOT_TRY(readValue(tag, tags.emplace_back()));
    const Status set = node.setTags(std::move(tags));
    return set ? set : Error{"", set.error().message};
}

Status setMetadataField(Node node, const json::Value& from) {
    if (!from.isObject()) return json::wrongKind(from, "an object");
    node.setMetadata(from);
    return {};
}

Status setMatrixField(Node node, const json::Value& from) {
    Mat4 matrix;
    SUREFOOT_TRY(readNumbers(from, matrix.elements));
    return node.setLocalMatrix(matrix);
}

struct NodeField {
    std::string_view name;
    Status (*set)(Node node, const json::Value& from);
};

constexpr std::array<NodeField, 14> nodeFields{{
    {"name", setThrough<&Node::setName, std::string>},
    {"position", setThrough<&Node::setPosition, Vec3>},
    {"rotation", setThrough<&Node::setRotation, Quat>},
    {"scale", setThrough<&Node::setScale, Vec3>},
    {"pivot", setThrough<&Node::setPivot, Vec3>},
    {"matrixAutoUpdate", setThrough<&Node::setMatrixAutoUpdate, bool>},
    {"localMatrix", setMatrixField},
    {"transformAuthority", setAuthorityField},
    {"visible", setThrough<&Node::setVisible, bool>},
    {"enabled", setThrough<&Node::setEnabled, bool>},
    {"opacity", setThrough<&Node::setOpacity, double>},
    {"tags", setTagsField},
    {"metadata", setMetadataField},
    {"data", setThrough<&Node::setData, json::Value>},
}};

Error unknownField(std::string_view name, const Serializers& serializers, bool orOfNode) {
    std::vector<std::string> known;
    for (const detail::Serializer& entry : serializers.entries()) known.push_back(entry.type);
    if (!orOfNode) return unknownWord(name, "a component type", known);
    for (const NodeField& field : nodeFields) known.emplace_back(field.name);
    return unknownWord(name, "a field of a node or a component type", known);
}

/// Takes in what the application changed before, so that an input is not refused for a fault of that.
void settleWorld(SimulationParts& parts) {
    if (const Status settled = parts.world->refresh(); !settled) {
        warn(parts.scene.warningSink(), settled.error().describe());
    }
}

/// What `SimulationParts::refresh` would do for a new tree, without visiting every other body and character.
Status registerSpawned(SimulationParts& parts, Node top) {
    SUREFOOT_TRY(parts.world->refresh());
    const bool flat = parts.world->settings().dimension == Dimension::two;
    bool refused = false;
    top.traverse([&](Node node) {
        if (!node.has<SweptCharacter>()) return;
        refused = flat;
        if (const auto body = node.get<RigidBody>(); body && !flat) markCharacter(*parts.world, *body);
    });
    return refused ? parts.refresh() : Status();
}

}  // namespace

Status spawnNode(SimulationParts& parts, const std::string& id, const json::Value& spelled) {
    if (!spelled.isObject()) return json::wrongKind(spelled, "an object");
    json::Value named = spelled;
    if (const json::Value* own = spelled.find("id"); own != nullptr && !id.empty() && own->string() != id) {
        return Error{"id", "must be the input's node, " + detail::quoted(id) + ", or be left out"};
    }
    if (!id.empty()) named.set("id", id);

    settleWorld(parts);
    NewNodes made(parts.scene);
    const Result<Node> node = readNode(parts.scene, parts.scene.firstRoot(), named, parts.serializers);
    if (!node) return node.error();
    const Status registered = registerSpawned(parts, *node);
    if (!registered) {
        node->destroy();
        settleWorld(parts);
        made.giveBack();
    }
    return registered;
}

Status attachComponent(Simulation& simulation, SimulationParts& parts, Node node, const input::Attach& attach) {
    const detail::Serializer* serializer = parts.serializers.find(attach.type);
    if (serializer == nullptr) return unknownField(attach.type, parts.serializers, false);
    if (serializer->isOn(node)) return Error{attach.type, "is on node " + detail::quoted(node.id()) + " already"};

    PayloadSession session(parts.scene, {&attach.payload, attach.type});
    SUREFOOT_TRY(inspect(session.source, json::defaultDepthLimit));
    if (!attach.payload.isObject()) return json::wrongKind(attach.payload, "an object").within(attach.type);
    session.changes = &attach.payload;
    std::function<Status(Node)> add;
    session.read(attach.payload, [&](Payload& payload) { add = serializer->read(payload, nullptr); });
    SUREFOOT_TRY(session.status);
    settleWorld(parts);
    // Taking a collider off again would leave its body woken and rebuilt. Within a step there is no other way.
    Snapshot before;
    if (attach.type == Collider::typeName || attach.type == RigidBody::typeName)
        static_cast<void>(simulation.save(before));
    if (const Status added = add(node); !added) return added.error().within(attach.type);
    const Status registered = parts.refresh();
    if (!registered && !simulation.restore(before)) {
        detachComponent(node, attach.type).orAbort();
        settleWorld(parts);
    }
    return registered;
}

Status detachComponent(Node node, std::string_view type) {
    SceneStore& store = storeOf(node);
    const auto table = std::ranges::find(store.tablesByName, type, [](const Table* each) { return each->type->name; });
    if (table != store.tablesByName.end() && store.removeComponent(*(*table)->type, node.handle())) return {};
    return Error{"", "node " + detail::quoted(node.id()) + " has no " + detail::quoted(type)};
}

Status setField(SimulationParts& parts, Node node, const input::Set& set) {
    const auto field = std::ranges::find(nodeFields, set.field, &NodeField::name);
    const bool ofNode = field != nodeFields.end();
    if (!ofNode && parts.serializers.find(set.field) == nullptr)
        return unknownField(set.field, parts.serializers, true);
    SUREFOOT_TRY(inspect({&set.value, set.field}, json::defaultDepthLimit));
    const Status done =
        ofNode ? field->set(node, set.value) : updateComponent(node, set.field, set.value, parts.serializers);
    return done ? done : done.error().within(set.field);
}

}  // namespace surefoot::detail
