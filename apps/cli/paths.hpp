#pragma once

#include <string>

namespace surefoot::cli {

/// Whether writing to `output` would replace the file at `other`, however the two are spelled.
[[nodiscard]] bool wouldReplace(const std::string& output, const std::string& other);

}  // namespace surefoot::cli
