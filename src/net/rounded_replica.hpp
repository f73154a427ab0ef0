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

/// All but the id, as its difference from `base`, which is `age` ticks older. A whole one has the default for its base.
void writeDelta(BitWriter& out, const RoundedReplica& replica, const RoundedReplica& base, uint32_t age);
/// Fails `in` for what `roundReplica` could not have given.
[[nodiscard]] RoundedReplica readDelta(BitReader& in, const RoundedReplica& base, uint32_t age,
                                       const NetSettings& settings);

}  // namespace surefoot::detail
