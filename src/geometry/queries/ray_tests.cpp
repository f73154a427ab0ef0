#include "geometry/queries/ray_tests.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot {
namespace {

std::optional<Impact> earlierImpact(const std::optional<Impact>& a, const std::optional<Impact>& b) {
    return !a || (b && b->distance < a->distance) ? b : a;
}

std::optional<Impact> rayOnBall(const UnitRay& ray, const Vec3& centre, double radius) {
    const Vec3 offset = ray.origin - centre;
    if (lengthSquared(offset) <= radius * radius) return Impact{0, ray.origin};
    const double toNearest = -dot(offset, ray.direction);
    const Vec3 nearest = offset + ray.direction * toNearest;
    const double halfChordSquared = radius * radius - lengthSquared(nearest);
    if (toNearest < 0 || halfChordSquared < 0) return std::nullopt;
    const double halfChord = std::sqrt(halfChordSquared);
    const Vec3 outward = nearest - ray.direction * halfChord;
    return Impact{std::max(0.0, toNearest - halfChord), centre + outward, normalized(outward)};
}

/// A solid about Y whose radius at height y is `radius` + `slope` * y.
std::optional<Impact> rayOnFrustum(const UnitRay& ray, double halfHeight, double radius, double slope) {
    RayClipper slab(ray);
    slab.keepBehind({0, 1, 0}, halfHeight);
    slab.keepBehind({0, -1, 0}, halfHeight);
    const std::optional<Impact> entry = slab.entry();
    if (!entry) return std::nullopt;

    // The side is where a t^2 + 2 b t + c is 0, with t counted from the entry into the slab.
    const Vec3 &from = entry->point, &along = ray.direction;
    const double reach = radius + slope * from.y, widening = slope * along.y;
    const double a = along.x * along.x + along.z * along.z - widening * widening;
    const double b = from.x * along.x + from.z * along.z - reach * widening;
    const double c = from.x * from.x + from.z * from.z - reach * reach;
    if (c <= 0) return entry;
    const double discriminant = b * b - a * c;
    if (a >= 0 && (b >= 0 || discriminant < 0)) return std::nullopt;
    const double root = std::sqrt(std::max(0.0, discriminant));
    const double distance = entry->distance + (b < 0 ? c / (root - b) : -(b + root) / a);
    if (distance > slab.exit()) return std::nullopt;
    const Vec3 point = ray.at(distance);
    return Impact{distance, point, normalized(normalized(Vec3{point.x, 0, point.z}) - Vec3{0, slope, 0})};
}

std::optional<Impact> rayOnBox(const UnitRay& ray, const Vec3& half) {
    RayClipper clipper(ray);
    for (const double side : {1.0, -1.0}) {
        clipper.keepBehind({0, side, 0}, half.y);
        clipper.keepBehind({side, 0, 0}, half.x);
        clipper.keepBehind({0, 0, side}, half.z);
    }
    return clipper.entry();
}

std::optional<Impact> rayOnUnposed(const UnitRay& ray, const ConvexSolid& solid) {
    const Vec3& half = solid.halfSize;
    if (solid.core == ConvexSolid::Core::cylinder) return rayOnFrustum(ray, half.y, half.x, 0);
    if (solid.core == ConvexSolid::Core::cone) return rayOnFrustum(ray, half.y, half.x / 2, -half.x / (2 * half.y));
    if (solid.margin == 0) return rayOnBox(ray, half);
    const std::optional<Impact> top = rayOnBall(ray, {0, half.y, 0}, solid.margin);
    if (half.y == 0) return top;
    return earlierImpact(earlierImpact(top, rayOnBall(ray, {0, -half.y, 0}, solid.margin)),
                         rayOnFrustum(ray, half.y, solid.margin, 0));
}

/// Where a ray that may only graze a triangle first comes within `slop` of it. It meets the plane at `distance`.
std::optional<double> grazeOnTriangle(const UnitRay& ray, const std::array<Vec3, 3>& triangle, double slop,
                                      double distance) {
    // The plane may be met far from the triangle, and the edges' lines run on past sharp corners.
    const ConvexSolid padded{.core = ConvexSolid::Core::points, .points = triangle, .margin = slop};
    if (sharedPoint({.pose = {ray.at(distance)}}, padded)) return distance;
    const std::optional<Impact> graze = rayImpact(ray, padded);
    if (!graze || graze->distance == 0) return std::nullopt;
    return graze->distance;
}

/// `slopOf` is seldom needed.
std::optional<Impact> rayOnTriangle(const UnitRay& ray, const std::array<Vec3, 3>& triangle, const auto& slopOf) {
    const Vec3 side = triangle[1] - triangle[0], otherSide = triangle[2] - triangle[0];
    const Vec3 normal = cross(side, otherSide);
    const double rise = dot(normal, ray.direction);
    if (rise == 0) return std::nullopt;
    const double facing = std::copysign(1.0, rise);
    // Seen edge on, whether the ray is inside is only rounding.
    bool inside = rise * rise > 1e-12 * lengthSquared(side) * lengthSquared(otherSide);
    // Slack is measured across the ray, so that it closes a crack from whatever angle the crack is seen.
    for (size_t i = 0; i < 3; ++i) {
        const Vec3 across = cross(triangle[(i + 1) % 3] - triangle[i], ray.direction);
        const double within = facing * dot(across, triangle[i] - ray.origin);
        if (within >= 0) continue;
        if (const double slop = slopOf(); within * within > slop * slop * lengthSquared(across)) return std::nullopt;
        inside = false;
    }
    std::optional<double> distance = dot(normal, triangle[0] - ray.origin) / rise;
    if (!inside) distance = grazeOnTriangle(ray, triangle, slopOf(), *distance);
    if (!distance || *distance < 0) return std::nullopt;
    return Impact{*distance + 0.0, ray.at(*distance), normalized(normal) * -facing};
}

}  // namespace

void RayClipper::keepBehind(const Vec3& normal, double offset) {
    const double height = dot(normal, ray_.origin) - offset, rise = dot(normal, ray_.direction);
    if (rise > 0) {
        exit_ = std::min(exit_, -height / rise);
    } else if (rise == 0) {
        if (height > 0) exit_ = -infinity;
    } else if (-height / rise > entry_) {
        entry_ = -height / rise;
        normal_ = normal;
    }
}

std::optional<Impact> RayClipper::entry() const {
    if (entry_ > exit_ || entry_ == infinity) return std::nullopt;
    return Impact{entry_, ray_.at(entry_), normal_};
}

std::optional<Impact> rayImpact(const UnitRay& ray, const ConvexSolid& solid) {
    if (solid.core == ConvexSolid::Core::points) return firstImpact({.pose = {ray.origin}}, ray.direction, solid);
    UnitRay local = ray.seenFrom(solid.pose);
    // From far away the quadratics would lose the solid's size in rounding, so start just short of it.
    const double reach = 2 * (length(solid.halfSize) + solid.margin);
    const double skipped = std::max(0.0, -dot(local.origin, local.direction) - reach);
    local.origin = local.at(skipped);
    const std::optional<Impact> impact = rayOnUnposed(local, solid);
    if (!impact) return std::nullopt;
    return Impact{skipped + impact->distance, solid.pose * impact->point, rotate(solid.pose.rotation, impact->normal)};
}

std::optional<Impact> rayImpact(const UnitRay& ray, const std::array<Vec3, 3>& triangle, double slop) {
    return rayOnTriangle(ray, triangle, [slop] { return slop; });
}

std::optional<Impact> rayImpact(const UnitRay& ray, const std::array<Vec3, 3>& triangle) {
    return rayOnTriangle(ray, triangle, [&] {
        const double scale = length(triangle[0] - ray.origin) + length(triangle[1] - triangle[0]) + length(ray.origin);
        return 1e-9 + 1e-14 * scale;
    });
}

bool clipToBox(const UnitRay& ray, const Vec3& halfSize, std::optional<Impact>& entry) {
    const Vec3& along = ray.direction;
    const Vec3 signs{std::copysign(1.0, along.x), std::copysign(1.0, along.y), std::copysign(1.0, along.z)};
    const Vec3 speed{std::abs(along.x), std::abs(along.y), std::abs(along.z)};
    if (std::min({speed.x, speed.y, speed.z}) == 0) return false;
    const Vec3 toMiddle{-ray.origin.x * signs.x, -ray.origin.y * signs.y, -ray.origin.z * signs.z};
    const auto timesFor = [&](const Vec3& way) { return Vec3{way.x / speed.x, way.y / speed.y, way.z / speed.z}; };
    const Vec3 in = timesFor(toMiddle - halfSize), out = timesFor(toMiddle + halfSize);
    const double distance = std::max({0.0, in.x, in.y, in.z});
    if (distance > std::min({out.x, out.y, out.z})) {
        entry = std::nullopt;
        return true;
    }
    const auto isEntry = [&](double time) { return static_cast<double>(static_cast<int>(time == distance)); };
    const Vec3 normal{-signs.x * isEntry(in.x), -signs.y * isEntry(in.y), -signs.z * isEntry(in.z)};
    entry = Impact{distance, ray.at(distance), normal};
    return lengthSquared(normal) <= 1;
}

}  // namespace surefoot
