#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

// Bits go lowest first. Numbers are in the exponential Golomb code of some order k: one below 2^k takes k + 1 bits, and
// each doubling two more.

namespace surefoot::detail {

/// 0, -1, 1, -2 and so on become 0, 1, 2, 3.
inline uint64_t zigzag(int64_t value) { return static_cast<uint64_t>(value) << 1 ^ static_cast<uint64_t>(value >> 63); }
inline int64_t unzigzag(uint64_t value) { return static_cast<int64_t>(value >> 1 ^ (0 - (value & 1))); }

/// Numbers are below 2 to this power, so that sums of a few cannot overflow.
inline constexpr uint32_t widestNumber = 58;

inline uint32_t numberBits(uint64_t value, uint32_t order = 0) {
    return 2 * static_cast<uint32_t>(std::bit_width((value >> order) + 1)) - 1 + order;
}

struct NumberCode {
    uint64_t code;
    uint32_t bits;
};

/// For a value below 2^27.
inline NumberCode codeOf(uint64_t value, uint32_t order = 0) {
    const uint64_t raised = value + (uint64_t{1} << order);
    const uint32_t rest = static_cast<uint32_t>(std::bit_width(raised | 1)) - 1, zeros = rest - order;
    return {((raised - (uint64_t{1} << rest)) << 1 | 1) << zeros, zeros + rest + 1};
}

/// It stores eight bytes at each write, whatever the count, since a branch on the count is seldom foreseen.
class BitWriter {
public:
    /// `value` must fit in `count` bits, of which there are at most 64.
    void write(uint64_t value, uint32_t count) {
        if (count > longestWrite) [[unlikely]] {
            writeFew(value & UINT32_MAX, 32);
            return writeFew(value >> 32, count - 32);
        }
        writeFew(value, count);
    }
    /// Returns the flag.
    bool writeFlag(bool flag) {
        writeFew(flag ? 1 : 0, 1);
        return flag;
    }
    void writeNumber(uint64_t value, uint32_t order = 0) {
        if (value >= 1U << 27) [[unlikely]]
            return writeLargeNumber(value, order);
        const NumberCode number = codeOf(value, order);
        writeFew(number.code, number.bits);
    }
    void writeSigned(int64_t value, uint32_t order = 0) { writeNumber(zigzag(value), order); }

    /// Pads with zeros, and returns the index of the next byte.
    size_t startByte() {
        size_ = (size_ + 7) / 8 * 8;
        lastByte_ = 0;
        return size_ / 8;
    }
    /// Appends what `from` was given after a call of its `startByte`.
    void copy(const BitWriter& from, size_t byte, uint32_t count) {
        for (; count > 0; byte += longestWrite / 8) {
            const uint32_t few = std::min(count, longestWrite);
            uint64_t value = 0;
            std::memcpy(&value, &from.bytes_[byte], sizeof value);
            writeFew(value & ((uint64_t{1} << few) - 1), few);
            count -= few;
        }
    }
    void clear() { size_ = lastByte_ = 0; }

    /// In bits.
    [[nodiscard]] size_t size() const { return size_; }
    [[nodiscard]] std::span<const std::byte> bytes() const { return std::span(bytes_).first((size_ + 7) / 8); }

private:
    static constexpr uint32_t longestWrite = 56;

    // These are apart so that the usual way is short enough to be inlined.
    void grow();
    void writeLargeNumber(uint64_t value, uint32_t order);

    void writeFew(uint64_t value, uint32_t count) {
        const size_t at = size_ / 8, used = size_ % 8;
        // There is room too for `copy` to read eight bytes from the last that is written.
        if (at + 16 > bytes_.size()) [[unlikely]]
            grow();
        const uint64_t word = lastByte_ | value << used;
        lastByte_ = word >> ((used + count) / 8 * 8);
        size_ += count;
        std::memcpy(&bytes_[at], &word, sizeof word);
    }

    std::vector<std::byte> bytes_;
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
