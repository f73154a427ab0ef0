#include <algorithm>

#include "mover/strides.hpp"

namespace surefoot::detail {
namespace {

/// Bounds the time that one step can take. Movement beyond this many strides is dropped.
constexpr int mostStrides = 2048;

/// What a stride leaves for the drop to find must still be touched below the lower sphere's centre.
double longestStrideOfTravel(const StepContext& context) {
    if (context.settings.stepHeight <= 2 * context.halfHeight) return context.longestStride();
    const double normalY = steppableNormalY(context);
    return std::min(context.longestStride(), context.reach * normalY * normalY);
}

/// All that one stride is likely to ask about.
Bounds regionOfStride(const StepContext& context, const Vec3& stride) {
    const MoverSettings& settings = context.settings;
    const double spread = context.reach + 1.1 * (std::abs(stride.x) + std::abs(stride.z));
    const double below = context.state.grounded ? settings.groundSnapDistance : 0;
    const double height = context.halfHeight + spread + std::abs(stride.y);
    const Vec3& position = context.state.position;
    return {position - Vec3{spread, height + below + 8 * context.slack, spread},
            position + Vec3{spread, height, spread}};
}

void prepareStride(StepContext& context, const Vec3& stride) {
    constexpr double stridesAhead = 8;
    const Vec3 lead = stride * stridesAhead + upBy(context.state.grounded ? 0 : -context.reach);
    context.nearby.cover(regionOfStride(context, stride), lead);
}

}  // namespace

void travel(StepContext& context, const Vec3& move) {
    MoverState& state = context.state;
    const double longest = longestStrideOfTravel(context);
    const double extentSquared = std::max(move.x * move.x + move.z * move.z, move.y * move.y);
    const double strides = extentSquared <= longest * longest ? 1 : std::ceil(std::sqrt(extentSquared) / longest);
    const Bounds here = context.boundsAt(state.position);
    if (strides > 8 && !state.grounded && context.nearby.isVacant(merged(here, {here.low + move, here.high + move}))) {
        state.position += move;
        return;
    }

    Vec3 stride = strides > 1 ? move / strides : move;
    prepareStride(context, stride);
    if (context.nearby.enclosing(state.position)) recover(context);
    if (state.grounded && state.ground == SurfaceId::none) {
        recover(context);
        walkStride(context, {});
    }
    for (int taken = 1;; ++taken) {
        const Vec3 before = state.position;
        if (state.grounded) stride.y = 0;
        if (state.grounded) {
            walkStride(context, stride);
        } else {
            flyStride(context, stride);
        }
        if (taken >= strides || state.position == before) return;
        if (taken == mostStrides) break;
        if (context.report.hitCeiling) stride.y = std::min(stride.y, 0.0);
        prepareStride(context, stride);
    }
    context.report.budgetExhausted = true;
}

}  // namespace surefoot::detail
