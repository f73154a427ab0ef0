#include "geometry/queries/surface_queries.hpp"

#include <algorithm>
#include <tuple>

#include "geometry/shapes/triangulate.hpp"

namespace surefoot {
namespace {

using Corners = std::array<Vec3, 3>;

ConvexSolid solidOfTriangle(const Corners& corners) { return {.core = ConvexSolid::Core::points, .points = corners}; }

ConvexSolid seenFrom(const Pose& frame, ConvexSolid solid) {
    solid.pose = {toLocal(frame, solid.pose.position), inverse(frame.rotation) * solid.pose.rotation};
    return solid;
}

std::optional<Impact> placedWithin(double reach, const Pose& pose, const std::optional<Impact>& local) {
    if (!local || !(local->distance <= reach)) return std::nullopt;
    return Impact{local->distance, pose * local->point, rotate(pose.rotation, local->normal), local->triangle};
}

/// The nearest that `test` finds among the triangles on the path of `solid`, which is in the surface's own frame.
/// A tie goes to the first triangle of the shape.
std::optional<Impact> nearestOnTriangles(const detail::Surface& surface, ConvexSolid solid, const Vec3& direction,
                                         double reach, FunctionRef<std::optional<Impact>(const Corners&)> test) {
    const Pose packedAt = surface.def.kind == SurfaceKind::fixed ? surface.def.pose : Pose{};
    solid.pose = packedAt * solid.pose;
    const Bounds& packed = surface.mesh->bounds();
    detail::BoxPath path =
        cullingPath(solid.bounds(), rotate(packedAt.rotation, direction), reach, length(packed.high - packed.low));
    std::optional<Impact> nearest;
    surface.mesh->forEachTriangle(path, [&](uint32_t index) {
        const std::optional<Impact> impact = test(triangleOf(*surface.shape, index));
        if (!impact || !(impact->distance <= path.reach)) return;
        if (nearest && impact->distance == nearest->distance && index > nearest->triangle) return;
        nearest = impact;
        nearest->triangle = index;
        path.reach = impact->distance;
    });
    return nearest;
}

std::optional<Impact> rayOnOwnFrame(const UnitRay& ray, double reach, const detail::Surface& surface) {
    if (!surface.planes.empty()) {
        RayClipper clipper(ray);
        for (const detail::Plane& plane : surface.planes) clipper.keepBehind(plane.normal, plane.offset);
        return clipper.entry();
    }
    if (const auto solid = convexSolidOf(*surface.shape, {})) return rayImpact(ray, *solid);
    return nearestOnTriangles(surface, {.pose = {ray.origin}}, ray.direction, reach, [&](const Corners& corners) {
        const double scale = length(corners[0] - ray.origin) + length(corners[1] - corners[0]) + length(ray.origin);
        return rayImpact(ray, corners, 1e-9 + 1e-14 * scale);
    });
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

std::optional<Impact> rayImpact(const UnitRay& ray, double reach, const detail::Surface& surface, const Pose& pose) {
    return placedWithin(reach, pose, rayOnOwnFrame(ray.seenFrom(pose), reach, surface));
}

std::optional<Impact> sweepImpact(const ConvexSolid& solid, const Vec3& direction, double reach,
                                  const detail::Surface& surface) {
    const Pose& pose = surface.def.pose;
    const ConvexSolid moving = seenFrom(pose, solid);
    const Vec3 along = rotate(inverse(pose.rotation), direction);
    if (const auto obstacle = convexSolidOf(*surface.shape, {})) {
        return placedWithin(reach, pose, firstImpact(moving, along, *obstacle));
    }
    const auto test = [&](const Corners& corners) { return firstImpact(moving, along, solidOfTriangle(corners)); };
    return placedWithin(reach, pose, nearestOnTriangles(surface, moving, along, reach, test));
}

}  // namespace surefoot
