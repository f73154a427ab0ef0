#include <algorithm>

#include "mover/motor/depenetration.hpp"
#include "mover/motor/footing.hpp"
#include "mover/motor/materials.hpp"
#include "mover/motor/slide.hpp"
#include "mover/motor/sub_steps.hpp"
#include "mover/motor/velocity.hpp"

// Where something is in the way, a sub-step in the air is taken across and then up or down. Kept apart, running at a
// steep slope cannot become climbing it, and landing on a gentle one cannot become sliding down it.

namespace surefoot::detail {
namespace {

/// A jump from a sinking lift goes down, into where the lift still is until the world's next step.
bool isOutrunBy(const StepContext& context, const GroundHit& touch) {
    if (touch.obstacle.kind() == SurfaceKind::fixed) return false;
    const double sinking = velocityOfGround(context, touch.obstacle, touch.point).y;
    return sinking < context.state.verticalVelocity && sinking < 0;
}

bool land(StepContext& context, const GroundHit& touch) {
    MoverState& state = context.state;
    const Vec3 position{state.position.x, context.restingHeight(touch), state.position.z};
    if (!isLandable(context, touch) || obstacleOverhead(context, position, state.position.y)) return false;
    state.position = position;
    if (!isOutrunBy(context, touch)) standOn(context, touch);
    return true;
}

std::optional<GroundHit> castDownBy(StepContext& context, double distance) {
    const Vec3& position = context.state.position;
    GroundCast cast = context.groundCastAt(position, position.y + context.reach / 4, position.y - distance);
    cast.highestTouch = cast.origin.y;
    // One that is put with its very feet on a one-way platform has only its skin in it.
    cast.oneWay.depth += context.settings.skinWidth;
    return context.nearby.castGround(cast, context.allowed);
}

/// Walkable ground lifts the character over itself; all else deflects it.
bool tryAcross(StepContext& context, const Vec3& wanted, Deflection deflection) {
    const SlideRules rules{
        .deflection = deflection, .highestNormalY = liftableNormalY(context), .budget = context.settings.maxSlides};
    Slide slide(context, context.state.position, wanted, rules);
    while (slide.clear()) {
        Vec3 end = slide.end();
        GroundCast cast = context.groundCastAt(end, end.y + context.reach, end.y + 2 * context.slop);
        cast.highestTouch = cast.origin.y + std::min(context.reach / 4, 2 * context.halfHeight);
        if (const auto touch = context.nearby.castGround(cast, context.allowed)) {
            end.y = context.restingHeight(*touch);
            if (!touch->obstacle.walkable || touch->normal.y < context.walkableNormalY ||
                obstacleOverhead(context, end, slide.end().y)) {
                if (!slide.avoid(touch->obstacle, {})) return false;
                continue;
            }
        }
        context.report.slides += slide.reportContacts();
        context.state.position = end;
        return true;
    }
    return false;
}

void goUp(StepContext& context, double distance) {
    MoverState& state = context.state;
    const double startY = state.position.y;
    state.position = slideFreely(context, state.position, upBy(distance), Deflection::neverUp);
    const auto isCeiling = [](const MoverContact& contact) { return contact.normal.y < tolerance::ceilingNormalY; };
    const double risen = state.position.y - startY;
    if (risen >= distance - context.slop) return;
    if (risen > distance / 2 && std::ranges::none_of(context.report.contacts, isCeiling)) return;
    endRise(context);
}

void slideDown(StepContext& context, const GroundHit& touch, double distance) {
    MoverState& state = context.state;
    const SlideRules rules;
    std::optional<Slide::Support> support;
    const bool moved = tryShorter(upBy(-distance), [&](const Vec3& wanted) {
        Slide slide(context, state.position, wanted, rules);
        if (!slide.clear()) return false;
        slide.reportContacts();
        support = slide.support();
        state.position = slide.end();
        return true;
    });
    if (landInPlace(context)) return;
    // Whatever it is that stops a fall altogether must count as ground, or the character would hang there for good.
    if (!moved) support = Slide::Support{upBy(1), touch.obstacle};
    if (!support) return;
    standOn(context, support->obstacle, support->normal, support->normal);
    state.wedged = true;
}

void goDown(StepContext& context, double distance) {
    Vec3& position = context.state.position;
    const double goal = position.y - distance;
    const auto touch = castDownBy(context, distance);
    if (!touch) {
        position.y = goal;
    } else if (!land(context, *touch)) {
        position.y = std::min(position.y, context.restingHeight(*touch));
        slideDown(context, *touch, position.y - goal);
    }
}

}  // namespace

bool landInPlace(StepContext& context) {
    const auto touch = castDownBy(context, 4 * context.slop);
    return touch && land(context, *touch);
}

void airSubStep(StepContext& context, const Vec3& move) {
    MoverState& state = context.state;
    if (!context.nearby.nearest(context.axisAt(state.position + move), context.noticedReach(), context.allowed) &&
        !(context.view().hasMaterials && meetsOneWay(context, move))) {
        state.position += move;
        return;
    }
    depenetrate(context);
    if (move.y > 0) goUp(context, move.y);
    if (const Vec3 across = horizontalPart(move); across != Vec3{}) {
        // An overhang that has let it rise must not press it down again, or it would shake there.
        const bool hasRisen = move.y > 0 && !context.report.hitCeiling;
        const Deflection deflection = hasRisen ? Deflection::sideways : Deflection::neverUp;
        if (!tryShorter(across, [&](const Vec3& wanted) { return tryAcross(context, wanted, deflection); })) {
            context.report.budgetExhausted = true;
        }
    }
    if (move.y < 0) goDown(context, -move.y);
}

}  // namespace surefoot::detail
