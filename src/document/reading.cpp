#include <charconv>
#include <set>

#include "base/checks.hpp"
#include "document/node_payload.hpp"
#include "document/payload_session.hpp"
#include "json/messages.hpp"
#include "json/without_copies.hpp"
#include "scene/unknown_keys.hpp"
#include "surefoot/document/document.hpp"

namespace surefoot {
namespace {

using detail::JsonSource;
using detail::PayloadSession;

/// Hands out "node-1", "node-2" and so on, past every such id met so far and around those still to come.
class IdGenerator {
public:
    explicit IdGenerator(uint64_t first) : next_(first) {}

    void reserveIdsIn(const json::Value& node) {
        if (const auto number = numberIn(node["id"].string())) reserved_.insert(*number);
        for (const json::Value& child : node["children"].items()) reserveIdsIn(child);
    }
    void pass(std::string_view id) { next_ = std::max(next_, numberIn(id).value_or(0) + 1); }
    std::string generate(const PayloadSession& session) {
        while (true) {
            std::string id = "node-" + std::to_string(next_);
            if (!reserved_.contains(next_++) && !session.findNode(id)) return id;
        }
    }

private:
    static std::optional<uint64_t> numberIn(std::string_view id) {
        if (!id.starts_with("node-")) return std::nullopt;
        uint64_t number = 0;
        const auto [end, fault] = std::from_chars(id.data() + 5, id.data() + id.size(), number);
        if (fault != std::errc() || end != id.data() + id.size() || number > UINT64_MAX / 2) return std::nullopt;
        return number;
    }

    uint64_t next_;
    std::set<uint64_t> reserved_;
};

void keepUnder(json::Value& unknown, std::string_view group, std::string_view type, json::Value kept) {
    if (kept.isNull()) return;
    if (!unknown.find(group)) unknown.append(group, {});
    unknown.find(group)->set(type, std::move(kept));
}

/// Makes all the nodes first and their components afterwards, so that a component can refer to a later node.
class TreeReader {
public:
    TreeReader(Scene& scene, PayloadSession& session, const Serializers& serializers)
        : scene_(scene), session_(session), serializers_(serializers), ids_(scene.nodeCount() + 1) {
        for (const detail::Serializer& entry : serializers.entries()) {
            entry.registerWith(scene);
            knownTypes_.push_back(entry.type);
        }
    }

    Status read(Node parent, std::span<const json::Value> nodes) {
        for (const json::Value& node : nodes) ids_.reserveIdsIn(node);
        session_.nullIsDefault = false;
        readTrees(parent, nodes);
        session_.nullIsDefault = true;
        for (Made& made : made_) {
            if (session_.status) finish(made);
        }
        return session_.status;
    }

    [[nodiscard]] Node firstNode() const { return made_.empty() ? Node() : made_.front().node; }

private:
    struct Made {
        Node node;
        const json::Value* components = nullptr;
        json::Value unknown;
    };

    void readTrees(Node parent, std::span<const json::Value> nodes) {
        for (const json::Value& node : nodes) {
            if (!readOneNode(parent, node)) return;
            readTrees(made_.back().node, node["children"].items());
        }
    }

    bool readOneNode(Node parent, const json::Value& value) {
        detail::SavedNode saved;
        Made made;
        made.unknown = session_.read(value, [&](Payload& payload) {
            nodePayload(payload, saved);
            made.components = PayloadSession::borrow(payload, "components", json::Kind::array);
            PayloadSession::borrow(payload, "children", json::Kind::array);
        });
        if (saved.id && session_.findNode(*saved.id)) {
            session_.refuse(value, {"id", detail::quoted(*saved.id) + " is already the id of another node"});
        }
        if (!session_.status) return false;
        if (!saved.id) saved.id = ids_.generate(session_);
        ids_.pass(*saved.id);
        const Result<Node> node = createNode(scene_, parent, std::move(saved));
        if (!node) {
            session_.refuse(value, node.error());
            return false;
        }
        made.node = *node;
        made_.push_back(std::move(made));
        return true;
    }

    void finish(Made& made) {
        if (made.components) readComponents(made);
        if (!session_.status) {
            Error error = session_.status.error();
            error.message += " (in node " + detail::quoted(made.node.id()) + ")";
            session_.status = error;
        }
        if (!made.unknown.isNull()) detail::setUnknownKeys(made.node, std::move(made.unknown));
    }

    void readComponents(Made& made) {
        std::map<std::string_view, const json::Value*> entries;
        json::Value foreign;
        for (const json::Value& entry : made.components->items()) {
            json::Value kept = readEntryKeys(entry);
            const std::string_view type = entry["type"].string();
            if (!entries.emplace(type, &entry).second) {
                session_.refuse(entry, {"type", "the node has a " + detail::quoted(type) + " component already"});
            }
            if (!session_.status) return;
            if (serializers_.find(type)) {
                keepUnder(made.unknown, detail::keptInEntries, type, std::move(kept));
            } else {
                session_.meetUnknown(entry["type"], "component", type, knownTypes_);
                foreign.push(entry);
            }
        }
        if (!foreign.isNull()) made.unknown.set(detail::keptComponents, std::move(foreign));
        // In one order whatever the document's, so that a scene and its save simulate alike.
        for (const detail::Serializer& serializer : serializers_.entries()) {
            const auto found = entries.find(serializer.type);
            if (found != entries.end()) addComponent(made, serializer, *found->second);
        }
    }

    json::Value readEntryKeys(const json::Value& entry) {
        return session_.read(entry, [](Payload& payload) {
            std::string type;
            payload.required("type", type);
            if (type.empty()) payload.check(Error{"type", "must not be empty"});
            PayloadSession::borrow(payload, "data");
        });
    }

    void addComponent(Made& made, const detail::Serializer& serializer, const json::Value& entry) {
        const json::Value& data = entry["data"].isNull() ? session_.emptyPayloadOf(entry) : entry["data"];
        json::Value kept = session_.read(data, [&](Payload& payload) {
            const auto add = serializer.read(payload, nullptr);
            if (payload.ok()) payload.check(add(made.node));
        });
        keepUnder(made.unknown, detail::keptInPayloads, serializer.type, std::move(kept));
    }

    Scene& scene_;
    PayloadSession& session_;
    const Serializers& serializers_;
    IdGenerator ids_;
    std::vector<std::string> knownTypes_;
    std::vector<Made> made_;
};

Result<Scene> readEnvelope(const JsonSource& source, const Serializers& serializers, const DocumentOptions& options) {
    SUREFOOT_TRY(inspect(source, options.maxDepth));
    Scene scene;
    scene.setWarningSink(options.warnings);
    PayloadSession session(scene, source);
    const json::Value* nodes = nullptr;
    json::Value unknown = session.read(*source.root, [&](Payload& payload) {
        payload.note("formatVersion", {});
        nodes = PayloadSession::borrow(payload, "nodes", json::Kind::array);
        if (!nodes) payload.check(Error{"nodes", "is required"});
    });
    SUREFOOT_TRY(session.status);
    if (!unknown.isNull()) detail::setUnknownKeys(scene, std::move(unknown));
    SUREFOOT_TRY(TreeReader(scene, session, serializers).read({}, nodes->items()));
    return scene;
}

Result<Scene> readDecoded(std::string& text, const Serializers& serializers, const DocumentOptions& options,
                          std::string_view name) {
    Result<json::Value> document = json::parseWithoutCopy(text, options.maxDepth);
    if (!document) return document.error().within(document.error().field.empty() ? "" : "document");
    json::Value version;
    version.setOrigin((*document)["formatVersion"].origin());
    document = options.migrations.run(std::move(*document), options.warnings);
    if (!document) return json::placed(document.error().within("document"), text, version);
    return readEnvelope({&*document, "document", text, name}, serializers, options);
}

Result<Scene> decodeAndRead(std::string text, const Serializers& serializers, const DocumentOptions& options,
                            std::string_view name) {
    if (text.size() > options.maxBytes) {
        return Error{"", "is larger than the limit of " + std::to_string(options.maxBytes) + " bytes"};
    }
    Result<std::string> decoded = decodeText(std::move(text));
    SUREFOOT_TRY(decoded);
    return readDecoded(*decoded, serializers, options, name);
}

}  // namespace

Result<Scene> parseScene(std::string text, const Serializers& serializers, const DocumentOptions& options,
                         std::string_view name) {
    Result<Scene> scene = decodeAndRead(std::move(text), serializers, options, name);
    if (!scene) return scene.error().inFile(name);
    return scene;
}

Result<Scene> loadScene(const std::string& path, const Serializers& serializers, const DocumentOptions& options) {
    Result<std::string> bytes = readFile(path, options.maxBytes);
    SUREFOOT_TRY(bytes);
    return parseScene(std::move(*bytes), serializers, options, inputName(path));
}

Result<Node> readNode(Scene& scene, Node parent, const json::Value& value, const Serializers& serializers) {
    if (parent.handle() && (!parent || &parent.scene() != &scene))
        return Error{"parent", "is not a node of this scene"};
    SUREFOOT_TRY(detail::inspect({&value}, json::defaultDepthLimit));
    // Even a node that is made and removed again would change the scene's handles, so try it elsewhere first.
    Scene rehearsal;
    rehearsal.setWarningSink([](std::string_view) {});
    PayloadSession trial(rehearsal, {&value});
    trial.outerScene = &scene;
    SUREFOOT_TRY(TreeReader(rehearsal, trial, serializers).read({}, {&value, 1}));

    PayloadSession session(scene, {&value});
    TreeReader reader(scene, session, serializers);
    const Status read = reader.read(parent, {&value, 1});
    if (read) return reader.firstNode();
    if (reader.firstNode()) reader.firstNode().destroy();
    return read.error();
}

}  // namespace surefoot
