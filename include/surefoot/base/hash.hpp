#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>

// Part of surefoot::surefoot only: the mover library does without xxHash.
namespace surefoot {

/// XXH3, the same on every machine. It finds accidents; it does not stop a forger.
[[nodiscard]] uint64_t hashBytes(std::span<const std::byte> bytes, uint64_t seed = 0);
/// Sixteen hexadecimal digits in lower case, as in a trace.
[[nodiscard]] std::string checksumText(uint64_t checksum);

/// Hashes a series of pieces. The result depends on where they are divided, and few large ones are the fastest.
class Hasher {
public:
    void addBytes(std::span<const std::byte> bytes) { value_ = hashBytes(bytes, value_); }
    /// The exact bits of a number, or of a struct without padding.
    template <class Plain>
        requires std::is_trivially_copyable_v<Plain>
    void add(const Plain& value) {
        addBytes(std::as_bytes(std::span(&value, 1)));
    }
    [[nodiscard]] uint64_t value() const { return value_; }

private:
    uint64_t value_ = 0;
};

}  // namespace surefoot
