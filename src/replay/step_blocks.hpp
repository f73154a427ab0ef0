#pragma once

#include "replay/input_coding.hpp"
#include "replay/pose_coding.hpp"

// A block of steps holds a run of states: the checksum of each, the inputs that led to it, and perhaps its poses.

namespace surefoot::replay {

/// Gathers states, and writes them as one block.
class StepsWriter {
public:
    /// `inputs` are those of the step before, so state 0 has none. Once a state has no `poses`, no later one has.
    void addState(uint64_t checksum, std::span<const Input> inputs, const Poses* poses);
    /// Whether it has `blockSteps` states, or as much as a reader should have to hold at once.
    [[nodiscard]] bool isFull(uint64_t blockSteps) const;
    /// Writes any states that it has, and forgets them even if that fails.
    Status write(BlockWriter& file);
    /// Only counts a state. Nothing may be written after that.
    void skipState() { ++stateCount_; }
    /// The number of the last state that was added.
    [[nodiscard]] uint64_t lastStep() const { return stateCount_ == 0 ? 0 : stateCount_ - 1; }

private:
    uint64_t stateCount_ = 0;
    std::vector<uint64_t> checksums_;
    InputEncoder inputs_;
    PoseEncoder poses_;
};

/// What a block holds besides its checksums.
struct StepsContent {
    uint64_t firstState = 1, lastState = 0;
    std::vector<TimedInput> inputs;  ///< In step order.
    std::vector<Poses> poses;        ///< Of as many states as have them, from the first.

    [[nodiscard]] bool holds(uint64_t state) const { return state >= firstState && state <= lastState; }
    /// Those that led to `state`.
    [[nodiscard]] std::span<const TimedInput> inputsBefore(uint64_t state) const;
    /// Null if it has none.
    [[nodiscard]] const Poses* posesAt(uint64_t state) const;
};

/// Adds those of a block that must follow on from `checksums`.
Status readChecksums(const Block& block, std::string_view plain, std::vector<uint64_t>& checksums);
/// For a block that `readChecksums` has accepted, as is the next.
[[nodiscard]] bool holdsPoses(const Block& block, std::string_view plain, uint64_t firstState);
[[nodiscard]] Result<StepsContent> readSteps(const Block& block, std::string_view plain, uint64_t firstState,
                                             Allowance& allowance, bool withPoses);

}  // namespace surefoot::replay
