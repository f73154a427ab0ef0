// The nearest triangle to an upright segment, whose middle is the origin. A part of kernel_body.hpp.

/// How far an upright segment is in front of the face of a box or hull that it is furthest in front of. No face is
/// nearer than that.
SUREFOOT_KERNEL float clearanceFromSolid(const Cluster& cluster, const Points& centre, float halfLength) {
    Floats clearance = splat(-farAway);
    for (size_t pack = 0; pack < cluster.packCount; ++pack) {
        for (size_t lane = 0; lane < packSize; lane += width) {
            const Points normal = loadPoints(cluster.packs[pack].normal, lane);
            const Floats ahead = dot(normal, centre - loadPoints(cluster.packs[pack].corners[0], lane));
            clearance = max(clearance, ahead - abs(normal.y) * splat(halfLength));
        }
    }
    return greatestOf(clearance);
}

struct Nearness {
    Floats distanceSquared;
    Points point;
};

SUREFOOT_KERNEL Nearness nearnessOfEdge(const Points& start, const Points& edge, Floats halfLength) {
    const Floats zero = splat(0);
    const Floats one = splat(1);
    const Floats horizontalLength = horizontalDot(edge, edge);
    const Floats horizontalShare = clamp(divide(-horizontalDot(start, edge), horizontalLength), zero, one);
    const Floats axisY = clamp(start.y + edge.y * horizontalShare, -halfLength, halfLength);
    const Floats along = (axisY - start.y) * edge.y - horizontalDot(start, edge);
    const Points point = start + edge * clamp(divide(along, horizontalLength + edge.y * edge.y), zero, one);
    const Floats rise = clamp(point.y, -halfLength, halfLength) - point.y;
    return {horizontalDot(point, point) + rise * rise, point};
}

SUREFOOT_KERNEL Nearness nearer(const Nearness& a, const Nearness& b) {
    return {min(a.distanceSquared, b.distanceSquared), choose(b.distanceSquared < a.distanceSquared, b.point, a.point)};
}

SUREFOOT_KERNEL void keepNearest(Floats distances, const Points& points, bool onFace, TriangleRef triangle,
                                 NearestTriangle& best) {
    if (bitsOf(distances <= splat(best.distance)) == 0) return;
    const float least = leastOf(distances);
    if (least == best.distance && !triangle.precedes(best.triangle)) return;
    const auto lane = static_cast<uint32_t>(std::countr_zero(bitsOf(distances <= splat(least))));
    triangle.lane += lane;
    best = {triangle, least, pointIn(points, lane), onFace};
}

/// With `frontsOnly`, triangles that have the whole segment behind them are left out.
SUREFOOT_KERNEL void measureTriangles(TriangleRef triangle, const Points& centre, const NearestQuery& query,
                                      bool frontsOnly, NearestTriangle& best) {
    const TrianglePack& pack = triangle.cluster->packs[triangle.pack];
    const Floats zero = splat(0);
    const Floats halfLength = splat(query.halfLength);
    const Points a = loadPoints(pack.corners[0], triangle.lane) - centre;
    const Points normal = loadPoints(pack.normal, triangle.lane);
    const Floats offset = dot(normal, a);
    const Floats spread = abs(normal.y) * halfLength;
    const Floats planeDistance = abs(offset) - spread;
    const Mask counts = both(planeDistance <= splat(best.distance), offset <= spread + splat(frontsOnly ? 0 : farAway));
    if (bitsOf(counts) == 0) return;

    // The point of the segment that is nearest the plane: an end, or where it crosses.
    const Points b = loadPoints(pack.corners[1], triangle.lane) - centre;
    const Points c = loadPoints(pack.corners[2], triangle.lane) - centre;
    const Points ab = b - a;
    const Points bc = c - b;
    const Points ca = a - c;
    const Floats towardsY = select(offset > zero, -normal.y, normal.y);
    const Floats depth = min(divide(abs(offset), abs(normal.y)), halfLength);
    const Points point{zero, select(towardsY > zero, -depth, depth), zero};
    const Mask onFace = isInside(dot(cross(a - point, ab), normal), dot(cross(b - point, bc), normal),
                                 dot(cross(c - point, ca), normal), dot(ab, ab) + dot(ca, ca));
    const Floats highestNormalY = splat(query.highestNormalY);
    keepNearest(select(both(both(counts, onFace), towardsY <= highestNormalY), planeDistance, splat(farAway)),
                point + normal * (offset - normal.y * point.y), true, triangle, best);

    const Mask onEdge = both(butNot(counts, onFace), planeDistance + splat(edgeHandicap) <= splat(best.distance));
    if (bitsOf(onEdge) == 0) return;
    const Floats gapY = max(gapFromZero(rangeOf(a.y, b.y, c.y)) - halfLength, zero);
    const Points gap{gapFromZero(rangeOf(a.x, b.x, c.x)), gapY, gapFromZero(rangeOf(a.z, b.z, c.z))};
    // The sums are those of an edge's, on a point that is no further away, so rounding keeps the order.
    if (bitsOf(both(onEdge, sqrt(horizontalDot(gap, gap) + gapY * gapY) <= splat(best.distance))) == 0) return;
    const Nearness edges = nearer(nearer(nearnessOfEdge(a, ab, halfLength), nearnessOfEdge(b, bc, halfLength)),
                                  nearnessOfEdge(c, ca, halfLength));
    const Floats distance = sqrt(edges.distanceSquared);
    const Floats rise = clamp(edges.point.y, -halfLength, halfLength) - edges.point.y;
    keepNearest(select(both(onEdge, rise <= highestNormalY * distance),
                       max(distance, planeDistance) + splat(edgeHandicap), splat(farAway)),
                edges.point, false, triangle, best);
}

inline NearestTriangle nearest(std::span<const Cluster* const> clusters, const NearestQuery& query) {
    NearestTriangle best{{}, query.reach};
    for (const Cluster* cluster : clusters) {
        const Points centre = splatPoint(toFloats(query.centre - cluster->origin));
        uint32_t near = 0;
        for (size_t lane = 0; lane < packSize; lane += width) {
            Points gaps = gapsToBoxes(cluster->boxes, lane, centre);
            gaps.y = max(gaps.y - splat(query.halfLength), splat(0));
            near |= bitsOf(dot(gaps, gaps) < splat(query.reach * query.reach)) << lane;
        }
        if (near == 0) continue;
        const float clearance = cluster->isConvex ? clearanceFromSolid(*cluster, centre, query.halfLength) : 0;
        if (clearance >= query.reach) continue;
        for (; near != 0; near &= near - 1) {
            const auto pack = static_cast<uint32_t>(std::countr_zero(near));
            for (uint32_t lane = 0; lane < packSize; lane += width) {
                measureTriangles({cluster, pack, lane}, centre, query, clearance > 0, best);
            }
        }
    }
    return best;
}
