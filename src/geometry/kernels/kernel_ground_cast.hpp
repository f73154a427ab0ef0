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

/// Triangles as a falling sphere sees them.
struct FacesBelow {
    Points a, b, c;
    Floats radius;
    Landing onPlane;    ///< No part of a triangle can hold the sphere higher than its plane does.
    Floats edgeHeight;  ///< Nor, off the face, higher than this.
    Mask onFace;
    Mask onEdge;
};

SUREFOOT_KERNEL FacesBelow facesBelow(const TrianglePack& pack, size_t lane, const Points& origin,
                                      const GroundCastQuery& query) {
    const Points a = loadPoints(pack.corners[0], lane) - origin;
    const Points b = loadPoints(pack.corners[1], lane) - origin;
    const Points c = loadPoints(pack.corners[2], lane) - origin;
    const Points stored = loadPoints(pack.normal, lane);
    const Floats side = select(stored.y < splat(0), splat(-1), splat(1));
    const Points normal = stored * side;
    const Mask walkable = normal.y >= splat(query.walkableNormalY);
    const Floats radius = select(walkable, splat(query.radius), splat(query.steepRadius));
    const Floats offset = dot(normal, a);
    const Floats steepest = splat(1e-6F);
    const Floats height = (offset + radius) / max(normal.y, steepest);
    const Points touch{-normal.x * radius, height - normal.y * radius, -normal.z * radius};

    const Points ab = b - a;
    const Points bc = c - b;
    const Points ca = a - c;
    const Floats first = horizontalCross(a - touch, ab) * side;
    const Floats second = horizontalCross(b - touch, bc) * side;
    const Floats third = horizontalCross(c - touch, ca) * side;
    const Mask inside = isInside(first, second, third, horizontalDot(ab, ab) + horizontalDot(ca, ca));
    // A sphere that touches the plane d beyond an edge sinks at least d^2 / (2 r + d^2 / r) before it meets that edge.
    const Floats beyond = clamp(min(min(first, second), third), splat(-1e9F), splat(0));
    const Floats longest = max(max(horizontalDot(ab, ab), horizontalDot(bc, bc)), horizontalDot(ca, ca));
    const Floats sink = radius * divide(beyond * beyond, splat(2) * radius * radius * longest + beyond * beyond);
    const Mask planeInReach = offset - radius <= splat(query.highest) * normal.y;
    const Mask counts = query.walkableOnly ? both(planeInReach, walkable) : planeInReach;
    return {a, b, c, radius, {height, touch}, height - sink, both(counts, inside), butNot(counts, inside)};
}

SUREFOOT_KERNEL Landing limited(const Landing& landing, Mask valid, Floats bound, const GroundCastQuery& query) {
    const Mask below = both(landing.height <= splat(query.highest), landing.touch.y <= splat(query.highestTouch));
    return {select(both(valid, below), min(landing.height, bound), splat(-farAway)), landing.touch};
}

/// A pack that the sphere may touch, and the highest that it could hold the sphere.
struct Candidate {
    const Cluster* cluster;
    Float3 origin;
    uint32_t pack;
    float bound;
    float edgeBound;
};

SUREFOOT_KERNEL Floats boundOfEdges(const FacesBelow& faces, float packBound) {
    return select(faces.onEdge, min(faces.edgeHeight, splat(packBound)) - splat(edgeHandicap), splat(-farAway));
}

SUREFOOT_KERNEL void castOnFaces(Candidate& candidate, const GroundCastQuery& query, TriangleGroundHit& best) {
    Floats edgeBounds = splat(-farAway);
    for (uint32_t lane = 0; lane < packSize; lane += width) {
        const FacesBelow faces =
            facesBelow(candidate.cluster->packs[candidate.pack], lane, splatPoint(candidate.origin), query);
        keepHighest(limited(faces.onPlane, faces.onFace, splat(candidate.bound), query), true,
                    {candidate.cluster, candidate.pack, lane}, best);
        edgeBounds = max(edgeBounds, boundOfEdges(faces, candidate.bound));
    }
    candidate.edgeBound = greatestOf(edgeBounds);
}

SUREFOOT_KERNEL void castOnEdges(const Candidate& candidate, const GroundCastQuery& query, TriangleGroundHit& best) {
    for (uint32_t lane = 0; lane < packSize; lane += width) {
        const FacesBelow faces =
            facesBelow(candidate.cluster->packs[candidate.pack], lane, splatPoint(candidate.origin), query);
        const Floats bound = boundOfEdges(faces, candidate.bound);
        if (width < packSize && bitsOf(bound >= splat(best.height)) == 0) continue;
        const Floats radiusSquared = faces.radius * faces.radius;
        const Landing onEdges = higher(higher(landingOnEdge(faces.a, faces.b - faces.a, radiusSquared),
                                              landingOnEdge(faces.b, faces.c - faces.b, radiusSquared)),
                                       landingOnEdge(faces.c, faces.a - faces.c, radiusSquared));
        keepHighest(limited(onEdges, faces.onEdge, bound, query), false, {candidate.cluster, candidate.pack, lane},
                    best);
    }
}

/// Faces are cheap and usually win, so they all go before any edge, and the likeliest pack goes first.
SUREFOOT_KERNEL void castOnCandidates(std::span<Candidate> candidates, const GroundCastQuery& query,
                                      TriangleGroundHit& best) {
    size_t likeliest = 0;
    for (size_t i = 1; i < candidates.size(); ++i)
        likeliest = candidates[i].bound > candidates[likeliest].bound ? i : likeliest;
    std::swap(candidates[0], candidates[likeliest]);
    size_t withEdges = 0;
    for (Candidate& candidate : candidates) {
        if (candidate.bound < best.height) continue;
        castOnFaces(candidate, query, best);
        const bool hasEdges = candidate.edgeBound >= best.height;
        // Among many packs, an early edge rules out more faces than it costs.
        if (hasEdges && best.triangle.cluster == nullptr && candidates.size() > packSize / 2) {
            castOnEdges(candidate, query, best);
        } else {
            candidates[withEdges] = candidate;
            withEdges += hasEdges ? 1 : 0;
        }
    }
    for (const Candidate& candidate : candidates.first(withEdges)) {
        if (candidate.edgeBound >= best.height) castOnEdges(candidate, query, best);
    }
}

inline TriangleGroundHit castGround(std::span<const Cluster* const> clusters, const GroundCastQuery& query) {
    TriangleGroundHit best{{}, query.lowest};
    std::array<Candidate, 4 * packSize> candidates;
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
            candidates[count++] = {&cluster, localOrigin, pack, bounds[pack], 0};
        }
        if (count + packSize > candidates.size())
            castOnCandidates({candidates.data(), std::exchange(count, 0)}, query, best);
    }
    if (count > 0) castOnCandidates({candidates.data(), count}, query, best);
    return best;
}
