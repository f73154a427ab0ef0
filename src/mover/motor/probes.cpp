// The motor's questions about what is near.

#include <algorithm>

#include "geometry/queries/gjk.hpp"
#include "mover/motor/footing.hpp"
#include "surefoot/mover/motor.hpp"

namespace surefoot {
namespace {

MotorHit hitFrom(const detail::StepContext& context, const detail::Encounter& met, double distance) {
    return {met.obstacle.id,
            met.proximity.point,
            met.proximity.normal + Vec3{},
            std::max(distance, 0.0),
            context.view().velocityOf(met.obstacle.surface, met.proximity.point),
            context.view().materialOf(met.obstacle)};
}

/// The first thing that the capsule would sink into, on its way from `start`.
std::optional<MotorHit> sweepCapsule(detail::StepContext& context, const Vec3& start, const Vec3& displacement) {
    const double distance = length(displacement);
    if (distance == 0) return std::nullopt;
    // Deeper than a sub-step leaves it, and than it already is in what it could not get out of.
    double sunk = context.reach - 4 * context.slop;
    if (const auto held = context.nearby.nearest(context.axisAt(start), sunk, context.allowed))
        sunk = held->proximity.distance - context.slop;
    const auto meets = [&](double along) {
        return context.nearby.nearest(context.axisAt(start + displacement * (along / distance)), sunk, context.allowed);
    };
    double clear = 0;
    for (int taken = 0; clear < distance && taken < detail::tolerance::mostSubSteps; ++taken) {
        double blocked = std::min(clear + context.longestSubStep(), distance);
        auto met = meets(blocked);
        if (!met) {
            clear = blocked;
            continue;
        }
        while (blocked - clear > context.slop / 2) {
            const double middle = (clear + blocked) / 2;
            const auto there = meets(middle);
            (there ? blocked : clear) = middle;
            if (there) met = there;
        }
        const double closing = -dot(met->proximity.normal, displacement) / distance;
        const double depth = context.reach - met->proximity.distance;
        return hitFrom(context, *met, blocked - depth / std::max(closing, detail::tolerance::leastSlopeNormalY));
    }
    return std::nullopt;
}

}  // namespace

std::optional<MotorHit> Motor::probe(const Vec3& displacement) const {
    if (!accepts(detail::magnitude(displacement))) return std::nullopt;
    return sweepCapsule(context_, state_.position, displacement);
}

std::optional<MotorHit> Motor::findWall(double distance) const {
    if (!accepts(distance < 0 ? infinity : distance)) return std::nullopt;
    detail::Axis axis = context_.axisAt(state_.position);
    const double reach = context_.reach + distance;
    auto met = context_.nearby.nearest(axis, reach, context_.allowed, context_.walkableNormalY);
    if (met && met->proximity.normal.y < detail::tolerance::ceilingNormalY) {
        // A ceiling hides the walls, but is further from the lower end.
        axis = {axis.centre - detail::upBy(axis.halfLength), 0};
        met = context_.nearby.nearest(axis, reach, context_.allowed, context_.walkableNormalY);
    }
    if (!met || met->proximity.normal.y < detail::tolerance::ceilingNormalY) return std::nullopt;
    return hitFrom(context_, *met, met->proximity.distance - context_.reach);
}

std::optional<Ledge> Motor::findLedge(const Vec3& direction, double reach, double height) const {
    if (!accepts(reach < 0 || height < 0 ? infinity : detail::magnitude(direction) + reach + height))
        return std::nullopt;
    const Vec3& start = state_.position;
    const Vec3 across = normalized(detail::horizontalPart(direction)) * reach;
    const auto top = context_.nearby.castGround(
        context_.groundCastAt(start + across, start.y + height + context_.slop, start.y), context_.allowed);
    if (!top || !top->obstacle.walkable || top->normal.y < context_.walkableNormalY ||
        top->obstacle.kind() == SurfaceKind::character)
        return std::nullopt;
    const double rise = context_.restingHeight(*top) - start.y;
    if (top->point.y - (start.y - context_.halfHeight - context_.reach) > height + context_.slop) return std::nullopt;
    const Vec3 above = start + detail::upBy(rise);
    // A top that slopes away has its edge higher than the place to stand, so the way across starts above the edge.
    const auto edge = context_.nearby.castGround(
        context_.groundCastAt(start + across / 2, above.y + context_.reach, above.y), context_.allowed);
    const Vec3 over = edge ? Vec3{start.x, context_.restingHeight(*edge), start.z} : above;
    if (sweepCapsule(context_, start, over - start) || sweepCapsule(context_, over, across)) return std::nullopt;
    return Ledge{top->obstacle.id, above + across, rise};
}

std::optional<MotorHit> Motor::findFloor(const Vec3& from, double depth, double radius) const {
    if (!accepts(depth < 0 || radius < 0 ? infinity : detail::magnitude(from) + depth + radius)) return std::nullopt;
    radius = std::max(radius, 2 * context_.slop);
    const Vec3 centre = from + detail::upBy(radius);
    // Smaller against steep faces, so that a top wins the edge that it shares with its side.
    const detail::GroundCast cast{centre,
                                  radius,
                                  radius - context_.slop,
                                  context_.walkableNormalY,
                                  centre.y,
                                  centre.y - depth,
                                  infinity,
                                  false,
                                  {.highestStep = context_.highestOneWayStep()}};
    const auto floor = context_.nearby.castGround(cast, detail::Allowance{}.with(detail::Layer::character, infinity));
    if (!floor) return std::nullopt;
    return MotorHit{floor->obstacle.id,
                    floor->point,
                    floor->faceNormal + Vec3{},
                    from.y - floor->point.y,
                    context_.view().velocityOf(floor->obstacle.surface, floor->point),
                    context_.view().materialOf(floor->obstacle)};
}

std::optional<MotorVolume> Motor::findVolume(VolumeKind kind, const VolumeProbe& probe) const {
    const detail::View& view = context_.view();
    const double size = detail::magnitude(probe.from) + detail::magnitude(probe.to) + probe.radius;
    if (!accepts(probe.radius < 0 ? infinity : size) || view.world == nullptr) return std::nullopt;
    const VolumeProbe inWorld{view.pointToWorld(probe.from), view.pointToWorld(probe.to), probe.radius};
    // A volume that comes here later must wake a character that is at rest.
    Bounds& consulted = context_.nearby.consulted;
    consulted = merged(consulted, grown(merged({inWorld.from, inWorld.from}, inWorld.to), probe.radius));
    const auto hit = surefoot::findVolume(*view.world, kind, inWorld, {view.filter, view.self});
    if (!hit) return std::nullopt;
    const detail::Surface& surface = *view.store->find(hit->surface);
    const Pose pose = view.poseOf(surface);
    const Bounds box = convexSolidOf(*surface.shape, {})->bounds();
    const Vec3 half = (box.high - box.low) * 0.5;
    return MotorVolume{hit->surface,
                       view.directionFromWorld(hit->current) + view.velocityOf(&surface, probe.from),
                       pose * (box.low + half),
                       {rotate(pose.rotation, {half.x, 0, 0}), rotate(pose.rotation, {0, half.y, 0}),
                        rotate(pose.rotation, {0, 0, half.z})}};
}

}  // namespace surefoot
