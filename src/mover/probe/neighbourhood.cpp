#include "mover/probe/neighbourhood.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

Obstacle obstacleOf(const TriangleRef& ref) {
    const Cluster& cluster = *ref.cluster;
    const uint64_t part = (uint64_t{cluster.firstPack} + ref.pack) * packSize + ref.lane;
    return {cluster.surface, SurfaceId{cluster.surfaceId}, part, cluster.triangle(ref.pack, ref.lane)};
}

Encounter encounterWith(const NearestTriangle& found, const Axis& axis) {
    const TriangleRef& ref = found.triangle;
    const Obstacle obstacle = obstacleOf(ref);
    // Floats cannot tell which side is out from so close.
    if (found.distance < 1e-3) return {obstacle, obstacle.measure(axis)};
    const Vec3 point{found.point[0], found.point[1], found.point[2]};
    const Vec3 away = Vec3{0, std::clamp(point.y, -axis.halfLength, axis.halfLength), 0} - point;
    const Vec3 stored = TrianglePack::get(ref.cluster->packs[ref.pack].normal, ref.lane);
    const double height = dot(stored, away);
    if (found.onFace || height * height > (1 - 4e-7) * lengthSquared(away)) {
        return {obstacle, {std::abs(height), height < 0 ? -stored : stored, axis.centre + point, true}};
    }
    const double distance = length(away);
    return {obstacle, {distance, away * (1 / distance), axis.centre + point}};
}

float relativeHeight(double height, const Vec3& origin) {
    return static_cast<float>(std::clamp<double>(height - origin.y, -farAway / 2, farAway / 2));
}

}  // namespace

Obstacle GroundHit::obstacle() const {
    return triangle.cluster != nullptr ? obstacleOf(triangle) : Obstacle::whole(*surface);
}

void Neighbourhood::gather(const Bounds& region, const Vec3& lead) {
    covered_ = region;
    // The kernels cull in floats, so they must be offered what lies a rounding error outside as well.
    gathered_.gather(scope_, grown(region, (region.high.x - region.low.x) / 128 + 1e-4), lead);
}

const Encounter* Neighbourhood::nearest(const Axis& axis, double reach, double highestNormalY,
                                        double characterExtension) {
    const Axis longer{axis.centre - Vec3{0, characterExtension / 2, 0}, axis.halfLength + characterExtension / 2};
    const Bounds region = longer.boundsWithin(reach);
    cover(region);
    double least = reach;
    SurfaceId leastId = SurfaceId::none;
    const auto takes = [&](double distance, SurfaceId id) {
        if (distance > least || (distance == least && id >= leastId)) return false;
        least = distance;
        leastId = id;
        return true;
    };
    const auto searchTriangles = [&](std::span<const Cluster* const> clusters, double give) {
        if (clusters.empty() || give >= reach) return;
        const NearestTriangle found =
            kernels_.nearest(clusters, {axis.centre, static_cast<float>(axis.halfLength),
                                        static_cast<float>(reach - give), static_cast<float>(highestNormalY)});
        const Cluster* cluster = found.triangle.cluster;
        if (cluster == nullptr || !takes(found.distance + give, SurfaceId{cluster->surfaceId})) return;
        encounter_ = encounterWith(found, axis);
        encounter_.proximity.distance += give;
    };
    searchTriangles(gathered_.fixedClusters(), give(SurfaceKind::fixed));
    searchTriangles(gathered_.movingClusters(), give(SurfaceKind::moving));
    for (const NearRound& near : gathered_.rounds()) {
        if (near.isBeyond(axis.centre, reach)) continue;
        const Surface* round = near.surface;
        if (!overlaps(round->bounds, region) || give(round->def.kind) >= reach) continue;
        Proximity proximity = measureRound(*round, round->def.kind == SurfaceKind::character ? longer : axis);
        proximity.distance += give(round->def.kind);
        if (proximity.normal.y <= highestNormalY && takes(proximity.distance, round->def.id)) {
            encounter_ = {Obstacle::whole(*round), proximity};
        }
    }
    return least < reach ? &encounter_ : nullptr;
}

std::optional<Obstacle> Neighbourhood::enclosing(const Vec3& point) {
    cover({point, point});
    const Surface* found = nullptr;
    const auto consider = [&](const Surface* solid) {
        if (!solid->encloses(point) || give(solid->def.kind) == infinity) return;
        if (found == nullptr || solid->def.id < found->def.id) found = solid;
    };
    for (const Cluster* cluster : gathered_.fixedClusters()) {
        if (point.y - cluster->origin.y < cluster->solidTop) consider(cluster->surface);
    }
    for (const Surface* solid : gathered_.movingSolids()) consider(solid);
    if (found == nullptr) return std::nullopt;
    return Obstacle::whole(*found);
}

std::optional<GroundHit> Neighbourhood::castGround(const GroundCast& cast) { return castWith(cast, give_); }

std::optional<GroundHit> Neighbourhood::lookDown(const Vec3& from, double lowest, double width) {
    return castWith({from, width, width, 0, from.y, lowest}, {0, 0, infinity});
}

std::optional<GroundHit> Neighbourhood::castWith(const GroundCast& cast, const Gives& gives) {
    const Vec3& origin = cast.origin;
    const Bounds region{{origin.x - cast.radius, cast.lowest - cast.radius, origin.z - cast.radius},
                        {origin.x + cast.radius, cast.highest, origin.z + cast.radius}};
    cover(region);
    std::optional<GroundHit> best;
    castOnTriangles(gathered_.fixedClusters(), cast, gives[static_cast<size_t>(SurfaceKind::fixed)], best);
    castOnTriangles(gathered_.movingClusters(), cast, gives[static_cast<size_t>(SurfaceKind::moving)], best);
    for (const NearRound& near : gathered_.rounds()) {
        if (near.isBeyond(origin, cast.radius)) continue;
        const Surface* round = near.surface;
        const double radius = cast.radius - gives[static_cast<size_t>(round->def.kind)];
        if (radius <= 0 || !overlaps(round->bounds, region)) continue;
        const auto touch = castOnRound(*round, {origin.x, cast.highest, origin.z}, radius, cast.lowest);
        if (!touch || touch->point.y > cast.highestTouch) continue;
        if (cast.walkableOnly && touch->normal.y < cast.walkableNormalY) continue;
        const SurfaceId id = round->def.id;
        if (best && (touch->distance < best->height || (touch->distance == best->height && best->id < id))) continue;
        best = GroundHit{touch->distance, touch->point, touch->normal, touch->normal.y, true, round, id};
    }
    return best;
}

void Neighbourhood::castOnTriangles(std::span<const Cluster* const> clusters, const GroundCast& cast, double give,
                                    std::optional<GroundHit>& best) const {
    if (clusters.empty() || give >= cast.steepRadius) return;
    const Vec3& origin = cast.origin;
    const TriangleGroundHit found = kernels_.castGround(
        clusters,
        {origin, static_cast<float>(cast.radius - give), static_cast<float>(cast.steepRadius - give),
         static_cast<float>(cast.walkableNormalY), relativeHeight(cast.highest, origin),
         relativeHeight(cast.lowest, origin), relativeHeight(cast.highestTouch, origin), cast.walkableOnly,
         clusters.data() == gathered_.fixedClusters().data() && cast.walkableNormalY > 0 ? gathered_.packsUsed()
                                                                                         : nullptr});
    const Cluster* cluster = found.triangle.cluster;
    if (cluster == nullptr || (best && origin.y + found.height <= best->height)) return;

    const Vec3 touch{found.touch[0], found.touch[1], found.touch[2]};
    const Vec3 stored = TrianglePack::get(cluster->packs[found.triangle.pack].normal, found.triangle.lane);
    const Vec3 face = stored.y < 0 ? -stored : stored;
    // Adding zero clears the sign of a zero, which instruction sets do not agree on.
    const Vec3 normal = (found.onFace ? face : normalized(Vec3{0, found.height, 0} - touch)) + Vec3{};
    best = GroundHit{origin.y + found.height,       origin + touch, normal, face.y, found.onFace, cluster->surface,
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

}  // namespace surefoot::detail
