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
void hashNodeStates(Hasher& hasher, std::span<const NodeState> states) {
    std::array<NodeState, 64> batch;
    while (!states.empty()) {
        const size_t count = std::min(states.size(), batch.size());
        for (size_t index = 0; index < count; ++index) (batch[index] = states[index]).version = 0;
        hasher.addBytes(std::as_bytes(std::span(batch).first(count)));
        states = states.subspan(count);
    }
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
    hashNodeStates(hasher, store.states);
    for (Table* table : store.tablesByName) {
        if (table->hosts.size() == table->holes) continue;
        const TableImage& image = *shareTable(store, *table);
        hasher.add(image.hash.get([&] { return hashTable(store, image); }));
        store.scratch.clear();
        appendPlainRows(store.scratch, *table->states, image.rowCount, *store.shapeHashes);
        hasher.addBytes(store.scratch);
    }
    return hasher.value();
}

}  // namespace surefoot::detail
