#include "surefoot/scene/clock.hpp"

#include "base/checks.hpp"
#include "scene/store.hpp"

namespace surefoot {

Result<uint32_t> FrameClock::advance(double elapsed, double dt, FunctionRef<Status()> step) {
    SUREFOOT_TRY(requireNonNegative("elapsed", elapsed));
    SUREFOOT_TRY(requirePositive("dt", dt));
    const double due = accumulator_ + (paused_ ? 0 : elapsed * timeScale_);
    SUREFOOT_TRY(requireFinite("elapsed", due));
    accumulator_ = due;
    uint32_t steps = 0;
    for (; accumulator_ >= dt && steps < maxSteps_; ++steps) {
        SUREFOOT_TRY(step());
        accumulator_ -= dt;
    }
    if (accumulator_ >= dt) {
        droppedTime_ += accumulator_ - dt;
        accumulator_ = dt;
    }
    alpha_ = accumulator_ / dt;
    return steps;
}

Status FrameClock::setTimeScale(double timeScale) {
    SUREFOOT_TRY(requireNonNegative("timeScale", timeScale));
    timeScale_ = timeScale;
    return {};
}

Status FrameClock::setMaxSteps(uint32_t maxSteps) {
    SUREFOOT_TRY(requirePositive("maxSteps", maxSteps));
    maxSteps_ = maxSteps;
    return {};
}

void PoseHistory::capture(const Scene& scene) {
    const detail::SceneCore& core = scene.core();
    entries_.resize(core.states.size());
    for (size_t slot = 0; slot < entries_.size(); ++slot) {
        Entry& entry = entries_[slot];
        const Pose& now = core.states[slot].pose;
        entry = {entry.generation == core.generations[slot] ? entry.later : now, now, core.generations[slot]};
    }
}

void PoseHistory::forget(NodeId node) {
    if (node.index < entries_.size()) entries_[node.index].generation = 0;
}

Pose PoseHistory::renderPose(Node node, double alpha) const {
    const NodeId handle = node.handle();
    if (!node || handle.index >= entries_.size() || entries_[handle.index].generation != handle.generation) {
        return node.pose();
    }
    const Entry& entry = entries_[handle.index];
    if (entry.earlier == entry.later) return entry.later;
    return {lerp(entry.earlier.position, entry.later.position, alpha),
            slerp(entry.earlier.rotation, entry.later.rotation, alpha)};
}

Mat4 PoseHistory::renderMatrix(Node node, double alpha) const {
    Mat4 matrix;
    for (const detail::SceneStore& store = detail::storeOf(node); node; node = node.parent()) {
        matrix = store.matrixFor(node.handle().index, renderPose(node, alpha)) * matrix;
    }
    return matrix;
}

}  // namespace surefoot
