#include "surefoot/motion/plane_character.hpp"

#include "motion/intent.hpp"
#include "motion/stepping.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {

void detail::describe(Fields& fields, PlaneCharacterState& state) {
    fields("yaw", state.def.yaw);
    fields("moveSpeed", state.def.moveSpeed);
    fields("gravity", state.def.gravity);
    fields("groundHeight", state.def.groundHeight);
    fields("jumpSpeed", state.def.jumpSpeed);
    fields("verticalVelocity", state.def.verticalVelocity);
    fields("grounded", state.def.grounded);
    fields("maxFallSpeed", state.def.maxFallSpeed);
    fields("intentForward", state.intentForward);
    fields("intentRight", state.intentRight);
    fields("yawUnwritten", state.yawUnwritten);
    fields("skippedSteps", state.skippedSteps);
}

Result<PlaneCharacter::Parts> PlaneCharacter::make(const Def& def) {
    SUREFOOT_TRY(requireFinite("yaw", def.yaw));
    SUREFOOT_TRY(requireNonNegative("moveSpeed", def.moveSpeed));
    SUREFOOT_TRY(requireFinite("gravity", def.gravity));
    SUREFOOT_TRY(requireFinite("groundHeight", def.groundHeight));
    SUREFOOT_TRY(requireNonNegative("jumpSpeed", def.jumpSpeed));
    SUREFOOT_TRY(requireFinite("verticalVelocity", def.verticalVelocity));
    SUREFOOT_TRY(requireLimit("maxFallSpeed", def.maxFallSpeed));
    return Parts{{def}};
}

Status PlaneCharacter::configure(const Def& def) const {
    SUREFOOT_TRY(make(def));
    if (def.yaw != yaw()) state().yawUnwritten = true;
    state().def = def;
    return {};
}

Status PlaneCharacter::set(double Def::* field, double value) const {
    Def changed = def();
    changed.*field = value;
    return configure(changed);
}

Status PlaneCharacter::setYaw(double yaw) const {
    SUREFOOT_TRY(requireFinite("yaw", yaw));
    state().def.yaw = yaw;
    state().yawUnwritten = true;
    return {};
}

Status PlaneCharacter::setMoveIntent(double forward, double right) const {
    const Result<Intent> intent = clampedIntent(forward, right);
    if (!intent) return intent.error();
    state().intentForward = intent->forward;
    state().intentRight = intent->right;
    return {};
}

bool PlaneCharacter::jump() const {
    Def& now = state().def;
    if (!now.grounded || now.jumpSpeed == 0) return false;
    now.verticalVelocity = now.jumpSpeed;
    now.grounded = false;
    return true;
}

void PlaneCharacter::ground() const {
    state().def.verticalVelocity = 0;
    state().def.grounded = true;
    const Vec3 position = host().position();
    if (position.y != groundHeight()) host().setPosition({position.x, groundHeight(), position.z}).orAbort();
}

bool PlaneCharacter::active() const {
    const State& now = state();
    return !now.def.grounded || now.intentForward != 0 || now.intentRight != 0 || now.yawUnwritten;
}

bool PlaneCharacter::step(Node node, double dt) const {
    State& now = state();
    Def next = now.def;
    const double forward = now.intentForward * next.moveSpeed;
    const double right = now.intentRight * next.moveSpeed;
    const math::SinCos heading = math::sinCos(next.yaw);
    Vec3 position = node.position();
    position.x += (right * heading.cos - forward * heading.sin) * dt;
    position.z += (-right * heading.sin - forward * heading.cos) * dt;
    if (!next.grounded) {
        next.verticalVelocity = std::max(next.verticalVelocity + next.gravity * dt, -next.maxFallSpeed);
        position.y += next.verticalVelocity * dt;
        if (position.y <= next.groundHeight) {
            position.y = next.groundHeight;
            next.verticalVelocity = 0;
            next.grounded = true;
        }
    }
    const math::SinCos half = math::sinCos(next.yaw / 2);
    std::optional<Pose> pose;
    if (std::isfinite(position.x + position.y + position.z)) pose = Pose{position, {0, half.sin, 0, half.cos}};
    if (!writeOrSkip(node, pose, now.skippedSteps)) return false;
    state().def = next;
    state().yawUnwritten = false;
    return true;
}

}  // namespace surefoot
