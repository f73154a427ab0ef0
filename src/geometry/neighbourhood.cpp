#include "geometry/neighbourhood.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

Obstacle obstacleOf(const TriangleRef& ref) {
    const Cluster& cluster = *ref.cluster;
    const uint64_t part = (uint64_t{cluster.firstPack} + ref.pack) * packSize + ref.lane;
    return {cluster.surface, SurfaceId{cluster.surfaceId}, part, cluster.triangle(ref.pack, ref.lane)};
}

Bounds regionAround(const Axis& axis, double reach) {
    return boundsAround(axis.centre, {reach, reach + axis.halfLength, reach});
}

float relativeHeight(double height, const Vec3& origin) {
    return static_cast<float>(std::clamp<double>(height - origin.y, -farAway / 2, farAway / 2));
}

}  // namespace

Obstacle Touchdown::obstacle() const {
    return triangle.cluster != nullptr ? obstacleOf(triangle) : Obstacle::whole(*surface);
}

void Neighbourhood::gather(const Bounds& region, const Vec3& lead) {
    covered_ = region;
    // The kernels cull in floats, so they must be offered what lies a rounding error outside as well.
    gathered_.gather(scope_, grown(region, (region.high.x - region.low.x) / 128 + 1e-4), lead);
}

std::optional<Obstacle> Neighbourhood::nearest(const Axis& axis, double reach, double highestNormalY,
                                               double characterDrop) {
    const Axis longer{axis.centre - Vec3{0, characterDrop / 2, 0}, axis.halfLength + characterDrop / 2};
    const Bounds region = regionAround(longer, reach);
    cover(region);
    std::optional<Obstacle> best;
    double least = reach;
    const auto isBetter = [&](double distance, SurfaceId id) {
        return distance < least || (distance == least && best && id < best->id);
    };

    for (const SurfaceKind kind : {SurfaceKind::fixed, SurfaceKind::moving}) {
        const auto clusters = kind == SurfaceKind::fixed ? gathered_.fixedClusters() : gathered_.movingClusters();
        if (clusters.empty() || give(kind) >= reach) continue;
        const NearestTriangle found =
            kernels_.nearest(clusters, {axis.centre, static_cast<float>(axis.halfLength),
                                        static_cast<float>(reach - give(kind)), static_cast<float>(highestNormalY)});
        if (found.triangle.cluster == nullptr) continue;
        if (!isBetter(found.distance + give(kind), SurfaceId{found.triangle.cluster->surfaceId})) continue;
        least = found.distance + give(kind);
        best = obstacleOf(found.triangle);
    }
    for (const Surface* round : gathered_.rounds()) {
        if (!overlaps(round->bounds, region) || give(round->def.kind) >= reach) continue;
        const Obstacle obstacle = Obstacle::whole(*round);
        const Proximity proximity = measure(obstacle, round->def.kind == SurfaceKind::character ? longer : axis);
        if (proximity.normal.y > highestNormalY || !isBetter(proximity.distance, obstacle.id)) continue;
        least = proximity.distance;
        best = obstacle;
    }
    return best;
}

std::optional<Obstacle> Neighbourhood::enclosing(const Vec3& point) {
    cover({point, point});
    const Surface* found = nullptr;
    for (const Surface* solid : gathered_.solids()) {
        if (!solid->encloses(point) || give(solid->def.kind) == infinity) continue;
        if (found == nullptr || solid->def.id < found->def.id) found = solid;
    }
    if (found == nullptr) return std::nullopt;
    return Obstacle::whole(*found);
}

std::optional<Touchdown> Neighbourhood::drop(const Drop& drop) { return dropWith(drop, give_); }

std::optional<Touchdown> Neighbourhood::lookDown(const Vec3& from, double lowest, double width) {
    return dropWith({from, width, width, 0, from.y, lowest}, {0, 0, infinity});
}

std::optional<Touchdown> Neighbourhood::dropWith(const Drop& drop, const Gives& gives) {
    const Vec3& origin = drop.origin;
    const Bounds region{{origin.x - drop.radius, drop.lowest - drop.radius, origin.z - drop.radius},
                        {origin.x + drop.radius, drop.highest, origin.z + drop.radius}};
    cover(region);
    std::optional<Touchdown> best;
    dropOnTriangles(gathered_.fixedClusters(), drop, gives[static_cast<size_t>(SurfaceKind::fixed)], best);
    dropOnTriangles(gathered_.movingClusters(), drop, gives[static_cast<size_t>(SurfaceKind::moving)], best);
    for (const Surface* round : gathered_.rounds()) {
        const double radius = drop.radius - gives[static_cast<size_t>(round->def.kind)];
        if (radius <= 0 || !overlaps(round->bounds, region)) continue;
        const auto touch = dropOnRound(*round, {origin.x, drop.highest, origin.z}, radius, drop.lowest);
        if (!touch || touch->point.y > drop.highestTouch) continue;
        if (drop.walkableOnly && touch->normal.y < drop.walkableNormalY) continue;
        const SurfaceId id = round->def.id;
        if (best && (touch->distance < best->height || (touch->distance == best->height && best->id < id))) continue;
        best = Touchdown{touch->distance, touch->point, touch->normal, touch->normal.y, true, round, id};
    }
    return best;
}

void Neighbourhood::dropOnTriangles(std::span<const Cluster* const> clusters, const Drop& drop, double give,
                                    std::optional<Touchdown>& best) const {
    if (clusters.empty() || give >= drop.steepRadius) return;
    const Vec3& origin = drop.origin;
    const DroppedOnTriangle found = kernels_.drop(
        clusters, {origin, static_cast<float>(drop.radius - give), static_cast<float>(drop.steepRadius - give),
                   static_cast<float>(drop.walkableNormalY), relativeHeight(drop.highest, origin),
                   relativeHeight(drop.lowest, origin), relativeHeight(drop.highestTouch, origin), drop.walkableOnly});
    const Cluster* cluster = found.triangle.cluster;
    if (cluster == nullptr || (best && origin.y + found.height <= best->height)) return;

    const Vec3 touch{found.touch[0], found.touch[1], found.touch[2]};
    const Vec3 stored = TrianglePack::get(cluster->packs[found.triangle.pack].normal, found.triangle.lane);
    const Vec3 face = stored.y < 0 ? -stored : stored;
    // Adding zero clears the sign of a zero, which instruction sets do not agree on.
    const Vec3 normal = (found.onFace ? face : normalized(Vec3{0, found.height, 0} - touch)) + Vec3{};
    best = Touchdown{origin.y + found.height,       origin + touch, normal, face.y, found.onFace, cluster->surface,
                     SurfaceId{cluster->surfaceId}, found.triangle};
}

Proximity Neighbourhood::measure(const Obstacle& obstacle, const Axis& axis) const {
    Proximity proximity = obstacle.measure(axis);
    proximity.distance += give(obstacle.kind());
    return proximity;
}

bool Neighbourhood::isVacant(const Bounds& region) const {
    if (scope_.source != nullptr) return false;
    bool vacant = true;
    if (scope_.store == nullptr) return vacant;
    scope_.store->search(FloatBox::around(region), [&](const Surface& surface) {
        vacant = vacant && !(overlaps(surface.bounds, region) && scope_.admits(surface));
    });
    return vacant;
}

bool Neighbourhood::hasMovingSurfaceIn(const Bounds& region) const {
    if (scope_.store == nullptr || scope_.store->moving().empty()) return false;
    bool found = false;
    scope_.store->moving().search(FloatBox::around(region), [&](const Surface& surface) {
        found = found || (overlaps(surface.bounds, region) && scope_.admits(surface));
    });
    return found;
}

}  // namespace surefoot::detail
