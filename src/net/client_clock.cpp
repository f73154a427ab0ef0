#include "net/client_clock.hpp"

#include "net/packets.hpp"

namespace surefoot::detail {

void ClientClock::hear(uint64_t tick, const std::optional<int64_t>& transit) {
    if (transit) lead_.measure(static_cast<double>(*transit) / stampsInATick);
    oldestHeard_ = std::min(oldestHeard_.value_or(tick), tick);
}

void ClientClock::forget() {
    lead_ = lag_ = {};
    viewTime_ = 0;
    oldestHeard_.reset();
}

void ClientClock::advance(double elapsedTicks, const NetClientDef& def, uint64_t newestTick) {
    // A longer frame is a stall, not the frame rate.
    constexpr double longestFrame = 8, frameSmoothing = 0.1;
    own_ += elapsedTicks;
    frameTicks_ += (std::min(elapsedTicks, longestFrame) - frameTicks_) * frameSmoothing;
    // A command may fall due just after a frame, and wait for the next.
    lead_.steer(elapsedTicks, frameTicks_ + def.spareTicks);

    if (oldestHeard_) lag_.measure(own_ - static_cast<double>(*oldestHeard_));
    oldestHeard_.reset();
    const double interval = def.shared.updateInterval;
    lag_.steer(elapsedTicks, interval * (1 + def.spareUpdates));
    if (!lag_.known()) return;
    // The view never runs backwards, leaves the buffer, or goes on far without news.
    const auto newest = static_cast<double>(newestTick);
    const double time = std::clamp(own_ - lag_.value(), std::max(0.0, newest - baseTicks), newest + 4 * interval);
    viewTime_ = std::max(viewTime_, static_cast<uint64_t>(time * viewStepsInATick));
}

uint64_t ClientClock::stamp() const { return static_cast<uint64_t>(own_ * stampsInATick); }

}  // namespace surefoot::detail
