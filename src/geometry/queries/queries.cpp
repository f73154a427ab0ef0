#include "surefoot/geometry/queries.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "geometry/queries/surface_queries.hpp"
#include "geometry/world/surface_store.hpp"

namespace surefoot {
namespace {

constexpr double farthestQuery = 1e12;

Status requireReachable(std::string_view field, const Vec3& place) {
    SUREFOOT_TRY(requireFinite(field, place));
    if (length(place) <= farthestQuery) return {};
    return Error{std::string(field), "must be within 1e12 m of the origin"};
}

Result<ConvexSolid> checkedSolid(const Shape& shape, std::string_view poseField, const Pose& pose) {
    const Result<Pose> placed = checkedPose(poseField, pose);
    SUREFOOT_TRY(placed);
    const std::optional<ConvexSolid> solid = convexSolidOf(shape, *placed);
    if (!solid) return Error{"shape", "must be convex and 3D, but is a " + std::string(typeName(shape))};
    if (const Status valid = validate(shape); !valid) return valid.error().within("shape");
    const Bounds bounds = solid->bounds();
    if (!(length(bounds.high - bounds.low) <= farthestQuery)) return Error{"shape", "must be at most 1e12 m across"};
    return *solid;
}

using SurfaceTest = FunctionRef<std::optional<Impact>(const detail::Surface&, double reach)>;

/// What a query sweeps through, and how it tests a surface there.
struct Search {
    Bounds start;
    Vec3 direction;
    double reach = 0;
    SurfaceTest test;
};

/// `take` is given each hit, and answers with how far to go on looking.
void runSearch(const CollisionWorld& world, const Search& search, const SurfaceQuery& query,
               FunctionRef<double(const SurfaceHit&)> take) {
    detail::BoxPath path = cullingPath(search.start, search.direction, search.reach);
    world.store().search(path, [&](const detail::Surface& surface) {
        if (!query.accepts(surface.def)) return;
        const std::optional<Impact> impact = search.test(surface, path.reach);
        if (impact)
            path.reach =
                take(hitOf(surface.def, *impact, search.direction, surface.materialOfTriangle(impact->triangle)));
    });
}

std::optional<SurfaceHit> nearestHit(const CollisionWorld& world, const Search& search, const SurfaceQuery& query) {
    NearestHit nearest;
    runSearch(world, search, query, [&](const SurfaceHit& hit) { return nearest.take(hit); });
    return nearest.hit;
}

void listHits(const CollisionWorld& world, const Search& search, const SurfaceQuery& query,
              std::vector<SurfaceHit>& hits) {
    hits.clear();
    runSearch(world, search, query, [&](const SurfaceHit& hit) {
        hits.push_back(hit);
        return search.reach;
    });
    sortAndLimit(hits, query.maxHits);
}

auto testOfRay(const UnitRay& ray) {
    return [ray](const detail::Surface& surface, double reach) {
        return rayImpact(ray, reach, surface, surface.def.pose);
    };
}

}  // namespace

bool SurfaceQuery::accepts(const SurfaceDef& surface) const {
    return (includeSensors || !surface.sensor) && filter.meets(surface.filter) &&
           std::ranges::find(ignoreOwners, surface.owner) == ignoreOwners.end() &&
           std::ranges::find(ignoreSurfaces, surface.id) == ignoreSurfaces.end() && (!predicate || predicate(surface));
}

Result<Pose> checkedPose(std::string_view field, const Pose& pose) {
    SUREFOOT_TRY(requireFinite(field, pose));
    SUREFOOT_TRY(requireReachable(field, pose.position));
    if (std::abs(dot(pose.rotation, pose.rotation) - 1) < 1e-12) return pose;
    return Pose{pose.position, normalized(pose.rotation)};
}

Result<UnitRay> checkedRay(const Ray& ray) {
    SUREFOOT_TRY(requireReachable("origin", ray.origin));
    SUREFOOT_TRY(requireFinite("direction", ray.direction));
    SUREFOOT_TRY(requireLimit("maxDistance", ray.maxDistance));
    const double largest = std::max({std::abs(ray.direction.x), std::abs(ray.direction.y), std::abs(ray.direction.z)});
    if (largest == 0) return Error{"direction", "must not be zero"};
    // Dividing first keeps the square of a tiny or huge direction in range.
    return UnitRay{ray.origin, normalized(ray.direction / largest)};
}

Result<std::optional<SurfaceHit>> castRay(const CollisionWorld& world, const Ray& ray, const SurfaceQuery& query) {
    const StandardFloatMode floatMode;
    const Result<UnitRay> unit = checkedRay(ray);
    SUREFOOT_TRY(unit);
    return nearestHit(world, {{ray.origin, ray.origin}, unit->direction, ray.maxDistance, testOfRay(*unit)}, query);
}

Status castRayAll(const CollisionWorld& world, const Ray& ray, std::vector<SurfaceHit>& hits,
                  const SurfaceQuery& query) {
    const StandardFloatMode floatMode;
    const Result<UnitRay> unit = checkedRay(ray);
    SUREFOOT_TRY(unit);
    listHits(world, {{ray.origin, ray.origin}, unit->direction, ray.maxDistance, testOfRay(*unit)}, query, hits);
    return {};
}

Result<std::optional<SurfaceHit>> castRayAt(const CollisionWorld& world, const Ray& ray, SurfaceId id,
                                            const Pose& pose) {
    const StandardFloatMode floatMode;
    const Result<UnitRay> unit = checkedRay(ray);
    const Result<Pose> placed = checkedPose("pose", pose);
    SUREFOOT_TRY(unit);
    SUREFOOT_TRY(placed);
    const detail::Surface* surface = world.store().find(id);
    if (surface == nullptr) return Error{"id", "names no surface"};
    const std::optional<Impact> impact = rayImpact(*unit, ray.maxDistance, *surface, *placed);
    if (!impact) return std::optional<SurfaceHit>();
    return std::optional(hitOf(surface->def, *impact, unit->direction, surface->materialOfTriangle(impact->triangle)));
}

Result<std::optional<SurfaceHit>> castRayAt(const Ray& ray, const Shape& shape, const Pose& pose) {
    const StandardFloatMode floatMode;
    const Result<UnitRay> unit = checkedRay(ray);
    const Result<ConvexSolid> solid = checkedSolid(shape, "pose", pose);
    SUREFOOT_TRY(unit);
    SUREFOOT_TRY(solid);
    const std::optional<Impact> impact = rayImpact(*unit, *solid);
    if (!impact || impact->distance > ray.maxDistance) return std::optional<SurfaceHit>();
    return std::optional(hitOf({}, *impact, unit->direction));
}

Result<std::optional<SurfaceHit>> castShape(const CollisionWorld& world, const Shape& shape, const Sweep& sweep,
                                            const SurfaceQuery& query) {
    const StandardFloatMode floatMode;
    const Result<ConvexSolid> solid = checkedSolid(shape, "start", sweep.start);
    const Result<UnitRay> unit = checkedRay({sweep.start.position, sweep.direction, sweep.maxDistance});
    SUREFOOT_TRY(solid);
    SUREFOOT_TRY(unit);
    const auto test = [&](const detail::Surface& surface, double reach) {
        return sweepImpact(*solid, unit->direction, reach, surface);
    };
    return nearestHit(world, {solid->bounds(), unit->direction, sweep.maxDistance, test}, query);
}

Status overlapShape(const CollisionWorld& world, const Shape& shape, const Pose& pose, std::vector<SurfaceHit>& hits,
                    const SurfaceQuery& query) {
    const StandardFloatMode floatMode;
    const Result<ConvexSolid> solid = checkedSolid(shape, "pose", pose);
    SUREFOOT_TRY(solid);
    const auto test = [&](const detail::Surface& surface, double /*reach*/) {
        return sweepImpact(*solid, {}, 0, surface);
    };
    listHits(world, {solid->bounds(), {}, 0, test}, query, hits);
    return {};
}

Status overlapPoint(const CollisionWorld& world, const Vec3& point, std::vector<SurfaceHit>& hits,
                    const SurfaceQuery& query) {
    const StandardFloatMode floatMode;
    SUREFOOT_TRY(requireReachable("point", point));
    const auto test = [&](const detail::Surface& surface, double /*reach*/) -> std::optional<Impact> {
        const std::optional<ConvexSolid> solid = convexSolidOf(*surface.shape, {});
        if (!solid || !sharedPoint({.pose = {toLocal(surface.def.pose, point)}}, *solid)) return std::nullopt;
        return Impact{0, point};
    };
    listHits(world, {{point, point}, {}, 0, test}, query, hits);
    return {};
}

}  // namespace surefoot
