#include "surefoot/base/hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace surefoot {

uint64_t hashBytes(std::span<const std::byte> bytes, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string checksumText(uint64_t checksum) {
    std::string text(16, '0');
    for (size_t digit = text.size(); digit-- > 0; checksum >>= 4) text[digit] = "0123456789abcdef"[checksum & 15];
    return text;
}

}  // namespace surefoot
