#include "mover/motor/ground.hpp"

#include <algorithm>

#include "mover/motor/depenetration.hpp"
#include "mover/motor/materials.hpp"
#include "mover/motor/velocity.hpp"

namespace surefoot::detail {

GroundSubStep::Outcome GroundSubStep::run() {
    Outcome outcome = Outcome::tryAgain;
    while (outcome == Outcome::tryAgain) outcome = slide_.clear() ? findGround() : Outcome::failed;
    if (outcome != Outcome::failed) context_.report.slides += slide_.reportContacts();
    return outcome;
}

GroundSubStep::Outcome GroundSubStep::findGround() {
    const auto touch = context_.nearby.castGround(castAtEnd(), context_.allowed);
    return touch ? judge(*touch) : leave(-infinity);
}

GroundSubStep::Outcome GroundSubStep::judge(const GroundHit& touch) {
    const Footing footing = context_.state.ground == SurfaceId::none
                                ? (isLandable(context_, touch) ? Footing::ground : Footing::tooSteep)
                                : judgeFooting(context_, touch, distance_);
    return footing == Footing::ground ? stand(touch) : refuse(touch, footing);
}

/// The ground cast touches a bank higher up than a capsule on the floor would, which may be on the next of its
/// triangles. That one's edge would snag.
Obstacle GroundSubStep::obstacleInTheWay(const GroundHit& touch, const Vec3& position) const {
    if (touch.onFace) {
        const auto met = context_.nearby.nearest(context_.axisAt(position), context_.reach, context_.allowed,
                                                 context_.walkableNormalY);
        if (met && dot(met->proximity.normal, touch.normal) > tolerance::sameNormalCos) return met->obstacle;
    }
    return touch.obstacle;
}

GroundSubStep::Outcome GroundSubStep::avoid(const Obstacle& obstacle, const GroundPlane& ground) {
    hasAvoided_ = true;
    return slide_.avoid(obstacle, ground) ? Outcome::tryAgain : Outcome::failed;
}

GroundSubStep::Outcome GroundSubStep::stand(const GroundHit& touch) {
    const Vec3 end = slide_.end();
    const Vec3 position{end.x, context_.restingHeight(touch), end.z};
    if (const auto overhead = obstacleOverhead(context_, position, end.y)) {
        // A sloping roof gives a direction to slide in. Under a level one, the step is what is in the way.
        const bool slopes = horizontalLength(overhead->proximity.normal) > tolerance::leastRoofLean;
        return slopes ? avoid(overhead->obstacle, planeOfGround(context_, position - start_, touch.normal))
                      : avoid(touch.obstacle, rules_.ground);
    }
    countStep(context_, touch);
    if (distance_ > 0 || std::abs(position.y - start_.y) > context_.slop / 8 ||
        !isStandingOn(context_.state, touch.obstacle)) {
        context_.state.position = position;
        standOn(context_, touch);
    } else if (context_.view().hasMaterials) {
        noteMaterialOfGround(context_, touch.obstacle);
    }
    context_.state.wedged = false;
    return Outcome::stood;
}

/// Going down a slope, it can run into a bank without rising.
bool GroundSubStep::headsInto(const GroundHit& touch) const {
    return dot(touch.normal, horizontalPart(slide_.move())) < 0 || dot(touch.normal, rules_.ground.lay(wanted_)) < 0;
}

/// The walkable ground that the ground cast would have found but for `touch`.
std::optional<GroundHit> GroundSubStep::floorPast(const GroundHit& touch, Footing footing) const {
    GroundCast past = castAtEnd();
    past.walkableOnly = true;
    const bool wouldBeFoundAgain = touch.obstacle.walkable && touch.faceNormal.y >= context_.walkableNormalY;
    past.highest = touch.height + (wouldBeFoundAgain ? -context_.slop : context_.slop) / 8;
    if (footing == Footing::tooHigh) past.highestTouch = touch.point.y - context_.slop;
    return context_.nearby.castGround(past, context_.allowed);
}

GroundSubStep::Outcome GroundSubStep::refuse(const GroundHit& touch, Footing footing) {
    const double height = context_.restingHeight(touch);
    const bool isAbove = height > start_.y + context_.slop;
    const bool isInTheWay = isAbove || headsInto(touch);
    const auto floor = floorPast(touch, footing);
    if (!floor) return isAbove ? avoid(touch.obstacle, {}) : leave(height);

    // A slide may leave the capsule this little inside a bank, which must not cost it the floor.
    const bool onlyBrushes = touch.height - floor->height <= context_.slop && (hasAvoided_ || !isInTheWay);
    if (onlyBrushes && judgeFooting(context_, *floor, distance_) == Footing::ground) return stand(*floor);
    if (!isInTheWay) return leave(height);
    const Vec3 onFloor = horizontalPart(slide_.move()) + upBy(context_.restingHeight(*floor) - start_.y);
    return avoid(obstacleInTheWay(touch, start_ + onFloor), planeOfGround(context_, onFloor, floor->normal));
}

GroundSubStep::Outcome GroundSubStep::leave(double lowestFree) {
    const Vec3 end = slide_.end();
    airborneAt_ = {end.x, std::max(std::min(end.y, start_.y), lowestFree), end.z};
    return obstacleOverhead(context_, airborneAt_, end.y) ? Outcome::failed : Outcome::lostGround;
}

std::optional<Encounter> obstacleOverhead(StepContext& context, const Vec3& position, double clearY) {
    const std::optional<Axis> risen = axisRisenInto(context, position, clearY);
    if (!risen) return std::nullopt;
    return context.nearby.nearest(*risen, context.overheadReach(), context.allowed);
}

void groundSubStep(StepContext& context, const Vec3& move) {
    MoverState& state = context.state;
    const bool mayBeWedged = state.wedged || state.ground == SurfaceId::none;
    // What cannot move it must not cost it its footing either.
    if (move == Vec3{} && state.ground != SurfaceId::none &&
        context.allowed.depths != solidLayers(context.allowed).depths) {
        StepContext standing = context.allowing(solidLayers(context.allowed));
        return groundSubStep(standing, move);
    }
    const bool done = tryShorter(move, [&](const Vec3& wanted) {
        do {
            GroundSubStep subStep(context, wanted);
            const GroundSubStep::Outcome outcome = subStep.run();
            if (outcome == GroundSubStep::Outcome::stood) return true;
            const CreaseMove crease = mayBeWedged ? creaseSubStep(context, wanted) : CreaseMove::unsupported;
            if (crease == CreaseMove::stood) return true;
            if (outcome == GroundSubStep::Outcome::lostGround) {
                if (crease == CreaseMove::blocked) return true;
                state.position = subStep.airborneAt();
                fallOff(context);
                return true;
            }
        } while (depenetrate(context));
        context.report.budgetExhausted = context.report.budgetExhausted || move != Vec3{};
        return false;
    });
    if (!done && move == Vec3{}) fallOff(context);
}

}  // namespace surefoot::detail
