#include "mover/probe/neighbourhood.hpp"

#include <algorithm>

#include "mover/motor/tolerances.hpp"

namespace surefoot::detail {
namespace {

constexpr std::array layersOfTriangles{Layer::level, Layer::heavy, Layer::light};

Obstacle obstacleOf(const TriangleRef& ref, Layer layer) {
    const Cluster& cluster = *ref.cluster;
    const uint64_t part = (uint64_t{cluster.firstPack} + ref.pack) * packSize + ref.lane;
    return {cluster.surface,
            SurfaceId{cluster.surfaceId},
            part,
            cluster.triangle(ref.pack, ref.lane),
            layer,
            cluster.material,
            (cluster.faceFlags & face::unwalkable) == 0};
}

Proximity proximityOf(const NearestTriangle& found, const Triangle& triangle, const Axis& axis) {
    if (found.distance < tolerance::floatSideDistance) return measureTriangle(triangle, axis);
    const TriangleRef& ref = found.triangle;
    const Vec3 point{found.point[0], found.point[1], found.point[2]};
    const Vec3 away = Vec3{0, std::clamp(point.y, -axis.halfLength, axis.halfLength), 0} - point;
    const Vec3 stored = TrianglePack::get(ref.cluster->packs[ref.pack].normal, ref.lane);
    const double height = dot(stored, away);
    if (found.onFace || height * height > tolerance::squareOnCosSquared * lengthSquared(away))
        return {std::abs(height), height < 0 ? -stored : stored, axis.centre + point, true};
    const double distance = length(away);
    return {distance, away * (1 / distance), axis.centre + point};
}

float relativeHeight(double height, const Vec3& origin) {
    return static_cast<float>(std::clamp<double>(height - origin.y, -farAway / 2, farAway / 2));
}

}  // namespace

Neighbourhood::Neighbourhood(Simd simd) : kernels_(kernelsFor(simd)), gathered_(kernels_) { moving_.reserve(64); }

void Neighbourhood::gather(const Bounds& region, const Vec3& lead) {
    covered_ = region;
    const Bounds own = grown(region, tolerance::cullingMargin(region.high.x - region.low.x));
    const Bounds wide = view_.boundsToWorld(own);
    consulted = merged(consulted, wide);
    gathered_.gather(view_, own, wide, view_.directionToWorld(lead));
}

std::optional<Encounter> Neighbourhood::nearest(const Axis& axis, double reach, const Allowance& allowed,
                                                double highestNormalY, double characterExtension) {
    const Axis longer{axis.centre - Vec3{0, characterExtension / 2, 0}, axis.halfLength + characterExtension / 2};
    const Bounds region = longer.boundsWithin(reach);
    cover(region);
    std::optional<Encounter> best;
    double least = reach;
    const auto beats = [&](double distance, SurfaceId id) {
        if (distance > least || (distance == least && (!best || id >= best->obstacle.id))) return false;
        least = distance;
        return true;
    };
    const auto searchTriangles = [&](std::span<const Cluster* const> clusters, Layer layer, double normalY) {
        if (allowed[layer] >= reach) return;
        const NearestTriangle found =
            kernels_.nearest(clusters, {axis.centre, static_cast<float>(axis.halfLength),
                                        static_cast<float>(reach - allowed[layer]), static_cast<float>(normalY)});
        const Cluster* cluster = found.triangle.cluster;
        if (cluster == nullptr || !beats(found.distance + allowed[layer], SurfaceId{cluster->surfaceId})) return;
        const Obstacle obstacle = obstacleOf(found.triangle, layer);
        best = Encounter{obstacle, proximityOf(found, obstacle.triangle, axis)};
        best->proximity.distance += allowed[layer];
    };
    const auto searchRound = [&](const Surface& round, Layer layer, double normalY) {
        if (allowed[layer] >= reach || (view_.isPlain() && !overlaps(round.bounds, region))) return;
        Proximity proximity =
            measureRound(*round.round, view_.poseOf(round), round.def.kind == SurfaceKind::character ? longer : axis);
        proximity.distance += allowed[layer];
        if (proximity.normal.y <= normalY && beats(proximity.distance, round.def.id))
            best = Encounter{Obstacle::whole(round, layer), proximity};
    };
    for (const Layer layer : layersOfTriangles) {
        if (!gathered_.clusters(layer).empty()) searchTriangles(gathered_.clusters(layer), layer, highestNormalY);
    }
    for (const NearRound& near : gathered_.rounds()) {
        if (!near.isBeyond(axis.centre, reach)) searchRound(*near.surface, near.layer, highestNormalY);
    }
    for (const SpecialFaces& faces : gathered_.specialFaces()) {
        if (faces.flags != face::unwalkable) continue;
        faces.cluster != nullptr ? searchTriangles({&faces.cluster, 1}, faces.layer, anyNormalY)
                                 : searchRound(*faces.round, faces.layer, anyNormalY);
    }
    return best;
}

std::optional<Obstacle> Neighbourhood::enclosing(const Vec3& point, const Allowance& allowed) {
    cover({point, point});
    const Surface* found = nullptr;
    const auto consider = [&](const Surface* solid) {
        const bool encloses =
            view_.isPlain() ? solid->encloses(solid->def.pose, point) : solid->encloses(view_.placed(*solid), point);
        if (!encloses || allowed[view_.layerOf(solid)] == infinity) return;
        if (found == nullptr || solid->def.id < found->def.id) found = solid;
    };
    for (const Cluster* cluster : gathered_.clusters(Layer::level)) {
        if (point.y - cluster->origin.y < cluster->solidTop) consider(cluster->surface);
    }
    for (const Surface* solid : gathered_.placedSolids()) consider(solid);
    if (found == nullptr) return std::nullopt;
    return Obstacle::whole(*found, view_.layerOf(found));
}

std::optional<GroundHit> Neighbourhood::lookDown(const Vec3& from, double lowest, double width, double highestStep) {
    return castGround({from, width, width, 0, from.y, lowest, infinity, false, {.highestStep = highestStep}},
                      Allowance{}.with(Layer::character, infinity));
}

std::optional<GroundHit> Neighbourhood::castGround(const GroundCast& cast, const Allowance& allowed) {
    const Vec3& origin = cast.origin;
    const Bounds region{{origin.x - cast.radius, cast.lowest - cast.radius, origin.z - cast.radius},
                        {origin.x + cast.radius, cast.highest, origin.z + cast.radius}};
    cover(region);
    std::optional<GroundHit> best;
    const auto castOnLayer = [&](Layer layer, uint8_t* packsUsed) {
        if (!gathered_.clusters(layer).empty())
            castOnTriangles(gathered_.clusters(layer), layer, cast, allowed[layer], packsUsed, best);
    };
    castOnLayer(Layer::level, cast.walkableNormalY > 0 ? gathered_.packsUsed() : nullptr);
    castOnLayer(Layer::heavy, nullptr);
    castOnLayer(Layer::light, nullptr);
    for (const NearRound& near : gathered_.rounds()) {
        if (near.isBeyond(origin, cast.radius) || (view_.isPlain() && !overlaps(near.surface->bounds, region)))
            continue;
        castOnRound(*near.surface, near.layer, cast, allowed[near.layer], best);
    }
    if (!gathered_.specialFaces().empty()) [[unlikely]]
        castOnSpecialFaces(cast, allowed, best);
    return best;
}

void Neighbourhood::castOnRound(const Surface& round, Layer layer, const GroundCast& cast, double allowed,
                                std::optional<GroundHit>& best) const {
    const double radius = cast.radius - allowed;
    if (radius <= 0) return;
    Pose pose = view_.poseOf(round);
    // Where a character is looking must not change even the rounding for one who stands on it.
    if (round.def.kind == SurfaceKind::character && round.round->isUprightCapsuleAt(pose)) pose.rotation = {};
    const auto touch =
        detail::castOnRound(*round.round, pose, {cast.origin.x, cast.highest, cast.origin.z}, radius, cast.lowest);
    if (!touch || touch->point.y > cast.highestTouch) return;
    if (cast.walkableOnly && touch->normal.y < cast.walkableNormalY) return;
    if (best &&
        (touch->distance < best->height || (touch->distance == best->height && best->obstacle.id < round.def.id)))
        return;
    best = GroundHit{touch->distance, touch->point, touch->normal, touch->normal, true, Obstacle::whole(round, layer)};
}

void Neighbourhood::castOnTriangles(std::span<const Cluster* const> clusters, Layer layer, const GroundCast& cast,
                                    double allowed, uint8_t* packsUsed, std::optional<GroundHit>& best) const {
    if (allowed >= cast.steepRadius) return;
    const Vec3& origin = cast.origin;
    const TriangleGroundHit found = kernels_.castGround(
        clusters,
        {origin, static_cast<float>(cast.radius - allowed), static_cast<float>(cast.steepRadius - allowed),
         static_cast<float>(cast.walkableNormalY), relativeHeight(cast.highest, origin),
         relativeHeight(cast.lowest, origin), relativeHeight(cast.highestTouch, origin), cast.walkableOnly, packsUsed});
    const Cluster* cluster = found.triangle.cluster;
    if (cluster == nullptr || (best && origin.y + found.height <= best->height)) return;

    const Vec3 touch{found.touch[0], found.touch[1], found.touch[2]};
    const Vec3 stored = TrianglePack::get(cluster->packs[found.triangle.pack].normal, found.triangle.lane);
    // Adding zero clears the sign of a zero, which instruction sets do not agree on.
    const Vec3 face = (stored.y < 0 ? -stored : stored) + Vec3{};
    const Vec3 normal = found.onFace ? face : normalized(Vec3{0, found.height, 0} - touch) + Vec3{};
    // Brushing the side of a moving solid, the sphere can catch the edge of its underside, which is no tread.
    if (layer != Layer::level && cluster->isConvex && stored.y < -cast.walkableNormalY && cast.walkableNormalY > 0 &&
        normal.y < tolerance::brushingNormalY) [[unlikely]] {
        GroundCast below = cast;
        below.highestTouch = std::min(cast.highestTouch, origin.y + touch.y) - (cast.radius - cast.steepRadius);
        return castOnTriangles(clusters, layer, below, allowed, packsUsed, best);
    }
    best = GroundHit{origin.y + found.height,          origin + touch, normal, face, found.onFace,
                     obstacleOf(found.triangle, layer)};
}

Proximity Neighbourhood::measure(const Obstacle& obstacle, const Axis& axis, const Allowance& allowed) const {
    const Surface* surface = obstacle.surface;
    Proximity proximity = obstacle.part != Obstacle::wholeSurface ? measureTriangle(obstacle.triangle, axis)
                          : surface->round ? measureRound(*surface->round, view_.poseOf(*surface), axis)
                                           : measureSolid(*surface, view_.poseOf(*surface), axis);
    proximity.distance += allowed[obstacle.layer];
    return proximity;
}

std::span<const Surface* const> Neighbourhood::movingNear(const Bounds& region) {
    moving_.clear();
    if (view_.store == nullptr) return {};
    const Bounds inWorld = view_.boundsToWorld(region);
    consulted = merged(consulted, inWorld);
    view_.store->moving().search(FloatBox::around(inWorld), [&](const Surface& surface) {
        if (view_.sees(surface) && overlaps(surface.sweptBounds(), inWorld)) moving_.push_back(&surface);
    });
    std::ranges::sort(moving_, {}, [](const Surface* surface) { return surface->def.id; });
    return moving_;
}

bool Neighbourhood::isVacant(const Bounds& region) {
    if (view_.source != nullptr) return false;
    bool vacant = true;
    if (view_.store == nullptr) return vacant;
    const Bounds inWorld = view_.boundsToWorld(region);
    consulted = merged(consulted, inWorld);
    view_.store->search(FloatBox::around(inWorld), [&](const Surface& surface) {
        vacant = vacant && !(overlaps(surface.bounds, inWorld) && view_.admits(surface));
    });
    return vacant;
}

}  // namespace surefoot::detail
