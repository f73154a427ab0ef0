#pragma once

#include "surefoot/json/text.hpp"

namespace surefoot::json {

/// As `parse`, for large files. Only the capacity of `text` may change.
[[nodiscard]] Result<Value> parseWithoutCopy(std::string& text, size_t maxDepth = defaultDepthLimit);

// Each adds what `toText` would give to the end of `text`.

void appendValue(std::string& text, const Value& value);
void appendNumber(std::string& text, double number);
void appendString(std::string& text, std::string_view string);

}  // namespace surefoot::json
