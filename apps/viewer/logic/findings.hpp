#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "play_arguments.hpp"

namespace surefoot::viewer {

struct ListedFinding {
    std::string label;
    std::string inputs;  ///< The path of the file that reproduces it.
    uint64_t steps = 0;
    Vec3 position;
    uint64_t firstStep = 0;  ///< Where to open it: just before the fault.
};

/// Reads what `surefoot audit --json` wrote, numbered as the audit does. Where `arguments` do not say otherwise, it
/// gives them the scene, the character and the options that the audit had.
[[nodiscard]] Result<std::vector<ListedFinding>> openFindings(cli::PlayArguments& arguments);

}  // namespace surefoot::viewer
