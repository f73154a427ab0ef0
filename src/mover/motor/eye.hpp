#pragma once

#include "mover/motor/step_context.hpp"

namespace surefoot::detail {

/// Lets the eye catch up with what walking has added to the height.
SUREFOOT_INLINE void smoothEye(const StepContext& context) {
    MoverState& state = context.state;
    const double time = context.settings.feel.eyeSmoothingTime, rise = context.riseOnFoot;
    if (time == 0) {
        state.eyeLag = 0;
    } else if (rise != 0 || state.eyeLag != 0) {
        // The exact answer for a rise that is spread evenly over the step.
        const double kept = context.workspace.decayBy(-context.dt / time);
        const double limit = 2 * context.settings.halfHeight + context.settings.stepHeight;
        const double lag = std::clamp(state.eyeLag * kept - rise * (1 - kept) * time / context.dt, -limit, limit);
        state.eyeLag = std::abs(lag) > tolerance::invisibleLag ? lag : 0;
    }
}

}  // namespace surefoot::detail
