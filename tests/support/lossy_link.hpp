#pragma once

#include <map>
#include <span>
#include <vector>

#include "base/random.hpp"

namespace surefoot {

/// Of each direction, in seconds and shares.
struct LinkQuality {
    double delay = 0.05;
    double jitter = 0;  ///< Each packet is up to this much earlier or later, so packets overtake each other.
    double loss = 0;
    double repeats = 0;
};

/// A round trip of 150 ms, with 30 ms of jitter and 5% loss each way.
inline constexpr LinkQuality poorLink{.delay = 0.075, .jitter = 0.03, .loss = 0.05};

/// One direction of a simulated link.
class LossyLink {
public:
    LossyLink(const LinkQuality& itsQuality, uint64_t seed) : quality(itsQuality), random_(seed) {}

    void send(double now, std::span<const std::byte> packet) {
        sentBytes += packet.size();
        ++sentPackets;
        longestPacket = std::max(longestPacket, packet.size());
        if (random_.chance(quality.loss)) return;
        for (int copies = random_.chance(quality.repeats) ? 2 : 1; copies > 0; --copies) {
            onTheWay_.emplace(now + quality.delay + random_.between(-quality.jitter, quality.jitter),
                              std::vector(packet.begin(), packet.end()));
        }
    }
    void deliver(double now, const auto& receive) {
        while (!onTheWay_.empty() && onTheWay_.begin()->first <= now)
            receive(onTheWay_.extract(onTheWay_.begin()).mapped());
    }

    LinkQuality quality;
    size_t sentBytes = 0, sentPackets = 0, longestPacket = 0;

private:
    Random random_;
    std::multimap<double, std::vector<std::byte>> onTheWay_;
};

}  // namespace surefoot
