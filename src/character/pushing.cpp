#include "character/pushing.hpp"

#include "surefoot/physics/world.hpp"

namespace surefoot::detail {

void push(const PhysicsWorld& world, const CharacterContact& touch, const PushSettings& settings, double footY) {
    const MoverContact& contact = touch.contact;
    const Vec3 inward = normalized(Vec3{-contact.normal.x, 0, -contact.normal.z});
    if (!settings.pushDynamics || dot(touch.wantedVelocity, inward) <= 0) return;
    const SurfaceDef* surface = world.surfaces().find(contact.surface);
    if (surface == nullptr || surface->kind != SurfaceKind::moving) return;
    const std::optional<RigidBody> body = world.colliderOf(contact.surface)->body();
    if (!body || body->type() != BodyType::dynamic) return;

    // An upright side touches along a line, of which the contact names any point. Pushing as low as the centre of mass
    // slides a crate where pushing at its top edge would tip it.
    const double centreY = (body->pose() * body->massProperties().centerOfMass).y;
    const Vec3 point{contact.point.x, std::min(contact.point.y, std::max(centreY, footY)), contact.point.z};
    const double closingSpeed = dot(touch.wantedVelocity - body->velocityAt(point), inward);
    if (closingSpeed <= 0) return;
    const double impulse =
        settings.pushImpulseScale * closingSpeed / (1 / settings.pushMass + body->inverseMassAt(point, inward));
    // Refused only if it is not finite, and then nothing is pushed.
    if (impulse > 0) static_cast<void>(body->applyImpulse(inward * impulse, point));
}

}  // namespace surefoot::detail
