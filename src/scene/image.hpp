#pragma once

#include "scene/field_visitors.hpp"
#include "scene/layouts.hpp"
#include "scene/store.hpp"

/// The scene's part of a snapshot. What steps change is copied; the rest is shared, and never changed once made.
namespace surefoot::detail {

struct TreeImage {
    NodeTree tree;
    std::vector<uint32_t> generations;
    LazyHash hash;
};

/// The hosts and settings of a run of rows, so that a spawn copies one run and not the table.
struct RowChunk {
    static constexpr size_t size = 64;
    std::vector<NodeId> hosts;
    std::vector<uint64_t> revisions;
    std::unique_ptr<Column> settings;
    LazyHash hash;
};

struct TableImage {
    const ComponentType* type = nullptr;
    uint64_t revision = 0;
    size_t rowCount = 0;
    std::vector<std::shared_ptr<const RowChunk>> chunks;
    LazyHash hash;

    [[nodiscard]] const RowChunk& chunkOf(size_t row) const { return *chunks[row / RowChunk::size]; }
    [[nodiscard]] NodeId host(size_t row) const { return chunkOf(row).hosts[row % RowChunk::size]; }
    void describeSettings(Fields& fields, size_t row) const {
        chunkOf(row).settings->describeRow(fields, row % RowChunk::size);
    }
};

struct SceneImage {
    struct Components {
        std::shared_ptr<const TableImage> table;
        std::unique_ptr<Column> states;
        std::vector<uint64_t> runHashes;  ///< Those that were known, if any.
    };

    std::shared_ptr<const TreeImage> nodes;
    std::vector<NodeState> states;
    std::vector<Components> components;  ///< By name; none is empty.
    std::shared_ptr<ShapeHashes> shapeHashes;
    std::vector<uint64_t> runHashes;  ///< Those of `states` that were known, if any.
};

// What can be shared of the scene as it is now.

[[nodiscard]] const std::shared_ptr<const TreeImage>& shareTree(SceneStore& store);
[[nodiscard]] const std::shared_ptr<const TableImage>& shareTable(SceneStore& store, Table& table);

/// It allocates only if the structure has changed, or `image` has not held so much before.
void saveScene(SceneStore& store, SceneImage& image);
void restoreScene(SceneStore& store, const SceneImage& image);

[[nodiscard]] uint64_t hashFields(SceneStore& store, FunctionRef<void(Fields&)> describeAll);
[[nodiscard]] uint64_t hashScene(SceneStore& store);
[[nodiscard]] std::optional<Difference> firstDifference(const SceneImage& first, const SceneImage& second);

/// Shapes that `base` holds, if there is one, are written as their hashes alone.
void writeShapes(ByteWriter& bytes, const SceneImage& image, const SceneImage* base);
/// With those that `known` has already. In version 1 a shape does not come with its length.
Result<ShapesByHash> readShapes(ByteReader& bytes, SceneStore& known, bool withLengths);
/// All but the shapes. `rows` must work on the same bytes.
void writeScene(ByteWriter& bytes, LayoutWriter& rows, const SceneImage& image);
/// `known` supplies the component types.
Result<SceneImage> readScene(ByteReader& bytes, RowReader& rows, SceneStore& known);

/// A node's record with nothing behind a pointer, as it is hashed, written and compared.
struct FlatRecord {
    NodeRecord record;
    NodeExtras extras;
    std::array<std::string, 3> opaque;  ///< Metadata, data and unknown keys as JSON, or empty.

    FlatRecord() = default;
    explicit FlatRecord(const NodeRecord& source);
    [[nodiscard]] Result<NodeRecord> toRecord() &&;
    void describeContent(Fields& fields);
    void describeLinks(Fields& fields);
};

/// JSON, or nothing for null.
[[nodiscard]] std::string opaqueText(const std::shared_ptr<const json::Value>& value);
[[nodiscard]] Result<std::shared_ptr<const json::Value>> opaqueFrom(std::string_view text);

}  // namespace surefoot::detail
