#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "surefoot/geometry/collision_world.hpp"

namespace surefoot {

class Executor;

/// A half line, or the first `maxDistance` metres of one.
struct Ray {
    Vec3 origin;
    Vec3 direction{0, 0, -1};  ///< Of any length but 0.
    double maxDistance = infinity;
};

/// The straight path of a shape that does not turn on its way.
struct Sweep {
    Pose start;
    Vec3 direction{0, 0, -1};  ///< Of any length but 0.
    double maxDistance = infinity;
};

/// Which surfaces a query may find.
struct SurfaceQuery {
    CollisionFilter filter;                     ///< The query's own groups and mask.
    std::span<const uint64_t> ignoreOwners;     ///< Borrowed.
    std::span<const SurfaceId> ignoreSurfaces;  ///< Borrowed.
    bool includeSensors = false;
    /// If set, only surfaces for which it is true. It is called in no fixed order, and not for every surface.
    std::function<bool(const SurfaceDef&)> predicate;
    size_t maxHits = SIZE_MAX;  ///< For queries that give a list: how many to keep from its start.

    /// Whether `surface` passes all of the above.
    [[nodiscard]] bool accepts(const SurfaceDef& surface) const;
};

/// Where a query met a surface, in the world's frame.
struct SurfaceHit {
    SurfaceId surface = SurfaceId::none;
    uint64_t owner = 0;
    Vec3 point;           ///< On the surface. For a query that starts inside or touching, a point that both share.
    Vec3 normal;          ///< Of length 1, towards the query. For one that starts inside, against its direction.
    double distance = 0;  ///< Metres travelled; 0 from inside.
    uint32_t triangle = noTriangle;  ///< Of a mesh. In a height field, twice the cell's index, or one more.
    uint32_t material = 0;           ///< For `CollisionWorld::material`.

    friend bool operator==(const SurfaceHit&, const SurfaceHit&) = default;
};

// Each query refuses, by field, a number that is not finite, a place beyond 1e12 m, a direction of no length and a
// negative distance. A list has one hit for each surface: nearest first, and then by rising id. It replaces what `hits`
// held, so that one vector can serve many calls. Meshes and height fields are hit from both sides and have no inside.

/// The nearest hit, if there is any. It allocates nothing.
Result<std::optional<SurfaceHit>> castRay(const CollisionWorld& world, const Ray& ray, const SurfaceQuery& query = {});
/// Where the ray first meets each surface.
Status castRayAll(const CollisionWorld& world, const Ray& ray, std::vector<SurfaceHit>& hits,
                  const SurfaceQuery& query = {});
/// The hit on one surface, were it standing at `pose`. Refuses an unknown id.
Result<std::optional<SurfaceHit>> castRayAt(const CollisionWorld& world, const Ray& ray, SurfaceId id,
                                            const Pose& pose);
/// The hit on a convex 3D shape that is in no world. The hit names no surface.
Result<std::optional<SurfaceHit>> castRayAt(const Ray& ray, const Shape& shape, const Pose& pose);

/// The first touch of a convex 3D shape. Refuses any other shape.
Result<std::optional<SurfaceHit>> castShape(const CollisionWorld& world, const Shape& shape, const Sweep& sweep,
                                            const SurfaceQuery& query = {});
/// The surfaces that a convex 3D shape touches or overlaps. Their hits have no normal. Refuses any other shape.
Status overlapShape(const CollisionWorld& world, const Shape& shape, const Pose& pose, std::vector<SurfaceHit>& hits,
                    const SurfaceQuery& query = {});
/// The solids that contain `point`. Their hits have no normal.
Status overlapPoint(const CollisionWorld& world, const Vec3& point, std::vector<SurfaceHit>& hits,
                    const SurfaceQuery& query = {});

// Many casts at once, on the threads of `executor` if there is one. Each entry of `hits` gets what the single call
// gives for the cast with that index. `queries` holds one for each cast, or one for all, or none; a predicate is called
// from all of the threads. A refusal names the first bad cast, as in "rays[7].direction", and leaves `hits` as it was.

Status castRays(const CollisionWorld& world, std::span<const Ray> rays, std::span<std::optional<SurfaceHit>> hits,
                std::span<const SurfaceQuery> queries = {}, Executor* executor = nullptr);
Status castShapes(const CollisionWorld& world, const Shape& shape, std::span<const Sweep> sweeps,
                  std::span<std::optional<SurfaceHit>> hits, std::span<const SurfaceQuery> queries = {},
                  Executor* executor = nullptr);

}  // namespace surefoot
