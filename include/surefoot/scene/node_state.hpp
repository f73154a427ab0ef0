#pragma once

#include <atomic>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "surefoot/math/rotation.hpp"

namespace surefoot {

/// Names a node of one scene. It goes stale when the node is removed, comes back when a snapshot brings the node back,
/// and is the same in any process that made the same changes. The default names nothing.
struct NodeId {
    uint32_t index = 0;  ///< Small and reused: good for indexing arrays of your own.
    uint32_t generation = 0;

    /// As one number, which `fromBits` turns back.
    [[nodiscard]] uint64_t bits() const { return uint64_t{generation} << 32 | index; }
    [[nodiscard]] static NodeId fromBits(uint64_t bits) {
        return {static_cast<uint32_t>(bits), static_cast<uint32_t>(bits >> 32)};
    }
    explicit operator bool() const { return generation != 0; }
    friend auto operator<=>(const NodeId&, const NodeId&) = default;
};

/// The only kind of system that may write a node's transform. Application code always may.
enum class Authority : uint8_t { manual, animation, kinematic, physics, blended, constraint, network };

/// As documents spell it.
[[nodiscard]] std::string_view authorityName(Authority authority);
/// Nothing for any other word.
[[nodiscard]] std::optional<Authority> authorityNamed(std::string_view name);

/// A system that wants to know whether anyone else has touched a node since it last looked. Yours is
/// `application`.
enum class Watcher : uint8_t { none = 0, character = 1, physics = 2, application = 4 };

/// What systems need of a node in every step, in one cache line.
struct alignas(64) NodeState {
    Pose pose;             ///< In the parent's frame.
    uint32_t version = 0;  ///< Rises with every write. Checksums leave it out, so keep no copy in a component's state.
    Authority authority = Authority::manual;
    bool enabled = true;
    uint8_t flags = 0;  ///< These two, and the constants below, are for the library's own use.
    uint8_t unseenBy = allWatchers;

    /// Whether every ancestor's transform is the identity, so that `pose` is also the pose in the world.
    [[nodiscard]] bool inWorldFrame() const { return (flags & worldFrameFlag) != 0; }
    /// Whether the node is new, or someone else has changed its transform, parent, authority, `enabled` or
    /// `inWorldFrame`, since `watcher` last wrote or acknowledged it.
    [[nodiscard]] bool changedFor(Watcher watcher) const { return (unseenBy & static_cast<uint8_t>(watcher)) != 0; }

    static constexpr uint8_t allWatchers = 7;
    static constexpr uint8_t worldFrameFlag = 1;
    static constexpr uint8_t parentFlag = 2;    ///< It has children.
    static constexpr uint8_t atOriginFlag = 4;  ///< It has children, and `pose` is the identity.
    static constexpr uint8_t shapedFlag = 8;    ///< It has a scale, a pivot or a matrix of its own.
};

namespace detail {
/// Checksums remember a hash for each run of this many rows, or 0 once one of them may have been written.
inline constexpr size_t rowsInRun = 64;

/// Any threads may call it at once. It reads first, so that they do not fight over the cache line.
// NOLINTNEXTLINE(readability-non-const-parameter): the built-in writes through it.
inline void forgetRunHash(uint64_t* runHashes, size_t row) {
    uint64_t* hash = runHashes + row / rowsInRun;
    if (__atomic_load_n(hash, __ATOMIC_RELAXED) != 0) __atomic_store_n(hash, 0, __ATOMIC_RELAXED);
}
}  // namespace detail

/// A system's unchecked access to all nodes. Any threads may use it at once on different nodes. It lasts until a node
/// is created or a snapshot restored; ask the scene for a new one in each step.
class NodeStates {
public:
    /// For the library's own use: see `Scene::nodeStates`.
    NodeStates(NodeState* states, uint64_t* runHashes, std::atomic<bool>* framesStale)
        : states_(states), runHashes_(runHashes), framesStale_(framesStale) {}

    const NodeState& operator[](NodeId node) const { return states_[node.index]; }

    /// Sets a finite pose, whatever the authority. Observers are not told; watchers other than `writer` see a change.
    void write(NodeId node, const Pose& pose, Watcher writer = Watcher::none) const {
        NodeState& state = states_[node.index];
        state.pose = pose;
        detail::forgetRunHash(runHashes_, node.index);
        ++state.version;
        state.unseenBy = static_cast<uint8_t>(NodeState::allWatchers & ~static_cast<uint8_t>(writer));
        if ((state.flags & NodeState::parentFlag) != 0 &&
            (pose == Pose{}) != ((state.flags & NodeState::atOriginFlag) != 0)) [[unlikely]] {
            framesStale_->store(true, std::memory_order_relaxed);
        }
    }
    /// Makes `changedFor(watcher)` false until the next change.
    void acknowledge(NodeId node, Watcher watcher) const {
        states_[node.index].unseenBy &= static_cast<uint8_t>(~static_cast<uint8_t>(watcher));
        detail::forgetRunHash(runHashes_, node.index);
    }

private:
    NodeState* states_;
    uint64_t* runHashes_;
    std::atomic<bool>* framesStale_;
};

}  // namespace surefoot
