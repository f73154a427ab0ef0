#pragma once

#include <optional>

#include "net/clock_offset.hpp"
#include "surefoot/net/client.hpp"

namespace surefoot::detail {

/// A client's two times, in the server's ticks: that of its commands, which is ahead, and that of its view. Both are
/// offsets from a clock of its own that is never adjusted, so no measurement depends on an earlier adjustment.
class ClientClock {
public:
    /// An update has come. `transit` is as in its header.
    void hear(uint64_t tick, const std::optional<int64_t>& transit);
    /// The server's tick has jumped, so nothing that was measured holds.
    void forget();
    void advance(double elapsedTicks, const NetClientDef& def, uint64_t newestTick);

    [[nodiscard]] uint64_t stamp() const;
    [[nodiscard]] bool knowsCommandTime() const { return lead_.known(); }
    /// The command of a tick is due once this has reached it.
    [[nodiscard]] double commandTime() const { return own_ + lead_.value(); }
    /// In view steps.
    [[nodiscard]] uint64_t viewTime() const { return viewTime_; }
    /// How many ticks a frame has lately taken.
    [[nodiscard]] double frameTicks() const { return frameTicks_; }

private:
    double own_ = 0;
    double frameTicks_ = 1;
    uint64_t viewTime_ = 0;
    ClockOffset lead_, lag_;
    std::optional<uint64_t> oldestHeard_;  ///< Of the updates since the last frame.
};

}  // namespace surefoot::detail
