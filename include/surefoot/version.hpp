#pragma once

#include <string_view>

namespace surefoot {

/// The library's release, as "major.minor.patch".
[[nodiscard]] std::string_view version();

}  // namespace surefoot
