#pragma once

#include "net/packets.hpp"

namespace surefoot::detail {

/// One player's commands, waiting for their ticks. Each tick takes one, so sending faster gains nothing.
class CommandBuffer {
public:
    /// Leaves out those that are late, too early or there already.
    void add(const CommandPacket& packet, uint64_t presentTick) {
        for (size_t i = 0; i < packet.count; ++i) {
            const uint64_t tick = packet.firstTick + i;
            if (tick < presentTick || tick - presentTick >= waiting_.size() || has(tick)) continue;
            waiting_[tick % waiting_.size()] = {tick, packet.commands[i]};
        }
    }

    [[nodiscard]] bool has(uint64_t tick) const { return waiting_[tick % waiting_.size()].tick == tick; }
    [[nodiscard]] TimedCommand at(uint64_t presentTick, const NetSettings& settings) const {
        if (has(presentTick)) return waiting_[presentTick % waiting_.size()].command;
        return guessedCommand(last_.command, presentTick - last_.tick, settings);
    }
    void finish(uint64_t presentTick) {
        if (has(presentTick)) last_ = waiting_[presentTick % waiting_.size()];
    }

private:
    struct Entry {
        uint64_t tick = UINT64_MAX;
        TimedCommand command;
    };

    std::array<Entry, 64> waiting_;
    Entry last_;
};

}  // namespace surefoot::detail
