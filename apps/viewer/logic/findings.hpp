#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "surefoot/base/result.hpp"
#include "surefoot/math/vector.hpp"

namespace surefoot::viewer {

struct ListedFinding {
    std::string label;
    std::string inputs;  ///< The path of the file that reproduces it.
    uint64_t steps = 0;
    Vec3 position;
};

struct FindingList {
    std::string character;
    std::vector<ListedFinding> findings;  ///< Numbered as the audit does.
};

/// Reads what `surefoot audit --json` wrote.
[[nodiscard]] Result<FindingList> loadFindingList(const std::string& path);

}  // namespace surefoot::viewer
