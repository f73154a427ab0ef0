#include "mover/mover_step.hpp"

#include <algorithm>

#include "mover/modes/feel.hpp"
#include "mover/motor/sub_steps.hpp"

namespace surefoot::detail {
namespace {

/// Lengths and speeds beyond this are refused, so that none of their products can overflow, even as floats.
constexpr double largestMagnitude = 1e15;

/// False for NaN.
bool isModest(double sumOfMagnitudes) { return sumOfMagnitudes <= largestMagnitude; }
double magnitude(const Vec3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); }

}  // namespace

MoverStep::MoverStep(const Mover& mover, const Surroundings& surroundings, MoverScratch& scratch, LevelHints* hints)
    : mover_(mover),
      workspace_(*scratch.workspace_),
      scope_{surroundings.world != nullptr ? &surroundings.world->store() : nullptr, surroundings.source,
             mover.settings_.filter, surroundings.self, hints} {}

StepContext MoverStep::open(MoverState& state, MoverReport& report) const {
    const MoverSettings& settings = mover_.settings_;
    workspace_.nearby.open(scope_);
    return {settings,
            state,
            report,
            workspace_,
            workspace_.nearby,
            mover_.halfHeight(state),
            reachOf(settings),
            slopOf(settings),
            mover_.walkableNormalY_,
            mover_.walkableGradient_};
}

bool MoverStep::accepts(const MoverState& state, const MoverInput& input, double dt) {
    return dt > 0 && std::isfinite(input.yaw) &&
           isModest(dt + std::abs(input.forward) + std::abs(input.right) + magnitude(input.launch) +
                    magnitude(input.displacement) + magnitude(state.position) + magnitude(state.groundNormal));
}

void MoverStep::walk(MoverState& state, const MoverInput& input, const math::SinCos& heading, double dt,
                     MoverReport& report) const {
    const MoverState before = state;
    StepContext context = open(state, report);
    const MoverSettings& settings = context.settings;
    const double size = context.reach + settings.halfHeight + settings.stepHeight + settings.groundSnapDistance;
    if (isModest(size) && accepts(state, input, dt)) {
        if (input.crouch != state.crouched) changeStance(context, input.crouch);
        const Vec3 move = planMove(context, input, heading, dt);
        if (isModest(magnitude(move))) {
            const double startY = state.position.y;
            const bool startedOnFoot = state.grounded;
            travel(context, move);
            finishStep(context, startedOnFoot && state.grounded ? state.position.y - startY : 0, dt);
            return;
        }
    }
    state = before;
    report = {.skipped = true};
}

void MoverStep::ride(MoverState& state, double dt, MoverReport& report, bool ignoresCharacters) const {
    StepContext context = open(state, report);
    const double size =
        context.reach + context.halfHeight + context.settings.stepHeight + context.settings.groundSnapDistance;
    if (isModest(size + magnitude(state.position) + magnitude(state.groundPose.position)) &&
        isFinite(state.groundPose.rotation)) {
        detail::ride(context, dt, ignoresCharacters);
    }
}

}  // namespace surefoot::detail
