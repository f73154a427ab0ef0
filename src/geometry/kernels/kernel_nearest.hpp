// The nearest triangle to an upright segment, whose middle is the origin. A part of kernel_body.hpp.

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

using NearestPack = PackOfJob<NearestJob>;

SUREFOOT_KERNEL void keepNearest(const NearestPack& pack, uint32_t firstLane, Floats distances, const Points& points,
                                 bool onFace) {
    NearestTriangle& best = pack.job().found;
    if (maySkip(distances <= splat(best.distance))) return;
    const float least = leastOf(distances), held = best.distance;
    const uint32_t lane = firstLaneOf(distances <= splat(least));
    bool wins = least < held;
    if (least == held) [[unlikely]]
        wins = TriangleRef{pack.visit.cluster, pack.index}.precedes(best.triangle);
    NearestTriangle loser;
    NearestTriangle& kept = either(wins, best, loser);
    kept.triangle.set(pack.visit.cluster, pack.index, firstLane + lane);
    copyPoint(points, lane, kept.point);
    kept.onFace = onFace;
    best.distance = std::min(held, least);
}

/// The least that the distance of each triangle of a pack could be.
struct alignas(32) NearnessBounds {
    Lanes plane;  ///< `farAway` for a triangle that is ruled out.
    Lanes box;    ///< Squared.
};

/// Returns whether any triangle's plane and box are both within reach.
SUREFOOT_KERNEL bool boundTriangles(const NearestPack& pack, NearnessBounds& bounds, bool isAlone) {
    const NearestQuery& query = pack.job().query;
    const TrianglePack& triangles = pack.triangles();
    const Points centre = splatPoint(pack.visit.origin);
    const Floats halfLength = splat(query.halfLength), reach = splat(query.reach);
    uint32_t near = 0;
    for (uint32_t lane = 0; lane < packSize; lane += width) {
        const Points a = loadPoints(triangles.corners[0], lane) - centre;
        const Points normal = loadPoints(triangles.normal, lane);
        const Floats offset = dot(normal, a);
        const Floats spread = abs(normal.y) * halfLength;
        const Floats planeDistance = abs(offset) - spread;
        const Mask counts = both(planeDistance <= reach, offset <= spread + splat(pack.visit.behind));
        store(select(counts, planeDistance, splat(farAway)), &bounds.plane[lane]);
        if (maySkip(counts, isAlone)) {
            store(splat(farAway), &bounds.box[lane]);
            continue;
        }
        const Points b = loadPoints(triangles.corners[1], lane) - centre;
        const Points c = loadPoints(triangles.corners[2], lane) - centre;
        const Floats gapY = max(gapFromZero(rangeOf(a.y, b.y, c.y)) - halfLength, splat(0));
        const Points gap{gapFromZero(rangeOf(a.x, b.x, c.x)), gapY, gapFromZero(rangeOf(a.z, b.z, c.z))};
        // The sums are those of an edge's, on a point that is no further away, so rounding keeps the order.
        const Floats gapSquared = horizontalDot(gap, gap) + gapY * gapY;
        store(gapSquared, &bounds.box[lane]);
        // A face's distance is rounded in another way, so it gets room to spare. That is no true bound, but
        // it keeps or drops a whole pack whatever has been found, and so does the same at every width.
        near |= bitsOf(both(counts, gapSquared <= splat(1.1F) * reach * reach));
    }
    return near != 0;
}

/// The triangles whose faces are nearer than their edges are ruled out of `planes`.
SUREFOOT_KERNEL void measureFaces(const NearestPack& pack, Lanes& planes) {
    const NearestQuery& query = pack.job().query;
    const TrianglePack& triangles = pack.triangles();
    const Points centre = splatPoint(pack.visit.origin);
    const Floats zero = splat(0), none = splat(farAway);
    for (uint32_t lane = 0; lane < packSize; lane += width) {
        const Floats planeDistance = load(&planes[lane]);
        if (maySkip(planeDistance <= splat(pack.job().found.distance))) continue;
        const Points a = loadPoints(triangles.corners[0], lane) - centre;
        const Points b = loadPoints(triangles.corners[1], lane) - centre;
        const Points c = loadPoints(triangles.corners[2], lane) - centre;
        const Points normal = loadPoints(triangles.normal, lane);
        const Floats offset = dot(normal, a);
        const Points ab = b - a;
        const Points bc = c - b;
        const Points ca = a - c;
        // The point of the segment that is nearest the plane: an end, or where it crosses.
        const Floats towardsY = select(offset > zero, -normal.y, normal.y);
        const Floats depth = min(divide(abs(offset), abs(normal.y)), splat(query.halfLength));
        const Points point{zero, select(towardsY > zero, -depth, depth), zero};
        const Mask onFace = isInside(dot(cross(a - point, ab), normal), dot(cross(b - point, bc), normal),
                                     dot(cross(c - point, ca), normal), dot(ab, ab) + dot(ca, ca));
        store(select(onFace, none, planeDistance), &planes[lane]);
        keepNearest(pack, lane, select(both(onFace, towardsY <= splat(query.highestNormalY)), planeDistance, none),
                    point + normal * (offset - normal.y * point.y), true);
    }
}

SUREFOOT_KERNEL Mask mayEdgesWin(const NearestPack& pack, const NearnessBounds& bounds, uint32_t lane) {
    const Floats least = max(load(&bounds.plane[lane]), sqrt(load(&bounds.box[lane])));
    return least + splat(edgeHandicap) <= splat(pack.job().found.distance);
}

SUREFOOT_KERNEL void measureEdges(const NearestPack& pack, const NearnessBounds& bounds) {
    const NearestQuery& query = pack.job().query;
    const TrianglePack& triangles = pack.triangles();
    const Points centre = splatPoint(pack.visit.origin);
    const Floats halfLength = splat(query.halfLength);
    for (uint32_t lane = 0; lane < packSize; lane += width) {
        if (maySkip(mayEdgesWin(pack, bounds, lane), true)) continue;
        const Points a = loadPoints(triangles.corners[0], lane) - centre;
        const Points b = loadPoints(triangles.corners[1], lane) - centre;
        const Points c = loadPoints(triangles.corners[2], lane) - centre;
        const Nearness edges =
            nearer(nearer(nearnessOfEdge(a, b - a, halfLength), nearnessOfEdge(b, c - b, halfLength)),
                   nearnessOfEdge(c, a - c, halfLength));
        const Floats distance = sqrt(edges.distanceSquared);
        const Floats rise = clamp(edges.point.y, -halfLength, halfLength) - edges.point.y;
        const Floats bounded = max(distance, load(&bounds.plane[lane])) + splat(edgeHandicap);
        keepNearest(pack, lane, select(rise <= splat(query.highestNormalY) * distance, bounded, splat(farAway)),
                    edges.point, false);
    }
}

/// All the stages in turn, for a job that has a call to itself.
SUREFOOT_KERNEL void measureAlone(const NearestPack& pack) {
    NearnessBounds bounds;
    if (!boundTriangles(pack, bounds, true)) return;
    measureFaces(pack, bounds.plane);
    measureEdges(pack, bounds);
}

/// Each stage for all the packs before the next. It uses up `list`.
SUREFOOT_APART inline void measurePacks(const Visits<NearestJob>& visits, PackList& list, size_t count) {
    std::array<NearnessBounds, mostVisitedPacks> bounds;
    size_t kept = 0;
    for (size_t i = 0; i < count; ++i) {
        const NearestPack pack = visits[list[kept] = list[i]];
        kept += boundTriangles(pack, bounds[pack.place], false) ? 1 : 0;
    }
    count = std::exchange(kept, 0);
    for (size_t i = 0; i < count; ++i) {
        const NearestPack pack = visits[list[i]];
        measureFaces(pack, bounds[pack.place].plane);
    }
    for (size_t i = 0; i < count; ++i) {
        const NearestPack pack = visits[list[kept] = list[i]];
        uint32_t open = 0;
        for (uint32_t lane = 0; lane < packSize; lane += width)
            open |= bitsOf(mayEdgesWin(pack, bounds[pack.place], lane));
        kept += open != 0 ? 1 : 0;
    }
    for (size_t i = 0; i < kept; ++i) {
        const NearestPack pack = visits[list[i]];
        measureEdges(pack, bounds[pack.place]);
    }
}
