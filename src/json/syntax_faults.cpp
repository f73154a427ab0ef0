#include "json/syntax_faults.hpp"

#include <algorithm>
#include <array>

#include "json/utf8.hpp"

namespace surefoot::json {
namespace {

constexpr std::string_view decimalDigits = "0123456789";
constexpr std::string_view endsEarly = "the JSON ends too early; it may be truncated";

struct Cause {
    std::string_view start;
    std::string_view message;
};

constexpr std::string_view noComments = "comments are not allowed in JSON";
constexpr std::string_view noCurlyQuotes = "curly quotes are not allowed here; JSON uses straight double quotes";
constexpr std::string_view notFinite = "NaN and Infinity are not allowed in JSON";
constexpr std::string_view noCapitals = "true, false and null are written in lower case";
constexpr auto commonCauses = std::to_array<Cause>({
    {"//", noComments},
    {"/*", noComments},
    {"#", noComments},
    {"'", "single quotes are not allowed; JSON uses double quotes"},
    {"\u201C", noCurlyQuotes},
    {"\u201D", noCurlyQuotes},
    {"\u201E", noCurlyQuotes},
    {"\u2018", noCurlyQuotes},
    {"\u00A0", "a non-breaking space is not allowed here; use an ordinary space"},
    {"\u200B", "an invisible zero-width space is not allowed here"},
    {"\u2212", "a typographic minus sign is not allowed; use a hyphen"},
    {"\uFEFF", "a byte-order mark is allowed only at the start of a file"},
    {"NaN", notFinite},
    {"Infinity", notFinite},
    {"-Infinity", notFinite},
    {"True", noCapitals},
    {"False", noCapitals},
    {"```", "a Markdown code fence is not part of JSON; remove that line"},
    {"\x89SFREC", "this is a recording, not JSON"},
    {"glTF", "this is a binary glTF level, not JSON; import it first"},
    {"<<<<<<<", "a merge conflict is not resolved"},
    {"\x1F\x8B", "this is gzip-compressed data, not JSON; unpack it first"},
    {"\x28\xB5\x2F\xFD", "this is zstd-compressed data, not JSON; unpack it first"},
    {"PK\x03\x04", "this is a zip archive, not JSON; unpack it first"},
    {"version https://git-lfs", "this is a Git LFS pointer, not the file itself; run git lfs pull"},
    {"<", "this looks like HTML or XML, not JSON"},
});

/// Each step moves past what it accepts, or records the fault and returns false.
class FaultFinder {
public:
    explicit FaultFinder(std::string_view text) : text_(text) {}

    std::optional<SyntaxFault> run() {
        skipSpace();
        if (atEnd()) return SyntaxFault{at_, "is empty, where JSON was expected"};
        while (value() && separator()) {
        }
        return fault_;
    }

private:
    [[nodiscard]] bool atEnd() const { return at_ == text_.size(); }
    [[nodiscard]] bool sees(std::string_view any) const { return !atEnd() && any.find(text_[at_]) != any.npos; }
    [[nodiscard]] bool isDigitAt(size_t at) const { return at < text_.size() && text_[at] >= '0' && text_[at] <= '9'; }
    bool takes(std::string_view any) {
        const bool seen = sees(any);
        at_ += seen;
        return seen;
    }
    void skipAll(std::string_view any) { at_ = std::min(text_.find_first_not_of(any, at_), text_.size()); }
    void skipSpace() { skipAll(" \t\r\n"); }

    bool failAt(size_t offset, std::string_view message) {
        fault_ = SyntaxFault{offset, std::string(offset == text_.size() ? endsEarly : message)};
        return false;
    }

    bool unexpected(std::string_view otherwise) {
        for (const Cause& cause : commonCauses) {
            if (text_.substr(at_).starts_with(cause.start)) return failAt(at_, cause.message);
        }
        const bool binary = !atEnd() && static_cast<uint8_t>(text_[at_]) < 0x20;
        return failAt(at_, binary ? "holds a control byte, so it is binary or damaged, not JSON" : otherwise);
    }

    /// Moves past one scalar or empty container, and whatever opens before it.
    bool value() {
        for (skipSpace(); sees("[{"); skipSpace()) {
            const char closer = text_[at_++] == '[' ? ']' : '}';
            skipSpace();
            if (takes({&closer, 1})) return true;
            open_ += closer;
            if (closer == '}' && !key()) return false;
        }
        if (sees("\"")) return string();
        if (sees("+.")) return failAt(at_, "a number must start with a digit or a minus sign");
        if (sees("-") || isDigitAt(at_)) return number();
        for (const std::string_view word : {"true", "false", "null"}) {
            const std::string_view found = text_.substr(at_, word.size());
            if (!word.starts_with(found)) continue;
            at_ += found.size();
            return found == word || failAt(at_, endsEarly);
        }
        return unexpected("expected a JSON value");
    }

    /// Moves past whatever closes, to the next value. False also at the end of sound text.
    bool separator() {
        for (skipSpace(); !open_.empty() && takes({&open_.back(), 1}); skipSpace()) open_.pop_back();
        if (open_.empty()) return !atEnd() && unexpected("more text follows the end of the JSON value");
        const size_t comma = at_;
        if (!takes(",")) return unexpected(std::string("expected a comma or ") + open_.back());
        skipSpace();
        if (sees("]}")) return failAt(comma, "a trailing comma is not allowed in JSON");
        if (open_.back() == ']') return true;
        if (isDigitAt(comma - 1) && isDigitAt(comma + 1)) {
            return failAt(comma, "a decimal comma is not allowed; JSON numbers use a decimal point");
        }
        return key();
    }

    bool key() {
        if (!sees("\"")) return unexpected("expected a key in double quotes");
        if (!string()) return false;
        skipSpace();
        return takes(":") || unexpected("expected a colon after the key");
    }

    bool digits() {
        if (!isDigitAt(at_)) return failAt(at_, "expected a digit");
        skipAll(decimalDigits);
        return true;
    }

    bool number() {
        if (text_.substr(at_).starts_with("-Infinity")) return failAt(at_, notFinite);
        takes("-");
        if (sees("0") && isDigitAt(at_ + 1)) return failAt(at_, "a number must not have a leading zero");
        if (!digits() || (takes(".") && !digits())) return false;
        if (!takes("eE")) return true;
        takes("+-");
        return digits();
    }

    bool escape() {
        if (takes("\"\\/bfnrt")) return true;
        if (!takes("u")) return failAt(at_, "unknown escape; a backslash itself is written twice");
        for (int i = 0; i < 4; ++i) {
            if (!takes("0123456789abcdefABCDEF")) return failAt(at_, "\\u needs four hexadecimal digits");
        }
        return true;
    }

    bool string() {
        ++at_;
        while (!takes("\"")) {
            if (atEnd() || sees("\r\n")) return failAt(at_, "a string is not closed before the end of its line");
            const Character next = firstCharacter(text_.substr(at_));
            if (!next.valid || isSurrogate(next.point)) {
                return failAt(at_, "the text is not UTF-8; save the file with UTF-8 encoding");
            }
            if (next.point < 0x20) return failAt(at_, "a tab or other control character in a string must be escaped");
            at_ += next.size;
            if (next.point == '\\' && !escape()) return false;
        }
        return true;
    }

    std::string_view text_;
    size_t at_ = 0;
    std::string open_;  ///< The brackets that are awaited, innermost last.
    std::optional<SyntaxFault> fault_;
};

}  // namespace

std::optional<SyntaxFault> findSyntaxFault(std::string_view text) { return FaultFinder(text).run(); }

}  // namespace surefoot::json
