#pragma once

#include "geometry/ray_tests.hpp"
#include "geometry/surface.hpp"
#include "surefoot/geometry/queries.hpp"

// Queries against one surface. The packed floats only say which triangles to try: each test uses the shape's own
// doubles in its own frame, so that no result depends on how, or where, the surface was packed.

namespace surefoot {

/// Refuses what queries refuse in a ray.
Result<UnitRay> checkedRay(const Ray& ray);
/// The order of every list of hits.
[[nodiscard]] bool comesBefore(const SurfaceHit& a, const SurfaceHit& b);
[[nodiscard]] SurfaceHit hitOf(const SurfaceDef& surface, const Impact& impact, const Vec3& direction);

// Each of these ignores what lies beyond `reach`.

[[nodiscard]] std::optional<Impact> rayImpact(const UnitRay& ray, double reach, const detail::Surface& surface,
                                              const Pose& pose);
/// With a `direction` of zero it finds only what `solid` touches where it stands.
[[nodiscard]] std::optional<Impact> sweepImpact(const ConvexSolid& solid, const Vec3& direction, double reach,
                                                const detail::Surface& surface);

/// The path of `bounds` along `direction`, widened by more than the rounding in any tree around `size` metres of
/// things.
[[nodiscard]] detail::BoxPath cullingPath(const Bounds& bounds, const Vec3& direction, double reach, double size);

}  // namespace surefoot
