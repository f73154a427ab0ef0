#pragma once

#include <string_view>

#include "surefoot/base/result.hpp"
#include "surefoot/json/value.hpp"

namespace surefoot::json {

/// "null", "a boolean", "a number", "a string", "an array" or "an object".
[[nodiscard]] std::string_view describe(Kind kind);
/// `error`, with the line and column at which `value` was read from `text`, if it was.
[[nodiscard]] Error placed(Error error, std::string_view text, const Value& value);

}  // namespace surefoot::json
