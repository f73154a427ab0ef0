#pragma once

#include <array>
#include <map>
#include <span>

#include "replay/block_file.hpp"
#include "surefoot/base/bytes.hpp"
#include "surefoot/simulation/input.hpp"

// The inputs of one block, exactly and compactly. Inputs of one kind to one node form a channel, and each number is
// stored as the bytes in which it differs from the channel's last. docs/recordings.md gives the layout.

namespace surefoot::replay {

/// The numbers of an action that holds nothing else.
using ActionWords = std::array<uint64_t, 6>;

/// Whether the action holds only finite numbers and flags, and so is stored without going through text.
[[nodiscard]] bool isStoredAsNumbers(const input::Action& action);

class InputEncoder {
public:
    /// Adds all the inputs of the next step.
    void addStep(std::span<const Input> inputs);
    /// Writes what was added, and starts afresh.
    void finish(ByteWriter& block);
    /// What a reader will count against its limit, at most.
    [[nodiscard]] size_t weight() const { return weight_ + order_.size() + sizes_.size() + values_.size(); }

private:
    struct Channel {
        uint64_t number = 0;
        ActionWords last{};
    };
    void add(const Input& input);

    std::map<std::pair<size_t, std::string>, Channel> channels_;  ///< By kind and node.
    // Apart, because each is more like itself than like the others, which the compressor turns to account.
    std::vector<std::byte> order_, sizes_, values_;
    size_t weight_ = 0;
};

/// Appends the inputs of the steps from `firstStep` up to `endStep`, which is left out.
Status decodeInputs(ByteReader& block, uint64_t firstStep, uint64_t endStep, Allowance& allowance,
                    std::vector<TimedInput>& inputs);

}  // namespace surefoot::replay
