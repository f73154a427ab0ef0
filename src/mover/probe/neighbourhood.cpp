#include "mover/probe/neighbourhood.hpp"

#include <algorithm>

#include "mover/motor/tolerances.hpp"
#include "mover/probe/kernel_calls.hpp"

namespace surefoot::detail {
namespace {

constexpr std::array layersOfTriangles{Layer::level, Layer::heavy, Layer::light};

/// Has a `std::optional` make its value where that will stay. A copy of so fresh a value would wait for its stores.
template <class Make>
struct InPlace {
    Make make;
    SUREFOOT_INLINE operator std::invoke_result_t<Make>() const { return make(); }
};
template <class Make>
InPlace(Make) -> InPlace<Make>;

}  // namespace

Neighbourhood::Neighbourhood(Simd simd) : kernels_(kernelsFor(simd)), gathered_(kernels_) { moving_.reserve(64); }

void Neighbourhood::gather(const Bounds& region, const Vec3& lead) {
    covered_ = region;
    const Bounds own = grown(region, tolerance::cullingMargin(region.high.x - region.low.x));
    const Bounds wide = view_.boundsToWorld(own);
    consulted = merged(consulted, wide);
    gathered_.gather(view_, own, wide, view_.directionToWorld(lead));
}

inline const NearestTriangle& Neighbourhood::nearestTriangle(std::span<const Cluster* const> clusters, const Axis& axis,
                                                             double reach, double highestNormalY) const {
    ask(search_, clusters, axis, reach, highestNormalY);
    kernels_.findNearest({&search_, 1});
    return search_.found;
}

std::optional<Encounter> Neighbourhood::nearest(const Axis& axis, double reach, const Allowance& allowed,
                                                double highestNormalY, double characterExtension) {
    const Axis longer{axis.centre - Vec3{0, characterExtension / 2, 0}, axis.halfLength + characterExtension / 2};
    cover(longer.boundsWithin(reach));
    if (!gathered_.isOnlyLevel() || allowed[Layer::level] != 0)
        return nearestOfAll(axis, longer, reach, allowed, highestNormalY);
    if (reach <= 0) return std::nullopt;
    const NearestTriangle& found = nearestTriangle(gathered_.clusters(Layer::level), axis, reach, highestNormalY);
    if (!isWithin(found, reach)) return std::nullopt;
    return std::optional<Encounter>(
        std::in_place, InPlace{[&] { return encounterWith(found, Layer::level, axis, allowed[Layer::level]); }});
}

std::optional<Encounter> Neighbourhood::nearestOfAll(const Axis& axis, const Axis& longer, double reach,
                                                     const Allowance& allowed, double highestNormalY) const {
    const Bounds region = longer.boundsWithin(reach);
    std::optional<Encounter> best;
    double least = reach;
    const auto beats = [&](double distance, SurfaceId id) {
        if (distance > least || (distance == least && (!best || id >= best->obstacle.id))) return false;
        least = distance;
        return true;
    };
    const auto searchTriangles = [&](std::span<const Cluster* const> clusters, Layer layer, double normalY) {
        if (allowed[layer] >= reach) return;
        const NearestTriangle& found = nearestTriangle(clusters, axis, reach - allowed[layer], normalY);
        const Cluster* cluster = found.triangle.cluster;
        if (cluster == nullptr || !beats(found.distance + allowed[layer], SurfaceId{cluster->surfaceId})) return;
        best.emplace(InPlace{[&] { return encounterWith(found, layer, axis, allowed[layer]); }});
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
        if (mayEnclose(kernels_, *cluster, point)) consider(cluster->surface);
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
    const Bounds region = cast.region();
    cover(region);
    std::optional<GroundHit> best;
    const auto castOnLayer = [&](Layer layer, uint8_t* packsUsed) {
        if (!gathered_.clusters(layer).empty())
            castOnTriangles(gathered_.clusters(layer), layer, cast, allowed[layer], packsUsed, best);
    };
    castOnLayer(Layer::level, cast.walkableNormalY > 0 ? gathered_.packsUsed() : nullptr);
    if (gathered_.isOnlyLevel()) return best;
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
    ask(cast_, clusters, cast, allowed, packsUsed);
    kernels_.castGround({&cast_, 1});
    const TriangleGroundHit& found = cast_.found;
    const Cluster* cluster = found.triangle.cluster;
    if (cluster == nullptr || (best && origin.y + found.height <= best->height)) return;

    // Brushing the side of a moving solid, the sphere can catch the edge of its underside, which is no tread.
    if (layer != Layer::level && cluster->isConvex && storedNormalOf(found.triangle).y < -cast.walkableNormalY &&
        cast.walkableNormalY > 0 && groundHitOf(found, origin, layer).normal.y < tolerance::brushingNormalY) {
        GroundCast below = cast;
        below.highestTouch = std::min(cast.highestTouch, origin.y + found.touch[1]) - (cast.radius - cast.steepRadius);
        return castOnTriangles(clusters, layer, below, allowed, packsUsed, best);
    }
    best.emplace(InPlace{[&] { return groundHitOf(found, origin, layer); }});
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
    const Bounds inWorld = view_.boundsToWorld(region);
    consulted = merged(consulted, inWorld);
    const auto consider = [&](const Surface& surface) {
        if (view_.sees(surface) && overlaps(surface.sweptBounds(), inWorld)) moving_.push_back(&surface);
    };
    if (view_.store != nullptr) view_.store->moving().search(FloatBox::around(inWorld), consider);
    if (view_.source != nullptr) [[unlikely]] {
        for (const Surface* surface : supplied().around(inWorld)) {
            if (surface->def.kind == SurfaceKind::moving) consider(*surface);
        }
    }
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
