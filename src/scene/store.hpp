#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "surefoot/scene/observer.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot::detail {

/// What most nodes do without.
struct NodeExtras {
    Vec3 scale{1, 1, 1};
    Vec3 pivot;
    std::optional<Mat4> ownMatrix;
    bool visible = true;
    double opacity = 1;
    std::vector<std::string> tags;
    std::shared_ptr<const json::Value> metadata, data, unknown;

    friend bool operator==(const NodeExtras&, const NodeExtras&) = default;
};

/// Links are slots. Slot 0 holds no node: it is the parent of the roots, and as any other link it means none.
struct NodeRecord {
    std::string id, name, type;
    uint32_t parent = 0, firstChild = 0, lastChild = 0, previous = 0;
    uint32_t next = 0;  ///< In a free slot, the next free one.
    std::shared_ptr<const NodeExtras> ownExtras;

    [[nodiscard]] const NodeExtras& extras() const;
};

/// A hash that is worked out when first wanted, by whichever thread wants it. A copy starts without.
class LazyHash {
public:
    LazyHash() = default;
    LazyHash(const LazyHash& /*other*/) {}
    LazyHash& operator=(const LazyHash&) = delete;

    uint64_t get(FunctionRef<uint64_t()> compute) const {
        if (value_.load(std::memory_order_relaxed) == 0) value_.store(compute(), std::memory_order_relaxed);
        return value_.load(std::memory_order_relaxed);
    }
    void forget() { value_.store(0, std::memory_order_relaxed); }

private:
    mutable std::atomic<uint64_t> value_{0};
};

/// Snapshots share pages with the scene, which copies one before changing it.
struct NodePage {
    static constexpr uint32_t size = 32;
    std::array<NodeRecord, size> records;
    LazyHash hash;
};

/// Which nodes there are, and all about them that steps leave alone.
struct NodeTree {
    std::vector<std::shared_ptr<NodePage>> pages;
    uint32_t firstFree = 0;
    uint32_t nodeCount = 0;
    uint64_t nextIdNumber = 1;
    std::shared_ptr<const json::Value> unknown;

    [[nodiscard]] const NodeRecord& operator[](uint32_t slot) const {
        return pages[slot / NodePage::size]->records[slot % NodePage::size];
    }
    /// The slot after `slot` in a walk of the tree under `top`, or 0 at its end.
    [[nodiscard]] uint32_t following(uint32_t slot, uint32_t top, bool descend = true) const;
};

struct WorldEntry {
    Mat4 matrix;
    uint64_t epoch = 0;
    uint32_t localVersion = 0, parentVersion = 0, version = 0;
};

struct TextHash {
    using is_transparent = void;
    size_t operator()(std::string_view text) const { return std::hash<std::string_view>{}(text); }
};

struct TreeImage;
struct TableImage;
class ShapeHashes;

/// All of a scene.
struct SceneStore : SceneCore {
    Scene* owner = nullptr;
    NodeTree tree;
    std::unordered_map<std::string, uint32_t, TextHash, std::equal_to<>> slotOfId;
    std::vector<Table*> tablesByName;  ///< An order that is the same in every process.
    std::vector<SceneObserver*> observers;

    std::vector<WorldEntry> worldEntries;
    std::vector<uint32_t> ancestry;
    uint64_t worldEpoch = 1;  ///< Rises with each restore, after which versions no longer prove anything.

    WarningSink warningSink;
    std::set<std::pair<NodeId, Authority>> refusedWriters;
    std::map<NodeId, std::set<std::string, std::less<>>> warnings;

    // What the last snapshot shared, for the next to share too.
    std::shared_ptr<const TreeImage> treeImage;
    std::vector<std::shared_ptr<const TableImage>> tableImages;
    std::shared_ptr<ShapeHashes> shapeHashes;
    std::vector<std::byte> scratch;

    SceneStore();

    [[nodiscard]] Node nodeAt(uint32_t slot) { return slot == 0 ? Node{} : Node(this, {slot, generations[slot]}); }
    [[nodiscard]] NodeRecord& edit(uint32_t slot);
    [[nodiscard]] NodeState& editState(uint32_t slot) {
        forgetRunHash(runHashes.data(), slot);
        return states[slot];
    }
    void editExtras(uint32_t slot, FunctionRef<void(NodeExtras&)> change);

    Result<Node> create(uint32_t parent, NodeDef def);
    void move(uint32_t slot, uint32_t parent);
    void destroy(uint32_t top);
    [[nodiscard]] Node findFrom(uint32_t first, uint32_t top, FunctionRef<bool(Node)> matches);

    /// Tells watchers and observers of a change by the application.
    void noteChange(uint32_t slot);
    /// The same for a change to the transform.
    void noteTransform(uint32_t slot);
    /// Brings `inWorldFrame` up to date after systems' writes.
    void refreshFrames();
    [[nodiscard]] const WorldEntry& worldEntry(uint32_t slot);
    [[nodiscard]] Mat4 matrixFor(uint32_t slot, const Pose& pose) const;

    template <class Call>
    void tell(const Call& call) {
        // By index, since an observer may add another.
        for (size_t told = 0; told < observers.size();) call(*observers[told++]);
    }

private:
    uint32_t takeSlot();
    std::string generateId();
    void link(uint32_t slot, uint32_t parent);
    void unlink(uint32_t slot);
    void release(uint32_t slot);
    void setParentFlags(uint32_t slot);
    [[nodiscard]] bool passesWorldFrame(uint32_t slot) const;
    void spreadFrame(uint32_t top);
};

inline SceneStore& storeOf(SceneCore& core) { return static_cast<SceneStore&>(core); }
inline SceneStore& storeOf(const Scene& scene) { return storeOf(scene.core()); }
inline SceneStore& storeOf(const Node& node) { return storeOf(node.core()); }

/// For rows that have come, gone or moved from `first` on, leaving `count`.
inline void forgetRunHashes(std::vector<uint64_t>& runHashes, size_t first, size_t count) {
    runHashes.resize(std::min(runHashes.size(), first / rowsInRun));
    runHashes.resize((count + rowsInRun - 1) / rowsInRun);
}

/// A number that no row or table has had before, in any scene.
[[nodiscard]] uint64_t freshRevision();

}  // namespace surefoot::detail
