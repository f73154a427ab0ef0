#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <random>
#include <vector>

using Packet = std::vector<std::byte>;

/// One end of a UDP connection on 127.0.0.1, made as bad as a poor line across a continent: what it sends is delayed,
/// reordered, repeated and lost. Time is counted in frames, so a slow machine changes nothing.
class Link {
public:
    /// Takes a free port. Throws `std::system_error` if it cannot.
    explicit Link(uint32_t seed);
    ~Link();
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    /// From now on it sends only to `peer`, and hears only from it.
    void connectTo(const Link& peer);
    /// Call it once a frame.
    void send(const Packet& packet);
    /// It never waits.
    std::optional<Packet> receive();

    [[nodiscard]] int lostPackets() const { return lost_; }

private:
    int socket_;
    std::mt19937 random_;
    uint64_t frame_ = 0;
    std::multimap<uint64_t, Packet> delayed_;  ///< By the frame in which each is due.
    int lost_ = 0;
};
