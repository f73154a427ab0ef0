// Most steps meet nothing. The stride takes those with the motor's own rules and kernels, but without its readiness for
// everything else. It decides nothing: at the first thing that would need deciding, it gives the step back.

#include "mover/modes/steering.hpp"
#include "mover/motor/eye.hpp"
#include "mover/motor/ground_rules.hpp"
#include "mover/motor/velocity.hpp"
#include "mover/mover_step.hpp"
#include "mover/probe/kernel_calls.hpp"

namespace surefoot::detail {
namespace {

/// Zero only if all of them are 0 and none is -0.
SUREFOOT_INLINE uint64_t bitsOfAny(auto... numbers) { return (std::bit_cast<uint64_t>(numbers) | ...); }
SUREFOOT_INLINE uint64_t bitsOfAny(const Vec3& v) { return bitsOfAny(v.x, v.y, v.z); }

/// Whether walking would only steer and fall.
SUREFOOT_INLINE bool isUneventful(const MoverState& state, const MoverInput& input) {
    const Quat& frame = state.frame;
    const uint64_t extras = bitsOfAny(input.displacement) | bitsOfAny(input.launch) | bitsOfAny(input.up) |
                            bitsOfAny(state.pressNormal) |
                            bitsOfAny(input.rise, state.momentum.x, state.momentum.y, state.slideVelocity.x,
                                      state.slideVelocity.y, state.coyoteTimeLeft, state.jumpBufferLeft,
                                      state.resizedHalfHeight, frame.x, frame.y, frame.z, frame.w - 1);
    return extras == 0 && !(input.jump || input.weightless || input.dropThrough || input.rootMotion) &&
           !(state.jumping || state.riding || state.wedged) && input.crouch == state.crouched &&
           state.mode == ModeId::walking && state.grounded == (state.ground != SurfaceId::none);
}

/// All that a stride changes before it knows that it will get through.
struct Undo {
    explicit Undo(const MoverState& state)
        : position(state.position),
          groundNormal(state.groundNormal),
          groundFaceNormal(state.groundFaceNormal),
          walkVelocity(state.walkVelocity),
          instantVelocity(state.instantVelocity),
          verticalVelocity(state.verticalVelocity) {}

    void restore(MoverState& state) const {
        state.position = position;
        state.groundNormal = groundNormal;
        state.groundFaceNormal = groundFaceNormal;
        state.walkVelocity = walkVelocity;
        state.instantVelocity = instantVelocity;
        state.verticalVelocity = verticalVelocity;
    }

    Vec3 position, groundNormal, groundFaceNormal;
    Vec2 walkVelocity, instantVelocity;
    double verticalVelocity;
};

/// What a move could meet of the things that can move.
struct Passage {
    Bounds region;  ///< Around all that the motor would look at.
    Axis axis;      ///< At the start, and long enough for any height on the way.
    Vec3 end;
    double reach;       ///< From the axis, for a surface that stands still.
    double startReach;  ///< These two are for other characters.
    double endReach;
    double debrisInverseMass;  ///< Debris is kicked from further off. No body with less than this is any.

    [[nodiscard]] bool meetsAny(const LevelScope& scope) const {
        bool found = false;
        const FloatBox box = FloatBox::around(region);
        scope.store.moving().search(box, [&](const Surface& surface) {
            if (found || !scope.admits(surface)) return;
            found = surface.inverseMass() > debrisInverseMass || mayBeWithin(surface, axis, reach + surface.travel);
        });
        if (found) return true;
        scope.store.characters().search(box, [&](const Surface& other) {
            if (found || !scope.admits(other)) return;
            found = !other.isUprightCapsule();
            if (found) return;
            const Vec3& place = other.def.pose.position;
            const NearRound near{&other, place.x, place.z, other.round->radius, Layer::character};
            found = !near.isBeyond(axis.centre, startReach) || !near.isBeyond(end, endReach);
        });
        return found;
    }
};

class Stride {
public:
    SUREFOOT_INLINE Stride(const StepContext& context, const LevelScope& scope, LevelHints& hints)
        : context_(context), state_(context.state), scope_(scope), hints_(hints), kernels_(context.nearby.kernels()) {}

    /// Finds the material of the ground, which stays null if it has none.
    SUREFOOT_INLINE bool findGround(const SurfaceMaterial*& material) {
        if (!state_.grounded || !scope_.store.hasMaterials()) return true;
        if (hints_.levelStamp != scope_.store.levelStamp()) return false;
        const auto listed = hints_.listed();
        const auto found = std::ranges::find(listed, static_cast<uint64_t>(state_.ground), &Cluster::surfaceId);
        if (found == listed.end()) return false;
        material = &(*found)->surface->material(state_.groundMaterial);
        // A conveyor that it stands on without riding must be noticed.
        return material->velocity == Vec3{} && bitsOfAny(state_.groundVelocity) == 0 && state_.groundPose == Pose{};
    }

    SUREFOOT_INLINE bool travel(const Vec3& move) {
        constexpr double mostSubSteps = 4;
        const double subSteps = subStepsOf(context_, move);
        if (subSteps > mostSubSteps) return false;
        const Vec3 subStep = subSteps > 1 ? move / subSteps : move;
        if (!isOpen(move, subStep)) return false;
        for (int taken = 1;; ++taken) {
            const Vec3 before = state_.position;
            if (!(state_.grounded ? onFoot(subStep, subSteps == 1) : inAir(subStep))) return false;
            if (taken >= subSteps || state_.position == before) return true;
        }
    }

private:
    /// Whether only plain, fixed triangles are near the move, and it starts inside no solid. The hints then list them.
    SUREFOOT_INLINE bool isOpen(const Vec3& move, const Vec3& subStep) {
        const Vec3& start = state_.position;
        const double run = std::abs(move.x) + std::abs(move.z);
        const double width = context_.reach + tolerance::cullingMargin(2 * (context_.reach + run));
        const double height = context_.halfHeight + width + 8 * context_.slop;
        // On foot, each sub-step makes sure that it has stayed within these heights.
        const double rise = state_.grounded ? run : std::abs(move.y);
        const Bounds path = merged({start, start}, start + move);
        region_ = {path.low - Vec3{width, height + rise + (state_.grounded ? context_.snapDistance : 0), width},
                   path.high + Vec3{width, height + rise, width}};
        if (!hints_.serves(scope_, region_) &&
            !hints_.renew(scope_, region_, leadOf(context_, subStep), context_.workspace.clusters))
            return false;
        if (hints_.hasRounds || hints_.hasSpecialFaces) return false;
        if (!scope_.store.moving().empty() || !scope_.store.characters().empty()) {
            if (passageOf(move, move == subStep).meetsAny(scope_)) return false;
        } else {
            region_ = hints_.region.bounds();
        }
        return !hints_.hasSolids || std::ranges::none_of(hints_.listed(), [&](const Cluster* cluster) {
            return mayEnclose(*cluster, start) && cluster->surface->encloses(cluster->surface->def.pose, start);
        });
    }

    [[nodiscard]] SUREFOOT_INLINE Passage passageOf(const Vec3& move, bool isOneSubStep) const {
        const Vec3& start = state_.position;
        const double run = horizontalLength(move);
        const double margin = tolerance::cullingMargin(2 * (context_.reach + run)) + 2 * context_.slop;
        // As far as `takeHits` looks.
        const double ahead = 2 * length(ownVelocity(state_) + context_.frameVelocity()) * context_.dt + margin;
        const double carried = (std::abs(state_.verticalVelocity) + length(context_.frameVelocity())) * context_.dt;
        const double wide = context_.reach + run + margin;
        return {merged(region_, grown(context_.boundsAt(start), ahead)),
                Axis::between({start.x, region_.low.y + context_.reach, start.z}, region_.high.y - context_.reach),
                start + move,
                wide + carried,
                isOneSubStep ? context_.reach - tolerance::jostleDepthOf(context_.settings) : wide,
                context_.noticedReach(),
                0.5 / (context_.push.pushMass * tolerance::debrisMassShare)};
    }

    /// Whether all that a capsule could meet between these heights of its centre is known.
    [[nodiscard]] SUREFOOT_INLINE bool isKnown(double lowest, double highest) const {
        const double height = context_.halfHeight + context_.reach + tolerance::cullingMargin(2 * context_.reach);
        return lowest - height >= region_.low.y && highest + height <= region_.high.y;
    }

    [[nodiscard]] SUREFOOT_INLINE bool isClear(const Axis& axis, double reach, double highestNormalY) const {
        return kernels_.nearest(hints_.listed(), nearestQueryOf(axis, reach, highestNormalY)).triangle.cluster ==
               nullptr;
    }

    SUREFOOT_INLINE bool inAir(const Vec3& move) {
        state_.position += move;
        return isClear(context_.axisAt(state_.position), context_.noticedReach(), anyNormalY);
    }

    SUREFOOT_INLINE bool onFoot(const Vec3& wanted, bool mayChangeGround) {
        const Vec3 start = state_.position;
        const double distance = horizontalLength(wanted);
        const SlideRules rules = rulesOnFoot(context_, distance);
        const Vec3 end = start + rules.ground.lay(wanted);
        if (!(distance > 0) || !isKnown(std::min(start.y, end.y) - context_.snapDistance - 6 * context_.slop, end.y) ||
            !isClear(context_.axisAt(end, rules.lift), context_.noticedReach(), rules.highestNormalY))
            return false;

        const GroundCast cast = castAfterSlide(context_, rules, start, end);
        const TriangleGroundHit found =
            kernels_.castGround(hints_.listed(), groundQueryOf(cast, 0, hints_.packsUsed.data()));
        if (found.triangle.cluster == nullptr) return false;
        const GroundHit touch = groundHitOf(found, cast.origin, Layer::level);
        if (!isPlainFooting(context_, touch, distance)) return false;
        const Vec3 position{end.x, context_.restingHeight(touch), end.z};
        if (const std::optional<Axis> risen = axisRisenInto(context_, position, end.y);
            risen && !(isKnown(position.y, position.y) && isClear(*risen, context_.overheadReach(), anyNormalY)))
            return false;

        const Obstacle& ground = touch.obstacle;
        if (scope_.store.hasMaterials() &&
            (ground.id != state_.ground || ground.ownMaterial() != state_.groundMaterial))
            return false;
        if (ground.id != state_.ground && !mayChangeGround) return false;
        countStep(context_, touch);
        state_.position = position;
        state_.groundNormal = touch.normal;
        state_.groundFaceNormal = touch.faceNormal;
        state_.verticalVelocity = 0;
        if (ground.id != state_.ground) stepOntoLevel(state_, ground.id);
        return true;
    }

    const StepContext& context_;
    MoverState& state_;
    const LevelScope& scope_;
    LevelHints& hints_;
    const Kernels& kernels_;
    Bounds region_;
};

}  // namespace

bool MoverStep::stride(MoverState& state, const MoverInput& input, const math::SinCos& heading, double dt,
                       MoverReport& report) const {
    const MoverSettings& settings = mover_.settings_;
    if (mover_.modeCount_ > 0 || !mover_.onlyWalks_ || settings.upSource != UpSource::world ||
        surroundings_.source != nullptr || !isUneventful(state, input))
        return false;
    StepContext context = contextOf(state, dt, report);
    const LevelScope scope{surroundings_.world->store(), settings.filter, surroundings_.self};
    Stride stride(context, scope, *hints_);
    const SurfaceMaterial* ground = nullptr;
    // From the edge of a stair, the next step is most likely onto that edge again.
    if (state.groundNormal.y < context.walkableNormalY || !stride.findGround(ground)) return false;

    const Undo before(state);
    const Vec3 intended = intentOf(input, heading, speedOnFoot(settings.feel, state, ground, settings.moveSpeed));
    const Vec3 wanted = steer(settings.feel, state, intended, false, ground, dt).mean + Vec3{};
    const Vec3 velocity{wanted.x, state.grounded ? 0 : applyGravity(settings, state, dt), wanted.z};
    // Far enough within the motor's limits that a few sub-steps cannot pass them.
    const double size = dt + std::abs(input.yaw) + std::abs(input.forward) + std::abs(input.right) +
                        magnitude(state.position) + magnitude(state.groundNormal) + magnitude(ownVelocity(state)) +
                        magnitude(velocity) + context.halfHeight + context.reach + context.snapDistance;
    if (!isModest(64 * size) || !stride.travel(velocity * dt + Vec3{})) {
        before.restore(state);
        report.stepUps = 0;
        report.stepRise = 0;
        return false;
    }
    report.wantedVelocity = wanted;
    if (state.grounded) context.riseOnFoot += state.position.y - before.position.y;
    smoothEye(context);
    return true;
}

}  // namespace surefoot::detail
