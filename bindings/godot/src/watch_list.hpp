#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "engine.hpp"

namespace surefoot::godot {

/// Notices changes to nodes' collision. Godot has no signal for most of them, so this asks each node in turn.
class WatchList {
public:
    enum class Kind : uint8_t { staticBody, rigidBody, otherBody, area, character, csg, gridMap };

    enum class Scope : uint8_t { nearBodies, allBodies, everything };

    /// The ids of the nodes that have changed since they were last asked.
    struct Changes {
        std::vector<int64_t> moved;
        std::vector<int64_t> reshaped;  ///< In their shapes, layers or anything else but their place.
    };

    /// Starts afresh from how the node is now. A move is reported only if `followsMoves`.
    void watch(Object node, Kind kind, bool followsMoves);
    /// A character is read in full only in its turn. In between, all that is read is this one of its shape owners, if
    /// it is 0 or more. So the list must be told when the character gains or loses a child.
    void glanceAt(Object character, int64_t shapeOwner);
    /// Must be called before the node is freed.
    void forget(Object node);
    /// Has the next poll read this node in full.
    void markNear(Object node);
    /// Reads every node's place. The rest costs several times as much, so what is beyond `scope` waits its turn.
    [[nodiscard]] Changes poll(Scope scope);

private:
    struct Entry {
        Object node;
        Kind kind;
        bool followsMoves;
        bool mayWait = false;  ///< It is a body with all its shapes in the world, by which it is found when near.
        bool isNear = false;
        uint32_t pollsToSkip = 0;
        std::optional<int64_t> glancedOwner;
        uint64_t fingerprint = 0, glance = 0;
        Transform3D transform;
    };
    static uint64_t fingerprintOf(Entry& entry);

    std::vector<Entry> entries_;
    std::unordered_map<void*, size_t> indices_;
    size_t polls_ = 0;
};

}  // namespace surefoot::godot
