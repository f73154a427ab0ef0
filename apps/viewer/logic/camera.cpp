#include "logic/camera.hpp"

#include <algorithm>

#include "surefoot/character/camera_guard.hpp"
#include "surefoot/character/swept_character.hpp"

namespace surefoot::viewer {
namespace {

double headingAsDrawn(const Session& session) { return headingOf(poseOf(session.matrixOf(session.hero())).rotation); }

}  // namespace

void Camera::aimAt(const Session& session) {
    if (session.hero()) {
        yaw = headingAsDrawn(session);
    } else if (const Bounds& bounds = session.bounds(); !isEmpty(bounds)) {
        flyingFocus_ = centreOf(bounds);
        distance = std::max(distance, 0.6 * length(bounds.high - bounds.low));
    }
}

void Camera::turn(const Wish& wish) {
    yaw -= wish.look.x;
    pitch = std::clamp(pitch + wish.look.y, -defaultPitchLimit, defaultPitchLimit);
    distance = std::clamp(distance * wish.zoom, 1.0, 2000.0);
}

Quat Camera::rotation() const {
    return frame_.value_or(Quat{}) * rotationAbout({0, 1, 0}, yaw) * rotationAbout({1, 0, 0}, pitch);
}

View Camera::fly(const Wish& wish, double elapsed) {
    const Vec3 way{wish.move.x, (wish.jump ? 1.0 : 0.0) - (wish.crouch ? 1.0 : 0.0), -wish.move.y};
    flyingFocus_ += rotate(rotationAbout({0, 1, 0}, yaw), way) * (std::max(distance, 8.0) * elapsed);
    return {{flyingFocus_ + rotate(rotation(), {0, 0, distance}), rotation()}, flyingFocus_, distance};
}

View Camera::flyFreely(const Wish& wish, double elapsed) {
    const Vec3 rise{0, (wish.jump ? 1.0 : 0.0) - (wish.crouch ? 1.0 : 0.0), 0};
    const Vec3 way = rotate(rotation(), {wish.move.x, 0, -wish.move.y}) + rise;
    const Pose pose{*position_ + way * (2 * distance * elapsed), rotation()};
    return {pose, pose * Vec3{0, 0, -distance}, distance};
}

View Camera::follow(const Session& session, const Wish& wish, double elapsed) {
    if (free && !position_)
        position_ = (session.hero() ? session.eye() : flyingFocus_) + rotate(rotation(), {0, 0, distance});
    const View view = free ? flyFreely(wish, elapsed) : watch(session, wish, elapsed);
    position_ = view.pose.position;
    return view;
}

View Camera::watch(const Session& session, const Wish& wish, double elapsed) {
    if (!session.hero()) return fly(wish, elapsed);
    // In 1/s. A gravity zone turns the hero over in one step, which would be a jolt to watch.
    constexpr double turnRate = 8;
    const auto swept = session.hero().get<SweptCharacter>();
    const Quat frame = swept ? swept->moverState().frame : Quat{};
    frame_ = frame_ && *frame_ != frame ? slerp(*frame_, frame, 1 - std::exp(-turnRate * elapsed)) : frame;
    const Vec3 focus = flyingFocus_ = session.eye();
    if (firstPerson) {
        if (!session.live() && !session.player().atEnd() && !session.paused()) yaw = headingAsDrawn(session);
        return {{focus, rotation()}, focus, 0, true};
    }
    const MoverSettings hero = session.settings().value_or(MoverSettings());
    const Vec3 back = rotate(rotation(), {0, 0, 1});
    const Result<double> clear = cameraClearance(session.simulation().world().surfaces(), focus,
                                                 focus + back * distance, 0.6 * hero.radius, {.filter = hero.filter});
    const double returnSpeed = 2.5 * distance;
    reach_ = std::min(clear ? *clear : distance, reach_ + returnSpeed * elapsed);
    return {{focus + back * reach_, rotation()}, focus, reach_, reach_ < 3 * hero.radius};
}

}  // namespace surefoot::viewer
