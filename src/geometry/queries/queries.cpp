#include "surefoot/geometry/queries.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "geometry/queries/capsule_sweep.hpp"
#include "geometry/queries/surface_queries.hpp"
#include "geometry/world/surface_store.hpp"

namespace surefoot {
namespace {

constexpr double farthestQuery = 1e12;

/// True only of what `requireReachable` accepts, and of nearly all that it is given.
bool isWellWithinReach(const Vec3& place) {
    return std::abs(place.x) + std::abs(place.y) + std::abs(place.z) < farthestQuery / 2;
}

Status requireReachable(std::string_view field, const Vec3& place) {
    SUREFOOT_TRY(requireFinite(field, place));
    if (length(place) <= farthestQuery) return {};
    return Error{std::string(field), "must be within 1e12 m of the origin"};
}

Status checkEachOfRay(const Ray& ray) {
    SUREFOOT_TRY(requireReachable("origin", ray.origin));
    SUREFOOT_TRY(requireFinite("direction", ray.direction));
    SUREFOOT_TRY(requireLimit("maxDistance", ray.maxDistance));
    if (ray.direction == Vec3{}) return Error{"direction", "must not be zero"};
    return {};
}

/// True only of what `checkEachOfRay` accepts, and much quicker.
bool isPlainRay(const Ray& ray) {
    const Vec3 speed = detail::magnitudesOf(ray.direction);
    const double sum = speed.x + speed.y + speed.z;
    return isWellWithinReach(ray.origin) && sum > 0 && sum < infinity && ray.maxDistance >= 0;
}

/// True only of spheres and capsules that `checkedSolid` accepts.
bool isPlainCapsule(const Shape& shape) {
    const auto isPlain = [](double size) { return size > 0 && size < farthestQuery / 8; };
    if (const auto* sphere = std::get_if<Sphere>(&shape)) return isPlain(sphere->radius);
    const auto* capsule = std::get_if<Capsule>(&shape);
    return capsule != nullptr && isPlain(capsule->radius) && isPlain(capsule->halfHeight);
}

UnitRay unitRayOf(const Ray& ray) {
    // Dividing first keeps the square of a tiny or huge direction in range.
    return {ray.origin, normalized(ray.direction / detail::largestOf(ray.direction))};
}

/// A box around `solid`, as a path that goes nowhere.
detail::CastPath pathAround(const ConvexSolid& solid) {
    if (const auto capsule = CapsuleSweep::capsuleOf(solid)) return {solid.pose.position, {}, 0, capsule->halfSize()};
    const Bounds bounds = solid.bounds();
    return {centreOf(bounds), {}, 0, bounds.high - centreOf(bounds)};
}

Result<ConvexSolid> checkedSolid(const Shape& shape, std::string_view poseField, const Pose& pose) {
    const Result<Pose> placed = checkedPose(poseField, pose);
    SUREFOOT_TRY(placed);
    const std::optional<ConvexSolid> solid = convexSolidOf(shape, *placed);
    if (!solid) return Error{"shape", "must be convex and 3D, but is a " + std::string(typeName(shape))};
    if (const Status valid = validate(shape); !valid) return valid.error().within("shape");
    if (isPlainCapsule(shape)) return *solid;
    const Bounds bounds = solid->bounds();
    if (!(length(bounds.high - bounds.low) <= farthestQuery)) return Error{"shape", "must be at most 1e12 m across"};
    return *solid;
}

/// Gives `visit` each surface that the query accepts on `path`. It answers with how far to go on looking.
void searchSurfaces(const CollisionWorld& world, detail::CastPath& path, const SurfaceQuery& query,
                    const detail::CastKernels& kernels, const auto& visit) {
    // Enough for the rounding of a surface's bounds, which come from its packed triangles.
    path.slack = 2e-3 + 2e-13 * detail::largestOf(path.origin);
    const auto visitAccepted = [&](const detail::Surface& surface) {
        if (query.accepts(surface.def)) path.reach = visit(surface);
        return path.reach;
    };
    const detail::SurfaceStore& store = world.store();
    for (const detail::SurfaceIndex* index : {&store.fixed(), &store.moving(), &store.characters()}) {
        index->forEachTree([&](const detail::Bvh& tree, const detail::Surface* const* surfaces) {
            // A level that is one mesh has a tree of its own.
            const bool isOneMesh = tree.itemCount() == 1 && surfaces[0] != nullptr && surfaces[0]->triangles;
            if (isOneMesh) return static_cast<void>(visitAccepted(*surfaces[0]));
            kernels.surfacesOnPath(tree, surfaces, path, visitAccepted);
        });
    }
}

// In these two, `test` takes a surface and a reach, and gives an optional `Impact`.

std::optional<SurfaceHit> nearestHit(const CollisionWorld& world, detail::CastPath path, const SurfaceQuery& query,
                                     const detail::CastKernels& kernels, const auto& test) {
    const detail::Surface* nearest = nullptr;
    Impact first;
    searchSurfaces(world, path, query, kernels, [&](const detail::Surface& surface) {
        const std::optional<Impact> impact = test(surface, path.reach);
        if (!impact || (nearest != nullptr && impact->distance == path.reach && surface.def.id > nearest->def.id))
            return path.reach;
        nearest = &surface;
        first = *impact;
        return first.distance;
    });
    if (nearest == nullptr) return std::nullopt;
    return hitOf(nearest->def, first, path.direction, nearest->materialOfTriangle(first.triangle));
}

void listHits(const CollisionWorld& world, detail::CastPath path, const SurfaceQuery& query,
              std::vector<SurfaceHit>& hits, const auto& test) {
    hits.clear();
    searchSurfaces(world, path, query, detail::vectorCastKernels(), [&](const detail::Surface& surface) {
        if (const std::optional<Impact> impact = test(surface, path.reach))
            hits.push_back(hitOf(surface.def, *impact, path.direction, surface.materialOfTriangle(impact->triangle)));
        return path.reach;
    });
    sortAndLimit(hits, query.maxHits);
}

auto testOfRay(const UnitRay& ray, const detail::CastKernels& kernels) {
    return [&ray, &kernels](const detail::Surface& surface, double reach) {
        return rayImpact(ray, reach, surface, surface.def.pose, kernels);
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
    return detail::withUnitRotation(pose);
}

Result<UnitRay> checkedRay(const Ray& ray) {
    if (!isPlainRay(ray)) SUREFOOT_TRY(checkEachOfRay(ray));
    return unitRayOf(ray);
}

Status checkRay(const Ray& ray) { return isPlainRay(ray) ? Status() : checkEachOfRay(ray); }

Status checkSweep(const Shape& shape, const Sweep& sweep) {
    SUREFOOT_TRY(checkedSolid(shape, "start", sweep.start));
    return checkRay({sweep.start.position, sweep.direction, sweep.maxDistance});
}

Status checkQueryShape(const Shape& shape) {
    const StandardFloatMode floatMode;
    return checkSweep(shape, {});
}

Result<std::optional<SurfaceHit>> castRay(const CollisionWorld& world, const Ray& ray, const SurfaceQuery& query,
                                          const detail::CastKernels& kernels) {
    const StandardFloatMode floatMode;
    if (!isPlainRay(ray)) SUREFOOT_TRY(checkEachOfRay(ray));
    const UnitRay unit = unitRayOf(ray);
    return nearestHit(world, {unit.origin, unit.direction, ray.maxDistance}, query, kernels, testOfRay(unit, kernels));
}

Result<std::optional<SurfaceHit>> castRay(const CollisionWorld& world, const Ray& ray, const SurfaceQuery& query) {
    return castRay(world, ray, query, detail::vectorCastKernels());
}

Status castRayAll(const CollisionWorld& world, const Ray& ray, std::vector<SurfaceHit>& hits,
                  const SurfaceQuery& query) {
    const StandardFloatMode floatMode;
    const Result<UnitRay> unit = checkedRay(ray);
    SUREFOOT_TRY(unit);
    listHits(world, {ray.origin, unit->direction, ray.maxDistance}, query, hits,
             testOfRay(*unit, detail::vectorCastKernels()));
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
                                            const SurfaceQuery& query, const detail::CastKernels& kernels) {
    const StandardFloatMode floatMode;
    const Ray ray{sweep.start.position, sweep.direction, sweep.maxDistance};
    if (!isPlainRay(ray) || !isPlainCapsule(shape) || !detail::hasUnitRotation(sweep.start))
        SUREFOOT_TRY(checkSweep(shape, sweep));
    const Vec3 direction = unitRayOf(ray).direction;
    const std::optional<ConvexSolid> solid = convexSolidOf(shape, detail::withUnitRotation(sweep.start));
    detail::CastPath path = pathAround(*solid);
    path.direction = direction;
    path.reach = sweep.maxDistance;
    return nearestHit(world, path, query, kernels, [&](const detail::Surface& surface, double reach) {
        return sweepImpact(*solid, path.direction, reach, surface, kernels);
    });
}

Result<std::optional<SurfaceHit>> castShape(const CollisionWorld& world, const Shape& shape, const Sweep& sweep,
                                            const SurfaceQuery& query) {
    return castShape(world, shape, sweep, query, detail::vectorCastKernels());
}

Status overlapShape(const CollisionWorld& world, const Shape& shape, const Pose& pose, std::vector<SurfaceHit>& hits,
                    const SurfaceQuery& query) {
    const StandardFloatMode floatMode;
    const Result<ConvexSolid> solid = checkedSolid(shape, "pose", pose);
    SUREFOOT_TRY(solid);
    const auto test = [&](const detail::Surface& surface, double /*reach*/) {
        return sweepImpact(*solid, {}, 0, surface);
    };
    listHits(world, pathAround(*solid), query, hits, test);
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
    listHits(world, {point, {}, 0}, query, hits, test);
    return {};
}

}  // namespace surefoot
