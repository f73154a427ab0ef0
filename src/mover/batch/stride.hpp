#pragma once

#include "mover/batch/hindered_steps.hpp"
#include "mover/batch/open_steps.hpp"

namespace surefoot::detail {

/// The fast path of `MoverStep::walk`, for steps in which nothing happens but going through free air or over the level,
/// along its walls and up its stairs. It takes several characters through each stage together.
class StrideBlock {
public:
    /// `memo` must be facing `input`'s yaw by the time of `walk`.
    Walker& add(const Mover& mover, MoverState& state, const MoverInput& input, Memo& memo, uint64_t self) {
        Walker& walker = walkers_[count_++];
        walker.mover = &mover;
        walker.state = &state;
        walker.input = &input;
        walker.memo = &memo;
        walker.self = self;
        return walker;
    }
    /// Walks those of the added characters that it can. The walkers last until more are added.
    void walk(const CollisionWorld& world, double dt, MoverScratch& scratch);

private:
    size_t count_ = 0;
    std::array<Walker, walkersInBlock> walkers_;
    OpenSteps open_;
    HinderedSteps hindered_;
};

}  // namespace surefoot::detail
