#include <algorithm>

#include "mover/motor/crowding.hpp"
#include "mover/motor/depenetration.hpp"
#include "mover/motor/slide.hpp"
#include "mover/motor/sub_steps.hpp"

namespace surefoot::detail {
namespace {

/// All that one sub-step is likely to ask about.
Bounds regionOfSubStep(const StepContext& context, const Vec3& subStep) {
    const double spread = context.reach + 1.2 * horizontalLength(subStep);
    const double below = context.state.grounded ? context.snapDistance : 0;
    const double height = context.halfHeight + spread + std::abs(subStep.y);
    const Vec3& position = context.state.position;
    return {position - Vec3{spread, height + below + 8 * context.slop, spread},
            position + Vec3{spread, height, spread}};
}

void prepareSubStep(StepContext& context, const Vec3& subStep) {
    context.nearby.cover(regionOfSubStep(context, subStep), leadOf(context, subStep));
}

}  // namespace

void travel(StepContext& context, const Vec3& move) {
    MoverState& state = context.state;
    const double subSteps = subStepsOf(context, move);
    const auto path = [&] { return merged(context.boundsAt(state.position), context.boundsAt(state.position + move)); };
    if (subSteps > 8 && !state.grounded && context.nearby.isVacant(path())) {
        state.position += move;
        return;
    }

    Vec3 subStep = subSteps > 1 ? move / subSteps : move;
    prepareSubStep(context, subStep);
    if (context.nearby.enclosing(state.position, context.allowed)) depenetrate(context);
    if (state.grounded && state.ground == SurfaceId::none) {
        depenetrate(context);
        groundSubStep(context, {});
    }
    if (!context.hasMoved && !context.nearby.rounds().empty()) partFromCharacters(context);
    for (int taken = 1;; ++taken) {
        const Vec3 before = state.position;
        if (state.grounded) subStep.y = 0;
        if (state.grounded) {
            groundSubStep(context, subStep);
        } else {
            airSubStep(context, subStep);
        }
        if (taken >= subSteps || state.position == before) return;
        if (taken == tolerance::mostSubSteps) break;
        if (context.report.hitCeiling) subStep.y = std::min(subStep.y, 0.0);
        prepareSubStep(context, subStep);
    }
    context.report.budgetExhausted = true;
}

void travelFreely(StepContext& context, const Vec3& move) {
    Vec3& position = context.state.position;
    const double subSteps = std::max(1.0, std::ceil(length(move) / context.longestSubStep()));
    const Vec3 subStep = move / subSteps;
    prepareSubStep(context, subStep);
    depenetrate(context);
    if (!context.hasMoved) partFromCharacters(context);
    for (int taken = 1;; ++taken) {
        const Vec3 before = std::exchange(position, slideFreely(context, position, subStep, Deflection::anyWay));
        if (taken >= subSteps || position == before) return;
        if (taken == tolerance::mostSubSteps) break;
        prepareSubStep(context, subStep);
    }
    context.report.budgetExhausted = true;
}

}  // namespace surefoot::detail
