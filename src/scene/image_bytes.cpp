#include "base/checks.hpp"
#include "scene/image.hpp"

namespace surefoot::detail {
namespace {

Error malformed(std::string_view part) { return {std::string(part), "is malformed"}; }

void describeNode(Fields& fields, FlatRecord& flat, NodeState& state) {
    flat.describeContent(fields);
    flat.describeLinks(fields);
    fields("pose", state.pose);
    fields("version", state.version);
    fields("authority", state.authority);
    fields("enabled", state.enabled);
    fields("flags", state.flags);
    fields("unseenBy", state.unseenBy);
}

void collectShapes(const TableImage& table, ShapeHashes& hashes, ShapesByHash& shapes) {
    std::vector<std::byte> ignored;
    FieldWriter writer(ByteWriter(ignored), hashes, &shapes);
    for (size_t row = 0; row < table.rowCount; ++row, ignored.clear()) table.describeSettings(writer, row);
}

ShapesByHash shapesOf(const SceneImage* image) {
    ShapesByHash shapes;
    if (image == nullptr) return shapes;
    for (const auto& components : image->components) collectShapes(*components.table, *image->shapeHashes, shapes);
    return shapes;
}

void writeNodes(ByteWriter& bytes, LayoutWriter& rows, const SceneImage& image) {
    const NodeTree& tree = image.nodes->tree;
    bytes.writeList(image.nodes->generations);
    bytes.write(tree.firstFree);
    bytes.write(tree.nextIdNumber);
    bytes.writeText(opaqueText(tree.unknown));
    for (uint32_t slot = 0; slot < image.states.size(); ++slot) {
        FlatRecord flat(tree[slot]);
        NodeState state = image.states[slot];
        rows.write([&](Fields& fields) { describeNode(fields, flat, state); });
    }
}

/// Whether the children of `parent` are a proper list of nodes not yet met, which it appends to `met`.
bool checkChildren(const SceneImage& image, uint32_t parent, std::vector<uint32_t>& met) {
    const NodeTree& tree = image.nodes->tree;
    uint32_t previous = 0;
    for (uint32_t slot = tree[parent].firstChild; slot != 0; previous = std::exchange(slot, tree[slot].next)) {
        if (slot >= image.states.size() || tree[slot].parent != parent || tree[slot].previous != previous) return false;
        if (parent == 0 && !image.states[slot].inWorldFrame()) return false;
        met.push_back(slot);
    }
    return tree[parent].lastChild == previous;
}

/// Whether each slot is once in the tree or once in the free list, so that no walk can stray or loop.
bool isSoundTree(const SceneImage& image) {
    const NodeTree& tree = image.nodes->tree;
    const std::vector<uint32_t>& generations = image.nodes->generations;
    std::vector<uint32_t> met{0};
    std::set<std::string_view> ids{tree[0].id};
    for (size_t done = 0; done < met.size(); ++done) {
        const uint32_t slot = met[done];
        if (slot != 0 && (generations[slot] % 2 == 0 || !ids.insert(tree[slot].id).second)) return false;
        if (!checkChildren(image, slot, met)) return false;
    }
    size_t counted = met.size();
    for (uint32_t slot = tree.firstFree; slot != 0; slot = tree[slot].next) {
        if (slot >= generations.size() || ++counted > generations.size()) return false;
        if (generations[slot] % 2 != 0 || !tree[slot].id.empty()) return false;
    }
    return counted == generations.size() && generations[0] == 0 && tree[0].id.empty();
}

Status readNodes(ByteReader& bytes, RowReader& rows, SceneImage& image) {
    const auto nodes = std::make_shared<TreeImage>();
    image.nodes = nodes;
    NodeTree& tree = nodes->tree;
    bytes.readList(nodes->generations);
    tree.firstFree = bytes.read<uint32_t>();
    tree.nextIdNumber = bytes.read<uint64_t>();
    const auto unknown = opaqueFrom(bytes.readText());
    if (!unknown || nodes->generations.empty()) return malformed("nodes");
    tree.unknown = *unknown;
    for (size_t slot = 0; slot < nodes->generations.size(); ++slot) {
        FlatRecord flat;
        NodeState& state = image.states.emplace_back();
        SUREFOOT_TRY(rows.read(RowOf::node, "nodes", [&](Fields& fields) { describeNode(fields, flat, state); }));
        Result<NodeRecord> record = std::move(flat).toRecord();
        if (!record || !bytes.ok() || state.authority > Authority::network) return malformed("nodes");
        if (slot % NodePage::size == 0) tree.pages.push_back(std::make_shared<NodePage>());
        tree.pages.back()->records[slot % NodePage::size] = *std::move(record);
        tree.nodeCount += nodes->generations[slot] % 2;
    }
    if (!isSoundTree(image)) return malformed("nodes");
    return {};
}

void writeComponents(ByteWriter& bytes, LayoutWriter& rows, const SceneImage::Components& components) {
    const TableImage& table = *components.table;
    bytes.writeText(table.type->name);
    bytes.writeVarint(table.rowCount);
    for (size_t row = 0; row < table.rowCount; ++row) {
        bytes.write(table.host(row));
        rows.write([&](Fields& fields) { table.describeSettings(fields, row); });
        rows.write([&](Fields& fields) { components.states->describeRow(fields, row); });
    }
}

Status readComponents(ByteReader& bytes, RowReader& rows, const ComponentType& type, SceneImage& image) {
    const std::vector<uint32_t>& generations = image.nodes->generations;
    const auto table = std::make_shared<TableImage>(TableImage{&type, freshRevision(), bytes.readCount()});
    if (table->rowCount == 0 || table->rowCount >= generations.size()) return malformed(type.name);
    Column& states = *image.components.emplace_back(SceneImage::Components{table, type.states->makeEmpty()}).states;
    states.resize(table->rowCount);
    std::vector<bool> taken(generations.size());
    std::shared_ptr<RowChunk> chunk;
    for (size_t row = 0; row < table->rowCount; ++row) {
        if (row % RowChunk::size == 0) {
            table->chunks.push_back(chunk = std::make_shared<RowChunk>());
            chunk->settings = type.settings->makeEmpty();
            chunk->settings->resize(std::min(RowChunk::size, table->rowCount - row));
        }
        const auto host = bytes.read<NodeId>();
        const bool lives =
            host.index < generations.size() && generations[host.index] == host.generation && host.generation % 2 != 0;
        if (!lives || taken[host.index]) return malformed(type.name);
        taken[host.index] = true;
        chunk->hosts.push_back(host);
        chunk->revisions.push_back(freshRevision());
        SUREFOOT_TRY(rows.read(RowOf::settings, type.name, [&](Fields& all) { table->describeSettings(all, row); }));
        SUREFOOT_TRY(rows.read(RowOf::state, type.name, [&](Fields& all) { states.describeRow(all, row); }));
    }
    if (!bytes.ok()) return malformed(type.name);
    return {};
}

}  // namespace

void writeShapes(ByteWriter& bytes, const SceneImage& image, const SceneImage* base) {
    const ShapesByHash shapes = shapesOf(&image), omitted = shapesOf(base);
    std::vector<std::byte> block;
    bytes.writeVarint(shapes.size());
    for (const auto& [hash, shape] : shapes) {
        bytes.write(hash);
        bytes.write(!omitted.contains(hash));
        if (omitted.contains(hash)) continue;
        block.clear();
        ByteWriter parts(block);
        writeShape(parts, *shape);
        bytes.writeBlock(block);
    }
}

// Shapes that the scene has already keep their addresses, so that nothing prepares them again.
Result<ShapesByHash> readShapes(ByteReader& bytes, SceneStore& known, bool withLengths) {
    ShapesByHash shapes;
    for (Table* table : known.tablesByName) collectShapes(*shareTable(known, *table), *known.shapeHashes, shapes);
    for (size_t count = bytes.readCount(); count > 0; --count) {
        const auto hash = bytes.read<uint64_t>();
        const bool given = bytes.read<bool>();
        if (given && withLengths) {
            ByteReader parts(bytes.readBlock());
            shapes.emplace(hash, shareShape(readShape(parts)));
            if (!parts.ok()) bytes.fail();
            if (parts.remaining() > 0) return Error{"shapes", "have parts that this release does not know"};
        } else if (given) {
            shapes.emplace(hash, shareShape(readShape(bytes)));
        }
        if (!bytes.ok()) break;
        if (!shapes.contains(hash)) return Error{"shapes", "were left out that this simulation does not have"};
    }
    if (!bytes.ok()) return malformed("shapes");
    return shapes;
}

void writeScene(ByteWriter& bytes, LayoutWriter& rows, const SceneImage& image) {
    writeNodes(bytes, rows, image);
    bytes.writeVarint(image.components.size());
    for (const SceneImage::Components& components : image.components) writeComponents(bytes, rows, components);
}

Result<SceneImage> readScene(ByteReader& bytes, RowReader& rows, SceneStore& known) {
    SceneImage image{.shapeHashes = known.shapeHashes};
    SUREFOOT_TRY(readNodes(bytes, rows, image));

    auto next = known.tablesByName.begin();
    for (size_t count = bytes.readCount(); count > 0; --count) {
        const std::string_view name = bytes.readText();
        if (!bytes.ok()) break;
        next =
            std::find_if(next, known.tablesByName.end(), [&](const Table* each) { return each->type->name == name; });
        if (next == known.tablesByName.end()) {
            return Error{std::string(name), "is a component type that this scene has not registered"};
        }
        SUREFOOT_TRY(readComponents(bytes, rows, *(*next++)->type, image));
    }
    if (!bytes.ok()) return malformed("components");
    return image;
}

}  // namespace surefoot::detail
