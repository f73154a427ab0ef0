#include "mover/motor/own_frame.hpp"

#include <memory>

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
    std::construct_at(&entry_.at);
    entry_.at.frame = {std::exchange(state.position, {}), std::exchange(state.frame, {})};
    View& view = context_.nearby.changeView();
    view.frame = &entry_.at.frame;
    view.axis.centre = {};
    for (size_t i = 0; i < directions.size(); ++i) {
        Vec3& direction = state.*directions[i];
        entry_.at.inWorld[i] = direction;
        if (direction != Vec3{}) direction = view.directionFromWorld(direction);
        entry_.at.inOwn[i] = direction;
    }
}

void OwnFrame::leaveTurned() {
    MoverState& state = context_.state;
    View& view = context_.nearby.changeView();
    for (size_t i = 0; i < directions.size(); ++i) {
        Vec3& direction = state.*directions[i];
        direction = direction == entry_.at.inOwn[i] ? entry_.at.inWorld[i] : view.directionToWorld(direction) + Vec3{};
    }
    view.axis.centre = state.position = view.pointToWorld(state.position);
    state.frame = view.frame->rotation;
    view.frame = nullptr;
}

/// For a state in the world's frame, and a turn of any length. In the air it keeps the velocity that it does not owe to
/// its walking.
void OwnFrame::turnBy(const Quat& turn, bool aboutFoot) {
    MoverState& state = context_.state;
    const Quat old = std::exchange(state.frame, normalized(turn * state.frame));
    const bool isUpright = std::abs(state.frame.x) + std::abs(state.frame.z) < tolerance::unnoticedTilt;
    // Back where it began, it takes the quicker path again.
    if (isUpright && std::abs(state.frame.y) < tolerance::unnoticedTilt) state.frame = {};
    if (aboutFoot) state.position += (state.up() - rotate(old, upBy(1))) * context_.halfHeight;
    context_.nearby.changeView().axis.centre = state.position;
    if (state.grounded) return;
    state.groundNormal = state.groundFaceNormal = state.up();
    if (!state.upSettled) return;
    const Vec3 flight = rotate(old, spatial(state.momentum) + upBy(state.verticalVelocity));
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

bool OwnFrame::tryTurn(const Quat& turn) {
    leave();
    const MoverState before = context_.state;
    turnBy(turn, context_.settings.upSource == UpSource::ground);
    enter();
    if (findRoom()) return true;
    leave();
    context_.nearby.changeView().axis.centre = (context_.state = before).position;
    return false;
}

void OwnFrame::turnTo(const Vec3& up) {
    MoverState& state = context_.state;
    const Quat frame = context_.view().frame != nullptr ? context_.view().frame->rotation : state.frame;
    // On a planet each step turns a little, which needs no angle.
    const Vec3 now = rotate(frame, upBy(1)), normal = cross(now, up);
    const double slight = std::min(tolerance::sharpTurn, context_.longestSubStep() / (2 * context_.halfHeight)) / 2;
    if (const double sine = length(normal); state.upSettled && dot(now, up) > 0 && sine < slight) {
        if (sine > tolerance::unnoticedTilt) tryTurn({normal.x, normal.y, normal.z, 1 + dot(now, up)});
        return;
    }
    Arc arc = Arc::between(frame, up);
    if (arc.angle == 0) return;
    const bool aboutFoot = context_.settings.upSource == UpSource::ground;
    const bool isSharp = arc.angle > tolerance::sharpTurn;
    // A new character is simply made that way up. A capsule that is turned right over fills the same space.
    if (!state.upSettled || (arc.angle > math::pi / 2 && !aboutFoot)) {
        const double angle = state.upSettled ? math::pi : arc.angle;
        leave();
        turnBy(rotationAbout(arc.axis, angle), false);
        arc.angle -= angle;
    }
    const double pieces = std::ceil(std::abs(arc.angle) * 2 * context_.halfHeight / context_.longestSubStep());
    for (int piece = 0; piece < std::min<double>(pieces, tolerance::mostSubSteps); ++piece) {
        if (!tryTurn(rotationAbout(arc.axis, arc.angle / pieces))) break;
    }
    enter();
    if (!isSharp || !state.grounded || state.groundNormal.y >= context_.walkableNormalY) return;
    // The next move finds what it stands on now, if anything.
    forgetGround(state);
    state.wedged = false;
    state.groundNormal = state.groundFaceNormal = upBy(1);
}

}  // namespace surefoot::detail
