#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace surefoot::json {

struct Character {
    uint32_t point = 0;
    size_t size = 1;  ///< In bytes.
    bool valid = false;
};

inline bool isSurrogate(uint32_t point) { return point >= 0xD800 && point <= 0xDFFF; }

/// Decodes the start of `text`, which is not empty. Surrogates count as valid.
inline Character firstCharacter(std::string_view text) {
    const auto lead = static_cast<uint8_t>(text[0]);
    if (lead < 0x80) return {lead, 1, true};
    const size_t size = 2 + (lead >= 0xE0) + (lead >= 0xF0);
    if (lead < 0xC0 || lead > 0xF4 || text.size() < size) return {};
    uint32_t point = lead & (0x7F >> size);
    for (size_t i = 1; i < size; ++i) {
        if ((text[i] & 0xC0) != 0x80) return {};
        point = point << 6 | (text[i] & 0x3F);
    }
    constexpr std::array<uint32_t, 5> least{0, 0, 0x80, 0x800, 0x10000};
    if (point < least[size] || point > 0x10FFFF) return {};
    return {point, size, true};
}

}  // namespace surefoot::json
