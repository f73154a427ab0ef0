#pragma once

#include <vector>

#include "surefoot/replay/player.hpp"
#include "surefoot/scene/difference.hpp"

namespace surefoot {

/// A state at which two runs differ, and one place in it.
struct StepDifference {
    uint64_t step = 0;
    Difference difference;
};

// A comparison gives nothing if the runs are alike, and otherwise the first divergence. If that one is only of
// checksums, a second follows for the first later state where a field can be named, if there is one.

/// Plays both side by side, and compares all of their state. If they replay alike although their recorded checksums
/// differ, the difference arose outside the inputs, and only trusted key snapshots can name it.
[[nodiscard]] Result<std::vector<StepDifference>> compareRecordings(Recording first, Recording second,
                                                                    const PlayerDef& def = {});

/// Compares two recordings, or two traces, told apart by their contents. `maxBytes` limits a recording, or one line.
[[nodiscard]] Result<std::vector<StepDifference>> compareFiles(const std::string& first, const std::string& second,
                                                               const PlayerDef& def = {},
                                                               size_t maxBytes = defaultSizeLimit);

}  // namespace surefoot
