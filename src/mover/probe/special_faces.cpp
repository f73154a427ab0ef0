// Questions about one-way and unwalkable faces, which the gathering keeps apart from the rest.

#include <algorithm>

#include "mover/motor/tolerances.hpp"
#include "mover/probe/neighbourhood.hpp"

namespace surefoot::detail {
namespace {

/// The underside of a box or hull, which could only be met from within.
bool isUndersideOfSolid(const GroundHit& hit) {
    const Surface* surface = hit.obstacle.surface;
    return surface != nullptr && !surface->planes.empty() && hit.obstacle.triangle.normal().y < 0;
}

/// A sphere that is part of the way through a platform can rest on the edges of the triangles around the one that it is
/// in. So only the highest touch may be judged by its height, and the others are judged by their planes.
bool holds(const GroundHit& hit, const GroundCast& cast, bool isHighest) {
    const OneWayRule& rule = cast.oneWay;
    if (hit.normal.y < cast.walkableNormalY || isUndersideOfSolid(hit)) return false;
    return hit.point.y <= rule.highestStep || (isHighest && hit.height <= rule.from.y + rule.depth) ||
           dot(hit.faceNormal, rule.from - hit.point) >= cast.radius - rule.depth * hit.faceNormal.y;
}

}  // namespace

void Neighbourhood::castOnSpecialFaces(const GroundCast& cast, const Allowance& allowed,
                                       std::optional<GroundHit>& best) {
    GroundCast asSteep = cast;
    asSteep.walkableNormalY = anyNormalY;
    bool hasOneWay = false;
    for (const SpecialFaces& faces : gathered_.specialFaces()) {
        hasOneWay = hasOneWay || faces.flags == face::oneWay;
        if (faces.flags != face::unwalkable || cast.walkableOnly) continue;
        castOn(faces, asSteep, allowed, best);
    }
    if (!hasOneWay) return;
    // A one-way face that is flush with a solid one does not take its place as the ground.
    if (const auto hit = castOnOneWay(cast, allowed); hit && (!best || hit->height > best->height)) best = hit;
}

void Neighbourhood::castOn(const SpecialFaces& faces, const GroundCast& cast, const Allowance& allowed,
                           std::optional<GroundHit>& best) const {
    if (faces.cluster != nullptr)
        return castOnTriangles({&faces.cluster, 1}, faces.layer, cast, allowed[faces.layer], nullptr, best);
    castOnRound(*faces.round, faces.layer, cast, allowed[faces.layer], best);
}

std::optional<GroundHit> Neighbourhood::castOnOneWay(const GroundCast& cast, const Allowance& allowed) {
    if (view_.dropsThrough) return std::nullopt;
    GroundCast tried = cast;
    tried.walkableOnly = true;
    // From high enough to find whatever the sphere is in already.
    tried.highestTouch = std::min(cast.highestTouch, std::max(cast.oneWay.from.y, cast.oneWay.highestStep));
    tried.highest = std::max(cast.highest, tried.highestTouch + cast.radius);
    cover({{cast.origin.x - cast.radius, cast.lowest - cast.radius, cast.origin.z - cast.radius},
           {cast.origin.x + cast.radius, tried.highestTouch, cast.origin.z + cast.radius}});
    for (int tries = 0; tries < tolerance::mostOneWayTouches; ++tries) {
        std::optional<GroundHit> hit;
        for (const SpecialFaces& faces : gathered_.specialFaces()) {
            if (faces.flags == face::oneWay) castOn(faces, tried, allowed, hit);
        }
        if (!hit || (hit->height <= cast.highest && holds(*hit, cast, tries == 0))) return hit;
        tried.highest =
            hit->height - tolerance::distinctHeightShare * (cast.radius + std::abs(hit->height - cast.origin.y));
    }
    return std::nullopt;
}

}  // namespace surefoot::detail
