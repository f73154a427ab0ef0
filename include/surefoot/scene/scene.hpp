#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "surefoot/base/warnings.hpp"
#include "surefoot/scene/component.hpp"

namespace surefoot {

class SceneObserver;

/// Owns trees of nodes and their components. Moving a scene keeps all handles good, and leaves one that can only be
/// assigned to or destroyed. Destroying it tells no component or observer.
class Scene {
public:
    Scene();
    ~Scene();
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;

    /// Appends a new root. Refuses what `Node::createChild` refuses.
    Result<Node> createRoot(NodeDef def = {});
    /// False if the scene is empty. The other roots are its siblings.
    [[nodiscard]] Node firstRoot() const;
    [[nodiscard]] std::vector<Node> roots() const;
    [[nodiscard]] size_t nodeCount() const;

    // Searches give a false node if nothing matches. The first two take constant time; the others go parent first and
    // depth first.

    [[nodiscard]] Node node(NodeId handle) const { return {core_, handle}; }
    [[nodiscard]] Node find(std::string_view id) const;
    [[nodiscard]] Node findByName(std::string_view name) const;
    [[nodiscard]] Node findByTag(std::string_view tag) const;
    [[nodiscard]] Node findByType(std::string_view type) const;
    template <class T>
    [[nodiscard]] Node findWith() const {
        return findIf([](Node each) { return each.has<T>(); });
    }
    /// `matches` must not remove or move nodes.
    [[nodiscard]] Node findIf(FunctionRef<bool(Node)> matches) const;
    /// `visit` must not remove or move nodes.
    void traverse(FunctionRef<void(Node)> visit) const;

    /// Calls `visit(T)` for each component of a type, in order of creation. It may change the scene in any way;
    /// components that it adds are not visited.
    template <class T, class Visit>
    void forEach(const Visit& visit) const {
        const size_t count = components<T>().size();
        if (count == 0) return;
        detail::Table& table = *core_->findTable(T::componentType());
        const Loop loop(table);
        for (size_t row = 0; row < count; ++row) {
            if (table.hosts[row]) visit(T(node(table.hosts[row]), &table));
        }
    }
    /// The same components as arrays, for a system's inner loop.
    template <class T>
    [[nodiscard]] ComponentArrays<T> components() const {
        detail::Table* table = core_->findTable(T::componentType());
        if (table == nullptr) return {};
        if (table->holes != 0) table->closeHoles();
        return {table->hosts,        T::statesOf(*table), T::settingsOf(*table),
                T::cachesOf(*table), table->revisions,    table->revision};
    }
    /// The poses of all nodes, for a system's inner loop.
    [[nodiscard]] NodeStates nodeStates() const;
    /// Lets a snapshot's bytes bring components of a type that was never added to this scene.
    template <class T>
    void registerComponent() {
        core_->provideTable(T::componentType());
    }

    /// Whether a system that writes as `writer` may move the node. If not, it warns, once for each node and `writer`.
    /// Call it from the stepping thread; others can read `NodeState::authority`.
    bool mayWrite(NodeId handle, Authority writer, std::string_view systemName) const {
        if (core_->states[handle.index].authority == writer) return true;
        warnOfAuthority(handle, writer, systemName);
        return false;
    }
    /// Left empty, warnings go to standard error.
    void setWarningSink(WarningSink sink);
    [[nodiscard]] const WarningSink& warningSink() const;
    /// Warns with the node's id and `message`, unless it has already. Given `NodeId{}`, once for the whole scene.
    void warnOnce(NodeId handle, std::string_view message) const;

    /// The scene borrows `observer` until it is removed.
    void addObserver(SceneObserver& observer);
    void removeObserver(SceneObserver& observer);

    /// For the library's own use.
    [[nodiscard]] detail::SceneCore& core() const { return *core_; }

private:
    class Loop {
    public:
        explicit Loop(detail::Table& table) : table_(table) { ++table_.loops; }
        ~Loop() { --table_.loops; }
        Loop(const Loop&) = delete;
        Loop& operator=(const Loop&) = delete;

    private:
        detail::Table& table_;
    };

    void warnOfAuthority(NodeId handle, Authority writer, std::string_view systemName) const;

    detail::SceneCore* core_;
};

}  // namespace surefoot
