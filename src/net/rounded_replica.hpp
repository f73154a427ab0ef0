#pragma once

#include "net/bit_stream.hpp"
#include "surefoot/net/replica.hpp"

namespace surefoot::detail {

/// A replica at one tick, in the whole numbers that are sent.
struct RoundedReplica {
    static constexpr int32_t rotationScale = 8191;

    uint64_t id = 0;  ///< 0 for none.
    std::array<int64_t, 3> position{};
    /// From its position a tick earlier. So an update tells of two ticks, and of how the replica is going on.
    std::array<int64_t, 3> stride{};
    std::array<int16_t, 4> rotation{0, 0, 0, rotationScale};
    std::array<int16_t, 2> look{};
    uint32_t halfHeight = 0, type = 0, data = 0;
    ModeId mode = ModeId::walking;
    bool grounded = false, crouched = false;

    friend bool operator==(const RoundedReplica&, const RoundedReplica&) = default;
};

/// With no stride. Refuses what cannot be rounded, by field.
Result<RoundedReplica> roundReplica(const Replica& replica, const NetSettings& settings);
[[nodiscard]] Replica replicaOf(const RoundedReplica& rounded, const NetSettings& settings);
[[nodiscard]] Vec3 metresOf(const std::array<int64_t, 3>& units, const NetSettings& settings);

/// No record's body is longer: its id takes 64 bits, its six lengths 111 each, and all else less than 400.
inline constexpr size_t longestReplicaBytes = 144;

/// Writes its difference from a base that is `age` ticks older, and returns the count of bits. With no base, and an
/// age of 0, that is its id and its difference from the default.
size_t writeReplica(std::span<std::byte> room, const RoundedReplica& replica, const RoundedReplica* itsBase,
                    uint32_t age);
/// All but the id. Fails `in` for what `roundReplica` could not have given.
[[nodiscard]] RoundedReplica readDelta(BitReader& in, const RoundedReplica& base, uint32_t age,
                                       const NetSettings& settings);

}  // namespace surefoot::detail
