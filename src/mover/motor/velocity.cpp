#include "mover/motor/velocity.hpp"

#include <algorithm>

#include "base/float_mode.hpp"
#include "mover/motor/bodies.hpp"
#include "mover/motor/limits.hpp"
#include "mover/motor/materials.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::detail {
namespace {

Vec3 inOwnFrame(const MoverState& state, const Vec3& direction) {
    return state.frame == Quat{} ? direction : rotate(inverse(state.frame), direction);
}

void addTo(Vec2& part, const Vec3& change) { part = planar(spatial(part) + change); }

/// Raises the speed of `part` along `outward` to `least`.
void limitSpeed(Vec2& part, const Vec3& outward, double least) {
    if (part == Vec2{}) return;
    part = planar(spatial(part) - outward * std::min(0.0, dot(spatial(part), outward) - least));
}

void landOn(StepContext& context, const Obstacle& ground) {
    MoverState& state = context.state;
    const bool isGuessed = ground.kind() != SurfaceKind::fixed && !ground.surface->hasMotion();
    Vec3 groundVelocity = catchBody(context, ground, velocityOfGround(context, ground, context.foothold()));
    // What was measured on its last platform includes the belt.
    if (context.view().hasMaterials && !(isGuessed && ground.id == state.lastPlatform))
        groundVelocity += beltVelocity(context, ground);
    const Vec3 face = state.groundFaceNormal.y >= context.walkableNormalY ? state.groundFaceNormal : upBy(1);
    context.report.landed = true;
    context.report.landingSpeed = std::max(0.0, dot(groundVelocity - ownVelocity(state), face));

    if (hasInertia(context.settings.feel)) addTo(state.walkVelocity, spatial(state.slideVelocity));
    state.slideVelocity = {};
    context.landedWith = measureFromGround(context.settings.feel, state, groundVelocity);
    state.groundVelocity = groundVelocity;
    state.groundVelocityGuessed = isGuessed;
    state.lastPlatform = SurfaceId::none;
    state.grounded = true;
    state.jumping = false;
    state.airJumpsUsed = 0;
    state.coyoteTimeLeft = 0;
}

void changeGround(StepContext& context, const Obstacle& ground, bool wasGrounded) {
    MoverState& state = context.state;
    if (wasGrounded && ground.kind() == SurfaceKind::fixed && !context.view().hasMaterials)
        return stepOntoLevel(state, ground.id);
    state.ground = ground.id;
    state.groundMaterial = 0;
    state.riding = ground.kind() != SurfaceKind::fixed;
    state.groundPose = state.riding ? poseToFollow(*ground.surface) : Pose{};
    if (wasGrounded) {
        state.groundVelocity = context.view().velocityOf(ground.surface, context.foothold());
        if (context.view().hasMaterials) state.groundVelocity += beltVelocity(context, ground);
        state.groundVelocityGuessed = false;
    }
    state.weightVelocity = 0;
}

/// How fast a contact's surface moves along its normal, in the frame of the character's velocity.
double speedOfContact(const StepContext& context, size_t index) {
    const MoverContact& contact = context.report.contacts[index];
    const Surface* surface = context.workspace.contactDetails[index].surface;
    return dot(context.view().velocityOf(surface, contact.point) - context.frameVelocity(), contact.normal);
}

/// What comes closer shoves the character when it moves, and so has no need to speed it up.
MoveLimit limitOfContact(const StepContext& context, size_t index) {
    return {context.report.contacts[index].normal, std::min(speedOfContact(context, index), 0.0)};
}

/// A steep face turns a fall, or a throw, along itself. The character's own walking takes no part, so it cannot be
/// turned into climbing.
void slideAlongSlopes(StepContext& context, size_t firstContact) {
    MoverState& state = context.state;
    std::array<MoveLimit, mostContacts> limits;
    size_t count = 0;
    bool meetsSlope = false, meetsFace = false;
    for (size_t i = firstContact; i < context.report.contacts.size(); ++i) {
        limits[count++] = limitOfContact(context, i);
        if (context.report.contacts[i].normal.y <= tolerance::leastSlopeNormalY) continue;
        meetsSlope = true;
        meetsFace = meetsFace || context.workspace.contactDetails[i].flat;
    }
    if (!meetsSlope) return;
    const Vec3 thrown = meetsFace ? spatial(state.momentum) : Vec3{};
    const Vec3 before = thrown + spatial(state.slideVelocity) + upBy(state.verticalVelocity);
    const Vec3 after = closestAllowed(std::span(limits).first(count), before).value_or(Vec3{});
    // The change first undoes the momentum that it opposes.
    const Vec3 change = horizontalPart(after - before);
    const double opposed = std::clamp(-dot(thrown, normalized(change)), 0.0, length(change));
    addTo(state.momentum, normalized(change) * opposed);
    addTo(state.slideVelocity, change - normalized(change) * opposed);
    state.verticalVelocity = after.y + 0.0;
}

void stopAtWall(StepContext& context, size_t index) {
    MoverState& state = context.state;
    const Vec3& normal = context.report.contacts[index].normal;
    const ContactDetail& detail = context.workspace.contactDetails[index];
    const double lean = horizontalLength(normal);
    if (lean < tolerance::leastWallLean || normal.y >= context.walkableNormalY) return;
    const bool isUnderfoot = detail.inAir && normal.y > tolerance::leastSlopeNormalY;
    // In the air the round bottom is about to ride over a low edge, such as that of a stair.
    if (isUnderfoot && !detail.flat) return;
    const bool isCharacter = detail.surface != nullptr && detail.surface->def.kind == SurfaceKind::character;
    if (isCharacter && context.push.characterPush > 0) return;

    const Vec3 outward = horizontalPart(normal) / lean;
    const double wallSpeed = speedOfContact(context, index) / lean;
    if (!isUnderfoot) {
        limitSpeed(state.momentum, outward, std::min(wallSpeed, 0.0));
        limitSpeed(state.slideVelocity, outward, std::min(wallSpeed, 0.0));
    }
    const double least = std::min(wallSpeed - dot(spatial(state.momentum), outward), 0.0);
    limitSpeed(state.walkVelocity, outward, isUnderfoot ? std::min(wallSpeed, 0.0) : least);
    limitSpeed(state.instantVelocity, outward, isUnderfoot ? std::min(wallSpeed, 0.0) : least);
}

}  // namespace

Vec3 velocityOfGround(const StepContext& context, const Obstacle& ground, const Vec3& point) {
    if (ground.kind() == SurfaceKind::fixed) return {};
    if (ground.surface->hasMotion()) return context.view().velocityOf(ground.surface, point);
    return ground.id == context.state.lastPlatform ? context.state.groundVelocity : Vec3{};
}

void standOn(StepContext& context, const Obstacle& ground, const Vec3& normal, const Vec3& faceNormal) {
    MoverState& state = context.state;
    const bool wasGrounded = state.grounded;
    state.groundNormal = normal;
    state.groundFaceNormal = faceNormal;
    if (!wasGrounded) landOn(context, ground);
    state.verticalVelocity = 0;
    state.wedged = false;
    if (!isStandingOn(state, ground)) changeGround(context, ground, wasGrounded);
    if (context.view().hasMaterials) noteMaterialOfGround(context, ground);
}

Vec3 measureFromGround(const Feel& feel, MoverState& state, const Vec3& groundVelocity) {
    const Vec3 taken = horizontalPart(groundVelocity);
    if (!feel.keepPlatformMomentum || taken == Vec3{}) return {};
    addTo(state.momentum, -taken);
    // The two parts fade at different rates, so two that cancel now would not go on cancelling.
    const Vec3 along = normalized(spatial(state.momentum));
    const double opposed = std::clamp(-dot(spatial(state.walkVelocity), along), 0.0, length(spatial(state.momentum)));
    addTo(state.momentum, along * -opposed);
    addTo(state.walkVelocity, along * opposed);
    return taken;
}

double climbRateOf(const MoverSettings& settings, const MoverState& state) {
    const Vec3 face = inOwnFrame(state, state.groundFaceNormal);
    if (!state.grounded || state.wedged || horizontalPart(face) == Vec3{}) return 0;
    // A steeper face that bears it is the bevel of a stair.
    if (face.y < math::sinCos(settings.slopeLimit).cos * tolerance::slopeLimitShare) return 0;
    return -dot(horizontalPart(ownVelocity(state)), face) / face.y;
}

void leaveGround(const MoverSettings& settings, MoverState& state) {
    const Vec3 groundVelocity = inOwnFrame(state, state.groundVelocity);
    state.verticalVelocity = groundVelocity.y;
    if (settings.feel.keepPlatformMomentum) addTo(state.momentum, groundVelocity);
    state.lastPlatform = state.riding ? state.ground : SurfaceId::none;
    state.grounded = state.wedged = state.riding = state.groundVelocityGuessed = false;
    state.ground = SurfaceId::none;
    state.groundNormal = state.groundFaceNormal = state.up();
    state.groundPose = {};
    state.groundMaterial = 0;
    state.weightVelocity = 0;
}

bool tryJump(const MoverSettings& settings, MoverState& state) {
    double speed = settings.takeOffSpeed();
    if (speed == 0) return false;
    if (state.grounded) {
        if (settings.feel.slopeLaunch > 0)
            speed += settings.feel.slopeLaunch * std::max(climbRateOf(settings, state), 0.0);
        leaveGround(settings, state);
    } else if (state.coyoteTimeLeft == 0) {
        if (state.airJumpsUsed >= settings.feel.airJumps) {
            state.jumpBufferLeft = settings.feel.jumpBufferTime;
            return false;
        }
        ++state.airJumpsUsed;
        state.groundVelocity = {};
    }
    state.verticalVelocity = inOwnFrame(state, state.groundVelocity).y + speed;
    state.jumping = settings.feel.jumpCut < 1;
    state.coyoteTimeLeft = state.jumpBufferLeft = 0;
    return true;
}

void launch(const MoverSettings& settings, MoverState& state, const Vec3& velocity) {
    const Vec3 thrown = inOwnFrame(state, velocity);
    addTo(state.momentum, thrown);
    if (thrown.y > 0) {
        if (state.grounded) leaveGround(settings, state);
        // A jump pad throws as high whether it was walked onto or fallen onto.
        state.verticalVelocity = std::max(state.verticalVelocity, 0.0) + thrown.y;
        state.coyoteTimeLeft = 0;
        state.jumping = false;
    } else if (!state.grounded) {
        state.verticalVelocity += thrown.y;
    }
}

void fallOff(StepContext& context) {
    leaveGround(context.settings, context.state);
    context.state.coyoteTimeLeft = context.settings.feel.coyoteTime;
    context.report.leftGround = true;
    context.landedWith = {};
}

void endRise(StepContext& context) {
    double ceilingSpeed = 0;
    for (size_t i = 0; i < context.report.contacts.size(); ++i) {
        const MoverContact& contact = context.report.contacts[i];
        if (contact.normal.y < tolerance::ceilingNormalY)
            ceilingSpeed = context.view().velocityOf(context.workspace.contactDetails[i].surface, contact.point).y;
    }
    context.report.hitCeiling = true;
    context.state.verticalVelocity = std::min(context.state.verticalVelocity, ceilingSpeed + 0.0);
    context.state.jumping = false;
}

void clipVelocity(StepContext& context, size_t firstContact) {
    if (!context.state.grounded) slideAlongSlopes(context, firstContact);
    for (size_t i = firstContact; i < context.report.contacts.size(); ++i) stopAtWall(context, i);
}

void clipFreeVelocity(StepContext& context, size_t firstContact) {
    std::array<MoveLimit, mostContacts> limits;
    size_t count = 0;
    for (size_t i = firstContact; i < context.report.contacts.size(); ++i) limits[count++] = limitOfContact(context, i);
    context.state.setVelocity(
        closestAllowed(std::span(limits).first(count), ownVelocity(context.state)).value_or(Vec3{}));
}

}  // namespace surefoot::detail

namespace surefoot {

Vec3 MoverState::up() const { return frame == Quat{} ? Vec3{0, 1, 0} : rotate(frame, {0, 1, 0}); }

Vec3 MoverState::velocity() const {
    return frame == Quat{} ? detail::ownVelocity(*this) : rotate(frame, detail::ownVelocity(*this));
}

void MoverState::setVelocity(const Vec3& velocity) {
    const StandardFloatMode floatMode;
    if (velocity == this->velocity()) return;
    const Vec3 wanted = detail::inOwnFrame(*this, velocity);
    if (!grounded) verticalVelocity = wanted.y + 0.0;
    const Vec3 across = detail::horizontalPart(wanted);
    if (across == detail::horizontalPart(detail::ownVelocity(*this))) return;
    Vec2& walk = instantVelocity != Vec2{} ? instantVelocity : walkVelocity;
    const Vec3 along = normalized(across);
    const double walked = std::max(dot(detail::spatial(walk), along), 0.0);
    walk = detail::planar(walked >= length(across) ? across : along * walked);
    if (&walk != &walkVelocity) walkVelocity = {};
    momentum = detail::planar(across - detail::spatial(walk));
    slideVelocity = {};
}

}  // namespace surefoot
