#pragma once

#include "mover/motor/slide.hpp"
#include "mover/motor/sub_steps.hpp"

// The arithmetic of a sub-step on foot, which the motor shares with the stride. None of it asks about the surroundings.

namespace surefoot::detail {

/// The steep normal on a stair's edge says nothing of the ground further on.
SUREFOOT_INLINE GroundPlane planeOfGround(const StepContext& context, const Vec3& move, const Vec3& normal) {
    return normal.y >= context.walkableNormalY ? GroundPlane::through(move, normal) : GroundPlane{{}, move.y};
}

/// For a sub-step whose horizontal length is `distance`.
SUREFOOT_INLINE SlideRules rulesOnFoot(const StepContext& context, double distance) {
    return {Deflection::sideways, planeOfGround(context, {}, context.state.groundNormal),
            std::min(std::max(context.stepHeight, distance * context.walkableGradient), 2 * context.halfHeight),
            steppableNormalY(context), context.settings.maxSlides};
}

SUREFOOT_INLINE GroundCast castAfterSlide(const StepContext& context, const SlideRules& rules, const Vec3& start,
                                          const Vec3& end) {
    const double snap = context.snapDistance + 4 * context.slop;
    GroundCast cast = context.groundCastAt(end, end.y + rules.lift + context.reach, std::min(end.y, start.y) - snap);
    cast.highestTouch = cast.origin.y + std::min(rules.lift + context.reach / 4, 2 * context.halfHeight);
    return cast;
}

/// The most that walkable ground can rise by within a sub-step.
SUREFOOT_INLINE double slopeRiseOver(const StepContext& context, double distance) {
    return distance * context.walkableGradient + 2 * context.slop;
}

/// Whether a walker may stand on a touch whatever lies around it: it is gentle, and no higher than a step.
SUREFOOT_INLINE bool isPlainFooting(const StepContext& context, const GroundHit& touch, double distance) {
    const double rise = context.restingHeight(touch) - context.state.position.y;
    const double slopeRise = slopeRiseOver(context, distance);
    if (!(touch.normal.y >= context.walkableNormalY)) return false;
    return (touch.onFace && rise <= slopeRise) ||
           (rise <= context.stepHeight + slopeRise &&
            touch.point.y - context.foothold().y <= context.stepHeight + context.slop);
}

/// The part of the axis at `position` that is above the capsule at `clearY`, unless that is as good as none.
SUREFOOT_INLINE std::optional<Axis> axisRisenInto(const StepContext& context, const Vec3& position, double clearY) {
    if (position.y <= clearY + context.slop) return std::nullopt;
    const double from = std::max(clearY + context.halfHeight, position.y - context.halfHeight);
    return Axis::between({position.x, from, position.z}, position.y + context.halfHeight);
}

/// Reports a step up, if going from the present foothold to `touch` is one.
SUREFOOT_INLINE void countStep(const StepContext& context, const GroundHit& touch) {
    const Vec3 reached = touch.point - context.foothold();
    const double least = 2 * context.settings.skinWidth;
    if (reached.y <= least || context.state.ground == SurfaceId::none) return;
    // More than the face's own slope accounts for.
    const double normalY = touch.faceNormal.y;
    if ((reached.y - least) * normalY <= horizontalLength(reached) * std::sqrt(std::max(0.0, 1 - normalY * normalY)))
        return;
    ++context.report.stepUps;
    context.report.stepRise += reached.y;
}

}  // namespace surefoot::detail
