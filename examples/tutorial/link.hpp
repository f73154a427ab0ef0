// link.hpp: stands in for one direction of a network. It takes 100 ms, and loses every tenth packet.
#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

class Link {
public:
    void send(std::span<const std::byte> bytes, uint64_t now) {
        if (++sent_ % 10 != 0) packets_.push_back({now + 6, {bytes.begin(), bytes.end()}});
    }
    // Calls `receive` with each packet that has arrived.
    void deliver(uint64_t now, const auto& receive) {
        for (; !packets_.empty() && packets_.front().due <= now; packets_.pop_front()) receive(packets_.front().bytes);
    }

private:
    struct Packet {
        uint64_t due;
        std::vector<std::byte> bytes;
    };
    std::deque<Packet> packets_;
    int sent_ = 0;
};
