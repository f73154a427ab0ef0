#include "replay/stored_steps.hpp"

#include <algorithm>

#include "base/checks.hpp"

namespace surefoot::detail {

Status StepReader::load(const StoredSteps& stored, uint64_t state) {
    if (block_.holds(state)) return {};
    block_ = {};
    const auto block = std::ranges::lower_bound(stored.steps, state, {}, &replay::Block::step);
    if (block == stored.steps.end()) return replay::damaged("steps are missing").inFile(stored.file.name());
    const uint64_t firstState = block == stored.steps.begin() ? 0 : std::prev(block)->step + 1;
    replay::Allowance allowance(stored.maxBytes);
    const Result<std::string> plain = stored.file.unpack(*block, allowance);
    Result<replay::StepsContent> content =
        plain ? replay::readSteps(*block, *plain, firstState, allowance, withPoses_) : plain.error();
    if (!content) return content.error().inFile(stored.file.name());
    block_ = std::move(*content);
    return {};
}

Result<std::span<const TimedInput>> StepReader::inputsAt(const Recording& recording, uint64_t step) {
    if (step >= recording.stored.inputsEnd) {
        return std::span<const TimedInput>(std::ranges::equal_range(recording.inputs, step, {}, &TimedInput::step));
    }
    SUREFOOT_TRY(load(*recording.stored.file, step + 1));
    return block_.inputsBefore(step + 1);
}

Result<const replay::Poses*> StepReader::posesAt(const Recording& recording, uint64_t state) {
    if (!withPoses_ || state >= recording.stored.posesEnd) return nullptr;
    SUREFOOT_TRY(load(*recording.stored.file, state));
    return block_.posesAt(state);
}

Result<std::string> unpackKey(const Recording& recording, const KeySnapshot& key) {
    replay::Allowance allowance(defaultSizeLimit);
    if (const StoredSteps* stored = recording.stored.file.get(); stored != nullptr && key.packed.empty()) {
        const auto block = std::ranges::find(stored->keys, key.step, &replay::Block::step);
        if (block != stored->keys.end()) return stored->file.unpack(*block, allowance);
    }
    return replay::unpack(key.packed, key.plainSize, allowance);
}

}  // namespace surefoot::detail
