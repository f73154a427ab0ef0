#pragma once

#include "surefoot/base/files.hpp"
#include "surefoot/replay/comparison.hpp"

namespace surefoot::replay {

/// A file whose first bytes have been read, to tell what it is.
struct OpenedFile {
    InputFile file;
    std::string bytes;

    /// Reads on to the end, and refuses a file longer than `maxBytes`.
    Status readRest(size_t maxBytes);
};

/// That one run has a state which the other lacks.
[[nodiscard]] inline StepDifference stateInOnlyOne(uint64_t step, bool inFirst) {
    return {step, {"", "state", inFirst ? "present" : "absent", inFirst ? "absent" : "present"}};
}

/// Holds only one line of each at a time, so a trace may be of any length.
[[nodiscard]] Result<std::vector<StepDifference>> compareTraces(OpenedFile first, OpenedFile second,
                                                                size_t maxLineBytes);

}  // namespace surefoot::replay
