#pragma once

#include <new>

#include "mover/probe/gathering.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::detail {

struct SweptProfile {
    Mover mover;
    PushSettings push;
    std::array<std::optional<double>, 2> filterSpelling;
};

/// A character is at rest once a step has changed nothing. Until it or its surroundings change, every further step
/// would do the same, so skipping them is the same as taking them.
enum class Rest : uint8_t {
    none,
    walkingOnly,  ///< Near things that can move, and riding has yet to be seen to change nothing.
    inCompany,    ///< Near things that can move.
    alone,
};

/// What the system remembers of a character only to save time.
struct SweptMemo {
    Rest rest = Rest::none;
    // Of the surfaces, when it came to rest.
    uint64_t membershipStamp = 0;
    uint64_t moveCount = 0;

    double yaw = 0;
    math::SinCos heading;
    math::SinCos halfHeading;
    LevelHints hints;

    void face(double newYaw) {
        if (newYaw == yaw) return;
        yaw = newYaw;
        heading = math::sinCos(yaw);
        halfHeading = math::sinCos(yaw / 2);
    }
};

static_assert(sizeof(SweptMemo) <= sizeof(SweptCache) && std::is_trivially_copyable_v<SweptMemo>);

inline SweptMemo& memoIn(SweptCache& cache) {
    return *std::launder(reinterpret_cast<SweptMemo*>(cache.storage.data()));
}

/// Whether a character has something to do of its own accord.
inline bool isActive(const SweptState& state) {
    const MoverState& mover = state.mover;
    return state.intentForward != 0 || state.intentRight != 0 || !mover.grounded || state.yawUnwritten ||
           state.wantsCrouch != mover.crouched || state.translation != Vec3{} || mover.walkVelocity != Vec2{} ||
           mover.momentum != Vec2{};
}

/// Keeps `grounded`, and leaves it to the next step to find what bears the character.
inline void forgetGround(MoverState& state) {
    state.ground = SurfaceId::none;
    state.riding = false;
    state.groundPose = {};
}

/// Gives a capsule collider on `host` the size `now`, if it had the size `before`.
void resizeMatchingCollider(Node host, const Capsule& before, const Capsule& now);

inline Capsule capsuleOf(const Mover& mover, const MoverState& state) {
    return {mover.settings().radius, mover.halfHeight(state)};
}

}  // namespace surefoot::detail
