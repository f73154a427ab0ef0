#include <cassert>

#include "scene/image.hpp"

namespace surefoot::detail {
namespace {

uint64_t hashPage(SceneStore& store, const NodePage& page) {
    return hashFields(store, [&](Fields& fields) {
        for (const NodeRecord& record : page.records) {
            FlatRecord flat(record);
            flat.describeContent(fields);
            flat.describeLinks(fields);
        }
    });
}

uint64_t hashTree(SceneStore& store, const TreeImage& image) {
    Hasher hasher;
    for (const auto& page : image.tree.pages) hasher.add(page->hash.get([&] { return hashPage(store, *page); }));
    hasher.addBytes(std::as_bytes(std::span(image.generations)));
    hasher.add(image.tree.firstFree);
    hasher.add(image.tree.nextIdNumber);
    const std::string unknown = opaqueText(image.tree.unknown);
    hasher.addBytes(std::as_bytes(std::span(unknown)));
    return hasher.value();
}

uint64_t hashChunk(SceneStore& store, const RowChunk& chunk) {
    const uint64_t settings = hashFields(store, [&](Fields& fields) {
        for (size_t row = 0; row < chunk.hosts.size(); ++row) chunk.settings->describeRow(fields, row);
    });
    return hashBytes(std::as_bytes(std::span(chunk.hosts)), settings);
}

uint64_t hashTable(SceneStore& store, const TableImage& image) {
    Hasher hasher;
    hasher.addBytes(std::as_bytes(std::span(image.type->name)));
    for (const auto& chunk : image.chunks) hasher.add(chunk->hash.get([&] { return hashChunk(store, *chunk); }));
    return hasher.value();
}

/// Versions are left out: they count writes, which differ between a scene that was built and the same one loaded.
uint64_t hashNodeStates(std::span<const NodeState> states) {
    std::array<NodeState, rowsInRun> run;
    for (size_t index = 0; index < states.size(); ++index) (run[index] = states[index]).version = 0;
    return hashBytes(std::as_bytes(std::span(run).first(states.size())));
}

uint64_t hashStates(SceneStore& store, Table& table, size_t first, size_t count) {
    store.scratch.clear();
    appendPlainRows(store.scratch, *table.states, count, *store.shapeHashes, first);
    return hashBytes(store.scratch);
}

/// Of `rowCount` rows, hashing only the runs that have been written since they were last hashed.
uint64_t hashRuns(std::vector<uint64_t>& runHashes, size_t rowCount,
                  FunctionRef<uint64_t(size_t first, size_t count)> hashRun) {
    assert(runHashes.size() == (rowCount + rowsInRun - 1) / rowsInRun);
    for (size_t run = 0; run < runHashes.size(); ++run) {
        const size_t first = run * rowsInRun;
        if (runHashes[run] == 0) runHashes[run] = hashRun(first, std::min(rowsInRun, rowCount - first));
    }
    return hashBytes(std::as_bytes(std::span(runHashes)));
}

}  // namespace

uint64_t hashFields(SceneStore& store, FunctionRef<void(Fields&)> describeAll) {
    store.scratch.clear();
    FieldWriter writer(ByteWriter(store.scratch), *store.shapeHashes);
    describeAll(writer);
    return hashBytes(store.scratch);
}

uint64_t hashScene(SceneStore& store) {
    Hasher hasher;
    const TreeImage& nodes = *shareTree(store);
    hasher.add(nodes.hash.get([&] { return hashTree(store, nodes); }));
    hasher.add(hashRuns(store.runHashes, store.states.size(), [&](size_t first, size_t count) {
        return hashNodeStates(std::span(store.states).subspan(first, count));
    }));
    for (Table* table : store.tablesByName) {
        if (table->hosts.size() == table->holes) continue;
        const TableImage& image = *shareTable(store, *table);
        hasher.add(image.hash.get([&] { return hashTable(store, image); }));
        const auto hashRows = [&](size_t first, size_t count) { return hashStates(store, *table, first, count); };
        hasher.add(table->type->writesAreTracked ? hashRuns(table->runHashes, image.rowCount, hashRows)
                                                 : hashRows(0, image.rowCount));
    }
    return hasher.value();
}

}  // namespace surefoot::detail
