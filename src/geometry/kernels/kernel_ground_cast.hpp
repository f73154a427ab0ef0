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

SUREFOOT_KERNEL void keepHighest(const Landing& landing, bool onFace, TriangleRef triangle, TriangleGroundHit& best) {
    if (bitsOf(landing.height >= splat(best.height)) == 0) return;
    const float height = greatestOf(landing.height);
    if (height == best.height && !triangle.precedes(best.triangle)) return;
    const auto lane = static_cast<uint32_t>(std::countr_zero(bitsOf(landing.height >= splat(height))));
    triangle.lane += lane;
    best = {triangle, height, pointIn(landing.touch, lane), onFace};
}

SUREFOOT_KERNEL Landing limited(const Landing& landing, Floats bound, const GroundCastQuery& query) {
    const Mask below = both(landing.height <= splat(query.highest), landing.touch.y <= splat(query.highestTouch));
    return {select(below, min(landing.height, bound), splat(-farAway)), landing.touch};
}

SUREFOOT_KERNEL Floats radiusAgainst(Floats normalY, const GroundCastQuery& query) {
    return select(normalY >= splat(query.walkableNormalY), splat(query.radius), splat(query.steepRadius));
}

/// A pack that the sphere may touch, and the highest that it could hold the sphere.
struct Candidate {
    const Cluster* cluster;
    Float3 origin;
    uint32_t pack;
    float bound;
};

/// Returns whether any edge could still win. `edgeBounds` then gets the highest that each triangle's could be.
SUREFOOT_KERNEL bool castOnFaces(const Candidate& candidate, const GroundCastQuery& query, Lanes& edgeBounds,
                                 TriangleGroundHit& best) {
    const TrianglePack& pack = candidate.cluster->packs[candidate.pack];
    const Points origin = splatPoint(candidate.origin);
    const Floats none = splat(-farAway);
    Floats highestEdge = none;
    for (uint32_t lane = 0; lane < packSize; lane += width) {
        const Points a = loadPoints(pack.corners[0], lane) - origin;
        const Points stored = loadPoints(pack.normal, lane);
        const Floats side = select(stored.y < splat(0), splat(-1), splat(1));
        const Points normal = stored * side;
        const Floats radius = radiusAgainst(normal.y, query);
        const Floats offset = dot(normal, a);
        const Floats steepest = splat(1e-6F);
        // No part of a triangle can hold the sphere higher than its plane does.
        const Floats height = (offset + radius) / max(normal.y, steepest);
        const Mask planeInReach = offset - radius <= splat(query.highest) * normal.y;
        const Mask counts =
            query.walkableOnly ? both(planeInReach, normal.y >= splat(query.walkableNormalY)) : planeInReach;
        if (bitsOf(both(counts, height >= splat(best.height))) == 0) {
            store(none, &edgeBounds[lane]);
            continue;
        }

        const Points b = loadPoints(pack.corners[1], lane) - origin;
        const Points c = loadPoints(pack.corners[2], lane) - origin;
        const Points touch{-normal.x * radius, height - normal.y * radius, -normal.z * radius};
        const Points ab = b - a;
        const Points bc = c - b;
        const Points ca = a - c;
        const Floats first = horizontalCross(a - touch, ab) * side;
        const Floats second = horizontalCross(b - touch, bc) * side;
        const Floats third = horizontalCross(c - touch, ca) * side;
        const Mask inside = isInside(first, second, third, horizontalDot(ab, ab) + horizontalDot(ca, ca));
        keepHighest(limited({height, touch}, select(both(counts, inside), splat(candidate.bound), none), query), true,
                    {candidate.cluster, candidate.pack, lane}, best);

        // A sphere that touches the plane d beyond an edge sinks at least d^2 / (2 r + d^2 / r) before it meets that
        // edge.
        const Floats beyond = clamp(min(min(first, second), third), splat(-1e9F), splat(0));
        const Floats longest = max(max(horizontalDot(ab, ab), horizontalDot(bc, bc)), horizontalDot(ca, ca));
        const Floats sink = radius * divide(beyond * beyond, splat(2) * radius * radius * longest + beyond * beyond);
        const Floats bound =
            select(butNot(counts, inside), min(height - sink, splat(candidate.bound)) - splat(edgeHandicap), none);
        store(bound, &edgeBounds[lane]);
        highestEdge = max(highestEdge, bound);
    }
    return bitsOf(highestEdge >= splat(best.height)) != 0;
}

SUREFOOT_KERNEL void castOnEdges(const Candidate& candidate, const GroundCastQuery& query, const Lanes& edgeBounds,
                                 TriangleGroundHit& best) {
    const TrianglePack& pack = candidate.cluster->packs[candidate.pack];
    const Points origin = splatPoint(candidate.origin);
    for (uint32_t lane = 0; lane < packSize; lane += width) {
        const Floats bound = load(&edgeBounds[lane]);
        const Mask open = bound >= splat(best.height);
        if (bitsOf(open) == 0) continue;
        const Points a = loadPoints(pack.corners[0], lane) - origin;
        const Points b = loadPoints(pack.corners[1], lane) - origin;
        const Points c = loadPoints(pack.corners[2], lane) - origin;
        const Floats radius = radiusAgainst(abs(load(&pack.normal[1][lane])), query);
        const Floats radiusSquared = radius * radius;

        // The sums are those of an edge's, on a point that is no further away and no lower, so rounding keeps the
        // order.
        const Points gap{gapFromZero(rangeOf(a.x, b.x, c.x)), splat(0), gapFromZero(rangeOf(a.z, b.z, c.z))};
        const Range heights = rangeOf(a.y, b.y, c.y);
        const Floats riseSquared = radiusSquared - horizontalDot(gap, gap);
        const Mask inRange = both(riseSquared > splat(0), heights.low <= splat(query.highestTouch));
        if (bitsOf(both(both(open, inRange), heights.high + safeSqrt(riseSquared) >= splat(best.height))) == 0)
            continue;

        const Landing onEdges =
            higher(higher(landingOnEdge(a, b - a, radiusSquared), landingOnEdge(b, c - b, radiusSquared)),
                   landingOnEdge(c, a - c, radiusSquared));
        keepHighest(limited(onEdges, bound, query), false, {candidate.cluster, candidate.pack, lane}, best);
    }
}

inline constexpr size_t mostCandidates = 4 * packSize;

/// Faces are cheap and usually win, so they all go before any edge, and the likeliest pack goes first.
SUREFOOT_KERNEL void castOnCandidates(std::span<Candidate> candidates, const GroundCastQuery& query,
                                      TriangleGroundHit& best) {
    size_t likeliest = 0;
    for (size_t i = 1; i < candidates.size(); ++i)
        likeliest = candidates[i].bound > candidates[likeliest].bound ? i : likeliest;
    if (candidates.size() > 1) std::swap(candidates[0], candidates[likeliest]);
    alignas(32) std::array<Lanes, mostCandidates> edgeBounds;
    uint32_t withEdges = 0;
    for (size_t i = 0; i < candidates.size(); ++i) {
        if (candidates[i].bound < best.height || !castOnFaces(candidates[i], query, edgeBounds[i], best)) continue;
        // Among many packs, an early edge rules out more faces than it costs.
        if (best.triangle.cluster == nullptr && candidates.size() > packSize / 2) {
            castOnEdges(candidates[i], query, edgeBounds[i], best);
        } else {
            withEdges |= 1U << i;
        }
    }
    for (; withEdges != 0; withEdges &= withEdges - 1) {
        const auto i = static_cast<size_t>(std::countr_zero(withEdges));
        castOnEdges(candidates[i], query, edgeBounds[i], best);
    }
}

inline TriangleGroundHit castGround(std::span<const Cluster* const> clusters, const GroundCastQuery& query) {
    TriangleGroundHit best{{}, query.lowest};
    std::array<Candidate, mostCandidates> candidates;
    size_t count = 0;
    for (size_t index = 0; index < clusters.size(); ++index) {
        const Cluster& cluster = *clusters[index];
        const Float3 localOrigin = toFloats(query.origin - cluster.origin);
        const Points origin = splatPoint(localOrigin);
        alignas(32) Lanes bounds;
        uint32_t open = 0;
        for (size_t lane = 0; lane < packSize; lane += width) {
            const Points gaps = gapsToBoxes(cluster.boxes, lane, origin);
            const Floats riseSquared = splat(query.radius * query.radius) - horizontalDot(gaps, gaps);
            const Floats bound = load(&cluster.boxes.high[1][lane]) - origin.y + safeSqrt(riseSquared);
            const Mask below = load(&cluster.boxes.low[1][lane]) - origin.y <= splat(query.highest);
            store(bound, &bounds[lane]);
            open |= bitsOf(both(both(riseSquared > splat(0), below), bound >= splat(query.lowest))) << lane;
        }
        open &= cluster.packsSeenFromAbove;
        if (query.packsUsed != nullptr) query.packsUsed[index] = static_cast<uint8_t>(open);
        if (open == 0) continue;
        for (; open != 0; open &= open - 1) {
            const auto pack = static_cast<uint32_t>(std::countr_zero(open));
            candidates[count++] = {&cluster, localOrigin, pack, bounds[pack]};
        }
        if (count + packSize > candidates.size())
            castOnCandidates({candidates.data(), std::exchange(count, 0)}, query, best);
    }
    castOnCandidates({candidates.data(), count}, query, best);
    return best;
}
