#pragma once

#include "replay/step_blocks.hpp"
#include "surefoot/replay/recording.hpp"

namespace surefoot::detail {

/// A recording's file, kept open so that its blocks can be read when they are wanted.
struct StoredSteps {
    replay::BlockFile file;
    size_t maxBytes = 0;                     ///< For one block.
    std::vector<replay::Block> steps, keys;  ///< Each in step order.
};

/// Gives a recording's inputs and poses, whether they are in memory or in its file. It holds one block at a time.
class StepReader {
public:
    explicit StepReader(bool withPoses) : withPoses_(withPoses) {}

    // What these give lasts until the next call.

    [[nodiscard]] Result<std::span<const TimedInput>> inputsAt(const Recording& recording, uint64_t step);
    /// Null if that state has none, or they were not asked for.
    [[nodiscard]] Result<const replay::Poses*> posesAt(const Recording& recording, uint64_t state);

private:
    Status load(const StoredSteps& stored, uint64_t state);

    bool withPoses_;
    replay::StepsContent block_;
};

/// The bytes of a snapshot, from the key itself or else from the recording's file.
[[nodiscard]] Result<std::string> unpackKey(const Recording& recording, const KeySnapshot& key);

}  // namespace surefoot::detail
