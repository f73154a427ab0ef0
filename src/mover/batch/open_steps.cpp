#include "mover/batch/open_steps.hpp"

#include "mover/motor/eye.hpp"
#include "mover/motor/ground_rules.hpp"
#include "mover/motor/velocity.hpp"
#include "mover/probe/kernel_calls.hpp"

namespace surefoot::detail {
namespace {

/// Whether all that a capsule could meet between these heights of its centre is known.
SUREFOOT_INLINE bool isKnown(const Walker& walker, const StepContext& context, double lowest, double highest) {
    const double height = context.halfHeight + context.reach;
    return lowest - height >= walker.known.low.y && highest + height <= walker.known.high.y;
}

SUREFOOT_INLINE void arrive(Walker& walker, const Vec3& position) {
    if (--walker.subStepsLeft > 0 && position == walker.state->position) walker.subStepsLeft = 0;
    walker.state->position = position;
}

void lookForOpenFloor(const Walk& walk, Walker& walker) {
    const StepContext context = walk.contextOf(walker);
    const MoverState& state = context.state;
    const double radius = walker.report.stepUps == 0
                              ? radiusOfOpenFloor(context, walk.scopeOf(walker), walker.memo->hints, *walker.levelFloor)
                              : 0;
    walker.memo->floorPause = radius > 0 ? 0 : Memo::pauseAfterVainSearch;
    if (radius == 0) return;
    walker.memo->enterOpenFloor({state.position, radius, state.ground, walk.world.store().levelStamp(),
                                 MoverStep::identityOf(*walker.mover), walker.self, state.crouched});
}

}  // namespace

void OpenSteps::take(const Walk& walk, Queue<Walker>& walkers) {
    const Kernels& kernels = walk.kernels();
    while (!walkers.empty()) {
        const std::span<Walker* const> going = walkers.drain();
        aim(walk, going);
        kernels.castGround(std::span(casts_).first(casters_.size()));
        stand(walk);
        check(kernels);
        for (Walker* walker : going) {
            if (!walker->strides) continue;
            if (walker->subStepsLeft > 0) {
                walkers.add(*walker);
                continue;
            }
            StepContext context = walk.contextOf(*walker);
            MoverState& state = context.state;
            if (walker->ground != state.ground) stepOntoLevel(state, walker->ground);
            if (state.grounded) context.riseOnFoot += state.position.y - walker->before.position.y;
            smoothEye(context);
            if (walker->levelFloor != nullptr) lookForOpenFloor(walk, *walker);
        }
    }
}

SUREFOOT_INLINE void OpenSteps::requireClear(Walker& walker, const Axis& axis, double reach, double highestNormalY) {
    checked_[checkCount_] = &walker;
    ask(checks_[checkCount_++], walker.memo->hints.listed(), axis, reach, highestNormalY);
}

// Takes each sub-step in the air, and each on foot as far as its ground cast.
void OpenSteps::aim(Walk walk, std::span<Walker* const> walkers) {
    for (Walker* each : walkers) {
        Walker& walker = *each;
        const StepContext context = walk.contextOf(walker);
        const Vec3 start = context.state.position;
        walker.levelFloor = nullptr;
        if (!context.state.grounded) {
            const Vec3 end = start + walker.subStep;
            requireClear(walker, context.axisAt(end), context.noticedReach(), anyNormalY);
            arrive(walker, end);
            continue;
        }
        const double distance = horizontalLength(walker.subStep);
        const SlideRules rules = rulesOnFoot(context, distance);
        const Vec3 end = start + rules.ground.lay(walker.subStep);
        const double lowest = std::min(start.y, end.y) - context.snapDistance - 6 * context.slop;
        if (!(distance > 0) || !isKnown(walker, context, lowest, end.y)) [[unlikely]] {
            walker.giveBack();
            continue;
        }
        const GroundCast cast = castAfterSlide(context, rules, start, end);
        walker.end = end;
        walker.distance = distance;
        walker.lift = rules.lift;
        LevelHints& hints = walker.memo->hints;
        ask(casts_[casters_.size()], hints.listed(), cast, 0, hints.packsUsed.data());
        casters_.add(walker);
    }
}

// Ends each sub-step on foot on what its cast has found.
void OpenSteps::stand(Walk walk) {
    const bool hasMaterials = walk.world.store().hasMaterials();
    const auto standOn = [&](Walker& walker, const GroundCastJob& job) {
        if (job.found.triangle.cluster == nullptr) return false;
        const StepContext context = walk.contextOf(walker);
        MoverState& state = context.state;
        const GroundHit touch = groundHitOf(job.found, job.query.origin, Layer::level);
        const Vec3 end = walker.end, position{end.x, context.restingHeight(touch), end.z};
        if (!isPlainFooting(context, touch, walker.distance) || !isKnown(walker, context, end.y, position.y))
            return false;
        const SurfaceId ground = touch.obstacle.id;
        if (ground != state.ground && (hasMaterials || !walker.isOneSubStep)) return false;
        if (hasMaterials && nameOf(job.found.triangle, Layer::level).ownMaterial() != state.groundMaterial)
            return false;

        // Most often the cast has seen that nothing is high enough for either search to find.
        const double clearAbove = job.query.origin.y + job.clearAbove + context.slop;
        if (end.y - context.halfHeight + walker.lift <= clearAbove) {
            requireClear(walker, context.axisAt(end, walker.lift), context.noticedReach(), steppableNormalY(context));
            const std::optional<Axis> risen = axisRisenInto(context, position, end.y);
            if (risen && end.y + context.halfHeight <= clearAbove)
                requireClear(walker, *risen, context.overheadReach(), anyNormalY);
        }
        if (touch.normal.y == 1 && touch.onFace && position.y == state.position.y && end.y == position.y &&
            state.groundNormal.y == 1) {
            uint8_t& pause = walker.memo->floorPause;
            if (pause == 0) walker.levelFloor = &job.found.triangle;
            if (pause > 0) --pause;
        }
        countStep(context, touch);
        walker.ground = ground;
        state.groundNormal = touch.normal;
        state.groundFaceNormal = touch.faceNormal;
        state.verticalVelocity = 0;
        arrive(walker, position);
        return true;
    };
    const GroundCastJob* job = casts_.data();
    for (Walker* walker : casters_.drain()) {
        if (!standOn(*walker, *job++)) [[unlikely]]
            walker->giveBack();
    }
}

void OpenSteps::check(const Kernels& kernels) {
    const std::span<NearestJob> checks = std::span(checks_).first(std::exchange(checkCount_, 0));
    kernels.findNearest(checks);
    for (size_t i = 0; i < checks.size(); ++i) {
        if (checks[i].found.triangle.cluster != nullptr) checked_[i]->giveBack();
    }
}

}  // namespace surefoot::detail
