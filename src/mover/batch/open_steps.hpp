#pragma once

#include "mover/batch/walker.hpp"

namespace surefoot::detail {

/// The stride's way over gentle ground and through free air. It goes as if nothing were in the way, and gives back the
/// steps of those for which something was.
class OpenSteps {
public:
    /// It uses up `walkers`.
    void take(const Walk& walk, Queue<Walker>& walkers);

private:
    void aim(Walk walk, std::span<Walker* const> walkers);
    void stand(Walk walk);
    void check(const Kernels& kernels);
    /// Notes that the walker may go on only if no triangle is within `reach` of `axis`.
    void requireClear(Walker& walker, const Axis& axis, double reach, double highestNormalY);

    Queue<Walker> casters_;
    std::array<GroundCastJob, walkersInBlock> casts_;
    size_t checkCount_ = 0;
    std::array<Walker*, 2 * walkersInBlock> checked_{};
    std::array<NearestJob, 2 * walkersInBlock> checks_;
};

}  // namespace surefoot::detail
