#pragma once

#include <span>
#include <type_traits>
#include <utility>

#include "surefoot/scene/node.hpp"

namespace surefoot {

/// For a part that a component does without.
struct Nothing {};

/// The base of every component type, built in or yours. A component object is only a handle, like `Node`. Its data
/// lives in the scene, in three arrays for each type, so that snapshots and checksums cover it with no more work:
///
/// - `State` changes in steps. It is plain data, which every snapshot copies. Refer to nodes by `NodeId`.
/// - `Settings` changes rarely, and snapshots share it until it does. It may hold strings, vectors and shapes.
/// - `Cache` must never change a result. It is neither saved nor hashed. A restore calls its `reset()` if it has one,
///   and otherwise replaces it with a new one.
///
/// Give `State` and `Settings` a `describe` (see `Fields`).
///
///     struct Health : Component<Health, HealthState> {
///         static constexpr std::string_view typeName = "health";
///         using Component::Component;
///         using Component::state;
///     };
///     node.add<Health>({.points = 50})->state().points -= 1;
///
/// A type may declare its own public `Def`, `make`, `attached` and `detaching`, which hide those below.
template <class Derived, class StateType, class SettingsType = Nothing, class CacheType = Nothing>
class Component {
public:
    using State = StateType;
    using Settings = SettingsType;
    using Cache = CacheType;
    static_assert(std::is_trivially_copyable_v<State>, "What is not plain data belongs in Settings");

    /// What `make` gives.
    struct Parts {
        State state{};
        Settings settings{};
    };
    /// What `Node::add` takes.
    using Def = State;
    /// Checks a `Def`, before anything changes.
    static Result<Parts> make(const State& def) { return Parts{def}; }
    /// Called once the component is on its host. A restore calls neither this nor the next.
    void attached() const {}
    /// Called before the component, or its host, is removed.
    void detaching() const {}

    /// For the library's own use: get a component from its node.
    Component(Node host, detail::Table* table) : host_(host), table_(table) {}

    /// The node that it is on.
    [[nodiscard]] Node host() const { return host_; }
    /// False once the host has no component of this type. Any use of its data then aborts with a message.
    [[nodiscard]] bool exists() const { return host_ && table_->find(host_.handle()) != detail::Table::noRow; }

    /// For the library's own use.
    static const detail::ComponentType& componentType() {
        static const detail::ComponentType type{
            Derived::typeName,
            detail::nextComponentTypeIndex(),
            std::make_unique<detail::ColumnOf<State, true>>(),
            std::make_unique<detail::ColumnOf<Settings, true>>(),
            std::make_unique<detail::ColumnOf<Cache, false>>(),
            [](detail::SceneCore& scene, NodeId host) { Node(&scene, host).get<Derived>()->detaching(); },
            writesAreTracked};
        return type;
    }

protected:
    // These references last until a component of this type is added or removed, or a snapshot is restored.

    [[nodiscard]] State& state() const {
        const uint32_t found = row();
        if constexpr (writesAreTracked) detail::forgetRunHash(table_->runHashes.data(), found);
        return statesOf(*table_)[found];
    }
    [[nodiscard]] const Settings& settings() const { return settingsOf(*table_)[row()]; }
    /// Call it anew for each change, and from one thread: it is how snapshots learn of the change.
    [[nodiscard]] Settings& editSettings() const {
        table_->revise(row());
        return settingsOf(*table_)[row()];
    }
    [[nodiscard]] Cache& cache() const { return cachesOf(*table_)[row()]; }

private:
    friend class Node;
    friend class Scene;

    static constexpr bool writesAreTracked = requires { State::writesAreTracked; };

    static auto& statesOf(detail::Table& table) {
        return static_cast<detail::ColumnOf<State, true>&>(*table.states).rows;
    }
    static auto& settingsOf(detail::Table& table) {
        return static_cast<detail::ColumnOf<Settings, true>&>(*table.settings).rows;
    }
    static auto& cachesOf(detail::Table& table) {
        return static_cast<detail::ColumnOf<Cache, false>&>(*table.caches).rows;
    }

    [[nodiscard]] uint32_t row() const {
        const uint32_t found = host_ ? table_->find(host_.handle()) : detail::Table::noRow;
        if (found == detail::Table::noRow) detail::abortOnStaleHandle(Derived::typeName);
        return found;
    }

    template <class AnyDef>
    static Result<Derived> attachTo(Node host, AnyDef&& def) {
        Result<Parts> parts = Derived::make(std::forward<AnyDef>(def));
        if (!parts) return parts.error();
        detail::Table& table = host.core().provideTable(componentType());
        const uint32_t added = host.core().addRow(table, host.handle());
        statesOf(table)[added] = parts->state;
        settingsOf(table)[added] = std::move(parts->settings);
        Derived component(host, &table);
        component.attached();
        host.core().announceComponent(table, host.handle());
        return component;
    }

    Node host_;
    detail::Table* table_;
};

/// The arrays of one component type, row for row, in order of creation. They last until a component of that type is
/// added, a snapshot is saved or restored, or they are asked for again after a removal. Until then a removed component
/// keeps its row, with a host that is false.
template <class T>
struct ComponentArrays {
    std::span<const NodeId> hosts;
    std::span<typename T::State> states;
    std::span<const typename T::Settings> settings;
    std::span<typename T::Cache> caches;
    /// A row with the same revision as before has the same host and settings, whatever was restored in between.
    /// Revisions differ from run to run: compare them, and keep them out of `State` and `Settings`.
    std::span<const uint64_t> revisions;
    /// The same for all rows at once, and for which rows there are.
    uint64_t revision = 0;

    [[nodiscard]] size_t size() const { return hosts.size(); }
};

}  // namespace surefoot
