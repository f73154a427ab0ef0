#include "base/checks.hpp"
#include "geometry/queries/cast_batches.hpp"
#include "geometry/queries/surface_queries.hpp"
#include "physics/flat_shapes.hpp"
#include "physics/poses.hpp"
#include "physics/world_core.hpp"

namespace surefoot {
namespace {

/// The result borrows both arguments.
SurfaceQuery surfaceQueryOf(const BodyQuery& query, const Scene& scene) {
    SurfaceQuery result{.filter = query.filter, .includeSensors = query.includeSensors, .maxHits = query.maxHits};
    if (query.ignoreBodies.empty() && query.ignoreColliders.empty() && !query.predicate) return result;
    result.predicate = [&query, &scene](const SurfaceDef& surface) {
        const auto lists = [](std::span<const NodeId> nodes, NodeId node) {
            return std::ranges::find(nodes, node) != nodes.end();
        };
        const NodeId collider = colliderIdOf(surface.id);
        return !lists(query.ignoreBodies, NodeId::fromBits(surface.owner)) && !lists(query.ignoreColliders, collider) &&
               (!query.predicate || query.predicate(*scene.node(collider).get<Collider>()));
    };
    return result;
}

BodyHit bodyHitOf(const SurfaceHit& hit, bool flat) {
    BodyHit result{colliderIdOf(hit.surface), NodeId::fromBits(hit.owner), hit.point, hit.normal, hit.distance};
    result.material = hit.material;
    // The triangles of an extrusion are none of the user's.
    result.triangle = flat ? noTriangle : hit.triangle;
    if (flat) result.point.z = result.normal.z = 0;
    return result;
}

Result<std::optional<BodyHit>> nearestBodyHit(const Result<std::optional<SurfaceHit>>& hit, bool flat) {
    if (!hit) return hit.error();
    return *hit ? std::optional(bodyHitOf(**hit, flat)) : std::nullopt;
}

Status listBodyHits(FunctionRef<Status(std::vector<SurfaceHit>&)> search, bool flat, std::vector<BodyHit>& hits) {
    // Taken out for the call, in case a predicate makes a query of its own.
    thread_local std::vector<SurfaceHit> spare;
    std::vector<SurfaceHit> found = std::exchange(spare, {});
    SUREFOOT_TRY(search(found));
    hits.clear();
    for (const SurfaceHit& hit : found) hits.push_back(bodyHitOf(hit, flat));
    spare = std::move(found);
    return {};
}

Status checkFlatRay(const Ray& ray) {
    SUREFOOT_TRY(requireInPlane("origin", ray.origin));
    return requireInPlane("direction", ray.direction);
}

Result<Shape> flatQueryShape(const Shape& shape, const Pose& pose) {
    if (const Status status = validate(shape); !status) return status.error().within("shape");
    if (!is2d(shape) || !isConvex(shape)) {
        return Error{"shape", "must be a convex 2d shape, but is a " + std::string(typeName(shape))};
    }
    SUREFOOT_TRY(requireInPlane(pose));
    return extruded(shape);
}

}  // namespace

Result<std::optional<BodyHit>> PhysicsWorld::castRay(const Ray& ray, const BodyQuery& query) const {
    const detail::Registry& registry = core_->registry;
    if (registry.store.flat()) SUREFOOT_TRY(checkFlatRay(ray));
    return nearestBodyHit(surefoot::castRay(surfaces(), ray, surfaceQueryOf(query, registry.scene())),
                          registry.store.flat());
}

Status PhysicsWorld::castRayAll(const Ray& ray, std::vector<BodyHit>& hits, const BodyQuery& query) const {
    const detail::Registry& registry = core_->registry;
    if (registry.store.flat()) SUREFOOT_TRY(checkFlatRay(ray));
    const auto search = [&](std::vector<SurfaceHit>& found) {
        return surefoot::castRayAll(surfaces(), ray, found, surfaceQueryOf(query, registry.scene()));
    };
    return listBodyHits(search, registry.store.flat(), hits);
}

Result<std::optional<BodyHit>> PhysicsWorld::castShape(const Shape& shape, const Sweep& sweep,
                                                       const BodyQuery& query) const {
    const detail::Registry& registry = core_->registry;
    const auto cast = [&](const Shape& solid) {
        return nearestBodyHit(surefoot::castShape(surfaces(), solid, sweep, surfaceQueryOf(query, registry.scene())),
                              registry.store.flat());
    };
    if (!registry.store.flat()) return cast(shape);
    SUREFOOT_TRY(requireInPlane("direction", sweep.direction));
    const Result<Shape> solid = flatQueryShape(shape, sweep.start);
    return solid ? cast(*solid) : solid.error();
}

Status PhysicsWorld::castRays(std::span<const Ray> rays, std::span<std::optional<BodyHit>> hits,
                              std::span<const BodyQuery> queries, Executor* executor) const {
    const CollisionWorld& world = surfaces();
    const bool flat = core_->registry.store.flat();
    const auto check = [&](size_t i) -> Status {
        if (flat) SUREFOOT_TRY(checkFlatRay(rays[i]));
        return checkRay(rays[i]);
    };
    return runCasts({"rays", rays.size(), hits.size(), queries.size()}, executor, check, [&](size_t i) {
        const SurfaceQuery query = surfaceQueryOf(queryOfCast(queries, i), core_->registry.scene());
        hits[i] = *nearestBodyHit(surefoot::castRay(world, rays[i], query), flat);
    });
}

Status PhysicsWorld::castShapes(const Shape& shape, std::span<const Sweep> sweeps,
                                std::span<std::optional<BodyHit>> hits, std::span<const BodyQuery> queries,
                                Executor* executor) const {
    const CollisionWorld& world = surfaces();
    const bool flat = core_->registry.store.flat();
    const Result<Shape> extrusion = flat ? flatQueryShape(shape, {}) : Shape();
    SUREFOOT_TRY(extrusion);
    const Shape& solid = flat ? *extrusion : shape;
    SUREFOOT_TRY(checkQueryShape(solid));
    const auto check = [&](size_t i) -> Status {
        if (flat) SUREFOOT_TRY(requireInPlane("direction", sweeps[i].direction));
        if (flat) SUREFOOT_TRY(requireInPlane(sweeps[i].start));
        return checkSweep(solid, sweeps[i]);
    };
    return runCasts({"sweeps", sweeps.size(), hits.size(), queries.size()}, executor, check, [&](size_t i) {
        const SurfaceQuery query = surfaceQueryOf(queryOfCast(queries, i), core_->registry.scene());
        hits[i] = *nearestBodyHit(surefoot::castShape(world, solid, sweeps[i], query), flat);
    });
}

Status PhysicsWorld::overlapShape(const Shape& shape, const Pose& pose, std::vector<BodyHit>& hits,
                                  const BodyQuery& query) const {
    const detail::Registry& registry = core_->registry;
    const auto search = [&](std::vector<SurfaceHit>& found) -> Status {
        const SurfaceQuery wanted = surfaceQueryOf(query, registry.scene());
        if (!registry.store.flat()) return surefoot::overlapShape(surfaces(), shape, pose, found, wanted);
        const Result<Shape> solid = flatQueryShape(shape, pose);
        return solid ? surefoot::overlapShape(surfaces(), *solid, pose, found, wanted) : solid.error();
    };
    return listBodyHits(search, registry.store.flat(), hits);
}

Status PhysicsWorld::overlapPoint(const Vec3& point, std::vector<BodyHit>& hits, const BodyQuery& query) const {
    const detail::Registry& registry = core_->registry;
    if (registry.store.flat()) SUREFOOT_TRY(requireInPlane("point", point));
    const auto search = [&](std::vector<SurfaceHit>& found) {
        return surefoot::overlapPoint(surfaces(), point, found, surfaceQueryOf(query, registry.scene()));
    };
    return listBodyHits(search, registry.store.flat(), hits);
}

}  // namespace surefoot
