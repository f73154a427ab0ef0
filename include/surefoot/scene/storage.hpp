#pragma once

#include <algorithm>
#include <atomic>
#include <memory>
#include <string_view>
#include <vector>

#include "surefoot/scene/fields.hpp"

/// The part of a scene's storage that inline code needs to see. Nothing here is for users.
namespace surefoot::detail {

/// Grows by a sixth, where a vector by itself would double, and so waste up to half of a large crowd's memory.
template <class Row>
void resizeSparingly(std::vector<Row>& rows, size_t count) {
    if (count > rows.capacity()) rows.reserve(std::max<size_t>(count, rows.capacity() + rows.capacity() / 6));
    rows.resize(count);
}

/// One array of a component type, with the element's type hidden.
class Column {
public:
    virtual ~Column() = default;
    [[nodiscard]] virtual std::unique_ptr<Column> makeEmpty() const = 0;
    [[nodiscard]] virtual size_t rowSize() const = 0;
    [[nodiscard]] virtual void* data() = 0;
    virtual void resize(size_t count) = 0;
    virtual void moveRows(size_t from, size_t to, size_t count) = 0;
    virtual void copyRows(const Column& source, size_t from, size_t to, size_t count) = 0;
    virtual void describeRow(Fields& fields, size_t row) = 0;
    virtual void resetRows() = 0;
};

/// Rows that are not `Saved` are never copied or described.
template <class Row, bool Saved>
class ColumnOf final : public Column {
public:
    std::vector<Row> rows;

    [[nodiscard]] std::unique_ptr<Column> makeEmpty() const override { return std::make_unique<ColumnOf>(); }
    [[nodiscard]] size_t rowSize() const override { return std::is_empty_v<Row> ? 0 : sizeof(Row); }
    [[nodiscard]] void* data() override { return rows.data(); }
    void resize(size_t count) override { resizeSparingly(rows, count); }
    void moveRows(size_t from, size_t to, size_t count) override {
        std::move(rows.data() + from, rows.data() + from + count, rows.data() + to);
    }
    void copyRows(const Column& source, size_t from, size_t to, size_t count) override {
        if constexpr (Saved) std::copy_n(static_cast<const ColumnOf&>(source).rows.data() + from, count, &rows[to]);
    }
    void describeRow(Fields& fields, size_t row) override {
        if constexpr (Saved) fields({}, rows[row]);
    }
    void resetRows() override {
        if constexpr (requires(Row& row) { row.reset(); }) {
            for (Row& row : rows) row.reset();
        } else if constexpr (!Saved && !std::is_empty_v<Row>) {
            for (Row& row : rows) row = Row{};
        }
    }
};

struct SceneCore;

struct ComponentType {
    std::string_view name;
    size_t index = 0;                                  ///< Differs between processes, and affects no result.
    std::unique_ptr<Column> states, settings, caches;  ///< Empty, to make others from.
    void (*detaching)(SceneCore& scene, NodeId host) = nullptr;
    /// Its states are written only through `Component::state`, so checksums can skip those that were not. A `State`
    /// promises that by having a member of this name.
    bool writesAreTracked = false;
};

/// All components of one type, in order of creation.
struct Table {
    static constexpr uint32_t noRow = UINT32_MAX;

    const ComponentType* type = nullptr;
    std::vector<uint32_t> rowOfNode;
    std::vector<NodeId> hosts;
    std::vector<uint64_t> revisions;
    std::unique_ptr<Column> states, settings, caches;
    uint64_t revision = 0;
    std::vector<uint64_t> runHashes;  ///< Of the states, if their writes are tracked; see `rowsInRun`.
    size_t holes = 0;  ///< Rows of removed components, kept so that removal is quick and disturbs no loop.
    size_t loops = 0;  ///< How many calls of `forEach` are running.

    [[nodiscard]] uint32_t find(NodeId node) const {
        const uint32_t row = node.index < rowOfNode.size() ? rowOfNode[node.index] : noRow;
        return row != noRow && hosts[row] == node ? row : noRow;
    }
    void revise(uint32_t row);
    void closeHoles();
};

/// What handles reach a scene through. It is never freed but passed on to a later scene, so that a handle can always
/// ask it whether its own scene still exists.
struct SceneAnchor {
    std::atomic<uint64_t> tenancy{0};  ///< Rises when its scene ends.
    SceneCore* scene = nullptr;
    SceneAnchor* nextFree = nullptr;
};

struct SceneCore {
    SceneAnchor* anchor = nullptr;
    std::vector<NodeState> states;
    std::vector<uint64_t> runHashes;             ///< Of the states; see `rowsInRun`.
    std::vector<uint32_t> generations;           ///< Odd while the slot holds a node.
    std::vector<std::unique_ptr<Table>> tables;  ///< By `ComponentType::index`.
    std::atomic<bool> framesStale{false};

    [[nodiscard]] bool holds(NodeId node) const {
        return node.index < generations.size() && generations[node.index] == node.generation &&
               (node.generation & 1) != 0;
    }
    [[nodiscard]] Table* findTable(const ComponentType& type) const {
        return type.index < tables.size() ? tables[type.index].get() : nullptr;
    }
    Table& provideTable(const ComponentType& type);
    /// Adds a row of defaults, after removing the component that it replaces.
    uint32_t addRow(Table& table, NodeId host);
    void announceComponent(const Table& table, NodeId host);
    bool removeComponent(const ComponentType& type, NodeId host);
};

[[nodiscard]] size_t nextComponentTypeIndex();
[[noreturn]] void abortOnStaleHandle(std::string_view what);

}  // namespace surefoot::detail
