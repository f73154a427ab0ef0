#pragma once

#include "net/packets.hpp"
#include "net/rounded_replica.hpp"

namespace surefoot::detail {

/// A client's interpolation buffer: what it has lately heard of each of the server's slots.
class ReplicaTracks {
public:
    explicit ReplicaTracks(const NetSettings& settings) : settings_(settings) {}

    /// Reads the records of the update of `tick`, and changes no track. False if one needs a base that is not held.
    Result<bool> read(BitReader& in, uint64_t tick);
    /// Adds what was read last.
    void commit();
    void clear() { tracks_.clear(); }

    void interpolate(double time, std::vector<Replica>& replicas) const;
    void latest(std::vector<Replica>& replicas) const;

private:
    struct Sample {
        uint64_t tick = 0;
        RoundedReplica replica;
    };
    /// By rising tick.
    using Track = std::vector<Sample>;

    [[nodiscard]] const RoundedReplica* find(size_t slot, uint64_t tick) const;
    [[nodiscard]] Replica between(const Sample& earlier, const Sample& later, double time) const;
    [[nodiscard]] Replica beyond(const Sample& last, double time) const;

    NetSettings settings_;
    std::vector<Track> tracks_;
    std::vector<std::pair<size_t, Sample>> read_;
};

}  // namespace surefoot::detail
