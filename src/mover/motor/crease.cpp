#include <algorithm>

#include "mover/motor/slide.hpp"
#include "mover/motor/sub_steps.hpp"
#include "mover/motor/velocity.hpp"

namespace surefoot::detail {
namespace {

/// Asks as a fall does, so that a crease on which a fall has ended is not refused in the next step.
bool isStillSupported(StepContext& context) {
    const SlideRules rules;
    Slide press(context, context.state.position, upBy(-4 * context.slop), rules);
    const auto support = press.clear() ? press.support() : std::nullopt;
    return support && support->obstacle.id == context.state.ground;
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
    const double lift = std::min(distance * context.walkableGradient, tolerance::creaseLift * context.reach);
    const Vec3 lifted = slideFreely(context, start, outward * lift, Deflection::neverUp);
    // Laid on the crease's own slope, the move keeps its horizontal length, as it does on a ramp.
    const Vec3 across = slideFreely(context, lifted, GroundPlane::through({}, outward).lay(move), Deflection::neverUp);
    const double depth =
        std::min(2 * lift + context.snapDistance + context.settings.skinWidth, tolerance::creaseSettle * context.reach);

    const SlideRules rules;
    Slide settle(context, across, outward * -depth, rules);
    if (!settle.clear()) return CreaseMove::unsupported;
    const Vec3 end = settle.end();
    const double progress = dot(end - start, move);
    if (progress < -context.slop * distance) return CreaseMove::blocked;

    const auto support = settle.support();
    const bool lurches = horizontalLength(end - start) > tolerance::creaseOvershoot * distance + 2 * context.slop;
    if (!support || (lurches && state.ground != SurfaceId::none)) {
        return distance > 0 && end.y > start.y - context.slop ? CreaseMove::blocked : CreaseMove::unsupported;
    }
    if (distance == 0 && support->obstacle.id == state.ground && length(end - start) < 2 * context.slop)
        return CreaseMove::stood;
    state.position = end;
    standOn(context, support->obstacle, support->normal, support->normal);
    state.wedged = true;
    return CreaseMove::stood;
}

}  // namespace surefoot::detail
