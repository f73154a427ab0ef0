#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "surefoot/base/result.hpp"
#include "surefoot/json/value.hpp"

namespace surefoot::json {

/// The top value is at depth 1, and numbers and strings count. Each level takes a few hundred bytes of stack.
inline constexpr size_t defaultDepthLimit = 1024;

/// Reads strict JSON from UTF-8, such as `readTextFile` gives. A repeated key, or a number beyond the range of a
/// double, is refused by path. Every error has a line and a column. -0 reads as 0.
[[nodiscard]] Result<Value> parse(std::string_view text, size_t maxDepth = defaultDepthLimit);

/// Canonical text, as from JavaScript's JSON.stringify: no spaces, the shortest numbers that read back exactly, and
/// keys that are whole numbers first. A number that is not finite becomes null, and a byte that is not UTF-8 U+FFFD.
[[nodiscard]] std::string toText(const Value& value);

}  // namespace surefoot::json
