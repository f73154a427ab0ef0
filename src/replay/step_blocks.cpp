#include "replay/step_blocks.hpp"

#include <algorithm>
#include <cstring>

#include "base/checks.hpp"

namespace surefoot::replay {
namespace {

std::string_view afterChecksums(const Block& block, std::string_view plain, uint64_t firstState) {
    return plain.substr((block.step + 1 - firstState) * sizeof(uint64_t));
}

/// As version 1 stores them.
Status readInputLines(std::string_view lines, uint64_t firstStep, uint64_t endStep, std::vector<TimedInput>& inputs) {
    Result<std::vector<TimedInput>> read = parseInputs(lines);
    if (!read) return unknownInput(read.error().describe());
    inputs = std::move(*read);
    for (TimedInput& input : inputs) {
        if (input.step < firstStep || input.step >= endStep) return damaged("an input is out of order");
        input.line = 0;
    }
    return {};
}

}  // namespace

void StepsWriter::addState(uint64_t checksum, std::span<const Input> inputs, const Poses* poses) {
    checksums_.push_back(checksum);
    if (stateCount_++ > 0) inputs_.addStep(inputs);
    if (poses != nullptr) poses_.addState(*poses);
}

bool StepsWriter::isFull(uint64_t blockSteps) const {
    constexpr size_t mostWeight = size_t{4} << 20;
    return checksums_.size() >= blockSteps || inputs_.weight() + poses_.weight() >= mostWeight;
}

Status StepsWriter::write(BlockWriter& file) {
    if (checksums_.empty()) return {};
    std::vector<std::byte> plain;
    ByteWriter block(plain);
    block.writeBytes(std::as_bytes(std::span(checksums_)));
    inputs_.finish(block);
    poses_.finish(block);
    checksums_.clear();
    return file.write(BlockKind::compactSteps, lastStep(), {reinterpret_cast<const char*>(plain.data()), plain.size()});
}

std::span<const TimedInput> StepsContent::inputsBefore(uint64_t state) const {
    return std::ranges::equal_range(inputs, state - 1, {}, &TimedInput::step);
}

const Poses* StepsContent::posesAt(uint64_t state) const {
    return state - firstState < poses.size() ? &poses[state - firstState] : nullptr;
}

Status readChecksums(const Block& block, std::string_view plain, std::vector<uint64_t>& checksums) {
    const size_t known = checksums.size();
    if (block.step < known || block.step - known >= plain.size() / sizeof(uint64_t))
        return damaged("steps are missing");
    checksums.resize(block.step + 1);
    std::memcpy(&checksums[known], plain.data(), (checksums.size() - known) * sizeof(uint64_t));
    return {};
}

bool holdsPoses(const Block& block, std::string_view plain, uint64_t firstState) {
    if (block.kind != BlockKind::compactSteps) return false;
    ByteReader rest(std::as_bytes(std::span(afterChecksums(block, plain, firstState))));
    constexpr int partsOfInputs = 3;
    for (int part = 0; part < partsOfInputs; ++part) rest.readBlock();
    return !rest.readBlock().empty();
}

Result<StepsContent> readSteps(const Block& block, std::string_view plain, uint64_t firstState, Allowance& allowance,
                               bool withPoses) {
    StepsContent content{firstState, block.step};
    const uint64_t firstStep = std::max<uint64_t>(firstState, 1) - 1;
    const std::string_view text = afterChecksums(block, plain, firstState);
    if (block.kind == BlockKind::steps) {
        SUREFOOT_TRY(readInputLines(text, firstStep, block.step, content.inputs));
        return content;
    }
    ByteReader rest(std::as_bytes(std::span(text)));
    SUREFOOT_TRY(decodeInputs(rest, firstStep, block.step, allowance, content.inputs));
    if (withPoses) {
        Result<std::vector<Poses>> poses = decodePoses(rest, block.step + 1 - firstState, allowance);
        SUREFOOT_TRY(poses);
        content.poses = std::move(*poses);
    }
    if (withPoses ? !rest.finished() : !rest.ok()) return damaged("a block of steps is not of the size that it states");
    return content;
}

}  // namespace surefoot::replay
