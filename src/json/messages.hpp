#pragma once

#include <string_view>

#include "surefoot/base/result.hpp"
#include "surefoot/json/value.hpp"

namespace surefoot::json {

/// "null", "a boolean", "a number", "a string", "an array" or "an object".
[[nodiscard]] std::string_view describe(Kind kind);
/// "must be WANTED, but is a number", or whatever `value` is.
[[nodiscard]] Error wrongKind(const Value& value, std::string_view wanted);
/// "must have COUNT entries, but has 4", with the likely cause if there are too many numbers.
[[nodiscard]] Error wrongCount(const Value& array, size_t count);
/// Refuses an object whose `formatVersion` is there and is not `version`, at its place in `text`.
Status requireVersion(const Value& object, int version, std::string_view text);
/// `error`, with the line and column at which `value` was read from `text`, if it was.
[[nodiscard]] Error placed(Error error, std::string_view text, const Value& value);

}  // namespace surefoot::json
