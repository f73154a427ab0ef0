#include "geometry/queries/surface_queries.hpp"

#include <algorithm>
#include <tuple>

#include "geometry/queries/capsule_sweep.hpp"
#include "geometry/shapes/triangulate.hpp"

namespace surefoot {
namespace {

using Corners = std::array<Vec3, 3>;

ConvexSolid solidOfTriangle(const Corners& corners) { return {.core = ConvexSolid::Core::points, .points = corners}; }

/// Takes an impact from the frame of `pose` to the world's, or drops it if it is beyond `reach`.
SUREFOOT_INLINE void placeWithin(double reach, const Pose& pose, std::optional<Impact>& impact) {
    if (!impact) return;
    if (!(impact->distance <= reach)) return impact.reset();
    if (pose.rotation != Quat{}) {
        impact->point = rotate(pose.rotation, impact->point);
        impact->normal = rotate(pose.rotation, impact->normal);
    }
    impact->point += pose.position;
}

/// The nearest impact on the triangles of one surface. A tie goes to the first triangle of the shape.
struct NearestImpact {
    double reach;
    std::optional<Impact> impact;

    /// Returns how far to go on looking.
    double take(const std::optional<Impact>& other, uint32_t triangle) {
        if (!other || !(other->distance <= reach)) return reach;
        if (impact && other->distance == reach && triangle > impact->triangle) return reach;
        impact = other;
        impact->triangle = triangle;
        return reach = other->distance;
    }
};

/// More than the tests of a path from `origin` tolerate, or round, on a surface at `pose`.
double slackFor(const Vec3& origin, const Pose& pose) {
    return 1e-6 + 2e-13 * (detail::largestOf(origin) + detail::largestOf(pose.position));
}

/// `local` is `ray` as seen from `pose`.
std::optional<Impact> rayOnTriangles(const UnitRay& ray, const UnitRay& local, double reach,
                                     const detail::Surface& surface, const Pose& pose,
                                     const detail::CastKernels& kernels) {
    const Pose& packedAt = surface.def.pose;
    const bool isFixed = surface.def.kind == SurfaceKind::fixed;
    UnitRay packed = isFixed ? ray : local;
    if (isFixed && &pose != &packedAt) packed = {packedAt * local.origin, rotate(packedAt.rotation, local.direction)};
    const double slack = slackFor(ray.origin, pose) + slackFor({}, packedAt);
    NearestImpact nearest{reach};
    const detail::CastPath path{
        packed.origin, packed.direction, reach, {}, slack, std::get_if<TriangleMesh>(surface.shape.get())};
    kernels.trianglesOnRay(*surface.mesh, path, [&](uint32_t index) {
        return nearest.take(rayImpact(local, triangleOf(*surface.shape, index)), index);
    });
    return nearest.impact;
}

/// In the frame of `pose`.
std::optional<Impact> rayOnSurface(const UnitRay& ray, double reach, const detail::Surface& surface, const Pose& pose,
                                   const detail::CastKernels& kernels) {
    const UnitRay local =
        pose.rotation == Quat{} ? UnitRay{ray.origin - pose.position, ray.direction} : ray.seenFrom(pose);
    if (!surface.planes.empty()) {
        const auto* box = surface.planes.size() == 6 ? std::get_if<Box>(surface.shape.get()) : nullptr;
        if (std::optional<Impact> entry; box != nullptr && clipToBox(local, box->halfExtents, entry)) return entry;
        RayClipper clipper(local);
        for (const detail::Plane& plane : surface.planes) clipper.keepBehind(plane.normal, plane.offset);
        return clipper.entry();
    }
    if (surface.triangles) return rayOnTriangles(ray, local, reach, surface, pose, kernels);
    return rayImpact(local, *convexSolidOf(*surface.shape, {}));
}

/// For a mesh or height field, or a box, and in its own frame. `solid` is `capsule`.
std::optional<Impact> capsuleOnSurface(const ConvexSolid& solid, const detail::CastCapsule& capsule,
                                       const Vec3& direction, double reach, const detail::Surface& surface,
                                       const detail::CastKernels& kernels) {
    const CapsuleSweep sweep(solid, capsule, direction, surface.def.pose);
    if (!surface.triangles) return sweep.onBox(std::get<Box>(*surface.shape).halfExtents, reach);

    const bool isFixed = surface.def.kind == SurfaceKind::fixed;
    const detail::CastCapsule& packed = isFixed ? capsule : sweep.capsule();
    const detail::CastPath path{isFixed ? solid.pose.position : sweep.origin(),
                                isFixed ? direction : sweep.direction(),
                                reach,
                                packed.halfSize(),
                                slackFor(solid.pose.position, surface.def.pose),
                                std::get_if<TriangleMesh>(surface.shape.get())};
    NearestImpact nearest{reach};
    kernels.trianglesOnSweep(*surface.mesh, path, packed, [&](uint32_t index) {
        return nearest.take(sweep.onTriangle(triangleOf(*surface.shape, index)), index);
    });
    return nearest.impact;
}

/// `solid`, `direction` and the result are in the surface's own frame.
std::optional<Impact> solidOnSurface(const ConvexSolid& solid, const Vec3& direction, double reach,
                                     const detail::Surface& surface) {
    if (!surface.triangles) return firstImpact(solid, direction, *convexSolidOf(*surface.shape, {}));
    const Pose packedAt = surface.def.kind == SurfaceKind::fixed ? surface.def.pose : Pose{};
    ConvexSolid placed = solid;
    placed.pose = packedAt * solid.pose;
    const Bounds& packed = surface.mesh->bounds();
    detail::BoxPath path =
        cullingPath(placed.bounds(), rotate(packedAt.rotation, direction), reach, length(packed.high - packed.low));
    NearestImpact nearest{reach};
    surface.mesh->forEachTriangle(path, [&](uint32_t index) {
        const Corners corners = triangleOf(*surface.shape, index);
        path.reach = nearest.take(firstImpact(solid, direction, solidOfTriangle(corners)), index);
    });
    return nearest.impact;
}

bool comesBefore(const SurfaceHit& a, const SurfaceHit& b) {
    return std::tie(a.distance, a.surface) < std::tie(b.distance, b.surface);
}

}  // namespace

double NearestHit::take(const SurfaceHit& other) {
    if (!hit || comesBefore(other, *hit)) hit = other;
    return hit->distance;
}

void sortAndLimit(std::vector<SurfaceHit>& hits, size_t maxHits) {
    std::ranges::sort(hits, comesBefore);
    hits.resize(std::min(hits.size(), maxHits));
}

SurfaceHit hitOf(const SurfaceDef& surface, const Impact& impact, const Vec3& direction, uint32_t material) {
    const Vec3 normal = impact.distance > 0 ? impact.normal : -direction;
    // Adding zero turns each -0 into 0.
    return {surface.id,      surface.owner, impact.point + Vec3{}, normal + Vec3{}, impact.distance,
            impact.triangle, material};
}

detail::BoxPath cullingPath(const Bounds& bounds, const Vec3& direction, double reach, double size) {
    const Vec3 centre = centreOf(bounds);
    const double rounding = 1e-6 + 0x1p-23 * size + 1e-13 * length(centre);
    const auto slowness = [](double speed) { return std::abs(speed) > 1e-200 ? 1 / speed : 1e200; };
    return {centre,
            {slowness(direction.x), slowness(direction.y), slowness(direction.z)},
            grown(bounds, rounding).high - centre,
            reach};
}

std::optional<Impact> rayImpact(const UnitRay& ray, double reach, const detail::Surface& surface, const Pose& pose,
                                const detail::CastKernels& kernels) {
    std::optional<Impact> impact = rayOnSurface(ray, reach, surface, pose, kernels);
    placeWithin(reach, pose, impact);
    return impact;
}

std::optional<Impact> sweepImpact(const ConvexSolid& solid, const Vec3& direction, double reach,
                                  const detail::Surface& surface, const detail::CastKernels& kernels) {
    const Pose& pose = surface.def.pose;
    const std::optional<detail::CastCapsule> capsule = CapsuleSweep::capsuleOf(solid);
    const bool hasClosedForm =
        capsule && direction != Vec3{} && (surface.triangles || std::holds_alternative<Box>(*surface.shape));
    std::optional<Impact> impact =
        hasClosedForm ? capsuleOnSurface(solid, *capsule, direction, reach, surface, kernels)
                      : solidOnSurface(solid.seenFrom(pose), rotate(inverse(pose.rotation), direction), reach, surface);
    placeWithin(reach, pose, impact);
    return impact;
}

}  // namespace surefoot
