#pragma once

#include "character/row_stepper.hpp"
#include "surefoot/base/executor.hpp"

namespace surefoot::detail {

/// The characters that have bodies, and so must be kept out of each other.
///
/// All characters walk at once, each clear of where the others were. Two can therefore collide only by both moving
/// into the same free space. Of such a pair the one with the higher id is put back, which is certain to be clear, and
/// takes its step again against where the others are now. No overlap beyond the skin is ever created, and nothing is
/// pushed anywhere.
class SolidCharacters {
public:
    /// Finds them again if components have changed, and tells the world which bodies are characters'.
    void review(const Scene& scene, PhysicsWorld& world);
    void forgetReview() { characterRevision_ = bodyRevision_ = UINT64_MAX; }

    /// Call before a row is stepped. Any threads may, for different rows.
    void remember(const RowStepper& stepper, uint32_t row) {
        if (solids_.empty() || solidOfRow_[row] == notSolid) return;
        before_[row] = stepper.rows.states[row];
        solids_[solidOfRow_[row]].stepped = true;
    }

    /// Moves the bodies of those that were stepped, and settles their collisions. `putBack` writes a row's pose and
    /// `stepAgain` steps it.
    void settle(const RowStepper& stepper, PhysicsWorld& world, Executor* executor, FunctionRef<void(uint32_t)> putBack,
                FunctionRef<void(uint32_t)> stepAgain);

private:
    static constexpr uint32_t notSolid = UINT32_MAX;

    struct Solid {
        NodeId node;
        uint32_t row = 0;
        bool stepped = false;
        bool collides = false;
    };

    std::vector<Solid> solids_;  ///< By rising id.
    std::vector<uint32_t> solidOfRow_;
    std::vector<SweptState> before_;  ///< By row.
    uint64_t characterRevision_ = UINT64_MAX;
    uint64_t bodyRevision_ = UINT64_MAX;
};

}  // namespace surefoot::detail
