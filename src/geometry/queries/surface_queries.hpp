#pragma once

#include "geometry/kernels/cast_kernels.hpp"
#include "geometry/queries/ray_tests.hpp"
#include "geometry/world/surface.hpp"
#include "surefoot/geometry/queries.hpp"

// Queries against one surface. The packed floats only say which triangles to try: each test uses the shape's own
// doubles in its own frame, so that no result depends on how, or where, the surface was packed.

namespace surefoot {

// These refuse what queries do.

Status checkRay(const Ray& ray);
Status checkSweep(const Shape& shape, const Sweep& sweep);
Status checkQueryShape(const Shape& shape);
Result<UnitRay> checkedRay(const Ray& ray);
/// Also gives the rotation length 1.
Result<Pose> checkedPose(std::string_view field, const Pose& pose);

// The public casts with a choice of kernels, which changes no result.

Result<std::optional<SurfaceHit>> castRay(const CollisionWorld& world, const Ray& ray, const SurfaceQuery& query,
                                          const detail::CastKernels& kernels);
Result<std::optional<SurfaceHit>> castShape(const CollisionWorld& world, const Shape& shape, const Sweep& sweep,
                                            const SurfaceQuery& query, const detail::CastKernels& kernels);

struct NearestHit {
    std::optional<SurfaceHit> hit;

    /// Keeps `other` if it would come first in a list, and returns the distance of the hit kept.
    double take(const SurfaceHit& other);
};

/// Puts hits in the order of every list, and keeps the first `maxHits`.
void sortAndLimit(std::vector<SurfaceHit>& hits, size_t maxHits);
[[nodiscard]] SurfaceHit hitOf(const SurfaceDef& surface, const Impact& impact, const Vec3& direction,
                               uint32_t material = 0);

// Each of these ignores what lies beyond `reach`.

[[nodiscard]] std::optional<Impact> rayImpact(const UnitRay& ray, double reach, const detail::Surface& surface,
                                              const Pose& pose,
                                              const detail::CastKernels& kernels = detail::vectorCastKernels());
/// With a `direction` of zero it finds only what `solid` touches where it stands.
[[nodiscard]] std::optional<Impact> sweepImpact(const ConvexSolid& solid, const Vec3& direction, double reach,
                                                const detail::Surface& surface,
                                                const detail::CastKernels& kernels = detail::vectorCastKernels());

/// The path of `bounds` along `direction`, widened by more than floats round a cluster of triangles `size` metres wide.
[[nodiscard]] detail::BoxPath cullingPath(const Bounds& bounds, const Vec3& direction, double reach, double size = 1e4);

}  // namespace surefoot
