#include "surefoot/net/replica.hpp"

#include <algorithm>

#include "base/random.hpp"

namespace surefoot {

uint64_t stableId(std::string_view name) {
    uint64_t hash = name.size();
    for (const char letter : name) hash = mixBits(hash + static_cast<unsigned char>(letter) + 1);
    // The top bit stays clear, so that a `CollisionWorld` can still choose ids above it.
    return std::max<uint64_t>(hash >> 1, 1);
}

Replica characterReplica(uint64_t id, const Mover& mover, const MoverState& state, const PlayerCommand& command) {
    const PlayerControls controls = command.controls();
    return {.id = id,
            .pose = {state.position, state.frame},
            .yaw = controls.yaw,
            .pitch = controls.pitch,
            .halfHeight = mover.halfHeight(state),
            .mode = state.mode,
            .grounded = state.grounded,
            .crouched = state.crouched};
}

}  // namespace surefoot
