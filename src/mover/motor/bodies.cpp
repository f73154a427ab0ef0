#include "mover/motor/bodies.hpp"

#include <algorithm>

#include "mover/motor/velocity.hpp"

namespace surefoot::detail {
namespace {

bool isBody(const Surface* surface) {
    return surface != nullptr && surface->def.kind == SurfaceKind::moving && surface->inverseMass() > 0;
}

double inverseMassAt(const StepContext& context, const Surface& body, const Vec3& point, const Vec3& direction) {
    const View& view = context.view();
    return body.motion->inverseMassAt(body.def.pose, view.pointToWorld(point), view.directionToWorld(direction));
}

/// An upright side touches along a line, of which a contact names any point. Pushing as low as the centre of mass
/// slides a crate where pushing at its top edge would tip it.
Vec3 lowered(const StepContext& context, const Surface& body, const Vec3& point) {
    const double centreY = context.view().pointFromWorld(body.def.pose * body.motion->given.centre).y;
    const double footY = context.state.position.y - context.halfHeight - context.settings.radius;
    return {point.x, std::min(point.y, std::max(centreY, footY)), point.z};
}

/// The nearest point of one body, at most `distance` beyond the skin, `time` steps from now.
std::optional<Proximity> nearestOn(StepContext& context, const Surface& body, const Vec3& position, double time,
                                   double distance) {
    View& view = context.nearby.changeView();
    view.only = &body;
    view.time = time;
    const auto found = context.nearby.nearest(context.axisAt(position), context.reach + distance, {});
    context.nearby.changeView().only = nullptr;
    view.time = 0;
    return found ? std::optional(found->proximity) : std::nullopt;
}

/// Where `body` first touches a character that goes on at `velocity`, if it does within the step. The point is on the
/// body as it stands now.
std::optional<Proximity> impactWith(StepContext& context, const Surface& body, const Vec3& velocity) {
    constexpr int mostAdvances = 8;
    const View& view = context.view();
    const double way = body.travel + length(velocity) * context.dt + context.slop;
    if (view.isPlain() && !mayBeWithin(body, context.axisAt(context.state.position), context.reach + way))
        return std::nullopt;
    double time = 0;
    for (int advance = 1; time <= 1; ++advance) {
        auto touch = nearestOn(context, body, context.state.position + velocity * (time * context.dt), time, way);
        if (!touch) break;
        if (time > 0) {
            const Pose& now = body.def.pose;
            touch->point =
                view.pointFromWorld(now * toLocal(body.motion->poseAfter(now, time), view.pointToWorld(touch->point)));
        }
        if (touch->distance <= (time == 0 ? context.reach : context.settings.radius) + 4 * context.slop ||
            advance == mostAdvances)
            return touch;
        const double closing = dot(view.velocityOf(&body, touch->point) - velocity, touch->normal);
        if (closing <= 0) break;
        time += (touch->distance - context.settings.radius) / (closing * context.dt);
    }
    return std::nullopt;
}

/// What it does not owe to its own walking, in the world's terms.
Vec3 carriedVelocity(const StepContext& context) {
    const MoverState& state = context.state;
    return spatial(state.momentum) + spatial(state.slideVelocity) + upBy(state.verticalVelocity) +
           context.frameVelocity();
}

Vec3 collideWith(StepContext& context, const Surface& body) {
    MoverState& state = context.state;
    const Vec3 carried = carriedVelocity(context);
    if (body.travel == 0 && horizontalPart(carried) == Vec3{} && carried.y <= 0) return {};
    const auto touch = impactWith(context, body, carried);
    if (!touch) return {};
    // What is underfoot is landed on, and feels only the character's `weight`.
    if (touch->normal.y > tolerance::liftableNormalY && !state.grounded) return {};
    const bool isSideways = touch->normal.y > -tolerance::leastSlopeNormalY;
    const Vec3 normal = isSideways ? normalized(horizontalPart(touch->normal)) : touch->normal;
    const Vec3 point = isSideways ? lowered(context, body, touch->point) : touch->point;

    const double walkingAway = std::max(0.0, dot(spatial(state.walkVelocity) + spatial(state.instantVelocity), normal));
    const double closing = dot(context.view().velocityOf(&body, point) - carried, normal) - walkingAway;
    const bool isLight = context.view().layerOf(&body) == Layer::light;
    // Nothing else takes a light body out of a character that the solver does not see.
    const double depth = context.reach - touch->distance - 2 * tolerance::harmlessDepthOf(context.settings);
    const double parting = isLight ? std::clamp(depth / context.dt / 4, 0.0, tolerance::leastHitSpeed) : 0;
    if (closing + parting <= 0 || normal == Vec3{}) return {};

    // The ground bears what presses the character down.
    const Vec3 yield = (state.grounded ? horizontalPart(normal) : normal) / context.push.pushMass;
    const double bodyInverseMass = inverseMassAt(context, body, point, normal);
    const bool isHit = closing > tolerance::leastHitSpeed;
    const double bounce = isHit ? tolerance::bounce / (1 + 1 / (bodyInverseMass * context.push.pushMass)) : 0;
    const double impulse = (closing + std::max(closing * bounce, parting)) / (dot(yield, normal) + bodyInverseMass);
    if (!context.noteImpulse({body.def.id, point, normal * -impulse, isHit})) return {};
    const Vec3 change = yield * impulse;
    state.momentum = planar(spatial(state.momentum) + change);
    state.verticalVelocity += change.y;
    return change;
}

/// A light body on its head goes up with it, though it has yet to move. One that has not got away is a ceiling.
bool isBeingLifted(StepContext& context, const Surface& body) {
    const double rise = context.state.verticalVelocity * context.dt;
    if (rise <= 0 || context.view().layerOf(&body) != Layer::light) return false;
    const auto touch = nearestOn(context, body, context.state.position, 0, rise);
    return touch && touch->normal.y < tolerance::ceilingNormalY &&
           context.reach - touch->distance < 2 * tolerance::harmlessDepthOf(context.settings);
}

/// Gives a body what it takes to keep ahead of `velocity`, as far as the character's strength goes.
void pushBody(StepContext& context, const Surface& body, const Vec3& touched, const Vec3& normal, const Vec3& velocity,
              double& budget) {
    const Vec3 inward = normalized(-horizontalPart(normal));
    if (dot(velocity, inward) <= 0) return;
    const Vec3 point = lowered(context, body, touched);
    double closing = dot(velocity + context.frameVelocity() - context.view().velocityOf(&body, point), inward);
    const double bodyInverseMass = inverseMassAt(context, body, point, inward);
    for (const BodyImpulse& given : context.report.impulses) {
        if (given.surface == body.def.id) closing -= dot(given.impulse, inward) * body.inverseMass();
    }
    if (closing <= 0) return;
    // An inelastic collision with `pushMass`, `pushRate` times a second. It never leaves a body faster than the pusher.
    const double whole = closing / bodyInverseMass;
    // With a finite acceleration the legs keep up only that much. Any more is the speed that it arrived with, once.
    const Feel& feel = context.settings.feel;
    const double sustained = std::min(
        closing, (context.state.grounded ? feel.acceleration : feel.airAcceleration) / (2 * tolerance::pushRate));
    const double paced = (closing - sustained + sustained * (tolerance::pushRate * context.dt)) /
                         (1 / context.push.pushMass + bodyInverseMass);
    const double impulse =
        std::min(context.push.pushImpulseScale * (context.isDebris(&body) ? whole : std::min(paced, whole)), budget);
    if (impulse > 0 && context.noteImpulse({body.def.id, point, inward * impulse})) budget -= impulse;
}

}  // namespace

Bounds regionOfHits(const StepContext& context) {
    const Vec3 move = (ownVelocity(context.state) + context.frameVelocity()) * context.dt;
    return grown(context.boundsAt(context.state.position), 2 * length(move) + context.slop);
}

Vec3 takeHits(StepContext& context) {
    Vec3 change;
    for (const Surface* surface : context.nearby.movingNear(regionOfHits(context))) {
        if (!isBody(surface) || surface->def.id == context.state.ground) continue;
        context.isNearDebris = context.isNearDebris || context.isDebris(surface);
        change += collideWith(context, *surface);
        if (isBeingLifted(context, *surface)) context.nearby.changeView().ignore(*surface);
    }
    return change;
}

void pushBodies(StepContext& context, const Vec3& velocity) {
    double budget = context.push.maxPushForce * context.dt;
    for (size_t i = 0; i < context.report.contacts.size(); ++i) {
        const MoverContact& contact = context.report.contacts[i];
        const Surface* surface = context.workspace.contactDetails[i].surface;
        if (isBody(surface)) pushBody(context, *surface, contact.point, contact.normal, velocity, budget);
    }
    if (!context.isNearDebris || !context.state.grounded) return;
    const double ahead = length(velocity) * context.dt;
    const Vec3& position = context.state.position;
    for (const Surface* surface : context.nearby.movingNear(grown(context.boundsAt(position), ahead))) {
        if (!context.isDebris(surface) || surface->def.id == context.state.ground) continue;
        const auto touch = nearestOn(context, *surface, position, 0, ahead);
        // What lies level with the ground, as the next plank of a bridge does, is walked on.
        if (!touch || touch->point.y <= context.foothold().y + 2 * context.settings.skinWidth) continue;
        if (touch->distance - context.reach <= -dot(velocity, touch->normal) * context.dt)
            pushBody(context, *surface, touch->point, touch->normal, velocity, budget);
    }
}

// The weight is a mass of its own that falls onto the ground in each step. It remembers its speed, so a body that is
// held comes to bear all of it, while a free one never falls faster than the character would.
void loadGround(StepContext& context) {
    MoverState& state = context.state;
    const Surface* ground = context.nearby.find(state.ground);
    if (!isBody(ground)) return;
    const Vec3 foothold = context.foothold();
    const double groundSpeed = context.view().velocityOf(ground, foothold).y;
    const double fallen = state.weightVelocity + context.settings.gravity * context.dt;
    const double impulse = std::max(0.0, groundSpeed - fallen) /
                           (1 / context.push.weight + inverseMassAt(context, *ground, foothold, upBy(1)));
    state.weightVelocity = fallen + impulse / context.push.weight;
    if (impulse > 0) static_cast<void>(context.noteImpulse({state.ground, foothold, upBy(-impulse)}));
}

Vec3 catchBody(StepContext& context, const Obstacle& ground, const Vec3& groundVelocity) {
    if (ground.layer != Layer::light || !context.isWalking) return groundVelocity;
    const Vec3 slip = horizontalPart(spatial(context.state.momentum) - groundVelocity);
    if (length(slip) <= tolerance::leastHitSpeed || !context.isDebris(ground.surface)) return groundVelocity;
    const Vec3 centre = context.view().pointFromWorld(ground.surface->def.pose * ground.surface->motion->given.centre);
    return context.noteImpulse({ground.id, centre, slip / ground.surface->inverseMass()}) ? groundVelocity + slip
                                                                                          : groundVelocity;
}

}  // namespace surefoot::detail
