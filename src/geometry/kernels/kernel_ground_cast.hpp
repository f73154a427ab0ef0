// Where a sphere that comes down the Y axis first touches. A part of kernel_body.hpp.

struct Landing {
    Floats height;
    Points touch;
};

SUREFOOT_KERNEL Landing higher(const Landing& a, const Landing& b) {
    return {max(a.height, b.height), choose(b.height > a.height, b.touch, a.touch)};
}

SUREFOOT_KERNEL Landing landingOnEdge(const Points& start, const Points& edge, Floats radiusSquared) {
    // The edge's upright plane cuts the sphere in a circle, which rests on the edge uphill of its centre. The height is
    // concave along the edge, so if that point is off an end, the end is the answer.
    const Floats horizontalLength = horizontalDot(edge, edge);
    const Floats aside = horizontalCross(start, edge);
    const Floats uphill =
        safeSqrt(divide(radiusSquared * horizontalLength - aside * aside, horizontalLength + edge.y * edge.y));
    const Floats share =
        clamp(divide(edge.y * uphill - horizontalDot(start, edge), horizontalLength), splat(0), splat(1));
    const Points touch = start + edge * share;
    const Floats riseSquared = radiusSquared - horizontalDot(touch, touch);
    return {select(riseSquared > splat(0), touch.y + safeSqrt(riseSquared), splat(-farAway)), touch};
}

using GroundPack = PackOfJob<GroundCastJob>;

/// No landing counts for more than `bound`.
SUREFOOT_KERNEL void keepHighest(const GroundPack& pack, uint32_t firstLane, const Landing& landing, Floats bound,
                                 bool onFace) {
    const GroundCastQuery& query = pack.job().query;
    TriangleGroundHit& best = pack.job().found;
    const Mask below = both(landing.height <= splat(query.highest), landing.touch.y <= splat(query.highestTouch));
    const Floats heights = select(below, min(landing.height, bound), splat(-farAway));
    if (maySkip(heights >= splat(best.height))) return;
    const float height = greatestOf(heights), held = best.height;
    const uint32_t lane = firstLaneOf(heights >= splat(height));
    bool wins = height > held;
    if (height == held) [[unlikely]]
        wins = TriangleRef{pack.visit.cluster, pack.index}.precedes(best.triangle);
    TriangleGroundHit loser;
    TriangleGroundHit& kept = either(wins, best, loser);
    kept.triangle.set(pack.visit.cluster, pack.index, firstLane + lane);
    copyPoint(landing.touch, lane, kept.touch);
    kept.onFace = onFace;
    best.height = std::max(held, height);
}

SUREFOOT_KERNEL Floats radiusAgainst(Floats normalY, const GroundCastQuery& query) {
    return select(normalY >= splat(query.walkableNormalY), splat(query.radius), splat(query.steepRadius));
}

SUREFOOT_KERNEL Mask mayWin(const GroundPack& pack, Floats heights) {
    return heights >= splat(pack.job().found.height);
}

/// `edgeBounds` gets the highest that each triangle's edges could hold the sphere.
SUREFOOT_KERNEL void castOnFaces(const GroundPack& pack, Lanes& edgeBounds, bool isAlone) {
    const GroundCastQuery& query = pack.job().query;
    const TrianglePack& triangles = pack.triangles();
    const Points origin = splatPoint(pack.visit.origin);
    const Floats none = splat(-farAway);
    for (uint32_t lane = 0; lane < packSize; lane += width) {
        const Points a = loadPoints(triangles.corners[0], lane) - origin;
        const Points stored = loadPoints(triangles.normal, lane);
        const Floats side = select(stored.y < splat(0), splat(-1), splat(1));
        const Points normal{stored.x * side, abs(stored.y), stored.z * side};
        const Floats radius = radiusAgainst(normal.y, query);
        const Floats offset = dot(normal, a);
        const Floats steepest = splat(1e-6F);
        // No part of a triangle can hold the sphere higher than its plane does.
        const Floats height = (offset + radius) / max(normal.y, steepest);
        const Mask planeInReach = offset - radius <= splat(query.highest) * normal.y;
        const Mask counts =
            query.walkableOnly ? both(planeInReach, normal.y >= splat(query.walkableNormalY)) : planeInReach;
        if (maySkip(both(counts, mayWin(pack, height)), isAlone)) {
            store(none, &edgeBounds[lane]);
            continue;
        }

        const Points b = loadPoints(triangles.corners[1], lane) - origin;
        const Points c = loadPoints(triangles.corners[2], lane) - origin;
        const Points touch{-normal.x * radius, height - normal.y * radius, -normal.z * radius};
        const Points ab = b - a;
        const Points bc = c - b;
        const Points ca = a - c;
        const Floats first = horizontalCross(a - touch, ab) * side;
        const Floats second = horizontalCross(b - touch, bc) * side;
        const Floats third = horizontalCross(c - touch, ca) * side;
        const Mask inside = isInside(first, second, third, horizontalDot(ab, ab) + horizontalDot(ca, ca));
        const Floats packBound = splat(pack.visit.bounds[pack.index]);

        // A sphere that touches the plane d beyond an edge sinks at least d^2 / (2 r + d^2 / r) before it meets that
        // edge. With d well over 2 r, and over the rounding of the areas, it falls past.
        const Floats beyond = clamp(min(min(first, second), third), splat(-1e9F), splat(0));
        const Floats longest = max(max(horizontalDot(ab, ab), horizontalDot(bc, bc)), horizontalDot(ca, ca));
        const Floats spread = splat(2) * radius * radius * longest;
        const Floats sink = radius * divide(beyond * beyond, spread + beyond * beyond);
        const Mask isNear = beyond * beyond <= splat(4) * spread + splat(1e-10F) * longest * longest;
        store(select(both(butNot(counts, inside), isNear), min(height - sink, packBound) - splat(edgeHandicap), none),
              &edgeBounds[lane]);
        keepHighest(pack, lane, {height, touch}, select(both(counts, inside), packBound, none), true);
    }
}

SUREFOOT_KERNEL bool hasOpenEdges(const GroundPack& pack, const Lanes& edgeBounds) {
    uint32_t open = 0;
    for (uint32_t lane = 0; lane < packSize; lane += width) open |= bitsOf(mayWin(pack, load(&edgeBounds[lane])));
    return open != 0;
}

/// Whether the box of any triangle whose edges could still win would hold the sphere as high.
SUREFOOT_KERNEL bool mayLandOnEdges(const GroundPack& pack, const Lanes& edgeBounds) {
    const GroundCastQuery& query = pack.job().query;
    const TrianglePack& triangles = pack.triangles();
    const Points origin = splatPoint(pack.visit.origin);
    uint32_t may = 0;
    for (uint32_t lane = 0; lane < packSize; lane += width) {
        const Mask open = mayWin(pack, load(&edgeBounds[lane]));
        if (maySkip(open)) continue;
        const Points a = loadPoints(triangles.corners[0], lane) - origin;
        const Points b = loadPoints(triangles.corners[1], lane) - origin;
        const Points c = loadPoints(triangles.corners[2], lane) - origin;
        const Floats radius = radiusAgainst(abs(load(&triangles.normal[1][lane])), query);
        // The sums are those of an edge's, on a point that is no further away and no lower, so rounding keeps the
        // order.
        const Points gap{gapFromZero(rangeOf(a.x, b.x, c.x)), splat(0), gapFromZero(rangeOf(a.z, b.z, c.z))};
        const Range heights = rangeOf(a.y, b.y, c.y);
        const Floats riseSquared = radius * radius - horizontalDot(gap, gap);
        const Mask inRange = both(riseSquared > splat(0), heights.low <= splat(query.highestTouch));
        may |= bitsOf(both(both(open, inRange), mayWin(pack, heights.high + safeSqrt(riseSquared))));
    }
    return may != 0;
}

SUREFOOT_KERNEL void castOnEdges(const GroundPack& pack, const Lanes& edgeBounds) {
    const TrianglePack& triangles = pack.triangles();
    const Points origin = splatPoint(pack.visit.origin);
    for (uint32_t lane = 0; lane < packSize; lane += width) {
        const Floats bound = load(&edgeBounds[lane]);
        if (maySkip(mayWin(pack, bound))) continue;
        const Points a = loadPoints(triangles.corners[0], lane) - origin;
        const Points b = loadPoints(triangles.corners[1], lane) - origin;
        const Points c = loadPoints(triangles.corners[2], lane) - origin;
        const Floats radius = radiusAgainst(abs(load(&triangles.normal[1][lane])), pack.job().query);
        const Floats radiusSquared = radius * radius;
        const Landing onEdges =
            higher(higher(landingOnEdge(a, b - a, radiusSquared), landingOnEdge(b, c - b, radiusSquared)),
                   landingOnEdge(c, a - c, radiusSquared));
        keepHighest(pack, lane, onEdges, bound, false);
    }
}

// Faces are cheap and usually win, so they all go before any edge.

/// For a job that has a call to itself.
SUREFOOT_KERNEL void castAlone(const Visits<GroundCastJob>& visits, const PackList& list, size_t count) {
    alignas(32) std::array<Lanes, mostVisitedPacks> edgeBounds;
    for (size_t i = 0; i < count; ++i) castOnFaces(visits[list[i]], edgeBounds[i], true);
    for (size_t i = 0; i < count; ++i) {
        const GroundPack pack = visits[list[i]];
        if (hasOpenEdges(pack, edgeBounds[i]) && mayLandOnEdges(pack, edgeBounds[i])) castOnEdges(pack, edgeBounds[i]);
    }
}

/// For several jobs: each stage for all their packs before the next. It uses up `list`.
SUREFOOT_APART inline void castOnPacks(const Visits<GroundCastJob>& visits, PackList& list, size_t count) {
    alignas(32) std::array<Lanes, mostVisitedPacks> edgeBounds;
    for (size_t i = 0; i < count; ++i) {
        const GroundPack pack = visits[list[i]];
        castOnFaces(pack, edgeBounds[pack.place], false);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; ++i) {
        const GroundPack pack = visits[list[kept] = list[i]];
        kept += hasOpenEdges(pack, edgeBounds[pack.place]) ? 1 : 0;
    }
    count = std::exchange(kept, 0);
    for (size_t i = 0; i < count; ++i) {
        const GroundPack pack = visits[list[kept] = list[i]];
        kept += mayLandOnEdges(pack, edgeBounds[pack.place]) ? 1 : 0;
    }
    for (size_t i = 0; i < kept; ++i) {
        const GroundPack pack = visits[list[i]];
        castOnEdges(pack, edgeBounds[pack.place]);
    }
}
