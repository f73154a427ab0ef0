#include "geometry/queries/obstacle.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

/// The point of an edge that is nearest to the upright segment around the origin.
Vec3 nearestOnEdge(const Vec3& start, const Vec3& edge, double halfLength) {
    const double horizontalLength = edge.x * edge.x + edge.z * edge.z;
    const double horizontalAlong = -(start.x * edge.x + start.z * edge.z);
    const double horizontalShare = horizontalLength > 0 ? std::clamp(horizontalAlong / horizontalLength, 0.0, 1.0) : 0;
    const double axisY = std::clamp(start.y + edge.y * horizontalShare, -halfLength, halfLength);
    const double lengthSquared = horizontalLength + edge.y * edge.y;
    if (lengthSquared == 0) return start;
    return start + edge * std::clamp((horizontalAlong + (axisY - start.y) * edge.y) / lengthSquared, 0.0, 1.0);
}

Proximity measureRoundFromPoint(const RoundShape& round, const Pose& pose, const Vec3& point) {
    const Separation local = round.separation(toLocal(pose, point));
    const Vec3 normal = rotate(pose.rotation, local.normal);
    return {local.distance, normal, point - normal * local.distance};
}

}  // namespace

Proximity measureTriangle(const Triangle& triangle, const Axis& axis) {
    const Vec3 a = triangle.corners[0] - axis.centre;
    const Vec3 b = triangle.corners[1] - axis.centre;
    const Vec3 c = triangle.corners[2] - axis.centre;
    const Vec3 area = cross(b - a, c - a);
    const Vec3 face = normalized(dot(area, a) > 0 ? -area : area);
    const double centreDistance = -dot(face, a);

    // The point of the axis that is nearest the plane: an end, or where it crosses.
    const double planeDistance = centreDistance - std::abs(face.y) * axis.halfLength;
    const double depth = planeDistance < 0 ? centreDistance / std::abs(face.y) : axis.halfLength;
    const Vec3 end{0, face.y > 0 ? -depth : depth, 0};
    const auto isWithin = [&](const Vec3& from, const Vec3& to) { return dot(cross(from - end, to - from), area) > 0; };
    if (isWithin(a, b) && isWithin(b, c) && isWithin(c, a)) {
        return {planeDistance, face, axis.centre + end - face * std::max(planeDistance, 0.0), true};
    }

    Vec3 nearest;
    Vec3 away{infinity, 0, 0};
    for (const auto& [from, to] : {std::pair{&a, &b}, {&b, &c}, {&c, &a}}) {
        const Vec3 point = nearestOnEdge(*from, *to - *from, axis.halfLength);
        const Vec3 gap = Vec3{0, std::clamp(point.y, -axis.halfLength, axis.halfLength), 0} - point;
        if (lengthSquared(gap) >= lengthSquared(away)) continue;
        nearest = point;
        away = gap;
    }
    const double distance = length(away);
    if (distance < 1e-12) return {0, face != Vec3{} ? face : Vec3{0, 1, 0}, axis.centre + nearest, true};
    const Vec3 normal = away / distance;
    return {distance, normal, axis.centre + nearest, dot(normal, face) > 1 - 1e-9};
}

Proximity measureSolid(const Surface& surface, const Pose& pose, const Axis& axis) {
    const Vec3 centre = toLocal(pose, axis.centre);
    const Vec3 up = rotate(inverse(pose.rotation), {0, 1, 0});
    Proximity best{-infinity};
    // Solids stand on floors, so the way out from well inside one is never through its underside.
    const bool isSwallowed = surface.encloses(pose, axis.centre);
    for (const Plane& plane : surface.planes) {
        if (isSwallowed && dot(plane.normal, up) < -0.7) continue;
        const double distance =
            dot(plane.normal, centre) - plane.offset - std::abs(dot(plane.normal, up)) * axis.halfLength;
        if (distance > best.distance) best = {distance, plane.normal, {}, true};
    }
    best.normal = rotate(pose.rotation, best.normal);
    best.point = axis.centre - best.normal * (best.distance + std::abs(best.normal.y) * axis.halfLength);
    return best;
}

bool mayBeWithin(const Surface& surface, const Axis& axis, double reach) {
    if (!overlaps(surface.bounds, axis.boundsWithin(reach))) return false;
    if (!surface.hasExactPlanes) return true;
    const Vec3 centre = toLocal(surface.def.pose, axis.centre);
    const Vec3 half = rotate(inverse(surface.def.pose.rotation), {0, axis.halfLength, 0});
    double clearance = 0;
    for (const Plane& plane : surface.planes) {
        clearance = std::max(clearance, dot(plane.normal, centre) - plane.offset - std::abs(dot(plane.normal, half)));
    }
    return clearance < reach;
}

Proximity measureRound(const RoundShape& round, const Pose& pose, const Axis& axis) {
    const auto at = [&](double y) { return measureRoundFromPoint(round, pose, {axis.centre.x, y, axis.centre.z}); };
    double low = axis.centre.y - axis.halfLength;
    double high = axis.centre.y + axis.halfLength;
    if (round.isUprightCapsuleAt(pose)) {
        // Between two characters, which is the common case, the turn about Y does not matter.
        const Vec3 point{axis.centre.x, std::clamp(pose.position.y, low, high), axis.centre.z};
        const Vec3 offset = point - pose.position;
        const Vec3 away{offset.x, offset.y - std::clamp(offset.y, -round.halfHeight, round.halfHeight), offset.z};
        const double apart = length(away);
        const Vec3 normal = apart > 0 ? away * (1 / apart) : Vec3{1, 0, 0};
        return {apart - round.radius, normal, point - normal * (apart - round.radius)};
    }
    const bool upright = pose.rotation.x == 0 && pose.rotation.z == 0;
    if (upright && round.kind == RoundShape::Kind::cylinder) return at(std::clamp(pose.position.y, low, high));

    // The distance to a convex shape has one minimum along the axis, and the normal tells on which side it lies.
    Proximity below = at(low);
    if (below.normal.y >= 0) return below;
    Proximity above = at(high);
    if (above.normal.y <= 0) return above;
    for (int halving = 0; halving < 24; ++halving) {
        const double middle = (low + high) / 2;
        const Proximity there = at(middle);
        (there.normal.y < 0 ? low : high) = middle;
        (there.normal.y < 0 ? below : above) = there;
    }
    const Vec3 level = normalized(below.normal * above.normal.y - above.normal * below.normal.y);
    return {below.distance, level != Vec3{} ? level : Vec3{0, 1, 0}, below.point};
}

std::optional<Proximity> castOnRound(const RoundShape& round, const Pose& pose, const Vec3& start, double radius,
                                     double lowestY) {
    if (round.isUprightCapsuleAt(pose) && start.y <= pose.position.y + round.halfHeight) return std::nullopt;
    // The distance is convex in the height, so Newton's method comes down on the first touch without passing it.
    Vec3 centre{start.x, std::min(start.y, round.boundsAt(pose).high.y + 2 * radius), start.z};
    for (int tries = 0; centre.y >= lowestY; ++tries) {
        Proximity there = measureRoundFromPoint(round, pose, centre);
        const double gap = there.distance - radius;
        if (there.normal.y <= 0 || (tries == 0 && gap < 0)) break;
        if (gap < 1e-9 * radius || tries == 32) {
            there.distance = centre.y;
            return there;
        }
        centre.y -= gap / there.normal.y;
    }
    return std::nullopt;
}

}  // namespace surefoot::detail
