#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include "surefoot/base/files.hpp"

namespace surefoot {
namespace {

struct WideEncoding {
    size_t unitSize;
    bool bigEndian;

    [[nodiscard]] uint32_t unitAt(std::string_view bytes, size_t at) const {
        uint32_t unit = 0;
        for (size_t i = 0; i < unitSize; ++i) {
            unit = unit << 8 | static_cast<uint8_t>(bytes[at + (bigEndian ? i : unitSize - 1 - i)]);
        }
        return unit;
    }
};

/// Wide text starts with a mark or, in every format that we read, with an ASCII character.
std::optional<WideEncoding> wideEncodingOf(std::string_view bytes) {
    for (const WideEncoding encoding : std::array<WideEncoding, 4>{{{4, false}, {4, true}, {2, false}, {2, true}}}) {
        if (bytes.size() < encoding.unitSize) continue;
        const uint32_t first = encoding.unitAt(bytes, 0);
        if (first == 0xFEFF || (first >= '\t' && first < 0x7F)) return encoding;
    }
    return std::nullopt;
}

void appendUtf8(std::string& text, uint32_t point) {
    constexpr std::array<uint32_t, 4> leads{0, 0xC0, 0xE0, 0xF0};
    const int followers = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    text += static_cast<char>(leads[followers] | point >> (6 * followers));
    for (int i = followers - 1; i >= 0; --i) text += static_cast<char>(0x80 | (point >> (6 * i) & 0x3F));
}

Result<std::string> narrowed(std::string_view bytes, WideEncoding encoding) {
    std::string text;
    text.reserve(bytes.size() / encoding.unitSize);
    const auto broken = [&](const char* how) {
        return Error{.message = "begins as UTF-" + std::to_string(encoding.unitSize * 8) + " text, but " + how,
                     .line = static_cast<size_t>(std::count(text.begin(), text.end(), '\n')) + 1};
    };
    for (size_t at = 0; at < bytes.size(); at += encoding.unitSize) {
        if (bytes.size() - at < encoding.unitSize) return broken("ends in the middle of a character");
        uint32_t point = encoding.unitAt(bytes, at);
        if (encoding.unitSize == 2 && point >> 10 == 0x36 && bytes.size() - at >= 4) {
            const uint32_t low = encoding.unitAt(bytes, at + 2);
            if (low >> 10 == 0x37) {
                point = 0x10000 + ((point & 0x3FF) << 10 | (low & 0x3FF));
                at += 2;
            }
        }
        if (point >> 11 == 0x1B || point > 0x10FFFF) return broken("holds a character that is not valid in it");
        appendUtf8(text, point);
    }
    return text;
}

void unifyLineEnds(std::string& text) {
    size_t kept = text.find('\r');
    if (kept == std::string::npos) return;
    for (size_t at = kept; at < text.size(); ++at) {
        const bool isReturn = text[at] == '\r';
        if (!isReturn || text[at + 1] != '\n') text[kept++] = isReturn ? '\n' : text[at];
    }
    text.resize(kept);
}

}  // namespace

Result<std::string> decodeText(std::string bytes) {
    if (const std::optional<WideEncoding> encoding = wideEncodingOf(bytes)) {
        Result<std::string> text = narrowed(bytes, *encoding);
        if (!text) return text;
        bytes = std::move(*text);
    }
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    size_t start = 0;
    while (std::string_view(bytes).substr(start).starts_with(mark)) start += mark.size();
    bytes.erase(0, start);
    unifyLineEnds(bytes);
    return bytes;
}

}  // namespace surefoot
