#pragma once

#include "mover/batch/walker.hpp"
#include "mover/motor/ground.hpp"

namespace surefoot::detail {

/// The stride's way along walls, up stairs and past steep faces. Each walker takes the motor's own sub-step, but the
/// kernels get the searches for walls and for ground of all the walkers together.
class HinderedSteps {
public:
    /// For walkers on foot whose moves are one sub-step. Their reports' contacts last until the next call.
    void take(const Walk& walk, std::span<Walker* const> walkers);

private:
    struct Attempt {
        Attempt(const Walk& walk, Walker& itsWalker)
            : walker(itsWalker), context(walk.contextOf(itsWalker)), subStep(context, itsWalker.subStep) {}

        Walker& walker;
        StepContext context;
        Axis axis;  ///< Of the latest search for walls.
        GroundSubStep subStep;
    };
    using Attempts = Queue<Attempt>;

    void searchForWalls(const Kernels& kernels, Attempts& sliding, Attempts& casting);
    void searchForGround(const Walk& walk, const Kernels& kernels, Attempts& sliding, Attempts& casting);
    void finish(Attempt& attempt);

    /// Made anew for each step, and never destroyed.
    union Slot {
        Slot() {}
        Attempt attempt;
    };
    std::array<Slot, walkersInBlock> slots_;
    std::array<MoverContact, walkersInBlock * mostContacts> contacts_;
    size_t contactCount_ = 0;
    std::array<NearestJob, walkersInBlock> searches_;
    std::array<GroundCastJob, walkersInBlock> casts_;
};

}  // namespace surefoot::detail
