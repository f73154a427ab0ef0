#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "surefoot/base/result.hpp"

namespace surefoot::level {

/// The unsigned little-endian integer that at most 4 bytes spell.
inline uint32_t littleEndian(std::string_view bytes) {
    uint32_t value = 0;
    for (size_t i = 0; i < bytes.size(); ++i) value |= uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    return value;
}

struct GlbChunks {
    std::string_view json;
    std::optional<std::string_view> binary;
};

[[nodiscard]] inline bool isGlb(std::string_view file) { return file.starts_with("glTF"); }
Result<GlbChunks> splitGlb(std::string_view file);

}  // namespace surefoot::level
