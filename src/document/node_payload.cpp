#include "document/node_payload.hpp"

#include "base/checks.hpp"
#include "json/messages.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot::detail {
namespace {

auto authorityNames() {
    std::array<std::string_view, static_cast<size_t>(Authority::network) + 1> names;
    for (size_t index = 0; index < names.size(); ++index) names[index] = authorityName(static_cast<Authority>(index));
    return names;
}

void transformPayload(Payload& payload, SavedTransform& transform) {
    payload.unlessDefault("position", transform.pose.position, {});
    payload.unlessDefault("rotation", transform.pose.rotation, {});
    payload.unlessDefault("scale", transform.scale, {1, 1, 1});
    payload.unlessDefault("pivot", transform.pivot, {});
    payload.unlessDefault("matrixAutoUpdate", transform.matrixAutoUpdate, true);
    payload.optional("localMatrix", transform.localMatrix);
    if (transform.localMatrix && transform.matrixAutoUpdate) {
        payload.check(Error{"localMatrix", "is allowed only when matrixAutoUpdate is false"});
    }
}

Status applyTo(Node node, SavedNode& saved) {
    const SavedTransform& transform = saved.transform;
    if (transform.scale != Vec3{1, 1, 1}) SUREFOOT_TRY(node.setScale(transform.scale));
    if (transform.pivot != Vec3{}) SUREFOOT_TRY(node.setPivot(transform.pivot));
    if (!transform.matrixAutoUpdate)
        SUREFOOT_TRY(node.setLocalMatrix({transform.localMatrix.value_or(Mat4().elements)}));
    if (!saved.visible) node.setVisible(false);
    if (!saved.enabled) node.setEnabled(false);
    if (saved.opacity != 1) SUREFOOT_TRY(node.setOpacity(saved.opacity));
    if (!saved.tags.empty()) SUREFOOT_TRY(node.setTags(std::move(saved.tags)));
    if (saved.metadata.size() > 0) node.setMetadata(std::move(saved.metadata));
    if (saved.data) node.setData(std::move(*saved.data));
    return {};
}

}  // namespace

void nodePayload(Payload& payload, SavedNode& node) {
    static const auto authorities = authorityNames();
    payload.optional("id", node.id);
    if (node.id && node.id->empty()) payload.check(Error{"id", "must not be empty"});
    payload.unlessDefault("name", node.name, {});
    payload.required("type", node.type);
    payload.unlessDefault("transform", node.transform, {}, transformPayload);
    payload.unlessDefault("transformAuthority", node.authority, Authority::manual, authorities);
    payload.unlessDefault("visible", node.visible, true);
    payload.unlessDefault("enabled", node.enabled, true);
    payload.unlessDefault("opacity", node.opacity, 1);
    payload.unlessDefault("tags", node.tags, {});
    payload.unlessDefault("metadata", node.metadata, json::Value::object());
    if (!node.metadata.isObject()) payload.check(json::wrongKind(node.metadata, "an object").within("metadata"));
    payload.optional("data", node.data);
}

SavedNode captureNode(Node node) {
    SavedNode saved{.id = node.id(),
                    .name = node.name(),
                    .type = node.type(),
                    .transform = {node.pose(), node.scale(), node.pivot(), node.matrixAutoUpdate()},
                    .authority = node.authority(),
                    .visible = node.visible(),
                    .enabled = node.enabled(),
                    .opacity = node.opacity(),
                    .tags = {node.tags().begin(), node.tags().end()}};
    if (!node.matrixAutoUpdate()) saved.transform.localMatrix = node.localMatrix().elements;
    if (node.metadata() && !node.metadata()->isNull()) saved.metadata = *node.metadata();
    if (node.data()) saved.data = *node.data();
    return saved;
}

Result<Node> createNode(Scene& scene, Node parent, SavedNode saved) {
    NodeDef def{.id = std::move(*saved.id),
                .name = std::move(saved.name),
                .type = std::move(saved.type),
                .position = saved.transform.pose.position,
                .rotation = saved.transform.pose.rotation,
                .authority = saved.authority};
    Result<Node> node = parent ? parent.createChild(std::move(def)) : scene.createRoot(std::move(def));
    if (node) SUREFOOT_TRY(applyTo(*node, saved));
    return node;
}

}  // namespace surefoot::detail
