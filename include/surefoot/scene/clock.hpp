#pragma once

#include <cstdint>
#include <vector>

#include "surefoot/base/function_ref.hpp"
#include "surefoot/scene/node.hpp"

namespace surefoot {

/// Turns the real time between frames into whole steps.
class FrameClock {
public:
    /// Adds `elapsed` real seconds, finite and 0 or more, and calls `step` for each `dt` seconds that are then due,
    /// within the budget. Returns how many steps it took, or the first refusal.
    Result<uint32_t> advance(double elapsed, double dt, FunctionRef<Status()> step);
    /// How far the frame lies between the last two steps, from 0 to 1.
    [[nodiscard]] double alpha() const { return alpha_; }
    /// Simulated seconds given up so far because frames ran out of steps.
    [[nodiscard]] double droppedTime() const { return droppedTime_; }

    /// While paused, `advance` takes no steps and gathers no time.
    [[nodiscard]] bool paused() const { return paused_; }
    void setPaused(bool paused) { paused_ = paused; }
    /// Simulated seconds for each real one: 1 at first, and 0 or more.
    [[nodiscard]] double timeScale() const { return timeScale_; }
    Status setTimeScale(double timeScale);
    /// The most steps in a frame: 5 at first, and at least 1.
    [[nodiscard]] uint32_t maxSteps() const { return maxSteps_; }
    Status setMaxSteps(uint32_t maxSteps);

private:
    double accumulator_ = 0, alpha_ = 0, droppedTime_ = 0, timeScale_ = 1;
    uint32_t maxSteps_ = 5;
    bool paused_ = false;
};

/// The last two captured poses of every node, for drawing between steps. It never writes a transform.
class PoseHistory {
public:
    /// Call it after each step.
    void capture(const Scene& scene);
    /// Makes the node be drawn where it is until the next capture but one, as after a teleport.
    void forget(NodeId node);
    /// In the parent's frame, from the earlier capture at `alpha` 0 to the later at 1. A node that was captured once
    /// has that pose, and one that never was has its own.
    [[nodiscard]] Pose renderPose(Node node, double alpha) const;
    /// The world matrix made from the render poses of the node and its ancestors.
    [[nodiscard]] Mat4 renderMatrix(Node node, double alpha) const;

private:
    struct Entry {
        Pose earlier, later;
        uint32_t generation = 0;
    };
    std::vector<Entry> entries_;
};

}  // namespace surefoot
