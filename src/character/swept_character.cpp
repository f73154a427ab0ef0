#include "surefoot/character/swept_character.hpp"

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "character/swept_profiles.hpp"
#include "motion/intent.hpp"
#include "mover/modes/feel.hpp"
#include "surefoot/physics/collider.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot {
namespace {

/// The part of a mover's state that a document holds.
MoverState savedPart(const MoverState& state) {
    return {.verticalVelocity = state.verticalVelocity,
            .grounded = state.grounded,
            .crouched = state.crouched,
            .jumping = state.jumping,
            .airJumpsUsed = state.airJumpsUsed,
            .walkVelocity = state.walkVelocity,
            .momentum = state.momentum,
            .coyoteTimeLeft = state.coyoteTimeLeft,
            .jumpBufferLeft = state.jumpBufferLeft,
            .eyeLag = state.eyeLag};
}

Status validateMotion(const MoverState& motion) {
    SUREFOOT_TRY(requireFinite("verticalVelocity", motion.verticalVelocity));
    SUREFOOT_TRY(requireFinite("walkVelocity", motion.walkVelocity));
    SUREFOOT_TRY(requireFinite("momentum", motion.momentum));
    SUREFOOT_TRY(requireNonNegative("coyoteTimeLeft", motion.coyoteTimeLeft));
    SUREFOOT_TRY(requireNonNegative("jumpBufferLeft", motion.jumpBufferLeft));
    return requireFinite("eyeLag", motion.eyeLag);
}

}  // namespace

detail::SweptCache::SweptCache() { new (storage.data()) SweptMemo; }

void detail::SweptCache::reset() { memoIn(*this).rest = Rest::none; }

void detail::resizeMatchingCollider(Node host, const Capsule& before, const Capsule& now) {
    const std::optional<Collider> collider = host.get<Collider>();
    const auto* capsule = collider ? std::get_if<Capsule>(collider->def().shape.get()) : nullptr;
    const auto isSame = [](const Capsule& a, const Capsule& b) {
        return a.radius == b.radius && a.halfHeight == b.halfHeight;
    };
    if (capsule == nullptr || !isSame(*capsule, before) || isSame(before, now)) return;
    ColliderDef def = collider->def();
    def.shape = shareShape(now);
    if (const Status resized = collider->configure(std::move(def)); !resized) {
        host.scene().warnOnce(host.handle(), "its collider keeps its size: " + resized.error().describe());
    }
}

Result<SweptCharacter::Parts> SweptCharacter::make(const Def& def) {
    auto profile = detail::profileFor(def);
    if (!profile) return profile.error();
    SUREFOOT_TRY(requireFinite("yaw", def.yaw));
    SUREFOOT_TRY(validateMotion(def.motion));
    return Parts{{.yaw = def.yaw, .mover = savedPart(def.motion)}, {*std::move(profile)}};
}

SweptCharacter::Def SweptCharacter::def() const {
    Def def = detail::settingsOf(*settings().profile);
    def.yaw = yaw();
    def.motion = savedPart(state().mover);
    return def;
}

Status SweptCharacter::configure(const Def& def) const {
    Result<Parts> parts = make(def);
    if (!parts) return parts.error();
    const Capsule before = detail::capsuleOf(mover(), state().mover);
    State& now = wake();
    if (def.yaw != now.yaw) setYaw(def.yaw).orAbort();
    // A change of settings alone leaves a rider on its platform.
    if (parts->state.mover != savedPart(now.mover)) {
        parts->state.mover.position = now.mover.position;
        now.mover = parts->state.mover;
    }
    if (!matches(*settings().profile, def)) editSettings() = std::move(parts->settings);
    detail::resizeMatchingCollider(host(), before, detail::capsuleOf(mover(), now.mover));
    return {};
}

const Mover& SweptCharacter::mover() const { return settings().profile->mover; }

MoverState SweptCharacter::moverState() const {
    MoverState now = state().mover;
    now.position = host().worldPose().position;
    return now;
}

SweptCharacter::State& SweptCharacter::wake() const {
    cache().reset();
    return state();
}

Status SweptCharacter::set(double MoverSettings::* field, double value) const {
    Def changed = def();
    changed.mover.*field = value;
    return configure(changed);
}

Status SweptCharacter::setYaw(double yaw) const {
    SUREFOOT_TRY(requireFinite("yaw", yaw));
    State& now = wake();
    now.yaw = yaw;
    now.yawUnwritten = true;
    return {};
}

Status SweptCharacter::setMoveIntent(double forward, double right) const {
    const Result<Intent> intent = clampedIntent(forward, right);
    if (!intent) return intent.error();
    State& now = wake();
    now.intentForward = intent->forward;
    now.intentRight = intent->right;
    return {};
}

bool SweptCharacter::jump() const {
    State& now = wake();
    const bool wasGrounded = now.mover.grounded;
    now.jumpReleased = false;
    if (!mover().jump(now.mover)) return false;
    now.jumped = true;
    now.tookOff = now.tookOff || wasGrounded;
    return true;
}

Status SweptCharacter::translate(const Vec3& displacement) const {
    const Vec3 sum = state().translation + displacement;
    SUREFOOT_TRY(requireFinite("displacement", sum));
    wake().translation = sum;
    return {};
}

Status SweptCharacter::launch(const Vec3& velocity) const {
    SUREFOOT_TRY(requireWithin("velocity", length(velocity), 0, 1e9));
    const StandardFloatMode floatMode;
    State& now = wake();
    const bool wasGrounded = now.mover.grounded;
    detail::launch(mover().settings(), now.mover, velocity);
    now.tookOff = now.tookOff || (wasGrounded && !now.mover.grounded);
    return {};
}

Status SweptCharacter::teleport(const Vec3& position) const {
    SUREFOOT_TRY(host().setPosition(position));
    MoverState& now = wake().mover;
    now = {.crouched = now.crouched};
    return {};
}

void SweptCharacter::ground() const {
    MoverState& now = wake().mover;
    now.verticalVelocity = 0;
    now.grounded = true;
    now.jumping = false;
}

std::optional<RigidBody> SweptCharacter::groundBody() const {
    const Node ground = host().scene().node(NodeId::fromBits(static_cast<uint64_t>(state().mover.ground)));
    const std::optional<Collider> collider = ground ? ground.get<Collider>() : std::nullopt;
    return collider ? collider->body() : std::nullopt;
}

bool SweptCharacter::active() const { return isActive(state()); }

}  // namespace surefoot
