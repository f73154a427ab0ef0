#pragma once

#include <algorithm>
#include <memory>
#include <new>

#include "math/half_angles.hpp"
#include "mover/probe/level_hints.hpp"
#include "surefoot/mover/batch.hpp"

namespace surefoot::detail {

/// A character is at rest once a half of its step has changed nothing. Until it or its surroundings change, that half
/// would do the same again, so skipping it is the same as taking it.
enum class Rest : uint8_t { none, walking, walkingAndRiding };

/// What a walk reported that was pressed against the level and changed nothing. Until the character, its input or its
/// surroundings change, each further one would report the same.
struct Standstill {
    std::array<MoverContact, 2> contacts;
    Vec3 wantedVelocity;
    uint32_t contactCount = 0;
    uint32_t slides = 0;
};

/// The inside of a `MoverCache`.
struct Memo {
    Memo() : hints() {}

    Rest rest = Rest::none;
    bool wasStopped : 1 = false;   ///< Its last walk met something, and got nowhere.
    bool standsStill : 1 = false;  ///< It has a `standstill` in place of `hints`.
    bool rides = false;            ///< Its last walk left it on, or pressed by, something that can move.
    bool wasHindered = false;      ///< Its last walk met something, so a stride would most likely be tried in vain.
    ChangeGrid::Patch watched;     ///< Around all that it looked at when it came to rest.
    uint64_t changeCount = 0;      ///< The world's, at that time.
    uint64_t fingerprint = 0;      ///< Of its state and input, for a caller that does not say when they change.

    double yaw = 0;
    math::SinCos heading;
    math::SinCos halfHeading;
    union {
        LevelHints hints;
        Standstill standstill;
    };

    void face(double newYaw) {
        if (newYaw == yaw) return;
        yaw = newYaw;
        const std::array<math::SinCos, 2> both = math::sinCosOfAngleAndHalf(yaw);
        heading = both[0];
        halfHeading = both[1];
    }
    void startStandstill(const MoverReport& report) {
        standsStill = true;
        std::construct_at(
            &standstill,
            Standstill{{}, report.wantedVelocity, static_cast<uint32_t>(report.contacts.size()), report.slides});
        std::ranges::copy(report.contacts, standstill.contacts.begin());
    }
    void endStandstill() {
        if (standsStill) std::construct_at(&hints);
        standsStill = false;
    }
    [[nodiscard]] bool isAtRest(Rest least, const ChangeGrid& changes) const {
        return rest >= least && !changes.changedSince(changeCount, watched);
    }
};

static_assert(sizeof(Memo) <= sizeof(MoverCache) && std::is_trivially_copyable_v<Memo>);

inline Memo& memoIn(MoverCache& cache) { return *std::launder(static_cast<Memo*>(cache.storage())); }

}  // namespace surefoot::detail
