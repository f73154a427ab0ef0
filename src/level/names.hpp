#pragma once

#include <string>
#include <string_view>

namespace surefoot::level {

/// `name` as valid UTF-8 of at most 256 characters with no control characters. Stray bytes are read as Latin-1, which
/// older exporters write.
[[nodiscard]] std::string cleanName(std::string_view name);
/// The start of `text` in quotation marks, fit for a message.
[[nodiscard]] std::string excerpt(std::string_view text);
/// `*` in `pattern` stands for any text.
[[nodiscard]] bool matches(std::string_view pattern, std::string_view name);
/// `text` with its ASCII letters in lower case.
[[nodiscard]] std::string lowerCase(std::string_view text);

}  // namespace surefoot::level
