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
/// The same without a copy of the text, for large files. Only the capacity of `text` may change.
[[nodiscard]] Result<Value> parseWithoutCopy(std::string& text, size_t maxDepth = defaultDepthLimit);

/// `error`, with the line and column at which `value` was read from `text`, if it was.
[[nodiscard]] Error placed(Error error, std::string_view text, const Value& value);

// Canonical text is that of JavaScript's JSON.stringify: no spaces, the shortest numbers that read back exactly, and
// keys that are whole numbers first. A number that is not finite is written as null.

[[nodiscard]] std::string toText(const Value& value);
void appendValue(std::string& text, const Value& value);
void appendNumber(std::string& text, double number);
/// With its quotes. Bytes that are not UTF-8 become U+FFFD.
void appendString(std::string& text, std::string_view string);

}  // namespace surefoot::json
