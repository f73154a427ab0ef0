#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace surefoot::json {

struct SyntaxFault {
    size_t offset = 0;
    std::string message;
};

/// The first thing that keeps `text` from being JSON, with its likely cause. The parser says only that there is one.
[[nodiscard]] std::optional<SyntaxFault> findSyntaxFault(std::string_view text);

}  // namespace surefoot::json
