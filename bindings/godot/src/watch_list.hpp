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
    [[nodiscard]] Changes poll();

private:
    struct Entry {
        Object node;
        Kind kind;
        bool followsMoves;
        uint32_t pollsToSkip = 0;
        uint64_t fingerprint = 0;
        Transform3D transform;
    };
    static uint64_t fingerprintOf(Entry& entry);

    std::vector<Entry> entries_;
    std::unordered_map<void*, size_t> indices_;
};

}  // namespace surefoot::godot
