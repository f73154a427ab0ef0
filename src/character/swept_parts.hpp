#pragma once

#include "mover/state_fields.hpp"
#include "surefoot/character/swept_character.hpp"

namespace surefoot::detail {

struct SweptProfile {
    Mover mover;
    std::array<std::optional<double>, 2> filterSpelling;
    std::vector<std::string> modes;
};

/// Whether a character has something to do of its own accord.
inline bool isActive(const SweptState& state) {
    const MoverState& mover = state.mover;
    const MoverInput& input = state.input;
    return input.forward != 0 || input.right != 0 || !mover.grounded || state.yawUnwritten || input.jump ||
           input.crouch != mover.crouched || input.displacement != Vec3{} || input.launch != Vec3{} ||
           mover.walkVelocity != Vec2{} || mover.momentum != Vec2{};
}

/// Gives a capsule collider on `host` the size `now`, if it had the size `before`.
void resizeMatchingCollider(Node host, const Capsule& before, const Capsule& now);

inline Capsule capsuleOf(const Mover& mover, const MoverState& state) {
    return {mover.settings().radius, mover.halfHeight(state)};
}

}  // namespace surefoot::detail
