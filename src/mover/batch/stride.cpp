// The stride walks with the motor's own rules and kernels, but without its readiness for everything else. At the first
// thing that it is not ready for, it gives the step back. This file steers, looks at what is near, and shares the
// walkers out among the open floor, the open steps and the hindered steps.
//
// One character's step is a chain in which each link waits for the last. So a block of them goes through each stage
// before any starts the next, and the kernels get all of a stage's questions in one call.

#include "mover/batch/stride.hpp"

#include "mover/batch/passage.hpp"
#include "mover/modes/built_in.hpp"
#include "mover/modes/steering.hpp"
#include "mover/motor/eye.hpp"
#include "mover/motor/sub_steps.hpp"
#include "mover/probe/kernel_calls.hpp"

namespace surefoot::detail {
namespace {

/// Zero only for the very bits of no turn.
SUREFOOT_INLINE uint64_t bitsOfTurn(const Quat& turn) { return bitsOfAny(turn.x, turn.y, turn.z, turn.w - 1); }

/// Whether walking would only steer and fall.
SUREFOOT_INLINE bool isUneventful(const MoverState& state, const MoverInput& input) {
    const uint64_t extras =
        bitsOfAny(input.displacement) | bitsOfAny(input.launch) | bitsOfAny(input.up) | bitsOfAny(state.pressNormal) |
        bitsOfAny(input.rise, state.momentum.x, state.momentum.y, state.slideVelocity.x, state.slideVelocity.y,
                  state.coyoteTimeLeft, state.jumpBufferLeft, state.resizedHalfHeight) |
        bitsOfTurn(state.frame);
    return extras == 0 && !(input.jump || input.weightless || input.dropThrough || input.rootMotion) &&
           !(state.jumping || state.riding || state.wedged) && input.crouch == state.crouched &&
           state.mode == ModeId::walking && state.grounded == (state.ground != SurfaceId::none);
}

SUREFOOT_INLINE bool isOn(const OpenFloor& floor, const Walker& walker, const SurfaceStore& store) {
    const MoverState& state = *walker.state;
    const Vec3& normal = state.groundNormal;
    return floor.levelStamp == store.levelStamp() && floor.mover == MoverStep::identityOf(*walker.mover) &&
           floor.self == walker.self && floor.crouched == state.crouched && floor.ground == state.ground &&
           bitsOfAny(state.position.y - floor.centre.y, normal.x, normal.y - 1, normal.z) == 0 &&
           floor.holds(state.position);
}

/// Null if the stride cannot tell, or if it is a conveyor.
const SurfaceMaterial* materialOfGround(const Walker& walker, const SurfaceStore& store) {
    const MoverState& state = *walker.state;
    // A conveyor that it has stood on without riding must be noticed.
    if ((bitsOfAny(state.groundVelocity) | bitsOfAny(state.groundPose.position) |
         bitsOfTurn(state.groundPose.rotation)) != 0)
        return nullptr;
    if (walker.memo->holds == Memo::Holds::openFloor) return state.groundMaterial == 0 ? &defaultMaterial() : nullptr;
    const LevelHints& hints = walker.memo->hints;
    if (hints.levelStamp != store.levelStamp()) return nullptr;
    const auto listed = hints.listed();
    const auto found = std::ranges::find(listed, static_cast<uint64_t>(state.ground), &Cluster::surfaceId);
    if (found == listed.end()) return nullptr;
    const SurfaceMaterial& material = (*found)->surface->material(state.groundMaterial);
    return material.velocity == Vec3{} ? &material : nullptr;
}

/// Steers, and cuts the move into sub-steps. On false the state is as it was.
SUREFOOT_INLINE bool plan(const Walk& walk, Walker& walker, bool hasMaterials) {
    MoverState& state = *walker.state;
    const MoverInput& input = *walker.input;
    const MoverStep step = walk.stepOf(walker);
    const MoverSettings& settings = walker.mover->settings();
    const bool wasHindered = walker.memo->wasHindered;
    if (!step.mayStride() || !isUneventful(state, input) || (wasHindered && !state.grounded)) return false;
    double moveSpeed = settings.moveSpeed;
    if (!step.onlyWalks()) {
        if (!walksPlainly(settings, state, input)) return false;
        moveSpeed *= sprintFactor(settings.feel, state, input);
    }
    Memo& memo = *walker.memo;
    if (memo.holds == Memo::Holds::openFloor && !isOn(memo.floor, walker, walk.world.store())) memo.holdHints();
    const bool needsMaterial = hasMaterials && state.grounded;
    const SurfaceMaterial* ground = needsMaterial ? materialOfGround(walker, walk.world.store()) : nullptr;
    if (needsMaterial && ground == nullptr) return false;

    const StepContext context = walk.contextOf(walker);
    walker.prepareToGiveBack();
    const Vec3 intended = intentOf(input, memo.heading, speedOnFoot(settings.feel, state, ground, moveSpeed));
    const Vec3 wanted = steer(settings.feel, state, intended, false, ground, walk.dt).mean + Vec3{};
    const Vec3 velocity{wanted.x, state.grounded ? 0 : applyGravity(settings, state, walk.dt), wanted.z};
    const Vec3 move = velocity * walk.dt + Vec3{};
    // Far enough within the motor's limits that a few sub-steps cannot pass them. An input that is not finite shows in
    // the velocity.
    const double size = walk.dt + magnitude(state.position) + magnitude(state.groundNormal) + magnitude(velocity) +
                        std::abs(intended.x) + std::abs(intended.z) + std::abs(state.walkVelocity.x) +
                        std::abs(state.walkVelocity.y) + std::abs(state.verticalVelocity);
    constexpr double mostSubSteps = 4;
    const double subSteps = subStepsOf(context, move);
    walker.isHindered = state.grounded && (wasHindered || state.groundNormal.y < context.walkableNormalY);
    if (!(size <= tolerance::largestMagnitude / 64) || subSteps > (walker.isHindered ? 1 : mostSubSteps) ||
        (walker.isHindered && move == Vec3{})) [[unlikely]] {
        walker.giveBack();
        return false;
    }
    walker.move = move;
    walker.subStep = subSteps > 1 ? move / subSteps : move;
    walker.subStepsLeft = static_cast<int>(subSteps);
    walker.isOneSubStep = subSteps <= 1;
    walker.hasCompany = false;
    walker.ground = state.ground;
    MoverReport& report = walker.report;
    report.wantedVelocity = wanted;
    report.slides = report.stepUps = 0;
    report.stepRise = 0;
    report.contacts = {};
    return true;
}

bool renewHints(const Walk& walk, Walker& walker) {
    const StepContext context = walk.contextOf(walker);
    return walker.memo->hints.renew(walk.scopeOf(walker), walker.known, leadOf(context, walker.subStep),
                                    context.workspace.clusters);
}

bool meetsUnfixed(const Walk& walk, Walker& walker) {
    const bool isDirect = walker.isOneSubStep && !walker.isHindered;
    const auto company =
        Passage::of(walk.contextOf(walker), walker.known, walker.move, isDirect).company(walk.scopeOf(walker));
    walker.hasCompany = company != Passage::Company::none;
    return company == Passage::Company::inTheWay;
}

/// Puts `known` round all that the motor would look at, and returns by how much that is more than it needs.
SUREFOOT_INLINE double boundMove(Walker& walker, const StepContext& context) {
    const Vec3& move = walker.move;
    const double run = std::abs(move.x) + std::abs(move.z);
    const double margin = tolerance::cullingMargin(2 * (context.reach + run));
    // A slide can turn the move aside, and lengthen it a little.
    const double aside = context.reach + margin + (walker.isHindered ? Passage::mostSlideShare : 0.5) * run;
    // On foot, each sub-step makes sure that it has stayed within these heights.
    const double rise = context.state.grounded ? run : 1.5 * std::abs(move.y);
    const double above = context.halfHeight + context.reach + margin + 8 * context.slop + rise;
    // A ladder is looked for below the feet too.
    const double below = above + std::max(context.state.grounded ? context.snapDistance : 0, context.reach);
    const Vec3 middle = context.state.position + move * 0.5;
    walker.known = {middle - Vec3{aside, below, aside}, middle + Vec3{aside, above, aside}};
    return margin;
}

/// Takes the whole step or gives it back, if it stays on the open floor.
SUREFOOT_INLINE bool crossOpenFloor(const Walk& walk, Walker& walker, bool isAllFixed) {
    const StepContext context = walk.contextOf(walker);
    const OpenFloor& floor = walker.memo->floor;
    const Vec3& subStep = walker.subStep;
    Vec3 end{context.state.position.x, floor.centre.y, context.state.position.z};
    for (int i = 0; i < walker.subStepsLeft; ++i) end = {end.x + subStep.x, end.y, end.z + subStep.z};
    if (!floor.holds(end) || !(subStep.x * subStep.x + subStep.z * subStep.z > 0)) return false;
    if (!isAllFixed) {
        boundMove(walker, context);
        if (meetsUnfixed(walk, walker)) {
            walker.giveBack();
            return true;
        }
    }
    context.state.position = end;
    context.state.groundFaceNormal = upBy(1);
    context.state.verticalVelocity = 0;
    smoothEye(context);
    return true;
}

/// Whether only plain, fixed triangles are near the move. The hints then list them.
SUREFOOT_INLINE bool survey(const Walk& walk, Walker& walker, bool isAllFixed) {
    const StepContext context = walk.contextOf(walker);
    const double margin = boundMove(walker, context);
    Bounds& known = walker.known;
    walker.memo->holdHints();
    LevelHints& hints = walker.memo->hints;
    if (!hints.serves(walk.scopeOf(walker), known) && !renewHints(walk, walker)) return false;
    hints.forEachCluster([](const Cluster& cluster) { prefetch(cluster); });
    if (hints.hasRounds || hints.hasSpecialFaces) return false;
    if (hints.hasVolumes && heedsVolumes(context.settings)) return false;
    if (!isAllFixed && meetsUnfixed(walk, walker)) return false;
    if (walker.isHindered) {
        known = grown(isAllFixed ? hints.region.bounds() : known, -margin);
    } else {
        known.low.y = (isAllFixed ? hints.region.low[1] : known.low.y) + margin;
        known.high.y = (isAllFixed ? hints.region.high[1] : known.high.y) - margin;
    }
    return true;
}

SUREFOOT_INLINE bool isInsideSolid(const Walker& walker, const Kernels& kernels) {
    const Vec3& point = walker.state->position;
    for (const Cluster* cluster : walker.memo->hints.listed()) {
        if (mayEnclose(kernels, *cluster, point) && cluster->surface->encloses(cluster->surface->def.pose, point))
            return true;
    }
    return false;
}

/// Starts to load what `isInsideSolid` will read.
SUREFOOT_INLINE void prefetchSolids(const Walker& walker) {
    for (const Cluster* cluster : walker.memo->hints.listed()) {
        if (!isBelowTop(*cluster, walker.state->position)) continue;
        prefetch(cluster->packs[0]);
        prefetch(cluster->packs[cluster->packCount - 1]);
    }
}

}  // namespace

void StrideBlock::walk(const CollisionWorld& world, double dt, MoverScratch& scratch) {
    if (count_ == 0) return;
    const Walk walk{world, dt, scratch};
    const SurfaceStore& store = world.store();
    const bool hasMaterials = store.hasMaterials(), isAllFixed = store.moving().empty() && store.characters().empty();
    Queue<Walker> planned, amongSolids, open, hindered;
    for (Walker& walker : std::span(walkers_).first(std::exchange(count_, 0))) {
        walker.strides = plan(walk, walker, hasMaterials);
        if (!walker.strides) continue;
        if (walker.memo->holds != Memo::Holds::openFloor || !crossOpenFloor(walk, walker, isAllFixed))
            planned.add(walker);
    }
    for (Walker* walker : planned.drain()) {
        if (!survey(walk, *walker, isAllFixed)) {
            walker->giveBack();
        } else {
            (walker->memo->hints.hasSolids ? amongSolids : walker->isHindered ? hindered : open).add(*walker);
        }
    }
    const std::span<Walker* const> unchecked = amongSolids.drain();
    for (const Walker* walker : unchecked) prefetchSolids(*walker);
    for (Walker* walker : unchecked) {
        isInsideSolid(*walker, walk.kernels()) ? walker->giveBack()
                                               : (walker->isHindered ? hindered : open).add(*walker);
    }
    open_.take(walk, open);
    if (!hindered.empty()) hindered_.take(walk, hindered.drain());
}

}  // namespace surefoot::detail
