#include <algorithm>

#include "mover/footing.hpp"
#include "mover/slide.hpp"
#include "mover/strides.hpp"

// A stride on the ground has two passes. The capsule, with its bottom raised by the step height, slides along walls.
// Then its lower sphere drops, and that one drop is slope following, stepping up and snapping down. If the drop finds
// something that cannot be stood on, that joins the walls and both passes run again.

namespace surefoot::detail {
namespace {

/// The steep normal on a stair's edge says nothing of the ground further on.
GroundPlane planeOfGround(const StepContext& context, const Vec3& move, const Vec3& normal) {
    return normal.y >= context.walkableNormalY ? GroundPlane::through(move, normal) : GroundPlane{{}, move.y};
}

/// One try at a stride. It changes the character only if it succeeds.
class GroundStride {
public:
    GroundStride(StepContext& context, const Vec3& wanted)
        : context_(context),
          start_(context.state.position),
          wanted_(wanted),
          distance_(levelLength(wanted)),
          rules_{Deflection::sideways, planeOfGround(context, {}, context.state.groundNormal),
                 std::min(std::max(context.settings.stepHeight, distance_ * context.walkableGradient),
                          2 * context.halfHeight),
                 steppableNormalY(context), context.settings.maxSlides},
          slide_(context, start_, wanted, rules_) {}

    enum class Outcome : uint8_t { stood, lostGround, failed, tryAgain };

    Outcome run() {
        Outcome outcome = Outcome::tryAgain;
        while (outcome == Outcome::tryAgain) outcome = slide_.clear() ? findGround() : Outcome::failed;
        if (outcome != Outcome::failed) context_.report.slides += slide_.reportContacts();
        return outcome;
    }

    /// Where it ended after `lostGround`.
    [[nodiscard]] const Vec3& airborneAt() const { return airborneAt_; }

private:
    [[nodiscard]] Drop dropAtEnd() const {
        const Vec3 end = slide_.end();
        const double snap = context_.settings.groundSnapDistance + 4 * context_.slack;
        Drop drop = context_.dropAt(end, end.y + rules_.lift + context_.reach, std::min(end.y, start_.y) - snap);
        drop.highestTouch = drop.origin.y + std::min(rules_.lift + context_.reach / 4, 2 * context_.halfHeight);
        return drop;
    }

    Outcome findGround() {
        const Drop drop = dropAtEnd();
        const auto touch = context_.nearby.drop(drop);
        if (!touch) return leave(-infinity);
        const Footing footing = context_.state.ground == SurfaceId::none
                                    ? (isLandable(context_, *touch) ? Footing::ground : Footing::tooSteep)
                                    : judgeStride(context_, *touch, distance_);
        return footing == Footing::ground ? stand(*touch) : refuse(*touch, footing);
    }

    /// The judging may have gathered anew, so the triangle has to be found again.
    [[nodiscard]] std::optional<Obstacle> touchedObstacle() const {
        const auto again = context_.nearby.drop(dropAtEnd());
        return again ? std::optional(again->obstacle()) : std::nullopt;
    }

    /// The drop touches a bank higher up than a capsule on the floor would, which may be on the next of its triangles.
    /// That one's edge would snag.
    [[nodiscard]] std::optional<Obstacle> obstacleInTheWay(const Touchdown& touch, const Vec3& position) const {
        if (touch.onFace) {
            const Encounter* met =
                context_.nearby.nearest(context_.axisAt(position), context_.reach, context_.walkableNormalY);
            if (met != nullptr && dot(met->proximity.normal, touch.normal) > 0.999) return met->obstacle;
        }
        return touchedObstacle();
    }

    Outcome avoid(const std::optional<Obstacle>& obstacle, const GroundPlane& ground) {
        hasAvoided_ = true;
        return obstacle && slide_.avoid(*obstacle, ground) ? Outcome::tryAgain : Outcome::failed;
    }

    Outcome stand(const Touchdown& touch) {
        const Vec3 end = slide_.end();
        const Vec3 position{end.x, context_.restingHeight(touch), end.z};
        if (const Encounter* overhead = obstacleOverhead(context_, position, end.y)) {
            // A sloping roof gives a direction to slide in. Under a level one, the step is what is in the way.
            const bool slopes = levelLength(overhead->proximity.normal) > 0.1;
            return slopes ? avoid(overhead->obstacle, planeOfGround(context_, position - start_, touch.normal))
                          : avoid(touchedObstacle(), rules_.ground);
        }
        countStep(touch);
        if (distance_ > 0 || std::abs(position.y - start_.y) > context_.slack / 8 ||
            touch.id != context_.state.ground) {
            context_.state.position = position;
            standOn(context_, touch.surface, touch.id, touch.normal);
        }
        context_.state.wedged = false;
        return Outcome::stood;
    }

    void countStep(const Touchdown& touch) const {
        const Vec3 reached = touch.point - context_.foothold();
        const double least = 2 * context_.settings.skinWidth;
        if (reached.y <= least || context_.state.ground == SurfaceId::none) return;
        // More than the face's own slope accounts for.
        const double normalY = touch.faceNormalY;
        if ((reached.y - least) * normalY <= levelLength(reached) * std::sqrt(std::max(0.0, 1 - normalY * normalY)))
            return;
        ++context_.report.stepUps;
        context_.report.stepRise += reached.y;
    }

    /// Going down a slope, it can run into a bank without rising.
    [[nodiscard]] bool headsInto(const Touchdown& touch) const {
        return dot(touch.normal, levelPart(slide_.move())) < 0 || dot(touch.normal, rules_.ground.lay(wanted_)) < 0;
    }

    /// The walkable ground that the drop would have found but for `touch`.
    [[nodiscard]] std::optional<Touchdown> floorPast(const Touchdown& touch, Footing footing) const {
        Drop past = dropAtEnd();
        past.walkableOnly = true;
        const bool wouldBeFoundAgain = touch.faceNormalY >= context_.walkableNormalY;
        past.highest = touch.height + (wouldBeFoundAgain ? -context_.slack : context_.slack) / 8;
        if (footing == Footing::tooHigh) past.highestTouch = touch.point.y - context_.slack;
        return context_.nearby.drop(past);
    }

    Outcome refuse(const Touchdown& touch, Footing footing) {
        const double height = context_.restingHeight(touch);
        const bool isAbove = height > start_.y + context_.slack;
        const bool isInTheWay = isAbove || headsInto(touch);
        const auto floor = floorPast(touch, footing);
        if (!floor) return isAbove ? avoid(touchedObstacle(), {}) : leave(height);

        // A slide may leave the capsule this little inside a bank, which must not cost it the floor.
        const bool onlyBrushes = touch.height - floor->height <= context_.slack && (hasAvoided_ || !isInTheWay);
        if (onlyBrushes && judgeStride(context_, *floor, distance_) == Footing::ground) return stand(*floor);
        if (!isInTheWay) return leave(height);
        const Vec3 onFloor = levelPart(slide_.move()) + upBy(context_.restingHeight(*floor) - start_.y);
        return avoid(obstacleInTheWay(touch, start_ + onFloor), planeOfGround(context_, onFloor, floor->normal));
    }

    Outcome leave(double lowestFree) {
        const Vec3 end = slide_.end();
        airborneAt_ = {end.x, std::max(std::min(end.y, start_.y), lowestFree), end.z};
        return obstacleOverhead(context_, airborneAt_, end.y) ? Outcome::failed : Outcome::lostGround;
    }

    StepContext& context_;
    Vec3 start_;
    Vec3 wanted_;
    double distance_;
    SlideRules rules_;
    Slide slide_;
    Vec3 airborneAt_;
    bool hasAvoided_ = false;
};

}  // namespace

const Encounter* obstacleOverhead(StepContext& context, const Vec3& position, double clearY) {
    if (position.y <= clearY + context.slack) return nullptr;
    const double from = std::max(clearY + context.halfHeight, position.y - context.halfHeight);
    return context.nearby.nearest(Axis::between({position.x, from, position.z}, position.y + context.halfHeight),
                                  context.reach - 3 * context.slack);
}

void walkStride(StepContext& context, const Vec3& move) {
    MoverState& state = context.state;
    const bool mayBeWedged = state.wedged || state.ground == SurfaceId::none;
    const bool done = tryShorter(move, [&](const Vec3& wanted) {
        do {
            GroundStride stride(context, wanted);
            const GroundStride::Outcome outcome = stride.run();
            if (outcome == GroundStride::Outcome::stood) return true;
            const Creep creep = mayBeWedged ? creepStride(context, wanted) : Creep::unsupported;
            if (creep == Creep::stood) return true;
            if (outcome == GroundStride::Outcome::lostGround) {
                if (creep == Creep::blocked) return true;
                state.position = stride.airborneAt();
                fallOff(context);
                return true;
            }
        } while (recover(context));
        context.report.budgetExhausted = context.report.budgetExhausted || move != Vec3{};
        return false;
    });
    if (!done && move == Vec3{}) fallOff(context);
}

}  // namespace surefoot::detail
