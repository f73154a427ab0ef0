#include <algorithm>

#include "mover/motor/footing.hpp"
#include "mover/motor/slide.hpp"
#include "mover/motor/sub_steps.hpp"

namespace surefoot::detail {
namespace {

/// Only the level can hold a rider back. What moves has moved already, and recovery deals with it afterwards.
void carryBy(StepContext& context, const Vec3& move) {
    constexpr double mostPieces = 256;
    const double pieces = std::ceil(length(move) / context.longestSubStep());
    Vec3& position = context.state.position;
    // A platform that jumps so far has been put somewhere else, and takes its riders with it.
    if (pieces > mostPieces) {
        position += move;
        return;
    }
    context.nearby.setGive(SurfaceKind::moving, infinity);
    context.nearby.setGive(SurfaceKind::character, infinity);
    for (int piece = 0; piece < pieces; ++piece)
        position = slideFreely(context, position, move / pieces, Deflection::anyWay);
    context.nearby.setGive(SurfaceKind::moving, 0);
    context.nearby.setGive(SurfaceKind::character, 0);
}

/// Returns whether the ground has moved.
bool followGround(StepContext& context, double dt) {
    MoverState& state = context.state;
    const Surface* ground = context.nearby.find(state.ground);
    state.groundVelocity = {};
    if (ground == nullptr) return true;
    const Pose& pose = ground->def.pose;
    if (pose == state.groundPose) return false;

    const Vec3 foothold = context.foothold();
    const bool turned = pose.rotation != state.groundPose.rotation;
    const Vec3 move =
        turned ? pose * toLocal(state.groundPose, foothold) - foothold : pose.position - state.groundPose.position;
    if (turned) context.report.groundTurn += headingOf(pose.rotation * inverse(state.groundPose.rotation));
    state.groundPose = pose;
    state.groundVelocity = move / dt;
    carryBy(context, move);
    return true;
}

}  // namespace

void ride(StepContext& context, double dt, bool ignoresCharacters) {
    MoverState& state = context.state;
    const bool carried = state.riding && followGround(context, dt);
    if (!carried && !context.nearby.scope().mayMeetMovingSurface(context.axisAt(state.position),
                                                                 depenetrationReachOf(context.settings)))
        return;

    if (carried && ignoresCharacters) {
        const Surface* ground = context.nearby.find(state.ground);
        if (ground != nullptr && ground->def.kind == SurfaceKind::moving)
            context.nearby.setGive(SurfaceKind::character, infinity);
    }
    context.nearby.cover(context.regionOfShove());
    const Vec3 before = state.position;
    depenetrate(context);
    const double lifted = state.position.y - before.y;
    if (state.grounded) {
        if (carried || state.position != before) groundSubStep(context, {});
    } else if (lifted > context.slop) {
        state.groundVelocity = {};
        landInPlace(context);
    } else if (lifted < -context.slop && state.verticalVelocity > 0) {
        state.verticalVelocity = 0;
        context.report.hitCeiling = true;
    }
}

}  // namespace surefoot::detail
