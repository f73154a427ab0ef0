#pragma once

#include <new>

#include "math/half_angles.hpp"
#include "mover/probe/level_hints.hpp"
#include "surefoot/mover/batch.hpp"

namespace surefoot::detail {

/// A character is at rest once a half of its step has changed nothing. Until it or its surroundings change, that half
/// would do the same again, so skipping it is the same as taking it.
enum class Rest : uint8_t { none, walking, walkingAndRiding };

/// The inside of a `MoverCache`.
struct Memo {
    Rest rest = Rest::none;
    bool rides = false;         ///< Its last walk left it on, or pressed by, something that can move.
    uint8_t stridesToSkip = 0;  ///< Its last walks met something, so a stride would most likely be tried in vain.
    ChangeGrid::Patch watched;  ///< Around all that it looked at when it came to rest.
    uint64_t changeCount = 0;   ///< The world's, at that time.
    uint64_t fingerprint = 0;   ///< Of its state and input, for a caller that does not say when they change.

    double yaw = 0;
    math::SinCos heading;
    math::SinCos halfHeading;
    LevelHints hints;

    void face(double newYaw) {
        if (newYaw == yaw) return;
        yaw = newYaw;
        const std::array<math::SinCos, 2> both = math::sinCosOfAngleAndHalf(yaw);
        heading = both[0];
        halfHeading = both[1];
    }
    [[nodiscard]] bool isAtRest(Rest least, const ChangeGrid& changes) const {
        return rest >= least && !changes.changedSince(changeCount, watched);
    }
};

static_assert(sizeof(Memo) <= sizeof(MoverCache) && std::is_trivially_copyable_v<Memo>);

inline Memo& memoIn(MoverCache& cache) { return *std::launder(static_cast<Memo*>(cache.storage())); }

}  // namespace surefoot::detail
