#include "level/obj_words.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "level/names.hpp"

namespace surefoot::level {
namespace {

bool isBlank(char c) { return c == ' ' || c == '\t' || c == '\f' || c == '\v'; }

}  // namespace

/// The start of the next line if a continuation is at `place`, or else `place`.
size_t ObjWords::pastContinuation(size_t place) const {
    if (text_[place] != '\\') return place;
    size_t end = place + 1;
    while (end < text_.size() && isBlank(text_[end])) ++end;
    if (end == text_.size()) return end;
    return text_[end] == '\n' ? end + 1 : place;
}

void ObjWords::skipLine() {
    while (place_ < text_.size() && text_[place_] != '\n') ++place_;
}

std::string_view ObjWords::nextWord() {
    while (place_ < text_.size()) {
        const size_t next = isBlank(text_[place_]) ? place_ + 1 : pastContinuation(place_);
        if (next == place_) break;
        place_ = next;
    }
    if (place_ < text_.size() && text_[place_] == '#') skipLine();
    const size_t start = place_;
    while (place_ < text_.size() && !isBlank(text_[place_]) && text_[place_] != '\n' &&
           pastContinuation(place_) == place_) {
        ++place_;
    }
    return text_.substr(start, place_ - start);
}

std::string_view ObjWords::nextStatement() {
    while (inStatement_) inStatement_ = !nextWord().empty();
    for (; place_ < text_.size(); ++place_) {
        const std::string_view word = nextWord();
        inStatement_ = !word.empty();
        if (inStatement_ || place_ == text_.size()) return word;
    }
    return {};
}

Error ObjWords::errorAt(std::string_view word, std::string message) const {
    Error error{"", std::move(message), "", 1, 1};
    const auto place = static_cast<size_t>(word.data() - text_.data());
    for (size_t i = 0; i < place; ++i) {
        if (text_[i] == '\n') {
            ++error.line;
            error.column = 1;
        } else if ((text_[i] & 0xc0) != 0x80) {
            ++error.column;
        }
    }
    return error;
}

Result<double> ObjWords::number(std::string_view word) const {
    const std::string_view digits = word.starts_with('+') && !word.starts_with("+-") ? word.substr(1) : word;
    double value = 0;
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    const bool whole = end == digits.data() + digits.size();
    if (whole && failure == std::errc() && std::isfinite(value)) return value;

    std::string message = excerpt(word) + " is not a number";
    if (whole && failure == std::errc::result_out_of_range) {
        message = excerpt(word) + " is out of the range of numbers";
    } else if (word.find(',') != std::string_view::npos) {
        message += ": OBJ has a decimal point, not a decimal comma, and only spaces between numbers";
    } else if (std::ranges::any_of(word, [](char c) { return (c & 0x80) != 0; })) {
        message += ": it holds a character that is not ASCII, such as a no-break space or a typographic minus";
    }
    return errorAt(word, message);
}

}  // namespace surefoot::level
