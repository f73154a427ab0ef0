#include "scene/image.hpp"

namespace surefoot::detail {
namespace {

template <class T>
std::span<const T> chunkSpan(const std::vector<T>& rows, size_t first) {
    return first < rows.size() ? std::span(rows).subspan(first, std::min(RowChunk::size, rows.size() - first))
                               : std::span<const T>();
}

bool holdsChunk(const Table& table, size_t first, const RowChunk& chunk) {
    return std::ranges::equal(chunkSpan(table.revisions, first), chunk.revisions);
}

std::shared_ptr<const RowChunk> copyChunk(const Table& table, size_t first) {
    auto chunk = std::make_shared<RowChunk>();
    const auto hosts = chunkSpan(table.hosts, first);
    const auto revisions = chunkSpan(table.revisions, first);
    chunk->hosts.assign(hosts.begin(), hosts.end());
    chunk->revisions.assign(revisions.begin(), revisions.end());
    chunk->settings = table.settings->makeEmpty();
    chunk->settings->resize(hosts.size());
    chunk->settings->copyRows(*table.settings, first, 0, hosts.size());
    return chunk;
}

std::shared_ptr<const TableImage>& lastImageOf(SceneStore& store, const Table& table) {
    if (store.tableImages.size() < store.tables.size()) store.tableImages.resize(store.tables.size());
    return store.tableImages[table.type->index];
}

void restoreTree(SceneStore& store, const std::shared_ptr<const TreeImage>& image) {
    const auto forEachChangedId = [](const NodeTree& tree, const NodeTree& other, const auto& visit) {
        for (uint32_t page = 0; page < tree.pages.size(); ++page) {
            const bool inBoth = page < other.pages.size();
            if (inBoth && tree.pages[page] == other.pages[page]) continue;
            for (uint32_t slot = page * NodePage::size; slot < (page + 1) * NodePage::size; ++slot) {
                if (!tree[slot].id.empty() && !(inBoth && tree[slot].id == other[slot].id)) visit(tree[slot].id, slot);
            }
        }
    };
    forEachChangedId(store.tree, image->tree, [&](const std::string& id, uint32_t) { store.slotOfId.erase(id); });
    forEachChangedId(image->tree, store.tree, [&](const std::string& id, uint32_t slot) { store.slotOfId[id] = slot; });
    store.tree = image->tree;
    store.generations = image->generations;
    store.treeImage = image;
}

/// Forgets the hosts from row `first` on, and leaves `count` rows.
void cutTable(Table& table, size_t first, size_t count) {
    for (size_t row = first; row < table.hosts.size(); ++row) {
        if (table.hosts[row]) table.rowOfNode[table.hosts[row].index] = Table::noRow;
    }
    table.hosts.resize(count);
    table.revisions.resize(count);
    table.states->resize(count);
    table.settings->resize(count);
    table.caches->resize(first);
    table.caches->resize(count);
    table.holes = 0;
}

void restoreRows(Table& table, const TableImage& image, size_t slotCount) {
    size_t first = 0;
    while (first < image.rowCount && holdsChunk(table, first, image.chunkOf(first))) first += RowChunk::size;
    first = std::min(first, image.rowCount);
    cutTable(table, first, image.rowCount);
    if (table.rowOfNode.size() < slotCount) table.rowOfNode.resize(slotCount, Table::noRow);
    for (; first < image.rowCount; first += RowChunk::size) {
        const RowChunk& chunk = image.chunkOf(first);
        if (!holdsChunk(table, first, chunk)) {
            table.settings->copyRows(*chunk.settings, 0, first, chunk.hosts.size());
            std::ranges::copy(chunk.hosts, table.hosts.data() + first);
            std::ranges::copy(chunk.revisions, table.revisions.data() + first);
        }
        auto row = static_cast<uint32_t>(first);
        for (const NodeId host : chunk.hosts) table.rowOfNode[host.index] = row++;
    }
    table.revision = image.revision;
}

void restoreRunHashes(std::vector<uint64_t>& runHashes, const std::vector<uint64_t>& saved, size_t rowCount) {
    runHashes = saved;
    runHashes.resize((rowCount + rowsInRun - 1) / rowsInRun);
}

}  // namespace

const std::shared_ptr<const TreeImage>& shareTree(SceneStore& store) {
    store.refreshFrames();
    if (!store.treeImage) store.treeImage = std::make_shared<TreeImage>(TreeImage{store.tree, store.generations});
    return store.treeImage;
}

const std::shared_ptr<const TableImage>& shareTable(SceneStore& store, Table& table) {
    if (table.holes != 0) table.closeHoles();
    std::shared_ptr<const TableImage>& last = lastImageOf(store, table);
    if (last && last->revision == table.revision) return last;

    auto image = std::make_shared<TableImage>(TableImage{table.type, table.revision, table.hosts.size()});
    image->chunks.reserve(image->rowCount / RowChunk::size + 1);
    for (size_t first = 0; first < image->rowCount; first += RowChunk::size) {
        const bool same = last && first < last->rowCount && holdsChunk(table, first, last->chunkOf(first));
        image->chunks.push_back(same ? last->chunks[first / RowChunk::size] : copyChunk(table, first));
    }
    return last = std::move(image);
}

void saveScene(SceneStore& store, SceneImage& image) {
    image.nodes = shareTree(store);
    image.shapeHashes = store.shapeHashes;
    image.states = store.states;
    image.runHashes = store.runHashes;
    size_t used = 0;
    for (Table* table : store.tablesByName) {
        if (table->hosts.size() == table->holes) continue;
        if (used == image.components.size()) image.components.emplace_back();
        SceneImage::Components& saved = image.components[used++];
        if (!saved.table || saved.table->type != table->type) saved.states = table->states->makeEmpty();
        saved.table = shareTable(store, *table);
        saved.states->resize(saved.table->rowCount);
        saved.states->copyRows(*table->states, 0, 0, saved.table->rowCount);
        saved.runHashes = table->runHashes;
    }
    image.components.resize(used);
}

void restoreScene(SceneStore& store, const SceneImage& image) {
    if (store.treeImage != image.nodes) restoreTree(store, image.nodes);
    store.states = image.states;
    restoreRunHashes(store.runHashes, image.runHashes, image.states.size());
    store.framesStale.store(false, std::memory_order_relaxed);
    ++store.worldEpoch;

    for (const SceneImage::Components& saved : image.components) store.provideTable(*saved.table->type);
    auto saved = image.components.begin();
    for (Table* table : store.tablesByName) {
        if (saved != image.components.end() && saved->table->type == table->type) {
            if (table->revision != saved->table->revision) restoreRows(*table, *saved->table, image.states.size());
            lastImageOf(store, *table) = saved->table;
            table->states->copyRows(*saved->states, 0, 0, saved->table->rowCount);
            restoreRunHashes(table->runHashes, saved->runHashes, saved->table->rowCount);
            table->caches->resetRows();
            ++saved;
        } else if (!table->hosts.empty()) {
            cutTable(*table, 0, 0);
            table->revision = freshRevision();
        }
    }
}

}  // namespace surefoot::detail
