#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace surefoot::detail {

/// Something that a client does not know yet.
struct Record {
    uint32_t byte = 0;  ///< Where its body is among the table's encodings.
    uint16_t bodyBits = 0;
    uint16_t slot = 0;
    uint16_t head = 0;  ///< The code of its `RecordKind`, with the age if that has one.
    uint8_t headBits = 0;
    uint8_t rank = 0;  ///< The logarithm of how urgent it is.
};

/// Keeps those of the highest ranks that fit in `room` bits with the gaps between their slots, and at least one. They
/// are given, and stay, in the order of their slots.
[[nodiscard]] std::span<Record> keepMostUrgent(std::span<Record> records, size_t room);

}  // namespace surefoot::detail
