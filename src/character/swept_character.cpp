#include "surefoot/character/swept_character.hpp"

#include "base/checks.hpp"
#include "character/swept_profiles.hpp"
#include "geometry/world/surface_traits.hpp"
#include "motion/intent.hpp"
#include "mover/batch/memo.hpp"
#include "surefoot/mover/byte_forms.hpp"
#include "surefoot/physics/collider.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot {
namespace {

/// The part of a mover's state that a document holds.
MoverState savedPart(const MoverState& state) {
    MoverState saved;
    detail::forEachField(&state, [&](const char* /*name*/, auto member, detail::InDocument inDocument) {
        if (inDocument == detail::InDocument::yes) saved.*member = state.*member;
    });
    return saved;
}

}  // namespace

void detail::SweptCache::reset() {
    memoIn(mover).rest = Rest::none;
    if (memoIn(mover).standsStill()) memoIn(mover).holdHints();
}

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
    MoverState motion = savedPart(def.motion);
    SUREFOOT_TRY(validate(motion));
    motion.groundNormal = motion.groundFaceNormal = motion.up();
    return Parts{{.input = {.yaw = def.yaw}, .mover = motion}, {*std::move(profile)}};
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
    if (def.yaw != now.input.yaw) setYaw(def.yaw).orAbort();
    // A change of settings alone leaves a rider on its platform.
    if (savedPart(parts->state.mover) != savedPart(now.mover)) {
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

Status SweptCharacter::setMoverState(const MoverState& wanted) const {
    SUREFOOT_TRY(validate(wanted));
    const std::optional<Pose> local = host().poseFromWorld({wanted.position, {}});
    if (!local) return Error{"position", "cannot be reached, since the node's parent flattens space"};
    SUREFOOT_TRY(host().setPosition(local->position));
    const Capsule before = detail::capsuleOf(mover(), state().mover);
    State& now = wake();
    now.mover = wanted;
    // As the next step will read it back, so that rounding does not cost it its ground.
    now.mover.position = host().worldPose().position;
    now.yawUnwritten = true;
    detail::resizeMatchingCollider(host(), before, detail::capsuleOf(mover(), wanted));
    return {};
}

Status SweptCharacter::setInput(const MoverInput& input) const {
    SUREFOOT_TRY(validate(input));
    if (input == state().input) return {};
    State& now = wake();
    now.yawUnwritten = now.yawUnwritten || input.yaw != now.input.yaw;
    now.input = input;
    return {};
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
    now.input.yaw = yaw;
    now.yawUnwritten = true;
    return {};
}

Status SweptCharacter::setMoveIntent(double forward, double right) const {
    const Result<Intent> intent = clampedIntent(forward, right);
    if (!intent) return intent.error();
    State& now = wake();
    now.input.forward = intent->forward;
    now.input.right = intent->right;
    return {};
}

bool SweptCharacter::jump() const {
    State& now = wake();
    const bool wasGrounded = now.mover.grounded;
    now.input.jumpReleased = false;
    if (!wasGrounded && (now.mover.modeVector != Vec3{} || now.mover.mode == ModeId::swimming)) {
        now.input.jump = true;
        return false;
    }
    if (!mover().jump(now.mover)) return false;
    now.jumped = true;
    now.tookOff = now.tookOff || wasGrounded;
    return true;
}

Status SweptCharacter::translate(const Vec3& displacement) const {
    const Vec3 sum = state().input.displacement + displacement;
    SUREFOOT_TRY(requireFinite("displacement", sum));
    wake().input.displacement = sum;
    return {};
}

Status SweptCharacter::launch(const Vec3& velocity) const {
    State& now = wake();
    const bool wasGrounded = now.mover.grounded;
    SUREFOOT_TRY(mover().launch(now.mover, velocity));
    now.tookOff = now.tookOff || (wasGrounded && !now.mover.grounded);
    return {};
}

Status SweptCharacter::teleport(const Vec3& position) const {
    SUREFOOT_TRY(host().setPosition(position));
    State& now = wake();
    const MoverState before = std::exchange(now.mover, {});
    // It keeps its size, its heading and its modes' memory, and takes the up of where it has come to.
    now.mover.crouched = before.crouched;
    now.mover.resizedHalfHeight = before.resizedHalfHeight;
    now.mover.frame = before.frame;
    now.mover.groundNormal = now.mover.groundFaceNormal = before.up();
    now.mover.modeState = before.modeState;
    now.mover.mode = before.mode;
    now.input.displacement = now.input.launch = {};
    now.teleportedOnFoot = now.teleportedOnFoot || before.grounded;
    cache().teleported = true;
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

const SurfaceMaterial& SweptCharacter::groundMaterial() const {
    const MoverState& mover = state().mover;
    const Node ground = host().scene().node(NodeId::fromBits(static_cast<uint64_t>(mover.ground)));
    const std::optional<Collider> collider = ground ? ground.get<Collider>() : std::nullopt;
    const SurfaceMaterials* all = collider ? collider->def().surfaceMaterials.get() : nullptr;
    return all != nullptr && mover.groundMaterial < all->list.size() ? all->list[mover.groundMaterial]
                                                                     : detail::defaultMaterial();
}

bool SweptCharacter::active() const { return isActive(state()); }

}  // namespace surefoot
