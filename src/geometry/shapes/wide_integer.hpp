#pragma once

#include <bit>
#include <cmath>
#include <cstdint>

namespace surefoot::detail {

/// A signed integer of 128 bits in standard C++, with what convex hulls need of one. It wraps on overflow.
class Int128 {
public:
    Int128(int64_t value = 0) : high_(value < 0 ? UINT64_MAX : 0), low_(static_cast<uint64_t>(value)) {}

    friend Int128 operator+(Int128 a, Int128 b) {
        const uint64_t low = a.low_ + b.low_;
        return {a.high_ + b.high_ + (low < a.low_ ? 1 : 0), low};
    }
    friend Int128 operator-(Int128 a, Int128 b) {
        return {a.high_ - b.high_ - (a.low_ < b.low_ ? 1 : 0), a.low_ - b.low_};
    }
    friend Int128 operator*(Int128 a, Int128 b) {
        const uint64_t a0 = a.low_ & UINT32_MAX, a1 = a.low_ >> 32, b0 = b.low_ & UINT32_MAX, b1 = b.low_ >> 32;
        const uint64_t first = a1 * b0 + (a0 * b0 >> 32), second = a0 * b1 + (first & UINT32_MAX);
        return {a1 * b1 + (first >> 32) + (second >> 32) + a.high_ * b.low_ + a.low_ * b.high_, a.low_ * b.low_};
    }
    friend bool operator>(Int128 a, Int128 b) {
        return a.high_ != b.high_ ? static_cast<int64_t>(a.high_) > static_cast<int64_t>(b.high_) : a.low_ > b.low_;
    }

    /// The nearest double.
    explicit operator double() const { return Int128{} > *this ? -(Int128{} - *this).asUnsigned() : asUnsigned(); }

private:
    Int128(uint64_t high, uint64_t low) : high_(high), low_(low) {}

    [[nodiscard]] double asUnsigned() const {
        if (high_ == 0) return static_cast<double>(low_);
        const int spare = std::countl_zero(high_);
        const uint64_t top = high_ << spare | low_ >> 1 >> (63 - spare);
        // The bits that are dropped only decide ties, so one bit can stand for them all.
        return std::ldexp(static_cast<double>(top | (low_ << spare != 0 ? 1 : 0)), 64 - spare);
    }

    uint64_t high_, low_;
};

// clang-cl has the type, but converts it to a double through a library that it does not link.
#if defined(__SIZEOF_INT128__) && !defined(_MSC_VER)
__extension__ using WideInteger = __int128;
#else
using WideInteger = Int128;
#endif

}  // namespace surefoot::detail
