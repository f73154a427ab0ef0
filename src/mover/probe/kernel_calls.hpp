#pragma once

#include <algorithm>

#include "mover/probe/neighbourhood.hpp"

// Between the motor's doubles and the kernels' floats.

namespace surefoot::detail {

/// All but its corners, which only those need who may have to measure it again.
SUREFOOT_INLINE Obstacle nameOf(const TriangleRef& ref, Layer layer) {
    const Cluster& cluster = *ref.cluster;
    const uint64_t part = (uint64_t{cluster.firstPack} + ref.pack) * packSize + ref.lane;
    return {cluster.surface,
            SurfaceId{cluster.surfaceId},
            part,
            {},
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

SUREFOOT_INLINE NearestQuery nearestQueryOf(const Axis& axis, double reach, double highestNormalY) {
    return {axis.centre, static_cast<float>(axis.halfLength), static_cast<float>(reach),
            static_cast<float>(highestNormalY)};
}

SUREFOOT_INLINE GroundCastQuery groundQueryOf(const GroundCast& cast, double allowed, uint8_t* packsUsed) {
    const auto relative = [&](double height) {
        return static_cast<float>(std::clamp<double>(height - cast.origin.y, -farAway / 2, farAway / 2));
    };
    return {cast.origin,
            static_cast<float>(cast.radius - allowed),
            static_cast<float>(cast.steepRadius - allowed),
            static_cast<float>(cast.walkableNormalY),
            relative(cast.highest),
            relative(cast.lowest),
            relative(cast.highestTouch),
            cast.walkableOnly,
            packsUsed};
}

SUREFOOT_INLINE Vec3 storedNormalOf(const TriangleRef& ref) {
    return TrianglePack::get(ref.cluster->packs[ref.pack].normal, ref.lane);
}

/// For a cast from `origin` that has touched something. The obstacle has no corners yet.
SUREFOOT_INLINE GroundHit groundHitOf(const TriangleGroundHit& found, const Vec3& origin, Layer layer) {
    const Vec3 touch{found.touch[0], found.touch[1], found.touch[2]};
    const Vec3 stored = storedNormalOf(found.triangle);
    // Adding zero clears the sign of a zero, which instruction sets do not agree on.
    const Vec3 face = (stored.y < 0 ? -stored : stored) + Vec3{};
    const Vec3 normal = found.onFace ? face : normalized(Vec3{0, found.height, 0} - touch) + Vec3{};
    return {origin.y + found.height, origin + touch, normal, face, found.onFace, nameOf(found.triangle, layer)};
}

/// Whether `point` may be inside the box or hull whose first cluster this is.
SUREFOOT_INLINE bool mayEnclose(const Cluster& cluster, const Vec3& point) {
    return point.y - cluster.origin.y < cluster.solidTop;
}

}  // namespace surefoot::detail
