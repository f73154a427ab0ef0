#pragma once

#include <algorithm>

#include "base/random.hpp"
#include "surefoot/geometry/shape.hpp"

namespace surefoot::solids {

inline Vec3 randomPoint(Random& random, double reach) {
    return {random.between(-reach, reach), random.between(-reach, reach), random.between(-reach, reach)};
}

/// A third are not turned, since parallel faces and edges are the hard cases.
inline Pose randomPose(Random& random, double reach) {
    const Vec3 position = randomPoint(random, reach), axis = randomPoint(random, 1);
    return {position, random.chance(0.33) ? Quat{} : normalized(Quat{axis.x, axis.y, axis.z, random.between(-1, 1)})};
}

inline Shape randomSolid(Random& random, double size) {
    const Vec3 sizes = Vec3{random.between(0.05, 1), random.between(0.05, 1), random.between(0.05, 1)} * size;
    switch (random.below(6)) {
        case 0:
            return Sphere{sizes.x};
        case 1:
            return Box{sizes};
        case 2:
            return Capsule{sizes.x, sizes.y};
        case 3:
            return Cylinder{sizes.x, sizes.y};
        case 4:
            return Cone{sizes.x, sizes.y};
        default:
            break;
    }
    ConvexHull hull;
    for (int i = 0; i < 8; ++i) hull.points.push_back(randomPoint(random, size));
    return hull;
}

/// Negative inside the solid and positive outside, where it is at most the distance. It shares no code with the
/// queries.
inline double excess(const Shape& shape, const Pose& pose, const Vec3& point) {
    const Vec3 p = toLocal(pose, point);
    const double out = std::sqrt(p.x * p.x + p.z * p.z), up = std::abs(p.y);
    if (const auto* s = std::get_if<Sphere>(&shape)) return length(p) - s->radius;
    if (const auto* s = std::get_if<Cylinder>(&shape)) return std::max(out - s->radius, up - s->halfHeight);
    if (const auto* s = std::get_if<Capsule>(&shape))
        return length({out, std::max(0.0, up - s->halfHeight)}) - s->radius;
    if (const auto* s = std::get_if<Cone>(&shape)) {
        const Vec3 side = normalized(Vec3{2 * s->halfHeight, s->radius});
        return std::max(dot(side, {out, p.y - s->halfHeight}), -p.y - s->halfHeight);
    }
    const TriangleMesh mesh = triangulate(shape);
    double most = -infinity;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const Vec3 a = mesh.vertices[mesh.indices[i]];
        const Vec3 normal = cross(mesh.vertices[mesh.indices[i + 1]] - a, mesh.vertices[mesh.indices[i + 2]] - a);
        most = std::max(most, dot(normalized(normal), p - a));
    }
    return most;
}

}  // namespace surefoot::solids
