#include "base/checks.hpp"
#include "document/node_payload.hpp"
#include "document/payload_session.hpp"
#include "json/messages.hpp"
#include "scene/unknown_keys.hpp"
#include "surefoot/document/document.hpp"

namespace surefoot {
namespace {

class TreeWriter {
public:
    TreeWriter(const Scene& scene, const Serializers& serializers, size_t maxDepth = json::defaultDepthLimit)
        : session_(scene), serializers_(serializers), maxDepth_(maxDepth) {}

    json::Value envelope() {
        return session_.write(detail::unknownKeysOf(session_.scene), [&](Payload& payload) {
            payload.note("formatVersion", documentFormatVersion);
            payload.note("nodes", siblingsFrom(session_.scene.firstRoot(), 3));
        });
    }

    json::Value tree(Node node, size_t depth) {
        if (depth >= maxDepth_) {
            session_.refuse({}, {"", "cannot be saved: node " + detail::quoted(node.id()) +
                                         " lies deeper than the limit of " + std::to_string(maxDepth_) + " levels"});
            return {};
        }
        return session_.write(detail::unknownKeysOf(node), [&](Payload& payload) {
            ownKeys(payload, node);
            if (node.firstChild()) payload.note("children", siblingsFrom(node.firstChild(), depth + 2));
        });
    }

    json::Value payloadOf(Node node, const detail::Serializer& serializer) {
        return session_.write(detail::unknownKeysOf(node)[detail::keptInPayloads][serializer.type],
                              [&](Payload& payload) { serializer.save(node, payload); });
    }

    /// `value`, unless a load would refuse it.
    Result<json::Value> checked(json::Value value, std::string_view name = {}) const {
        SUREFOOT_TRY(session_.status);
        SUREFOOT_TRY(detail::inspect({&value, name}, maxDepth_));
        return value;
    }

private:
    json::Value siblingsFrom(Node first, size_t depth) {
        json::Value nodes = json::Value::array();
        for (Node node = first; node && session_.status; node = node.nextSibling()) nodes.push(tree(node, depth));
        return nodes;
    }

    void ownKeys(Payload& payload, Node node) {
        detail::SavedNode saved = detail::captureNode(node);
        nodePayload(payload, saved);
        if (json::Value entries = componentsOf(node); entries.size() > 0)
            payload.note("components", std::move(entries));
    }

    json::Value componentsOf(Node node) {
        const json::Value& unknown = detail::unknownKeysOf(node);
        json::Value entries;
        for (const detail::Serializer& serializer : serializers_.entries()) {
            if (!serializer.isOn(node)) continue;
            entries.push(session_.write(unknown[detail::keptInEntries][serializer.type], [&](Payload& payload) {
                payload.note("type", serializer.type);
                payload.note("data", payloadOf(node, serializer));
            }));
        }
        for (const json::Value& entry : unknown[detail::keptComponents].items()) {
            const detail::Serializer* sinceKnown = serializers_.find(entry["type"].string());
            if (!sinceKnown || !sinceKnown->isOn(node)) entries.push(entry);
        }
        return entries;
    }

    detail::PayloadSession session_;
    const Serializers& serializers_;
    size_t maxDepth_;
};

Result<const detail::Serializer*> serializerOn(Node node, std::string_view type, const Serializers& serializers) {
    const detail::Serializer* serializer = serializers.find(type);
    if (serializer && serializer->isOn(node)) return serializer;
    return Error{"", "node " + detail::quoted(node.id()) + " has no " + detail::quoted(type) + " component"};
}

void warnOfUnsavedTypes(const Scene& scene, const Serializers& serializers) {
    std::set<std::string_view> unsaved;
    for (const auto& table : scene.core().tables) {
        if (table && table->hosts.size() > table->holes && !serializers.find(table->type->name))
            unsaved.insert(table->type->name);
    }
    for (const std::string_view type : unsaved) {
        scene.warnOnce({}, "components of type " + detail::quoted(type) + " have no serializer, and are not saved");
    }
}

/// What was unknown within a value goes when that value is replaced.
void forgetUnknownWithin(Node node, std::string_view type, const json::Value& changes) {
    if (detail::unknownKeysOf(node)[detail::keptInPayloads][type]["within"].isNull()) return;
    json::Value unknown = detail::unknownKeysOf(node);
    json::Value& within = *unknown.find(detail::keptInPayloads)->find(type)->find("within");
    for (const json::Member& change : changes.members()) within.erase(change.key());
    detail::setUnknownKeys(node, std::move(unknown));
}

}  // namespace

Result<std::string> sceneText(const Scene& scene, const Serializers& serializers, const DocumentOptions& options) {
    TreeWriter writer(scene, serializers, options.maxDepth);
    const Result<json::Value> document = writer.checked(writer.envelope(), "document");
    SUREFOOT_TRY(document);
    warnOfUnsavedTypes(scene, serializers);
    std::string text = json::toText(*document);
    if (text.size() >= options.maxBytes) {
        warn(options.warnings ? options.warnings : scene.warningSink(),
             "the document takes " + std::to_string(text.size()) +
                 " bytes, so loading it will need a higher limit than " + std::to_string(options.maxBytes));
    }
    return text;
}

Status saveScene(const std::string& path, const Scene& scene, const Serializers& serializers,
                 const DocumentOptions& options) {
    Result<std::string> text = sceneText(scene, serializers, options);
    if (!text) return text.error().inFile(path);
    return writeFile(path, text->append("\n"));
}

Result<json::Value> writeNode(Node node, const Serializers& serializers) {
    TreeWriter writer(node.scene(), serializers);
    return writer.checked(writer.tree(node, 1));
}

Result<json::Value> writeComponent(Node node, std::string_view type, const Serializers& serializers) {
    const auto serializer = serializerOn(node, type, serializers);
    SUREFOOT_TRY(serializer);
    TreeWriter writer(node.scene(), serializers);
    return writer.checked(writer.payloadOf(node, **serializer));
}

Status updateComponent(Node node, std::string_view type, const json::Value& changes, const Serializers& serializers) {
    const auto serializer = serializerOn(node, type, serializers);
    SUREFOOT_TRY(serializer);
    if (!changes.isObject()) return json::wrongKind(changes, "an object");
    SUREFOOT_TRY(detail::inspect({&changes}, json::defaultDepthLimit));

    json::Value merged;
    detail::PayloadSession session(node.scene(), {&merged});
    merged = session.write({}, [&](Payload& payload) { (*serializer)->save(node, payload); });
    for (const json::Member& change : changes.members()) merged.erase(change.key());
    for (const json::Member& change : changes.members()) {
        if (!change.value.isNull()) merged.append(change.key(), change.value);
    }
    session.changes = &changes;
    std::function<Status(Node)> update;
    session.read(merged, [&](Payload& payload) {
        update = (*serializer)->read(payload, &changes);
        for (const json::Member& change : changes.members()) {
            if (!change.value.isNull() || std::ranges::count(session.names, change.key()) > 0) continue;
            session.meetUnknown(change.value, "key", change.key(), session.names);
        }
    });
    SUREFOOT_TRY(session.status);
    SUREFOOT_TRY(update(node));
    forgetUnknownWithin(node, type, changes);
    return {};
}

}  // namespace surefoot
