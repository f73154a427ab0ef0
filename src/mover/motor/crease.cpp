#include <algorithm>

#include "mover/motor/footing.hpp"
#include "mover/motor/slide.hpp"
#include "mover/motor/sub_steps.hpp"

namespace surefoot::detail {
namespace {

/// Asks as a fall does, so that a crease on which a fall has ended is not refused in the next step.
bool isStillSupported(StepContext& context) {
    const SlideRules rules;
    Slide press(context, context.state.position, upBy(-4 * context.slop), rules);
    const auto support = press.clear() ? press.support() : std::nullopt;
    return support && support->id == context.state.ground;
}

}  // namespace

CreaseMove creaseSubStep(StepContext& context, const Vec3& move) {
    MoverState& state = context.state;
    const Vec3 start = state.position;
    const double distance = horizontalLength(move);
    if (distance == 0 && state.wedged && isStillSupported(context)) return CreaseMove::stood;

    // Out of the crease, across, and back in. Going in and out along its own normal keeps a character from sliding
    // down a crease that slopes.
    const Vec3 outward = state.groundNormal.y >= context.walkableNormalY ? state.groundNormal : upBy(1);
    const double lift = std::min(distance * context.walkableGradient, 0.4 * context.reach);
    const Vec3 lifted = slideFreely(context, start, outward * lift, Deflection::neverUp);
    const Vec3 across = slideFreely(context, lifted, move, Deflection::neverUp);
    const double depth =
        std::min(2 * lift + context.settings.groundSnapDistance + context.settings.skinWidth, 0.8 * context.reach);

    const SlideRules rules;
    Slide settle(context, across, outward * -depth, rules);
    if (!settle.clear()) return CreaseMove::unsupported;
    const Vec3 end = settle.end();
    const double progress = dot(end - start, move);
    if (progress < -context.slop * distance) return CreaseMove::blocked;

    const auto support = settle.support();
    const bool lurches = horizontalLength(end - start) > 1.05 * distance + 2 * context.slop;
    if (!support || (lurches && state.ground != SurfaceId::none)) {
        return distance > 0 && end.y > start.y - context.slop ? CreaseMove::blocked : CreaseMove::unsupported;
    }
    if (distance == 0 && support->id == state.ground && length(end - start) < 2 * context.slop)
        return CreaseMove::stood;
    state.position = end;
    standOn(context, support->surface, support->id, support->normal);
    state.wedged = true;
    return CreaseMove::stood;
}

}  // namespace surefoot::detail
