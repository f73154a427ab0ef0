#pragma once

#include <algorithm>

#include "base/checks.hpp"
#include "surefoot/scene/node.hpp"

namespace surefoot {

/// Writes the whole pose or, if there is none or it is not finite, counts a skipped step.
inline bool writeOrSkip(Node node, const std::optional<Pose>& pose, uint64_t& skippedSteps) {
    if (pose && isFinite(*pose)) return node.setPose(*pose).ok();
    ++skippedSteps;
    return false;
}

Status requirePitchWithinLimits(const auto& def) {
    SUREFOOT_TRY(requireFinite("minPitch", def.minPitch));
    SUREFOOT_TRY(requireFinite("maxPitch", def.maxPitch));
    if (def.minPitch > def.maxPitch) {
        return outOfRange("minPitch", "at most maxPitch, " + numberText(def.maxPitch), def.minPitch);
    }
    return requireWithin("pitch", def.pitch, def.minPitch, def.maxPitch);
}

Status setClampedPitch(auto& state, double pitch) {
    SUREFOOT_TRY(requireFinite("pitch", pitch));
    state.def.pitch = std::clamp(pitch, state.def.minPitch, state.def.maxPitch);
    if (state.def.pitch != pitch) ++state.pitchLimitHits;
    return {};
}

}  // namespace surefoot
