// The kernels, written once. This file is included once for each instruction set, inside a namespace that defines
// `Floats`, `Mask`, `width` and the operations on them, so it has no include guard.
//
// Three rules keep the bits the same everywhere. Only operations that IEEE 754 defines exactly are used, lane by lane.
// Divisors and roots are clamped, so NaN never arises. And a lane's result is clamped to every bound by which it could
// have been culled, so culling saves time but never changes an answer.

/// A face wins over its neighbour's edge by this much, in metres, so that rounding cannot put a bump in a flat seam.
inline constexpr float edgeHandicap = 2e-5F;
inline constexpr float leastDivisor = 1e-18F;

struct Points {
    Floats x, y, z;
};

SUREFOOT_KERNEL Points operator-(const Points& a, const Points& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
SUREFOOT_KERNEL Points operator+(const Points& a, const Points& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
SUREFOOT_KERNEL Points operator*(const Points& a, Floats factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
SUREFOOT_KERNEL Floats dot(const Points& a, const Points& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SUREFOOT_KERNEL Floats levelDot(const Points& a, const Points& b) { return a.x * b.x + a.z * b.z; }
SUREFOOT_KERNEL Floats levelCross(const Points& a, const Points& b) { return a.z * b.x - a.x * b.z; }
SUREFOOT_KERNEL Points cross(const Points& a, const Points& b) {
    return {a.y * b.z - a.z * b.y, levelCross(a, b), a.x * b.y - a.y * b.x};
}
SUREFOOT_KERNEL Points choose(Mask mask, const Points& yes, const Points& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}
SUREFOOT_KERNEL Float3 pointIn(const Points& points, size_t lane) {
    return {laneOf(points.x, lane), laneOf(points.y, lane), laneOf(points.z, lane)};
}
SUREFOOT_KERNEL Floats clamp(Floats value, Floats low, Floats high) { return min(max(value, low), high); }
SUREFOOT_KERNEL Floats divide(Floats value, Floats divisor) { return value / max(divisor, splat(leastDivisor)); }
SUREFOOT_KERNEL Floats safeSqrt(Floats value) { return sqrt(max(value, splat(0))); }
SUREFOOT_KERNEL Points splatPoint(const Float3& p) { return {splat(p[0]), splat(p[1]), splat(p[2])}; }
SUREFOOT_KERNEL Points loadPoints(const std::array<Lanes, 3>& from, size_t lane) {
    return {load(&from[0][lane]), load(&from[1][lane]), load(&from[2][lane])};
}

/// From a point to a box along each axis; 0 where the point is within the box's range.
SUREFOOT_KERNEL Points gapsToBoxes(const BoxPack& boxes, size_t lane, const Points& point) {
    const Points below = loadPoints(boxes.low, lane) - point;
    const Points above = point - loadPoints(boxes.high, lane);
    const Floats zero = splat(0);
    return {max(max(below.x, above.x), zero), max(max(below.y, above.y), zero), max(max(below.z, above.z), zero)};
}

/// Whether a point is inside a triangle, given the doubled areas that it makes with the edges. In a sliver these are
/// all rounding error, so it has no inside and its edges stand for it.
SUREFOOT_KERNEL Mask isInside(Floats first, Floats second, Floats third, Floats sizeSquared) {
    return both(min(min(first, second), third) >= splat(0), first + second + third > sizeSquared * splat(1e-5F));
}

/// Whether one face of a box or hull has an upright segment further than `reach` in front of it. That rules out all the
/// other faces at a stroke.
SUREFOOT_KERNEL bool isClearOfSolid(const Cluster& cluster, const Points& centre, float halfLength, float reach) {
    uint32_t clear = 0;
    for (size_t pack = 0; pack < cluster.packCount; ++pack) {
        for (size_t lane = 0; lane < packSize; lane += width) {
            const Points normal = loadPoints(cluster.packs[pack].normal, lane);
            const Floats ahead = dot(normal, centre - loadPoints(cluster.packs[pack].corners[0], lane));
            clear |= bitsOf(ahead - abs(normal.y) * splat(halfLength) >= splat(reach));
        }
    }
    return clear != 0;
}

inline void searchTree(const BoxTree::Node* nodes, const FloatBox& region, FunctionRef<void(uint32_t)> visit) {
    std::array<uint32_t, BoxTree::stackSize> stack;
    size_t size = 0;
    stack[size++] = 0;
    while (size > 0) {
        const BoxTree::Node& node = nodes[stack[--size]];
        uint32_t touched = 0;
        for (size_t lane = 0; lane < packSize; lane += width) {
            const Points below = loadPoints(node.boxes.low, lane) - splatPoint(region.high);
            const Points above = splatPoint(region.low) - loadPoints(node.boxes.high, lane);
            const Floats gap = max(max(max(below.x, above.x), max(below.y, above.y)), max(below.z, above.z));
            touched |= bitsOf(gap <= splat(0)) << lane;
        }
        for (; touched != 0; touched &= touched - 1) {
            const uint32_t child = node.children[std::countr_zero(touched)];
            if ((child & BoxTree::itemFlag) != 0) {
                visit(child & ~BoxTree::itemFlag);
            } else {
                stack[size++] = child;
            }
        }
    }
}

// The nearest triangle to an upright segment, whose middle is the origin.

struct Nearness {
    Floats distanceSquared;
    Points point;
};

SUREFOOT_KERNEL Nearness nearnessOfEdge(const Points& start, const Points& edge, Floats halfLength) {
    const Floats zero = splat(0);
    const Floats one = splat(1);
    const Floats levelLength = levelDot(edge, edge);
    const Floats levelShare = clamp(divide(-levelDot(start, edge), levelLength), zero, one);
    const Floats axisY = clamp(start.y + edge.y * levelShare, -halfLength, halfLength);
    const Floats along = (axisY - start.y) * edge.y - levelDot(start, edge);
    const Points point = start + edge * clamp(divide(along, levelLength + edge.y * edge.y), zero, one);
    const Floats rise = clamp(point.y, -halfLength, halfLength) - point.y;
    return {levelDot(point, point) + rise * rise, point};
}

SUREFOOT_KERNEL Nearness nearer(const Nearness& a, const Nearness& b) {
    return {min(a.distanceSquared, b.distanceSquared), choose(b.distanceSquared < a.distanceSquared, b.point, a.point)};
}

SUREFOOT_KERNEL void keepNearest(TriangleRef triangle, const Points& centre, const NearestQuery& query,
                                 NearestTriangle& best) {
    const TrianglePack& pack = triangle.cluster->packs[triangle.pack];
    const size_t lane = triangle.lane;
    const Floats zero = splat(0);
    const Floats halfLength = splat(query.halfLength);
    const Points a = loadPoints(pack.corners[0], lane) - centre;
    const Points normal = loadPoints(pack.normal, lane);
    const Floats offset = dot(normal, a);
    const Floats planeDistance = abs(offset) - abs(normal.y) * halfLength;
    if (bitsOf(planeDistance <= splat(best.distance)) == 0) return;

    const Points b = loadPoints(pack.corners[1], lane) - centre;
    const Points c = loadPoints(pack.corners[2], lane) - centre;
    const Points ab = b - a;
    const Points bc = c - b;
    const Points ca = a - c;
    const Nearness edges = nearer(nearer(nearnessOfEdge(a, ab, halfLength), nearnessOfEdge(b, bc, halfLength)),
                                  nearnessOfEdge(c, ca, halfLength));
    const Floats edgeDistance = sqrt(edges.distanceSquared);

    // The point of the segment that is nearest the plane: an end, or where it crosses.
    const Floats towardsY = select(offset > zero, -normal.y, normal.y);
    const Floats depth = min(divide(abs(offset), abs(normal.y)), halfLength);
    const Points point{zero, select(towardsY > zero, -depth, depth), zero};
    const Mask onFace = isInside(dot(cross(a - point, ab), normal), dot(cross(b - point, bc), normal),
                                 dot(cross(c - point, ca), normal), dot(ab, ab) + dot(ca, ca));

    const Floats distance = select(onFace, planeDistance, max(edgeDistance + splat(edgeHandicap), planeDistance));
    const Floats edgeRise = clamp(edges.point.y, -halfLength, halfLength) - edges.point.y;
    const Floats upwardness = select(onFace, towardsY, divide(edgeRise, edgeDistance));
    const Floats counted = select(upwardness > splat(query.highestNormalY), splat(farAway), distance);
    if (bitsOf(counted <= splat(best.distance)) == 0) return;

    const float least = leastOf(counted);
    if (least == best.distance && !triangle.precedes(best.triangle)) return;
    const auto winner = static_cast<uint32_t>(std::countr_zero(bitsOf(counted <= splat(least))));
    triangle.lane += winner;
    const Points nearest = choose(onFace, point + normal * (offset - normal.y * point.y), edges.point);
    best = {triangle, least, pointIn(nearest, winner), (bitsOf(onFace) >> winner & 1) != 0};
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
        if (near == 0 || (cluster->isConvex && isClearOfSolid(*cluster, centre, query.halfLength, query.reach)))
            continue;
        for (; near != 0; near &= near - 1) {
            const auto pack = static_cast<uint32_t>(std::countr_zero(near));
            for (uint32_t lane = 0; lane < packSize; lane += width)
                keepNearest({cluster, pack, lane}, centre, query, best);
        }
    }
    return best;
}

// Where a sphere that comes down the Y axis first touches.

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
    const Floats levelLength = levelDot(edge, edge);
    const Floats aside = levelCross(start, edge);
    const Floats uphill = safeSqrt(divide(radiusSquared * levelLength - aside * aside, levelLength + edge.y * edge.y));
    const Floats share = clamp(divide(edge.y * uphill - levelDot(start, edge), levelLength), splat(0), splat(1));
    const Points touch = start + edge * share;
    const Floats riseSquared = radiusSquared - levelDot(touch, touch);
    return {select(riseSquared > splat(0), touch.y + safeSqrt(riseSquared), splat(-farAway)), touch};
}

SUREFOOT_KERNEL void keepHighest(const Landing& landing, bool onFace, TriangleRef triangle, DroppedOnTriangle& best) {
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
    Landing onPlane;  ///< No part of a triangle can hold the sphere higher than its plane does.
    Mask onFace;
    Mask onEdge;
};

SUREFOOT_KERNEL FacesBelow facesBelow(const TrianglePack& pack, size_t lane, const Points& origin,
                                      const DropQuery& query) {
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
    const Points ca = a - c;
    const Mask inside = isInside(levelCross(a - touch, ab) * side, levelCross(b - touch, c - b) * side,
                                 levelCross(c - touch, ca) * side, levelDot(ab, ab) + levelDot(ca, ca));
    const Mask planeInReach = offset - radius <= splat(query.highest) * normal.y;
    const Mask counts = query.walkableOnly ? both(planeInReach, walkable) : planeInReach;
    return {a, b, c, radius, {height, touch}, both(counts, inside), butNot(counts, inside)};
}

SUREFOOT_KERNEL Landing limited(const Landing& landing, Mask valid, Floats bound, const DropQuery& query) {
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
    return select(faces.onEdge, min(faces.onPlane.height, splat(packBound)) - splat(edgeHandicap), splat(-farAway));
}

SUREFOOT_KERNEL void dropOnFaces(Candidate& candidate, const DropQuery& query, DroppedOnTriangle& best) {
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

SUREFOOT_KERNEL void dropOnEdges(const Candidate& candidate, const DropQuery& query, DroppedOnTriangle& best) {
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
SUREFOOT_KERNEL void dropOnCandidates(std::span<Candidate> candidates, const DropQuery& query,
                                      DroppedOnTriangle& best) {
    size_t likeliest = 0;
    for (size_t i = 1; i < candidates.size(); ++i)
        likeliest = candidates[i].bound > candidates[likeliest].bound ? i : likeliest;
    std::swap(candidates[0], candidates[likeliest]);
    size_t withEdges = 0;
    for (Candidate& candidate : candidates) {
        if (candidate.bound < best.height) continue;
        dropOnFaces(candidate, query, best);
        const bool hasEdges = candidate.edgeBound >= best.height;
        if (hasEdges && best.triangle.cluster == nullptr) {
            dropOnEdges(candidate, query, best);
        } else {
            candidates[withEdges] = candidate;
            withEdges += hasEdges ? 1 : 0;
        }
    }
    for (const Candidate& candidate : candidates.first(withEdges)) {
        if (candidate.edgeBound >= best.height) dropOnEdges(candidate, query, best);
    }
}

inline DroppedOnTriangle drop(std::span<const Cluster* const> clusters, const DropQuery& query) {
    DroppedOnTriangle best{{}, query.lowest};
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
            const Floats riseSquared = splat(query.radius * query.radius) - levelDot(gaps, gaps);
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
            dropOnCandidates({candidates.data(), std::exchange(count, 0)}, query, best);
    }
    if (count > 0) dropOnCandidates({candidates.data(), count}, query, best);
    return best;
}

inline const Kernels* kernelTable() {
    static constexpr Kernels table{searchTree, nearest, drop};
    return &table;
}
