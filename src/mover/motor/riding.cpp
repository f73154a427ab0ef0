#include "mover/motor/riding.hpp"

#include <algorithm>

#include "mover/motor/depenetration.hpp"
#include "mover/motor/materials.hpp"
#include "mover/motor/slide.hpp"
#include "mover/motor/sub_steps.hpp"
#include "mover/motor/velocity.hpp"

namespace surefoot::detail {
namespace {

/// Only the level can hold a rider back. What moves has moved already, and shoves it afterwards.
void carryBy(StepContext& context, const Vec3& move) {
    constexpr double mostPieces = 256;
    const double pieces = std::ceil(length(move) / context.longestSubStep());
    Vec3& position = context.state.position;
    // A platform that jumps so far has been put somewhere else, and takes its riders with it.
    if (pieces > mostPieces) {
        position += move;
        return;
    }
    StepContext levelOnly = context.allowing(context.allowed.only(Layer::level));
    const auto isBank = [&](const MoverContact& contact) {
        return contact.normal.y > 0 && contact.normal.y < context.walkableNormalY;
    };
    for (int piece = 0; piece < pieces; ++piece) {
        const Vec3 end = slideFreely(levelOnly, position, move / pieces, Deflection::anyWay);
        const bool climbsBank =
            end.y > position.y + move.y / pieces && std::ranges::any_of(context.report.contacts, isBank);
        position = climbsBank ? slideFreely(levelOnly, position, move / pieces, Deflection::neverUp) : end;
    }
}

/// How far the ground has taken the character. Nothing if it has not moved; zero if it has gone or come to be
/// part of the level, so that the character looks for its ground again.
std::optional<Vec3> followGround(StepContext& context) {
    MoverState& state = context.state;
    const View& view = context.view();
    const Surface* ground = context.nearby.find(state.ground);
    const Vec3 guessed = std::exchange(state.groundVelocity, {});
    std::optional<Vec3> move;
    if (ground == nullptr || (ground->def.kind == SurfaceKind::fixed && ground->def.pose == state.groundPose)) {
        move = Vec3{};
    } else if (const Pose pose = poseToFollow(*ground); pose != state.groundPose) {
        const bool turned = pose.rotation != state.groundPose.rotation;
        // One whose up can follow the ground is carried whole. Any other stays upright over its foothold.
        const UpSource source = context.settings.upSource;
        const Vec3 held = view.pointToWorld(source == UpSource::world    ? context.foothold()
                                            : source == UpSource::ground ? state.position - upBy(context.halfHeight)
                                                                         : state.position);
        move = view.directionFromWorld(turned ? pose * toLocal(state.groundPose, held) - held
                                              : pose.position - state.groundPose.position);
        if (turned) {
            const Quat turn = pose.rotation * inverse(state.groundPose.rotation);
            const Vec3 axis = view.directionFromWorld({turn.x, turn.y, turn.z});
            context.report.groundTurn += headingOf({axis.x, axis.y, axis.z, turn.w});
        }
        state.groundPose = pose;
        state.groundVelocity = *move / context.dt;
    }
    if (const Vec3 belt = view.hasMaterials ? beltVelocity(context, ground) : Vec3{}; belt != Vec3{}) {
        move = move.value_or(Vec3{}) + belt * context.dt;
        state.groundVelocity += belt;
    }
    if (std::exchange(state.groundVelocityGuessed, false))
        measureFromGround(context.settings.feel, state, state.groundVelocity - guessed);
    return move;
}

/// Into how many slices the step must be cut, so that in none does a surface come further than a sub-step.
int slicesFor(StepContext& context, const Vec3& carry) {
    const Vec3& position = context.state.position;
    const View& view = context.view();
    double furthest = 0;
    for (const Surface* surface :
         context.nearby.movingNear(merged(context.boundsAt(position), context.boundsAt(position + carry)))) {
        if (!surface->hasMotion() || surface->def.id == context.state.ground || view.layerOf(surface) != Layer::heavy)
            continue;
        const KnownMotion& motion = *surface->motion;
        const double turn = length(motion.given.angularVelocity) * motion.dt;
        furthest = std::max(furthest, length(view.velocityOf(surface, position) * motion.dt - carry) +
                                          turn * (context.reach + context.halfHeight));
    }
    return static_cast<int>(
        std::clamp<double>(std::ceil(furthest / context.longestSubStep()), 1, tolerance::mostSubSteps));
}

void takeSlice(StepContext& context, const std::optional<Vec3>& carry) {
    MoverState& state = context.state;
    if (carry) carryBy(context, *carry);
    context.nearby.cover(context.regionOfShove());
    const Vec3 before = state.position;
    giveWay(context);
    if (state.pressNormal == Vec3{}) {
        depenetrate(context);
    } else {
        const MoverState pressed = state;
        depenetrate(context);
        undoMoveIntoPress(context, pressed, pressed.pressNormal);
    }
    const double lifted = state.position.y - before.y;
    if (state.grounded) {
        if (carry || state.position != before) groundSubStep(context, {});
    } else if (lifted > context.slop) {
        landInPlace(context);
    } else if (lifted < -context.slop && state.verticalVelocity > 0) {
        endRise(context);
    }
}

}  // namespace

void ride(StepContext& context) {
    MoverState& state = context.state;
    // Those beside it may have yet to be carried themselves, and light bodies cannot shove it.
    const Allowance allowed = context.allowed = solidLayers({});
    const std::optional<Vec3> carry = state.riding ? followGround(context) : std::nullopt;
    const int slices = slicesFor(context, carry.value_or(Vec3{}));
    const SurfaceId carrier = state.ground;
    for (int slice = 1; slice <= slices; ++slice) {
        if (slices > 1) {
            View& view = context.nearby.changeView();
            view.time = static_cast<double>(slice - slices) / slices;
            view.ignoredCount = 0;
            context.allowed = allowed;
            context.hasDepenetrated = false;
        }
        const Surface* ground = slice > 1 && state.ground != carrier ? context.nearby.find(state.ground) : nullptr;
        if (ground != nullptr && ground->travel > 0) {
            // It has been scooped up on the way.
            takeSlice(context, context.view().velocityOf(ground, context.foothold()) * (ground->motion->dt / slices));
        } else {
            takeSlice(context, carry && state.ground == carrier ? std::optional(*carry / slices) : std::nullopt);
        }
        if (context.view().hasMaterials) catchOnRisingOneWay(context, context.dt * slice / slices);
    }
}

}  // namespace surefoot::detail
