// Distance by Gilbert, Johnson and Keerthi's method, and sweeps by advancing to each separating plane in turn.

#include "geometry/queries/gjk.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace surefoot {
namespace {

constexpr int mostSimplexRounds = 64, mostAdvances = 64;

/// A point of the difference of two cores.
struct DifferencePoint {
    Vec3 at;
    Vec3 onSecond;
};

/// The fewest points of the difference whose hull holds the point found nearest to the origin.
struct Simplex {
    std::array<DifferencePoint, 4> corners;
    size_t count = 0;
    DifferencePoint nearest;
};

Simplex nearerOf(const Simplex& a, const Simplex& b) {
    return lengthSquared(b.nearest.at) < lengthSquared(a.nearest.at) ? b : a;
}

Simplex simplexOf(const DifferencePoint& a) { return {{a}, 1, a}; }

// Edges and faces find their nearest point by projecting, not by weighting their corners: a tiny gap beside a long
// edge would otherwise get a direction that is mostly rounding.

Simplex simplexOf(const DifferencePoint& a, const DifferencePoint& b) {
    const Vec3 edge = b.at - a.at;
    const double along = -dot(a.at, edge), size = lengthSquared(edge);
    if (along <= 0) return simplexOf(a);
    if (along >= size) return simplexOf(b);
    return {{a, b}, 2, {cross(cross(edge, a.at), edge) / size, lerp(a.onSecond, b.onSecond, along / size)}};
}

Simplex simplexOf(const DifferencePoint& a, const DifferencePoint& b, const DifferencePoint& c) {
    const Vec3 normal = cross(b.at - a.at, c.at - a.at);
    const double ofA = dot(normal, cross(b.at, c.at - b.at)), ofB = dot(normal, cross(c.at, a.at - c.at));
    const double ofC = dot(normal, cross(a.at, b.at - a.at));
    const double size = lengthSquared(normal);
    const bool isSliver = size <= 1e-26 * lengthSquared(b.at - a.at) * lengthSquared(c.at - a.at);
    if (isSliver || ofA <= 0 || ofB <= 0 || ofC <= 0) {
        return nearerOf(nearerOf(simplexOf(a, c), simplexOf(b, c)), simplexOf(a, b));
    }
    const Vec3 onSecond = (a.onSecond * ofA + b.onSecond * ofB + c.onSecond * ofC) / (ofA + ofB + ofC);
    return {{a, b, c}, 3, {normal * (dot(normal, a.at) / size), onSecond}};
}

Simplex simplexOf(const std::array<DifferencePoint, 4>& corners) {
    const auto& [a, b, c, d] = corners;
    const auto volumeUnder = [](const Vec3& p, const Vec3& q, const Vec3& r) { return dot(p, cross(q - p, r - p)); };
    const std::array<double, 4> weights{volumeUnder(b.at, c.at, d.at), volumeUnder(a.at, d.at, c.at),
                                        volumeUnder(a.at, b.at, d.at), volumeUnder(a.at, c.at, b.at)};
    const double total = weights[0] + weights[1] + weights[2] + weights[3];
    const Simplex nearestFace = nearerOf(nearerOf(simplexOf(a, b, d), simplexOf(b, c, d)), simplexOf(a, c, d));
    DifferencePoint inside;
    for (size_t i = 0; i < corners.size(); ++i) {
        if (!(weights[i] * total > 0)) return nearestFace;
        inside.at += corners[i].at * (weights[i] / total);
        inside.onSecond += corners[i].onSecond * (weights[i] / total);
    }
    // The weights of a flat tetrahedron are noise that can agree in sign by chance.
    if (lengthSquared(inside.at) >= lengthSquared(nearestFace.nearest.at)) return nearestFace;
    return {corners, 4, inside};
}

Simplex extendedBy(const Simplex& simplex, const DifferencePoint& added) {
    const auto& held = simplex.corners;
    if (simplex.count == 1) return simplexOf(held[0], added);
    if (simplex.count == 2) return simplexOf(held[0], held[1], added);
    return simplexOf({held[0], held[1], held[2], added});
}

struct Clearance {
    bool touching = false;
    Vec3 point;           ///< The nearest of the second solid, or one that both share.
    double distance = 0;  ///< Never too small.
    Vec3 normal;          ///< Towards the first solid. Zero if their cores touch.
    double gap = 0;       ///< Along `normal`; never too great.
};

Clearance clearanceOf(const ConvexSolid& first, const ConvexSolid& second) {
    const auto lowestAlong = [&](const Vec3& direction) {
        const Vec3 onSecond = second.support(direction);
        return DifferencePoint{first.support(-direction) - onSecond, onSecond};
    };
    Simplex simplex = simplexOf(lowestAlong(first.pose.position - second.pose.position + Vec3{0, 1e-9, 0}));
    double tolerance = 1e-9, distance = length(simplex.nearest.at), gap = -infinity;
    Vec3 normal;
    for (int round = 0; round < mostSimplexRounds && simplex.count < 4 && distance > tolerance; ++round) {
        const Vec3 direction = simplex.nearest.at / distance;
        const DifferencePoint lowest = lowestAlong(direction);
        tolerance = std::max(tolerance, 1e-14 * (length(lowest.at) + length(lowest.onSecond)));
        if (const double along = dot(direction, lowest.at); along > gap) {
            gap = along;
            normal = direction;
        }
        if (distance - gap <= distance * 1e-14) break;
        const Simplex next = extendedBy(simplex, lowest);
        if (!(length(next.nearest.at) < distance)) break;
        simplex = next;
        distance = length(simplex.nearest.at);
    }
    if (simplex.count == 4 || distance <= tolerance) return {true, simplex.nearest.onSecond};
    const double margins = first.margin + second.margin;
    return {distance - margins <= tolerance, simplex.nearest.onSecond + normal * std::min(second.margin, distance),
            distance - margins, normal, gap - margins};
}

Vec3 localSupport(const ConvexSolid& solid, const Vec3& direction) {
    const Vec3& half = solid.halfSize;
    const auto toward = [](double along, double size) { return along < 0 ? -size : size; };
    if (solid.core == ConvexSolid::Core::box) {
        return {toward(direction.x, half.x), toward(direction.y, half.y), toward(direction.z, half.z)};
    }
    if (solid.core == ConvexSolid::Core::points) {
        return *std::max_element(solid.points.begin(), solid.points.end(),
                                 [&](const Vec3& a, const Vec3& b) { return dot(a, direction) < dot(b, direction); });
    }
    const Vec3 rim = normalized(Vec3{direction.x, 0, direction.z}) * half.x;
    if (solid.core == ConvexSolid::Core::cylinder) return {rim.x, toward(direction.y, half.y), rim.z};
    const Vec3 base{rim.x, -half.y, rim.z}, tip{0, half.y, 0};
    return dot(tip, direction) > dot(base, direction) ? tip : base;
}

}  // namespace

Vec3 ConvexSolid::support(const Vec3& direction) const {
    if (pose.rotation == Quat{}) return pose.position + localSupport(*this, direction);
    return pose * localSupport(*this, rotate(inverse(pose.rotation), direction));
}

Bounds ConvexSolid::bounds() const {
    const Vec3 low{support({-1, 0, 0}).x, support({0, -1, 0}).y, support({0, 0, -1}).z};
    const Vec3 high{support({1, 0, 0}).x, support({0, 1, 0}).y, support({0, 0, 1}).z};
    return grown({low, high}, margin);
}

ConvexSolid ConvexSolid::seenFrom(const Pose& frame) const {
    ConvexSolid seen = *this;
    seen.pose = {toLocal(frame, pose.position), inverse(frame.rotation) * pose.rotation};
    return seen;
}

std::optional<ConvexSolid> convexSolidOf(const Shape& shape, const Pose& pose) {
    using Core = ConvexSolid::Core;
    if (const auto* sphere = std::get_if<Sphere>(&shape)) return ConvexSolid{.margin = sphere->radius, .pose = pose};
    if (const auto* box = std::get_if<Box>(&shape)) return ConvexSolid{.halfSize = box->halfExtents, .pose = pose};
    if (const auto* capsule = std::get_if<Capsule>(&shape)) {
        return ConvexSolid{.halfSize = {0, capsule->halfHeight, 0}, .margin = capsule->radius, .pose = pose};
    }
    if (const auto* cylinder = std::get_if<Cylinder>(&shape)) {
        return ConvexSolid{.core = Core::cylinder, .halfSize = {cylinder->radius, cylinder->halfHeight}, .pose = pose};
    }
    if (const auto* cone = std::get_if<Cone>(&shape)) {
        return ConvexSolid{.core = Core::cone, .halfSize = {cone->radius, cone->halfHeight}, .pose = pose};
    }
    if (const auto* hull = std::get_if<ConvexHull>(&shape)) {
        return ConvexSolid{.core = Core::points, .points = hull->points, .pose = pose};
    }
    return std::nullopt;
}

std::optional<Vec3> sharedPoint(const ConvexSolid& a, const ConvexSolid& b) {
    const Clearance clearance = clearanceOf(a, b);
    if (!clearance.touching) return std::nullopt;
    return clearance.point;
}

std::optional<Impact> firstImpact(ConvexSolid moving, const Vec3& direction, const ConvexSolid& obstacle) {
    const Vec3 start = moving.pose.position;
    Impact impact;
    for (int advance = 0; advance < mostAdvances; ++advance) {
        const Clearance clearance = clearanceOf(moving, obstacle);
        impact.point = clearance.point;
        // Once cores touch they have no normal of their own, and the plane last advanced to is the one touched.
        if (clearance.normal != Vec3{} && clearance.gap > clearance.distance - 1e-6) impact.normal = clearance.normal;
        if (clearance.touching) break;
        const double closing = -dot(clearance.normal, direction);
        if (!(closing > 1e-13)) return std::nullopt;
        if (impact.normal == Vec3{}) impact.normal = clearance.normal;
        impact.distance += std::max(clearance.gap, clearance.distance / 2) / closing;
        moving.pose.position = start + direction * impact.distance;
    }
    return impact;
}

}  // namespace surefoot
