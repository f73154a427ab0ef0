#pragma once

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstdint>
#include <cstring>
#include <span>

#include "surefoot/math/vector.hpp"

// Bits go lowest first. Numbers are in the exponential Golomb code of some order k: one below 2^k takes k + 1 bits, and
// each doubling two more.

namespace surefoot::detail {

/// 0, -1, 1, -2 and so on become 0, 1, 2, 3.
inline uint64_t zigzag(int64_t value) { return static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(value >> 63); }
inline int64_t unzigzag(uint64_t value) { return static_cast<int64_t>(value >> 1 ^ (0 - (value & 1))); }

/// Numbers are below 2 to this power, so that sums of a few cannot overflow.
inline constexpr uint32_t widestNumber = 56;

inline uint32_t numberBits(uint64_t value, uint32_t order = 0) {
    return 2 * static_cast<uint32_t>(std::bit_width((value >> order) + 1)) - 1 + order;
}

/// Writes into memory that its caller has made large enough. It stores eight bytes at each write, whatever the count,
/// since a branch on the count is seldom foreseen. Keep it in a local variable, so that it can stay in registers.
class BitWriter {
public:
    /// The bytes that it may touch beyond those that it is given to write.
    static constexpr size_t slack = 8;

    explicit BitWriter(std::span<std::byte> room) : room_(room) {}

    /// `value` must fit in `count` bits, of which there are at most 56.
    SUREFOOT_INLINE void write(uint64_t value, uint32_t count) {
        const size_t at = size_ / 8, used = size_ % 8;
        assert(count <= longestWrite && at + slack <= room_.size());
        const uint64_t word = lastByte_ | value << used;
        std::memcpy(room_.data() + at, &word, sizeof word);
        lastByte_ = word >> ((used + count) / 8 * 8);
        size_ += count;
    }
    SUREFOOT_INLINE void writeWord(uint64_t value) {
        write(value & UINT32_MAX, 32);
        write(value >> 32, 32);
    }
    /// Returns the flag.
    SUREFOOT_INLINE bool writeFlag(bool flag) {
        write(flag ? 1 : 0, 1);
        return flag;
    }
    SUREFOOT_INLINE void writeNumber(uint64_t value, uint32_t order = 0) {
        const uint64_t raised = value + (uint64_t{1} << order);
        const uint32_t rest = static_cast<uint32_t>(std::bit_width(raised | 1)) - 1, zeros = rest - order;
        const uint64_t digits = (raised - (uint64_t{1} << rest)) << 1 | 1;
        if (zeros + rest < longestWrite) [[likely]] {
            write(digits << zeros, zeros + rest + 1);
        } else {
            write(0, zeros);
            write(digits, rest + 1);
        }
    }
    SUREFOOT_INLINE void writeSigned(int64_t value, uint32_t order = 0) { writeNumber(zigzag(value), order); }
    /// Appends bits that another writer wrote, with its slack after them.
    SUREFOOT_INLINE void copy(const std::byte* from, uint32_t count) {
        uint64_t value = 0;
        for (; count > longestWrite; count -= longestWrite, from += longestWrite / 8) {
            std::memcpy(&value, from, sizeof value);
            write(value & ((uint64_t{1} << longestWrite) - 1), longestWrite);
        }
        std::memcpy(&value, from, sizeof value);
        write(value & ((uint64_t{1} << count) - 1), count);
    }

    /// In bits.
    [[nodiscard]] size_t size() const { return size_; }

private:
    static constexpr uint32_t longestWrite = 56;

    std::span<std::byte> room_;
    size_t size_ = 0;
    uint64_t lastByte_ = 0;
};

/// As a `ByteReader`, it gives zeros after the first read that fails.
class BitReader {
public:
    explicit BitReader(std::span<const std::byte> bytes) : bytes_(bytes) {}

    /// At most 64 bits.
    uint64_t read(uint32_t count) {
        if (count > 32) {
            const uint64_t low = read(32);
            return low | read(count - 32) << 32;
        }
        if (count > remaining()) fail();
        if (!ok_ || count == 0) return 0;
        uint64_t word = 0;
        if (const std::span rest = bytes_.subspan(at_ / 8); rest.size() >= sizeof word) {
            std::memcpy(&word, rest.data(), sizeof word);
        } else {
            std::memcpy(&word, rest.data(), rest.size());
        }
        word >>= at_ % 8;
        at_ += count;
        return word & ((uint64_t{1} << count) - 1);
    }
    bool readFlag() { return read(1) != 0; }
    uint64_t readNumber(uint32_t order = 0) {
        uint32_t rest = order;
        while (ok_ && !readFlag()) {
            if (++rest >= widestNumber) fail();
        }
        const uint64_t raised = (uint64_t{1} << rest) + read(rest);
        return ok_ ? raised - (uint64_t{1} << order) : 0;
    }
    int64_t readSigned(uint32_t order = 0) { return unzigzag(readNumber(order)); }

    void fail() { ok_ = false; }
    [[nodiscard]] bool ok() const { return ok_; }
    /// In bits.
    [[nodiscard]] size_t remaining() const { return 8 * bytes_.size() - at_; }

private:
    std::span<const std::byte> bytes_;
    size_t at_ = 0;
    bool ok_ = true;
};

}  // namespace surefoot::detail
