#pragma once

#include <algorithm>
#include <memory>
#include <new>

#include "math/half_angles.hpp"
#include "mover/batch/open_floor.hpp"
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
    static constexpr uint8_t pauseAfterVainStride = 32, pauseAfterVainSearch = 16;

    Memo() : hints() {}

    /// Which member of the union it has.
    enum class Holds : uint8_t { hints, standstill, openFloor };

    Rest rest = Rest::none;
    Holds holds = Holds::hints;
    bool wasStopped = false;    ///< Its last walk met something, and got nowhere.
    bool wasHindered = false;   ///< Its last walk met something, and so most likely will the next.
    bool rides = false;         ///< Its last walk left it on, or pressed by, something that can move.
    uint8_t stridePause = 0;    ///< For this many more steps, a stride would most likely be tried in vain.
    uint8_t floorPause = 0;     ///< The same for a search for open floor, in steps on level ground.
    ChangeGrid::Patch watched;  ///< Around all that it looked at when it came to rest.
    uint64_t changeCount = 0;   ///< The world's, at that time.
    uint64_t fingerprint = 0;   ///< Of its state and input, for a caller that does not say when they change.

    double yaw = 0;
    math::SinCos heading;
    math::SinCos halfHeading;
    union {
        LevelHints hints;
        Standstill standstill;
        OpenFloor floor;
    };

    void face(double newYaw) {
        if (newYaw == yaw) return;
        yaw = newYaw;
        const std::array<math::SinCos, 2> both = math::sinCosOfAngleAndHalf(yaw);
        heading = both[0];
        halfHeading = both[1];
    }
    void startStandstill(const MoverReport& report) {
        holds = Holds::standstill;
        std::construct_at(
            &standstill,
            Standstill{{}, report.wantedVelocity, static_cast<uint32_t>(report.contacts.size()), report.slides});
        std::ranges::copy(report.contacts, standstill.contacts.begin());
    }
    void enterOpenFloor(const OpenFloor& found) {
        holds = Holds::openFloor;
        std::construct_at(&floor, found);
    }
    void holdHints() {
        if (std::exchange(holds, Holds::hints) != Holds::hints) std::construct_at(&hints);
    }
    [[nodiscard]] bool standsStill() const { return holds == Holds::standstill; }
    [[nodiscard]] bool isAtRest(Rest least, const ChangeGrid& changes) const {
        return rest >= least && !changes.changedSince(changeCount, watched);
    }
};

/// Does `Memo::face` for several characters together.
class Facing {
public:
    void add(Memo& memo, double yaw) {
        if (yaw == memo.yaw) return;
        memos_[count_] = &memo;
        yaws_[count_] = memo.yaw = yaw;
        if (++count_ == memos_.size()) flush();
    }
    void flush() {
        if (count_ == 0) return;
        const std::array<math::SinCos, 8> all = math::sinCosOfAnglesAndHalves(yaws_);
        for (size_t i = 0; i < count_; ++i) {
            memos_[i]->heading = all[i];
            memos_[i]->halfHeading = all[memos_.size() + i];
        }
        count_ = 0;
    }

private:
    std::array<Memo*, 4> memos_{};
    std::array<double, 4> yaws_{};
    size_t count_ = 0;
};

static_assert(sizeof(Memo) <= sizeof(MoverCache) && std::is_trivially_copyable_v<Memo>);

inline Memo& memoIn(MoverCache& cache) { return *std::launder(static_cast<Memo*>(cache.storage())); }

}  // namespace surefoot::detail
