#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

namespace surefoot::detail {

/// Follows how many ticks a link puts between two clocks, with room for its jitter. It changes so slowly that time
/// seems to run evenly, unless it is far out.
class ClockOffset {
public:
    void measure(double ticks) {
        samples_[count_++ % samples_.size()] = ticks;
        std::array sorted = samples_;
        const auto held = static_cast<ptrdiff_t>(std::min(count_, samples_.size()));
        // The slowest tenth is left out, so that one stall does not cost seconds of delay.
        const auto nearSlowest = sorted.begin() + held * 9 / 10;
        std::nth_element(sorted.begin(), nearSlowest, sorted.begin() + held);
        measured_ = *nearSlowest;
    }

    void steer(double elapsedTicks, double margin) {
        // One that is too small loses commands, and one that is too large only adds delay.
        constexpr double fastestRise = 0.1, fastestFall = 0.03, mostShortfall = 6, mostExcess = 30;
        if (count_ == 0) return;
        const double error = measured_ + margin - value_;
        const bool jumps = !known_ || error > mostShortfall || error < -mostExcess;
        value_ += jumps ? error : std::clamp(error, -fastestFall * elapsedTicks, fastestRise * elapsedTicks);
        known_ = true;
    }

    [[nodiscard]] bool known() const { return known_; }
    [[nodiscard]] double value() const { return value_; }

private:
    std::array<double, 64> samples_{};
    size_t count_ = 0;
    double measured_ = 0, value_ = 0;
    bool known_ = false;
};

}  // namespace surefoot::detail
