#pragma once

#include <unordered_map>

#include "net/packets.hpp"
#include "net/rounded_replica.hpp"
#include "surefoot/net/server.hpp"

namespace surefoot::detail {

/// A server's replicas and their recent past. Each has a slot, whose number names it in packets.
class ReplicaTable {
public:
    /// What each player's update looks at.
    struct Slot {
        uint64_t id = 0;  ///< 0 while it is free.
        Vec3 position;
        uint64_t firstTick = 0, changedTick = 0;
        float priority = 1;
        bool everywhere = false;
    };
    /// Some of `encodings`.
    struct Encoded {
        uint32_t byte = 0, bits = 0;
    };

    explicit ReplicaTable(const NetSettings& settings) : settings_(settings) {}

    Status show(const Replica& replica, const ReplicaOptions& options);
    bool hide(uint64_t id);
    /// Makes what has been shown the state of `tick`.
    void commit(uint64_t tick);

    [[nodiscard]] std::span<const Slot> slots() const { return slots_; }
    [[nodiscard]] const Replica& replica(size_t slot) const { return given_[slot]; }
    /// Against its state of `age` ticks ago, or whole if that is 0. Players with the same base share the work.
    Encoded encoded(size_t slot, uint32_t age) {
        const Encoded known = encodedRows_[age][slot];
        return known.bits != 0 ? known : encode(slot, age);
    }
    [[nodiscard]] const std::byte* encodings() const { return encodings_.data(); }

private:
    Encoded encode(size_t slot, uint32_t age);

    NetSettings settings_;
    uint64_t tick_ = 0;
    std::vector<Slot> slots_;
    std::vector<Replica> given_;
    std::vector<RoundedReplica> next_;
    std::array<std::vector<RoundedReplica>, baseTicks> byTick_;
    std::vector<uint32_t> free_;
    std::unordered_map<uint64_t, uint32_t> slotOfId_;
    std::array<std::vector<Encoded>, baseTicks> encodedByAge_;
    /// Each is one of those, or `noneEncoded_` until its age is first asked for in a tick.
    std::array<const Encoded*, baseTicks> encodedRows_{};
    std::vector<Encoded> noneEncoded_;
    std::vector<std::byte> encodings_;
    size_t encodedBytes_ = 0;
};

}  // namespace surefoot::detail
