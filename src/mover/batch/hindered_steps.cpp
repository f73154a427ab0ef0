#include "mover/batch/hindered_steps.hpp"

#include "mover/motor/eye.hpp"
#include "mover/motor/velocity.hpp"
#include "mover/probe/kernel_calls.hpp"

namespace surefoot::detail {
namespace {

/// Starts to load what the slide and the report will read of a wall.
SUREFOOT_INLINE void prefetchForContact(const Surface& surface) {
    prefetchLine(&surface.def.kind);
    prefetchLine(static_cast<const void*>(&surface.motion));
    prefetchLine(static_cast<const void*>(&surface.triangles));
}

}  // namespace

void HinderedSteps::take(const Walk& walk, std::span<Walker* const> walkers) {
    static_assert(std::is_trivially_destructible_v<Attempt>);
    contactCount_ = 0;
    Attempts sliding, casting;
    for (size_t i = 0; i < walkers.size(); ++i) sliding.add(*new (&slots_[i].attempt) Attempt(walk, *walkers[i]));
    const Kernels& kernels = walk.kernels();
    while (!sliding.empty()) {
        while (!sliding.empty()) searchForWalls(kernels, sliding, casting);
        searchForGround(walk, kernels, sliding, casting);
    }
}

void HinderedSteps::searchForWalls(const Kernels& kernels, Attempts& sliding, Attempts& casting) {
    for (Attempt* attempt : sliding.drain()) {
        const Slide& slide = attempt->subStep.slide();
        const double reach = attempt->context.noticedReach();
        attempt->axis = slide.axisToClear();
        if (!contains(attempt->walker.known, attempt->axis.boundsWithin(reach))) {
            attempt->walker.giveBack();
            continue;
        }
        ask(searches_[sliding.size()], attempt->walker.memo->hints.listed(), attempt->axis, reach,
            slide.rules().highestNormalY);
        sliding.add(*attempt);
    }
    kernels.findNearest(std::span(searches_).first(sliding.size()));
    for (const NearestJob& job : std::span(searches_).first(sliding.size())) {
        if (job.found.triangle.cluster != nullptr) prefetchForContact(*job.found.triangle.cluster->surface);
    }

    const NearestJob* job = searches_.data();
    for (Attempt* attempt : sliding.drain()) {
        const NearestTriangle& found = job++->found;
        const std::optional<bool> isClear =
            isWithin(found, attempt->context.noticedReach())
                ? attempt->subStep.slide().heed(encounterWith(found, Layer::level, attempt->axis, 0))
                : true;
        if (!isClear) {
            sliding.add(*attempt);
        } else if (*isClear) {
            casting.add(*attempt);
        } else {
            attempt->walker.giveBack();
        }
    }
}

void HinderedSteps::searchForGround(const Walk& walk, const Kernels& kernels, Attempts& sliding, Attempts& casting) {
    for (Attempt* attempt : casting.drain()) {
        const GroundCast cast = attempt->subStep.castAtEnd();
        if (!contains(attempt->walker.known, cast.region())) {
            attempt->walker.giveBack();
            continue;
        }
        LevelHints& hints = attempt->walker.memo->hints;
        ask(casts_[casting.size()], hints.listed(), cast, 0, hints.packsUsed.data());
        casting.add(*attempt);
    }
    kernels.castGround(std::span(casts_).first(casting.size()));

    const GroundCastJob* next = casts_.data();
    for (Attempt* attempt : casting.drain()) {
        const GroundCastJob& job = *next++;
        Walker& walker = attempt->walker;
        if (job.found.triangle.cluster == nullptr) {
            walker.giveBack();
            continue;
        }
        // The motor asks any further questions itself. They meet no other character, so nothing is `allowed` them.
        Neighbourhood& nearby = attempt->context.nearby;
        walk.stepOf(walker).aimAt(*walker.state);
        if (!walker.hasCompany) nearby.assumeOnly(job.clusters, walker.known);
        const auto outcome = attempt->subStep.judge(groundHitOf(job.found, job.query.origin, Layer::level));
        // If it has had to gather, as it always must in company, it may have met what the searches here would not see,
        // and the hints may be for another region.
        if (outcome == GroundSubStep::Outcome::tryAgain && isEmpty(nearby.consulted)) {
            sliding.add(*attempt);
        } else if (outcome == GroundSubStep::Outcome::stood) {
            finish(*attempt);
        } else {
            walker.giveBack();
        }
    }
}

void HinderedSteps::finish(Attempt& attempt) {
    StepContext& context = attempt.context;
    MoverReport& report = context.report;
    report.slides = attempt.subStep.slide().reportContacts();
    if (!report.contacts.empty()) clipVelocity(context, 0);
    const std::span<MoverContact> kept = std::span(contacts_).subspan(contactCount_, report.contacts.size());
    for (size_t i = 0; i < kept.size(); ++i) kept[i] = report.contacts[i];
    contactCount_ += kept.size();
    report.contacts = kept;
    context.riseOnFoot += context.state.position.y - attempt.walker.before.position.y;
    smoothEye(context);
}

}  // namespace surefoot::detail
