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
        // Several in a row that are far quicker show that a clock has jumped, and that the older ones are void.
        constexpr size_t quickOnesToBelieve = 8;
        quickInARow_ = count_ > 0 && ticks < measured_ - mostExcess ? quickInARow_ + 1 : 0;
        if (quickInARow_ == quickOnesToBelieve) count_ = quickInARow_ = 0;

        samples_[count_++ % samples_.size()] = ticks;
        std::array sorted = samples_;
        const auto held = static_cast<ptrdiff_t>(std::min(count_, samples_.size()));
        // The slowest tenth is left out, so that one stall does not cost seconds of delay.
        const auto nearSlowest = sorted.begin() + held * 9 / 10;
        std::nth_element(sorted.begin(), nearSlowest, sorted.begin() + held);
        measured_ = *nearSlowest;
    }

    void steer(double elapsedTicks, double margin) {
        constexpr double briskRate = 0.1, gentleRate = 0.03;
        if (count_ == 0) return;
        const double error = measured_ + margin - value_;
        // The first samples may be of packets that waited while the game was loading.
        const bool isSettled = count_ >= samples_.size() / 2;
        const bool jumps = !known_ || error > largeError || error < -(isSettled ? mostExcess : largeError);
        // One that is too small loses commands, and one that is too large only adds delay.
        const double fall = error < -largeError ? briskRate : gentleRate;
        value_ += jumps ? error : std::clamp(error, -fall * elapsedTicks, briskRate * elapsedTicks);
        known_ = true;
    }

    [[nodiscard]] bool known() const { return known_; }
    [[nodiscard]] double value() const { return value_; }

private:
    static constexpr double largeError = 6, mostExcess = 30;

    std::array<double, 64> samples_{};
    size_t count_ = 0, quickInARow_ = 0;
    double measured_ = 0, value_ = 0;
    bool known_ = false;
};

}  // namespace surefoot::detail
