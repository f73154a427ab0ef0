#include "mover/motor/own_frame.hpp"

#include "mover/motor/depenetration.hpp"
#include "mover/motor/velocity.hpp"
#include "mover/state_fields.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::detail {

Arc Arc::between(const Quat& frame, const Vec3& up) {
    const Vec3 now = rotate(frame, upBy(1));
    const Vec3 normal = cross(now, up);
    const double sine = length(normal), cosine = dot(now, up);
    if (sine > tolerance::unnoticedTilt) return {normal / sine, math::atan2(sine, cosine)};
    // Turned right over, it rolls about the way that it faces at yaw 0.
    return {rotate(frame, {0, 0, 1}), cosine > 0 ? 0 : math::pi};
}

Quat turnedTo(const Quat& frame, const Vec3& up) {
    const Arc arc = Arc::between(frame, up);
    return arc.angle == 0 ? frame : normalized(rotationAbout(arc.axis, arc.angle) * frame);
}

void OwnFrame::enterTurned() {
    MoverState& state = context_.state;
    entry_.at = {{std::exchange(state.position, {}), std::exchange(state.frame, {})}, {}};
    View& view = context_.nearby.changeView();
    view.frame = &entry_.at.frame;
    view.axis.centre = {};
    for (size_t i = 0; i < directions.size(); ++i) {
        entry_.at.inWorld[i] = state.*directions[i];
        state.*directions[i] = view.directionFromWorld(entry_.at.inWorld[i]);
    }
}

void OwnFrame::leaveTurned() {
    MoverState& state = context_.state;
    View& view = context_.nearby.changeView();
    for (size_t i = 0; i < directions.size(); ++i) {
        Vec3& direction = state.*directions[i];
        const Vec3& before = entry_.at.inWorld[i];
        direction = direction == view.directionFromWorld(before) ? before : view.directionToWorld(direction) + Vec3{};
    }
    view.axis.centre = state.position = view.pointToWorld(state.position);
    state.frame = view.frame->rotation;
    view.frame = nullptr;
}

/// For a state in the world's frame. In the air it keeps the velocity that it does not owe to its walking.
void OwnFrame::turnBy(const Quat& turn, bool aboutFoot) {
    MoverState& state = context_.state;
    const Vec3 oldUp = state.up();
    const Vec3 flight = rotate(state.frame, spatial(state.momentum) + upBy(state.verticalVelocity));
    state.frame = normalized(turn * state.frame);
    const bool isUpright = std::abs(state.frame.x) + std::abs(state.frame.z) < tolerance::unnoticedTilt;
    // Back where it began, it takes the quicker path again.
    if (isUpright && std::abs(state.frame.y) < tolerance::unnoticedTilt) state.frame = {};
    if (aboutFoot) state.position += (state.up() - oldUp) * context_.halfHeight;
    context_.nearby.changeView().axis.centre = state.position;
    if (state.grounded) return;
    state.groundNormal = state.groundFaceNormal = state.up();
    if (!state.upSettled) return;
    const Vec3 turned = rotate(inverse(state.frame), flight);
    state.momentum = planar(turned);
    state.verticalVelocity = turned.y + 0.0;
}

bool OwnFrame::findRoom() {
    MoverState& state = context_.state;
    // Wide enough for the move that follows, which then has no need to gather again.
    const double ahead =
        std::min((length(ownVelocity(state)) + context_.slop) * context_.dt, context_.longestSubStep());
    const Bounds around = grown(context_.boundsAt(state.position), 1.25 * ahead + 16 * context_.slop);
    context_.nearby.cover({around.low - upBy(context_.snapDistance + ahead), around.high + upBy(ahead)},
                          ownVelocity(state) * (8 * context_.dt));
    const auto free = pushOut(context_, state.position, solidLayers(context_.allowed));
    if (free) state.position = *free;
    return free.has_value();
}

void OwnFrame::turnTo(const Vec3& up) {
    MoverState& state = context_.state;
    const View& view = context_.view();
    Arc arc = Arc::between(view.frame != nullptr ? view.frame->rotation : Quat{}, up);
    if (arc.angle == 0) return;
    const bool aboutFoot = context_.settings.upSource == UpSource::ground;
    const bool isSharp = arc.angle > tolerance::sharpTurn;
    // A new character is simply made that way up. A capsule that is turned right over fills the same space.
    if (!state.upSettled || (arc.angle > math::pi / 2 && !aboutFoot)) {
        const double angle = state.upSettled ? math::pi : arc.angle;
        leave();
        turnBy(rotationAbout(arc.axis, angle), false);
        enter();
        arc.angle -= angle;
    }
    const double pieces = std::ceil(std::abs(arc.angle) * 2 * context_.halfHeight / context_.longestSubStep());
    for (int piece = 0; piece < std::min<double>(pieces, tolerance::mostSubSteps); ++piece) {
        leave();
        const MoverState before = state;
        turnBy(rotationAbout(arc.axis, arc.angle / pieces), aboutFoot);
        enter();
        if (findRoom()) continue;
        leave();
        context_.nearby.changeView().axis.centre = (state = before).position;
        enter();
        break;
    }
    if (!isSharp || !state.grounded || state.groundNormal.y >= context_.walkableNormalY) return;
    // The next move finds what it stands on now, if anything.
    forgetGround(state);
    state.wedged = false;
    state.groundNormal = state.groundFaceNormal = upBy(1);
}

}  // namespace surefoot::detail
