#include "mover/motor/materials.hpp"

#include <algorithm>

#include "mover/motor/depenetration.hpp"
#include "mover/motor/sub_steps.hpp"
#include "mover/motor/velocity.hpp"
#include "surefoot/mover/motor.hpp"

namespace surefoot::detail {
namespace {

/// A source's materials cannot be checked beforehand, so a bad one makes the step `skipped`.
const SurfaceMaterial& checkedMaterial(const StepContext& context, const Surface* surface, SurfaceId id,
                                       uint8_t index) {
    if (surface != nullptr) return surface->material(index);
    const SurfaceMaterial& supplied = context.view().suppliedMaterial(id, index);
    if (&supplied == &defaultMaterial() || validate(supplied)) return supplied;
    context.report.skipped = true;
    return defaultMaterial();
}

Vec3 velocityAlongFace(const StepContext& context, const Surface* surface, SurfaceId id, uint8_t index) {
    if (surface != nullptr && !surface->traits) return {};
    const Vec3& given = checkedMaterial(context, surface, id, index).velocity;
    if (given == Vec3{}) return {};
    const Vec3 velocity =
        context.view().directionFromWorld(surface != nullptr ? rotate(surface->def.pose.rotation, given) : given);
    const Vec3& normal = context.state.groundFaceNormal;
    return velocity - normal * dot(velocity, normal) + Vec3{};
}

}  // namespace

Vec3 beltVelocity(const StepContext& context, const Obstacle& ground) {
    return velocityAlongFace(context, ground.surface, ground.id, context.view().materialOf(ground));
}

Vec3 beltVelocity(const StepContext& context, const Surface* surface) {
    return velocityAlongFace(context, surface, context.state.ground, context.state.groundMaterial);
}

void noteMaterialOfGround(StepContext& context, const Obstacle& ground) {
    MoverState& state = context.state;
    state.groundMaterial = context.view().materialOf(ground);
    if (ground.kind() != SurfaceKind::fixed) return;
    state.groundVelocity = beltVelocity(context, ground.surface);
    state.riding = state.groundVelocity != Vec3{};
    state.groundPose = state.riding && ground.surface != nullptr ? ground.surface->def.pose : Pose{};
}

bool meetsOneWay(StepContext& context, const Vec3& move) {
    const Vec3 end = context.state.position + move;
    GroundCast cast = context.groundCastAt(end, end.y + context.reach, end.y);
    if (move.y < 0) cast.oneWay.depth += context.settings.skinWidth;
    return context.nearby.castOnOneWay(cast, context.allowed).has_value();
}

void catchOnRisingOneWay(StepContext& context, double time) {
    MoverState& state = context.state;
    GroundCast cast =
        context.groundCastAt(state.position, state.position.y + context.reach, state.position.y + context.slop);
    cast.oneWay.depth = context.reach;
    const auto touch = context.nearby.castOnOneWay(cast, context.allowed);
    if (!touch || touch->obstacle.id == state.ground) return;
    // A rider is carried along with the surfaces, but in the air it has made its whole move already.
    const double ownRise =
        state.grounded ? state.groundVelocity.y * time : std::max(state.verticalVelocity, 0.0) * context.dt;
    const double gained = context.view().velocityOf(touch->obstacle.surface, touch->point).y * time - ownRise;
    const Vec3 position{state.position.x, context.restingHeight(*touch), state.position.z};
    if (gained <= 0 || position.y - state.position.y > gained + 2 * context.slop) return;
    if (obstacleOverhead(context, position, state.position.y)) return;
    state.position = position;
    standOn(context, *touch);
}

}  // namespace surefoot::detail

namespace surefoot {

const SurfaceMaterial* Motor::groundMaterial() {
    if (!context_.view().hasMaterials || !state_.grounded || !accepts(0)) return nullptr;
    // A character that was loaded or put here must go on as one that has stood here all along.
    if (state_.ground == SurfaceId::none) {
        detail::depenetrate(context_);
        detail::groundSubStep(context_, {});
    }
    const SurfaceMaterial& material =
        detail::checkedMaterial(context_, context_.nearby.find(state_.ground), state_.ground, state_.groundMaterial);
    return &material != &detail::defaultMaterial() ? &material : nullptr;
}

const SurfaceMaterial& Motor::material(SurfaceId surface, uint32_t index) const {
    const detail::Surface* found = context_.nearby.find(surface);
    return found != nullptr ? found->material(index) : context_.view().suppliedMaterial(surface, index);
}

void Motor::dropThrough() {
    const SurfaceMaterial* ground = groundMaterial();
    context_.nearby.changeView().dropsThrough = true;
    if (ground == nullptr || !ground->oneWay) return;
    leaveGround();
    // Deeper than a platform still holds a character, so that the drop goes on after this step.
    detail::travel(context_, detail::upBy(-(settings_.skinWidth + 4 * context_.slop)));
}

}  // namespace surefoot
