#pragma once

#include <string>
#include <string_view>

#include "surefoot/base/result.hpp"

namespace surefoot::level {

/// Splits OBJ text into statements and their words, less comments, joining lines that end in a backslash.
/// Each word is a view of the text, and so knows its own place.
class ObjWords {
public:
    explicit ObjWords(std::string_view text) : text_(text) {}

    /// The first word of the next statement, past whatever is left of this one. Empty at the end of the text.
    std::string_view nextStatement();
    /// Empty at the end of the statement.
    std::string_view nextWord();
    void skipLine();

    /// An error with the line and column of `word`.
    [[nodiscard]] Error errorAt(std::string_view word, std::string message) const;
    [[nodiscard]] Result<double> number(std::string_view word) const;

private:
    [[nodiscard]] size_t pastContinuation(size_t place) const;

    std::string_view text_;
    size_t place_ = 0;
    bool inStatement_ = false;
};

}  // namespace surefoot::level
