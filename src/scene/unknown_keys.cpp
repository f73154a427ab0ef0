#include "scene/unknown_keys.hpp"

#include "scene/store.hpp"

namespace surefoot::detail {
namespace {

const json::Value& orNull(const std::shared_ptr<const json::Value>& value) {
    static const json::Value null;
    return value ? *value : null;
}

}  // namespace

const json::Value& unknownKeysOf(Node node) { return orNull(storeOf(node).tree[node.handle().index].extras().unknown); }
const json::Value& unknownKeysOf(const Scene& scene) { return orNull(storeOf(scene).tree.unknown); }

void setUnknownKeys(Node node, json::Value unknown) {
    const auto shared = std::make_shared<const json::Value>(std::move(unknown));
    storeOf(node).editExtras(node.handle().index, [&](NodeExtras& extras) { extras.unknown = shared; });
}

void setUnknownKeys(Scene& scene, json::Value unknown) {
    SceneStore& store = storeOf(scene);
    store.treeImage.reset();
    store.tree.unknown = std::make_shared<const json::Value>(std::move(unknown));
}

}  // namespace surefoot::detail
