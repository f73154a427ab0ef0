#include "surefoot/mover/motor.hpp"

#include <algorithm>

#include "mover/modes/steering.hpp"
#include "mover/motor/bodies.hpp"
#include "mover/motor/footing.hpp"
#include "mover/motor/riding.hpp"
#include "mover/motor/sub_steps.hpp"
#include "mover/motor/velocity.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

bool mayMeetBodies(const detail::StepContext& context) {
    return context.nearby.mayHaveBodies() && context.push.pushDynamics;
}

bool mayBeHit(const detail::StepContext& context) {
    // A source's bodies are known only once they have been looked for.
    if (context.view().source != nullptr) context.nearby.movingNear(detail::regionOfHits(context));
    return mayMeetBodies(context);
}

/// Changes the half height with the feet kept in place, if there is room.
bool resizeTo(detail::StepContext& context, double halfHeight) {
    MoverState& state = context.state;
    const double growth = halfHeight - context.halfHeight;
    if (growth > 0) {
        const Vec3 top = state.position + detail::upBy(context.halfHeight);
        const detail::Axis added = detail::Axis::between(top, top.y + 2 * growth);
        const bool isPressedDown = state.pressNormal.y < detail::tolerance::ceilingNormalY;
        if (isPressedDown || context.nearby.nearest(added, context.reach - 4 * context.slop, context.allowed))
            return false;
    }
    state.position.y += growth;
    context.halfHeight = halfHeight;
    if (context.settings.feel.eyeSmoothingTime > 0) state.eyeLag -= 2 * growth;
    return true;
}

double halfHeightOfStance(const MoverSettings& settings, bool crouched) {
    return crouched ? settings.halfHeight * settings.feel.crouchScale : settings.halfHeight;
}

}  // namespace

Motor::Motor(detail::StepContext& context, const Heading& heading)
    : context_(context),
      settings_(context.settings),
      state_(context.state),
      report_(context.report),
      dt_(context.dt),
      heading_(heading) {}

bool Motor::accepts(double magnitude) const {
    if (!detail::isModest(magnitude + detail::magnitude(state_.position))) report_.skipped = true;
    return !report_.skipped;
}

double Motor::halfHeight() const { return context_.halfHeight; }
bool Motor::isWalkable(const Vec3& normal) const { return normal.y >= context_.walkableNormalY; }
double Motor::climbRate() const { return detail::climbRateOf(settings_, state_); }

Vec3 Motor::intent(const MoverInput& input, double speed) const {
    const bool isKnown = input.yaw == heading_.yaw;
    return detail::intentOf(input, isKnown ? math::SinCos{heading_.sin, heading_.cos} : math::sinCos(input.yaw), speed);
}

void Motor::setVelocity(const Vec3& velocity) {
    if (!accepts(detail::magnitude(velocity))) return;
    state_.setVelocity(velocity);
    if (!state_.grounded || velocity.y <= 0) return;
    leaveGround();
    state_.verticalVelocity += velocity.y;
}

void Motor::leaveGround() {
    if (!state_.grounded) return;
    detail::leaveGround(settings_, state_);
    report_.leftGround = true;
}

bool Motor::jump() {
    const bool wasGrounded = state_.grounded;
    if (!detail::tryJump(settings_, state_)) return false;
    report_.jumped = true;
    report_.leftGround = report_.leftGround || wasGrounded;
    return true;
}

void Motor::launch(const Vec3& velocity) {
    if (!accepts(detail::magnitude(velocity))) return;
    if (velocity.y > 0) leaveGround();
    detail::launch(settings_, state_, velocity);
}

Vec3 Motor::move(const Vec3& velocity, const MoveOptions& options) {
    setVelocity(velocity);
    if (!options.lands && state_.grounded) {
        leaveGround();
        state_.verticalVelocity += velocity.y;
    }
    moveBy(this->velocity() * dt_, options);
    return this->velocity();
}

void Motor::moveBy(const Vec3& displacement, const MoveOptions& options) {
    if (!accepts(detail::magnitude(displacement))) return;
    if (!options.lands) leaveGround();
    context_.stepHeight = options.steps ? settings_.stepHeight : 0;
    context_.snapDistance = options.snaps ? settings_.groundSnapDistance : 0;
    const size_t firstContact = report_.contacts.size();
    const bool startedOnFoot = state_.grounded;
    const double startY = state_.position.y;

    Vec3 move = displacement;
    if (!context_.hasMoved && mayBeHit(context_)) move += detail::takeHits(context_) * dt_;
    if (state_.grounded) move.y = 0;
    const auto travel = options.lands ? detail::travel : detail::travelFreely;
    if (state_.pressNormal == Vec3{}) {
        travel(context_, move);
    } else {
        move = detail::resistPress(context_, move);
        const MoverState pressed = state_;
        travel(context_, move);
        detail::undoMoveIntoPress(context_, pressed, pressed.pressNormal);
    }
    context_.hasMoved = true;

    if (report_.contacts.size() > firstContact)
        (options.lands ? detail::clipVelocity : detail::clipFreeVelocity)(context_, firstContact);
    // It has flown a whole step at the ground's speed, and the ground is about to carry it that way again.
    if (context_.landedWith != Vec3{}) detail::travel(context_, std::exchange(context_.landedWith, {}) * -dt_);
    if (startedOnFoot && state_.grounded) context_.riseOnFoot += state_.position.y - startY;
}

bool Motor::resize(double halfHeight) {
    if (!accepts(halfHeight < 0 ? infinity : halfHeight)) return false;
    if (!resizeTo(context_, halfHeight > 0 ? halfHeight : halfHeightOfStance(settings_, state_.crouched))) return false;
    state_.resizedHalfHeight = halfHeight + 0.0;
    return true;
}

bool Motor::setCrouched(bool crouched) {
    if (!accepts(0)) return false;
    if (state_.resizedHalfHeight == 0 && !resizeTo(context_, halfHeightOfStance(settings_, crouched))) return false;
    state_.crouched = crouched;
    return true;
}

void Motor::pushBodies(const Vec3& velocity) {
    if (mayMeetBodies(context_) && accepts(detail::magnitude(velocity))) detail::pushBodies(context_, velocity);
}

Vec3 Motor::pointToWorld(const Vec3& point) const { return context_.view().pointToWorld(point); }
Vec3 Motor::pointFromWorld(const Vec3& point) const { return context_.view().pointFromWorld(point); }
Vec3 Motor::directionToWorld(const Vec3& direction) const { return context_.view().directionToWorld(direction); }
Vec3 Motor::directionFromWorld(const Vec3& direction) const { return context_.view().directionFromWorld(direction); }

}  // namespace surefoot
