#pragma once

#include <array>
#include <map>
#include <span>

#include "replay/block_file.hpp"
#include "surefoot/base/bytes.hpp"
#include "surefoot/scene/scene.hpp"

// The poses of one block. They are for showing, so they are rounded, and each is stored as how far it is from where
// the node's last two would put it. docs/recordings.md gives the layout.

namespace surefoot::replay {

/// A position in 4096ths of a metre, then a rotation in 32768ths, each in two's complement.
using RoundedPose = std::array<uint64_t, 7>;

[[nodiscard]] RoundedPose roundedPose(const Pose& pose);
[[nodiscard]] Pose poseOf(const RoundedPose& rounded);

struct NodePose {
    std::string node;
    RoundedPose pose;
};
/// Those of one state.
using Poses = std::vector<NodePose>;

/// Replaces `poses` with those of all nodes that a system may move.
void capturePoses(const Scene& scene, Poses& poses);

/// Where a node has been in this block.
struct PoseTrack {
    RoundedPose last{}, pace{};
    bool begun = false;

    [[nodiscard]] uint64_t foreseen(size_t part) const { return last[part] + pace[part]; }
    void moveTo(const RoundedPose& pose);
};

class PoseEncoder {
public:
    void addState(std::span<const NodePose> poses);
    /// Writes what was added, and starts afresh.
    void finish(ByteWriter& block);
    /// What a reader will count against its limit.
    [[nodiscard]] size_t weight() const { return weight_ + order_.size() + values_.size(); }

private:
    std::map<std::string, std::pair<uint64_t, PoseTrack>> tracks_;  ///< Each with its number.
    std::vector<std::byte> order_, values_;
    size_t weight_ = 0;
};

/// Gives the poses of each state that has them. Those are the first of the block's `stateCount`.
[[nodiscard]] Result<std::vector<Poses>> decodePoses(ByteReader& block, size_t stateCount, Allowance& allowance);

}  // namespace surefoot::replay
