#pragma once

#include <cstdint>

namespace surefoot {

/// Spreads the bits of `value` over the whole word (the SplitMix64 finaliser).
constexpr uint64_t mixBits(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
}

/// Seeded numbers that, unlike the standard library's distributions, are the same on every platform.
class Random {
public:
    explicit Random(uint64_t seed) : state_(mixBits(seed)) {}

    uint64_t bits() { return mixBits(state_ += 0x9e3779b97f4a7c15); }
    /// From 0 to `count` - 1.
    uint64_t below(uint64_t count) { return bits() % count; }
    double between(double low, double high) {
        return low + (high - low) * (static_cast<double>(bits() >> 11) * 0x1p-53);
    }
    bool chance(double probability) { return between(0, 1) < probability; }

private:
    uint64_t state_;
};

}  // namespace surefoot
