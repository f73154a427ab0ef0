#pragma once

#include "surefoot/json/text.hpp"

namespace surefoot::json {

/// As `parse`, for a format in which the members called `unreadKey` hold other programs' data. Keys may repeat there.
[[nodiscard]] Result<Value> parseWithForeignData(std::string_view text, std::string_view unreadKey);

}  // namespace surefoot::json
