#include "surefoot/replay/rollback_check.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "surefoot/base/hash.hpp"

namespace surefoot {

RollbackCheck::RollbackCheck(Simulation& simulation, size_t depth)
    : address_(simulation.address()),
      depth_(std::min(depth, SIZE_MAX - 1)),
      first_(simulation.stepNumber()),
      last_(first_) {
    keepState().orAbort();
}

RollbackCheck::Frame& RollbackCheck::frame(uint64_t step) {
    const size_t index = (step - first_) % (depth_ + 1);
    if (index == frames_.size()) frames_.emplace_back();
    return frames_[index];
}

Status RollbackCheck::keepState() {
    frame(last_).checksum = simulation().checksum();
    return simulation().save(frame(last_).state);
}

Result<std::optional<Divergence>> RollbackCheck::afterStep(std::span<const TimedInput> applied) {
    if (*address_ == nullptr) return Error{"", "the simulation no longer exists"};
    if (simulation().stepNumber() != last_ + 1) return Error{"", "the rollback check must follow every single step"};
    std::vector<Input>& inputs = frame(last_++).inputs;
    inputs.clear();
    for (const TimedInput& each : applied) inputs.push_back(each.input);
    SUREFOOT_TRY(keepState());
    return repeatFrom(last_ - std::min<uint64_t>(depth_, last_ - first_));
}

Result<std::optional<Divergence>> RollbackCheck::repeatFrom(uint64_t start) {
    SUREFOOT_TRY(simulation().restore(frame(start).state));
    uint64_t step = start;
    for (; simulation().checksum() == frame(step).checksum; ++step) {
        if (step == last_) return std::optional<Divergence>();
        // One that is refused this time shows in the checksum.
        for (const Input& input : frame(step).inputs) static_cast<void>(simulation().apply(input));
        SUREFOOT_TRY(simulation().step());
    }
    Snapshot second;
    SUREFOOT_TRY(simulation().save(second));
    const Difference onlyInHash{
        {}, "checksum", checksumText(frame(step).checksum), checksumText(simulation().checksum())};
    SUREFOOT_TRY(simulation().restore(frame(last_).state));
    return std::optional(Divergence{step, start, firstDifference(frame(step).state, second).value_or(onlyInHash)});
}

}  // namespace surefoot
