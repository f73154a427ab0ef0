#pragma once

#include <unordered_map>
#include <vector>

#include "engine.hpp"

namespace surefoot::godot {

/// Notices changes to nodes' collision. Godot has no signal for most of them, so this asks each node in turn.
class WatchList {
public:
    enum class Kind : uint8_t { staticBody, rigidBody, otherBody, area, character, csg, gridMap };

    /// The ids of the nodes that have changed since they were last asked.
    struct Changes {
        std::vector<int64_t> moved;
        std::vector<int64_t> reshaped;  ///< In their shapes, layers or anything else but their place.
    };

    /// Starts afresh from how the node is now. A move is reported only if `followsMoves`.
    void watch(Object node, Kind kind, bool followsMoves);
    /// Must be called before the node is freed.
    void forget(Object node);
    /// Has the next poll read this node in full.
    void markNear(Object node);
    /// Reads every node's place. Unless it is `thorough`, the rest of a body that is far from all characters waits its
    /// turn, since that costs several times as much.
    [[nodiscard]] Changes poll(bool thorough);

private:
    struct Entry {
        Object node;
        Kind kind;
        bool followsMoves;
        bool mayWait = false;  ///< It is a body with all its shapes in the world, by which it is found when near.
        bool isNear = false;
        uint32_t pollsToSkip = 0;
        uint64_t fingerprint = 0;
        Transform3D transform;
    };
    static uint64_t fingerprintOf(Entry& entry);

    std::vector<Entry> entries_;
    std::unordered_map<void*, size_t> indices_;
    size_t polls_ = 0;
};

}  // namespace surefoot::godot
