#include <mutex>

#include "scene/store.hpp"

namespace surefoot {
namespace {

/// A scene may be a global, made before any other and destroyed after. With MinGW a global mutex would not serve it.
std::mutex& freeAnchorsMutex() {
    static std::mutex& mutex = *new std::mutex;
    return mutex;
}

constinit detail::SceneAnchor* firstFreeAnchor = nullptr;

detail::SceneAnchor* takeAnchor(detail::SceneCore& scene) {
    const std::lock_guard lock(freeAnchorsMutex());
    detail::SceneAnchor* anchor = firstFreeAnchor != nullptr ? firstFreeAnchor : new detail::SceneAnchor;
    firstFreeAnchor = anchor->nextFree;
    anchor->scene = &scene;
    return anchor;
}

void giveBackAnchor(detail::SceneAnchor& anchor) {
    const std::lock_guard lock(freeAnchorsMutex());
    ++anchor.tenancy;
    anchor.nextFree = std::exchange(firstFreeAnchor, &anchor);
}

}  // namespace

Scene::Scene() : core_(new detail::SceneStore) {
    detail::storeOf(*this).owner = this;
    core_->anchor = takeAnchor(*core_);
}

Scene::~Scene() {
    if (core_ == nullptr) return;
    giveBackAnchor(*core_->anchor);
    delete static_cast<detail::SceneStore*>(core_);
}

Scene::Scene(Scene&& other) noexcept : core_(std::exchange(other.core_, nullptr)) {
    if (core_ != nullptr) detail::storeOf(*this).owner = this;
}

Scene& Scene::operator=(Scene&& other) noexcept {
    Scene taken(std::move(other));
    std::swap(core_, taken.core_);
    if (core_ != nullptr) detail::storeOf(*this).owner = this;
    return *this;
}

Result<Node> Scene::createRoot(NodeDef def) { return detail::storeOf(*this).create(0, std::move(def)); }
size_t Scene::nodeCount() const { return detail::storeOf(*this).tree.nodeCount; }

Node Scene::firstRoot() const {
    detail::SceneStore& store = detail::storeOf(*this);
    return store.nodeAt(store.tree[0].firstChild);
}

std::vector<Node> Scene::roots() const {
    std::vector<Node> all;
    for (Node root = firstRoot(); root; root = root.nextSibling()) all.push_back(root);
    return all;
}

Node Scene::find(std::string_view id) const {
    detail::SceneStore& store = detail::storeOf(*this);
    const auto found = store.slotOfId.find(id);
    return found != store.slotOfId.end() ? store.nodeAt(found->second) : Node{};
}

Node Scene::findByName(std::string_view name) const {
    return findIf([&](Node each) { return each.name() == name; });
}

Node Scene::findByTag(std::string_view tag) const {
    return findIf([&](Node each) { return each.hasTag(tag); });
}

Node Scene::findByType(std::string_view type) const {
    return findIf([&](Node each) { return each.type() == type; });
}

Node Scene::findIf(FunctionRef<bool(Node)> matches) const {
    return detail::storeOf(*this).findFrom(firstRoot().handle().index, 0, matches);
}

void Scene::traverse(FunctionRef<void(Node)> visit) const {
    for (Node root = firstRoot(); root; root = root.nextSibling()) root.traverse(visit);
}

NodeStates Scene::nodeStates() const {
    detail::storeOf(*this).refreshFrames();
    return {core_->states.data(), core_->runHashes.data(), &core_->framesStale};
}

void Scene::setWarningSink(WarningSink sink) { detail::storeOf(*this).warningSink = std::move(sink); }
const WarningSink& Scene::warningSink() const { return detail::storeOf(*this).warningSink; }

void Scene::warnOnce(NodeId handle, std::string_view message) const {
    auto& given = detail::storeOf(*this).warnings[handle];
    if (given.contains(message)) return;
    given.emplace(message);
    const Node about = node(handle);
    warn(warningSink(), (about ? "node \"" + about.id() + "\": " : std::string()).append(message));
}

void Scene::warnOfAuthority(NodeId handle, Authority writer, std::string_view systemName) const {
    if (!detail::storeOf(*this).refusedWriters.insert({handle, writer}).second) return;
    const Node refused = node(handle);
    warn(warningSink(), "node \"" + refused.id() + "\": its transformAuthority is \"" +
                            std::string(authorityName(refused.authority())) + "\", so " + std::string(systemName) +
                            ", which writes as \"" + std::string(authorityName(writer)) + "\", leaves it alone");
}

void Scene::addObserver(SceneObserver& observer) { detail::storeOf(*this).observers.push_back(&observer); }
void Scene::removeObserver(SceneObserver& observer) { std::erase(detail::storeOf(*this).observers, &observer); }

}  // namespace surefoot
