#include "mover/motor/crowding.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "mover/motor/depenetration.hpp"
#include "mover/motor/slide.hpp"
#include "mover/motor/sub_steps.hpp"
#include "mover/motor/velocity.hpp"

namespace surefoot::detail {
namespace {

/// A point of its own for each owner, by which characters on one spot choose different ways.
Vec3 tieBreaker(uint64_t owner) {
    Random random(owner);
    const double x = random.between(-1, 1);
    return {x, 0, random.between(-1, 1)};
}

/// Sums of such numbers are exact, so the order in which neighbours were found cannot matter.
double coarse(double metres) { return std::trunc(metres * 0x1p32) * 0x1p-32; }

double shareToYield(const StepContext& context, const Surface& other) {
    const double otherInverseMass = other.inverseMass();
    return 1 / (1 + otherInverseMass * context.push.pushMass);
}

/// Of two that crowd the same way, the heavier goes first, and of equals the one in front. The other stops pressing, so
/// no arch can hold in a doorway. Both work this out from the same numbers.
bool hasRightOfWay(const StepContext& context, const NearRound& other) {
    const Vec3& own = context.velocityBefore;
    const Vec3 theirs =
        horizontalPart(context.view().velocityOf(other.surface, context.state.position) - context.frameVelocity());
    const double speeds = length(own) * length(theirs);
    if (length(theirs) * context.dt < context.slop || dot(own, theirs) < -tolerance::headOnCos * speeds) return false;
    const double ownInverseMass = 1 / context.push.pushMass;
    if (other.surface->inverseMass() != ownInverseMass) return other.surface->inverseMass() < ownInverseMass;
    const double lead = dot(own + theirs, Vec3{other.x, 0, other.z} - horizontalPart(context.state.position));
    return std::abs(lead) > context.slop ? lead > 0 : other.surface->def.owner < context.view().self;
}

}  // namespace

void partFromCharacters(StepContext& context) {
    MoverState& state = context.state;
    const double tolerated = tolerance::jostleDepthOf(context.settings);
    Vec3 away;
    bool overlapsAny = false;
    context.nearby.cover(context.boundsAt(state.position));
    for (const NearRound& near : context.nearby.rounds()) {
        if (near.layer != Layer::character || near.isBeyond(state.position, context.reach - tolerated)) continue;
        const Obstacle other = Obstacle::whole(*near.surface, near.layer);
        const double depth = context.reach - context.nearby.measure(other, context.axisAt(state.position)).distance;
        if (depth <= tolerated) continue;
        overlapsAny = true;
        if (context.push.characterPush > 0 && hasRightOfWay(context, near)) context.allowed[Layer::character] = 0;
        Vec3 apart{state.position.x - near.x, 0, state.position.z - near.z};
        if (length(apart) < context.slop) apart = tieBreaker(context.view().self) - tieBreaker(near.surface->def.owner);
        if (apart == Vec3{}) apart = {1, 0, 0};
        const Vec3 share = normalized(apart) * (depth * shareToYield(context, *near.surface));
        away += {coarse(share.x), 0, coarse(share.z)};
    }
    if (!overlapsAny) return;

    const Vec3 side = normalized(horizontalPart(state.pressNormal));
    if (horizontalLength(state.pressNormal) >= tolerance::leastWallLean) away -= side * std::min(0.0, dot(away, side));
    // As fast at any step rate, as far as one sub-step goes.
    const double pace = std::min(tolerance::pushRate * context.dt, 1.0);
    const double distance = std::min(length(away), context.longestSubStep() / 2) * pace;
    StepContext parting = context.allowing(context.allowed.with(Layer::character, infinity));
    if (state.grounded) {
        groundSubStep(parting, normalized(away) * distance);
    } else {
        state.position = slideFreely(parting, state.position, normalized(away) * distance, Deflection::neverUp);
    }
    keepOverlapWith(context, Layer::character);
}

}  // namespace surefoot::detail
