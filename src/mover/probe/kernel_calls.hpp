#pragma once

#include <algorithm>

#include "mover/motor/tolerances.hpp"
#include "mover/probe/neighbourhood.hpp"

// Between the motor's doubles and the kernels' floats.

namespace surefoot::detail {

/// Only those who may have to measure it again need its corners.
SUREFOOT_INLINE Obstacle nameOf(const TriangleRef& ref, Layer layer, const Triangle& corners = {}) {
    const Cluster& cluster = *ref.cluster;
    const uint64_t part = (uint64_t{cluster.firstPack} + ref.pack) * packSize + ref.lane;
    return {cluster.surface,
            SurfaceId{cluster.surfaceId},
            part,
            corners,
            layer,
            cluster.material,
            (cluster.faceFlags & face::unwalkable) == 0};
}

SUREFOOT_INLINE Triangle cornersOf(const TriangleRef& ref) {
    const Vec3& origin = ref.cluster->origin;
    const auto& [a, b, c] = ref.cluster->packs[ref.pack].corners;
    return {{origin + TrianglePack::get(a, ref.lane), origin + TrianglePack::get(b, ref.lane),
             origin + TrianglePack::get(c, ref.lane)}};
}

// These two write each field in its place. A query that was built apart and copied would have to wait for its stores.

SUREFOOT_INLINE void ask(NearestJob& job, std::span<const Cluster* const> clusters, const Axis& axis, double reach,
                         double highestNormalY) {
    job.clusters = clusters;
    NearestQuery& query = job.query;
    query.centre = {axis.centre.x, axis.centre.y, axis.centre.z};
    query.halfLength = static_cast<float>(axis.halfLength);
    query.reach = static_cast<float>(reach);
    query.highestNormalY = static_cast<float>(highestNormalY);
}

SUREFOOT_INLINE void ask(GroundCastJob& job, std::span<const Cluster* const> clusters, const GroundCast& cast,
                         double allowed, uint8_t* packsUsed) {
    const auto relative = [&](double height) {
        return static_cast<float>(std::clamp<double>(height - cast.origin.y, -farAway / 2, farAway / 2));
    };
    job.clusters = clusters;
    GroundCastQuery& query = job.query;
    query.origin = {cast.origin.x, cast.origin.y, cast.origin.z};
    query.radius = static_cast<float>(cast.radius - allowed);
    query.steepRadius = static_cast<float>(cast.steepRadius - allowed);
    query.walkableNormalY = static_cast<float>(cast.walkableNormalY);
    query.highest = relative(cast.highest);
    query.lowest = relative(cast.lowest);
    query.highestTouch = relative(cast.highestTouch);
    query.walkableOnly = cast.walkableOnly;
    query.packsUsed = packsUsed;
}

SUREFOOT_INLINE Vec3 storedNormalOf(const TriangleRef& ref) {
    return TrianglePack::get(ref.cluster->packs[ref.pack].normal, ref.lane);
}

SUREFOOT_INLINE bool isWithin(const NearestTriangle& found, double reach) {
    return found.triangle.cluster != nullptr && found.distance < reach;
}

SUREFOOT_INLINE Proximity proximityOf(const NearestTriangle& found, const Axis& axis) {
    if (found.distance < tolerance::floatSideDistance) return measureTriangle(cornersOf(found.triangle), axis);
    const Vec3 point{found.point[0], found.point[1], found.point[2]};
    const Vec3 away = Vec3{0, std::clamp(point.y, -axis.halfLength, axis.halfLength), 0} - point;
    const Vec3 stored = storedNormalOf(found.triangle);
    const double height = dot(stored, away);
    if (found.onFace || height * height > tolerance::squareOnCosSquared * lengthSquared(away))
        return {std::abs(height), height < 0 ? -stored : stored, axis.centre + point, true};
    const double distance = length(away);
    return {distance, away * (1 / distance), axis.centre + point};
}

SUREFOOT_INLINE Encounter encounterWith(const NearestTriangle& found, Layer layer, const Axis& axis, double allowed) {
    Encounter met{nameOf(found.triangle, layer, cornersOf(found.triangle)), proximityOf(found, axis)};
    met.proximity.distance += allowed;
    return met;
}

/// For a cast from `origin` that has touched something.
SUREFOOT_INLINE GroundHit groundHitOf(const TriangleGroundHit& found, const Vec3& origin, Layer layer) {
    const Vec3 touch{found.touch[0], found.touch[1], found.touch[2]};
    const Vec3 stored = storedNormalOf(found.triangle);
    // Adding zero clears the sign of a zero, which instruction sets do not agree on.
    const Vec3 face = (stored.y < 0 ? -stored : stored) + Vec3{};
    const Vec3 normal = found.onFace ? face : normalized(Vec3{0, found.height, 0} - touch) + Vec3{};
    return {origin.y + found.height,
            origin + touch,
            normal,
            face,
            found.onFace,
            nameOf(found.triangle, layer, cornersOf(found.triangle))};
}

/// False for any cluster but the first of a box or hull.
SUREFOOT_INLINE bool isBelowTop(const Cluster& cluster, const Vec3& point) {
    return point.y - cluster.origin.y < cluster.solidTop;
}

/// Whether `point` may be inside the box or hull whose first cluster this is.
SUREFOOT_INLINE bool mayEnclose(const Kernels& kernels, const Cluster& cluster, const Vec3& point) {
    return isBelowTop(cluster, point) && kernels.mayBeInside(cluster, point);
}

}  // namespace surefoot::detail
