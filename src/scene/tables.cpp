#include <cstdio>
#include <cstdlib>

#include "scene/store.hpp"

namespace surefoot::detail {
namespace {

[[noreturn]] void abortOnMistake(const std::string& message) {
    std::fprintf(stderr, "surefoot: %s\n", message.c_str());
    std::abort();
}

std::array<Column*, 3> columnsOf(const Table& table) {
    return {table.states.get(), table.settings.get(), table.caches.get()};
}

}  // namespace

size_t nextComponentTypeIndex() {
    static std::atomic<size_t> next{0};
    return next++;
}

uint64_t freshRevision() {
    static std::atomic<uint64_t> next{1};
    return next.fetch_add(1, std::memory_order_relaxed);
}

void abortOnStaleHandle(std::string_view what) {
    abortOnMistake("a handle was used whose " + std::string(what) + " does not exist, or no longer does");
}

void Table::revise(uint32_t row) { revision = revisions[row] = freshRevision(); }

void Table::closeHoles() {
    if (loops != 0) return;
    size_t kept = static_cast<size_t>(std::ranges::find(hosts, NodeId{}) - hosts.begin());
    forgetRunHashes(runHashes, kept, hosts.size() - holes);
    for (size_t row = kept; row < hosts.size(); ++row) {
        const size_t first = row, to = kept;
        for (; row < hosts.size() && hosts[row]; ++row, ++kept) {
            hosts[kept] = hosts[row];
            revisions[kept] = revisions[row];
            rowOfNode[hosts[kept].index] = static_cast<uint32_t>(kept);
        }
        if (row == first) continue;
        for (Column* column : columnsOf(*this)) column->moveRows(first, to, row - first);
    }
    hosts.resize(kept);
    revisions.resize(kept);
    for (Column* column : columnsOf(*this)) column->resize(kept);
    holes = 0;
    revision = freshRevision();
}

Table& SceneCore::provideTable(const ComponentType& type) {
    if (Table* existing = findTable(type)) return *existing;
    std::vector<Table*>& byName = storeOf(*this).tablesByName;
    const auto place = std::ranges::lower_bound(byName, type.name, {}, [](Table* each) { return each->type->name; });
    if (place != byName.end() && (*place)->type->name == type.name) {
        abortOnMistake("two component types are both called \"" + std::string(type.name) + "\"");
    }
    if (tables.size() <= type.index) tables.resize(type.index + 1);
    Table& table = *(tables[type.index] = std::make_unique<Table>());
    table.type = &type;
    table.states = type.states->makeEmpty();
    table.settings = type.settings->makeEmpty();
    table.caches = type.caches->makeEmpty();
    byName.insert(place, &table);
    return table;
}

uint32_t SceneCore::addRow(Table& table, NodeId host) {
    if (removeComponent(*table.type, host)) {
        SceneStore& store = storeOf(*this);
        warn(store.warningSink, "node \"" + store.tree[host.index].id + "\": a second " +
                                    std::string(table.type->name) + " replaces the first");
    }
    // Without this, a type that no system visits would grow for ever.
    if (table.holes > table.hosts.size() / 2) table.closeHoles();
    const auto row = static_cast<uint32_t>(table.hosts.size());
    if (table.rowOfNode.size() <= host.index) table.rowOfNode.resize(host.index + 1, Table::noRow);
    table.rowOfNode[host.index] = row;
    table.hosts.push_back(host);
    table.revisions.emplace_back();
    table.revise(row);
    for (Column* column : columnsOf(table)) column->resize(row + 1);
    forgetRunHashes(table.runHashes, row, row + 1);
    return row;
}

void SceneCore::announceComponent(const Table& table, NodeId host) {
    storeOf(*this).tell([&](SceneObserver& observer) { observer.componentAdded({this, host}, table.type->name); });
}

bool SceneCore::removeComponent(const ComponentType& type, NodeId host) {
    Table* table = findTable(type);
    if (table == nullptr || table->find(host) == Table::noRow) return false;
    storeOf(*this).tell([&](SceneObserver& observer) { observer.componentRemoved({this, host}, type.name); });
    type.detaching(*this, host);
    const uint32_t row = std::exchange(table->rowOfNode[host.index], Table::noRow);
    table->hosts[row] = {};
    table->revise(row);
    ++table->holes;
    return true;
}

}  // namespace surefoot::detail
