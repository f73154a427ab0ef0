// Culls each job's clusters, and takes the packs that are left through the stages of its kernel. A part of
// kernel_body.hpp.

/// How far an upright segment is in front of the face of a box or hull that it is furthest in front of, for each lane.
/// No face is nearer than the greatest of them.
SUREFOOT_KERNEL Floats clearancesFromSolid(const Cluster& cluster, const Points& centre, Floats halfLength) {
    Floats clearance = splat(-farAway);
    for (size_t pack = 0; pack < cluster.packCount; ++pack) {
        for (size_t lane = 0; lane < packSize; lane += width) {
            const Points normal = loadPoints(cluster.packs[pack].normal, lane);
            const Floats ahead = dot(normal, centre - loadPoints(cluster.packs[pack].corners[0], lane));
            clearance = max(clearance, ahead - abs(normal.y) * halfLength);
        }
    }
    return clearance;
}

inline bool mayBeInside(const Cluster& cluster, const Vec3& point) {
    if (!cluster.isConvex) return true;
    Floats size = splat(0);
    for (size_t lane = 0; lane < packSize; lane += width) {
        const Points high = loadPoints(cluster.boxes.high, lane);
        size = max(max(size, high.x), max(high.y, high.z));
    }
    const Floats clearances = clearancesFromSolid(cluster, splatPoint(toFloats(point - cluster.origin)), splat(0));
    return bitsOf(clearances > splat(1e-4F * greatestOf(size))) == 0;
}

SUREFOOT_KERNEL void cullClusters(NearestJob& job, Culling& done, Visits<NearestJob>& visits, PackList& list) {
    const std::span<const Cluster* const> clusters = job.clusters;
    const float reach = job.query.reach;
    const Floats halfLength = splat(job.query.halfLength), reachSquared = splat(reach * reach);
    if (done.cluster == 0) {
        job.found.triangle.cluster = nullptr;
        job.found.distance = reach;
    }
    while (done.goesOn(clusters.size())) {
        const Cluster& cluster = *clusters[done.cluster];
        Visit<NearestJob>& visit = visits.all[done.visits];
        const Points centre = beginVisit(visit, job, cluster, job.query.centre);
        visit.behind = farAway;
        uint32_t near = 0;
        for (size_t lane = 0; lane < packSize; lane += width) {
            Points gaps = gapsToBoxes(cluster.boxes, lane, centre);
            gaps.y = max(gaps.y - halfLength, splat(0));
            near |= bitsOf(dot(gaps, gaps) < reachSquared) << lane;
        }
        if (cluster.isConvex && near != 0) {
            const Floats clearances = clearancesFromSolid(cluster, centre, halfLength);
            // From outside a solid, the faces that have the whole segment behind them are hidden.
            visit.behind = bitsOf(clearances > splat(0)) != 0 ? 0 : farAway;
            near &= 0U - static_cast<uint32_t>(bitsOf(clearances >= splat(reach)) == 0);
        }
        done.endVisit(list, near);
    }
}

inline void findNearest(std::span<NearestJob> jobs) {
    Visits<NearestJob> visits;
    PackList list;
    for (Culling done; done.job < jobs.size(); done.visits = done.packs = 0) {
        while (done.job < jobs.size() && done.visits < mostVisits) cullClusters(jobs[done.job], done, visits, list);
        if (jobs.size() == 1) {
            for (size_t i = 0; i < done.packs; ++i) measureAlone(visits[list[i]]);
        } else {
            visits.prefetchPacks(list, done.packs);
            measurePacks(visits, list, done.packs);
        }
    }
}

SUREFOOT_KERNEL void cullClusters(GroundCastJob& job, Culling& done, Visits<GroundCastJob>& visits, PackList& list) {
    const std::span<const Cluster* const> clusters = job.clusters;
    const GroundCastQuery& query = job.query;
    const Floats radiusSquared = splat(query.radius * query.radius);
    const Floats highest = splat(query.highest), lowest = splat(query.lowest), none = splat(-farAway);
    // A sphere whose square is larger by this share stands less than a tenth of its radius higher.
    const Floats widened = radiusSquared * splat(-0.005F);
    uint8_t* const packsUsed = query.packsUsed;
    if (done.cluster == 0) {
        job.found.triangle.cluster = nullptr;
        job.found.height = query.lowest;
        job.clearAbove = -farAway;
    }
    Floats top = none;
    while (done.goesOn(clusters.size())) {
        const Cluster& cluster = *clusters[done.cluster];
        Visit<GroundCastJob>& visit = visits.all[done.visits];
        const Points origin = beginVisit(visit, job, cluster, query.origin);
        uint32_t open = 0;
        for (size_t lane = 0; lane < packSize; lane += width) {
            const Points gaps = gapsToBoxes(cluster.boxes, lane, origin);
            const Floats riseSquared = radiusSquared - horizontalDot(gaps, gaps);
            // Only scalars gain by this branch.
            if (width == 1 && maySkip(riseSquared > widened)) continue;
            const Floats bound = load(&cluster.boxes.high[1][lane]) - origin.y + safeSqrt(riseSquared);
            const Mask below = load(&cluster.boxes.low[1][lane]) - origin.y <= highest;
            store(bound, &visit.bounds[lane]);
            open |= bitsOf(both(both(riseSquared > splat(0), below), bound >= lowest)) << lane;
            top = max(top, select(riseSquared > widened, bound + abs(origin.y) * splat(1e-6F), none));
        }
        open &= cluster.packsSeenFromAbove;
        if (packsUsed != nullptr) packsUsed[done.cluster] = static_cast<uint8_t>(open);
        done.endVisit(list, open);
    }
    job.clearAbove = std::max(job.clearAbove, greatestOf(top) + 0.1F * query.radius);
}

SUREFOOT_KERNEL float boundOf(const GroundPack& pack) { return pack.visit.bounds[pack.index]; }

/// Moves all of `packs` to the end of `later`, but for the one that could hold the sphere highest, which comes first.
SUREFOOT_KERNEL size_t putOff(const Visits<GroundCastJob>& visits, std::span<VisitedPack> packs, PackList& later,
                              size_t count) {
    size_t likeliest = count;
    float highest = -farAway;
    for (const VisitedPack entry : packs) {
        const float bound = boundOf(visits[entry]);
        likeliest = bound > highest ? count : likeliest;
        highest = std::max(highest, bound);
        later[count++] = entry;
    }
    packs[0] = std::exchange(later[likeliest], later[count - 1]);
    return count - 1;
}

inline void castGround(std::span<GroundCastJob> jobs) {
    constexpr size_t fewPacks = 6, usualVisits = 6;
    Visits<GroundCastJob> visits;
    PackList first, later;
    for (Culling done; done.job < jobs.size(); done.visits = done.packs = 0) {
        size_t laterCount = 0;
        while (done.job < jobs.size() && done.visits + usualVisits <= mostVisits) {
            const size_t start = done.packs;
            cullClusters(jobs[done.job], done, visits, first);
            if (done.packs - start <= fewPacks) continue;
            // Among many packs, the likeliest rules out most of the others.
            laterCount = putOff(visits, std::span(first).subspan(start, done.packs - start), later, laterCount);
            done.packs = start + 1;
        }
        if (jobs.size() == 1) {
            castAlone(visits, first, done.packs);
        } else {
            visits.prefetchPacks(first, done.packs);
            castOnPacks(visits, first, done.packs);
        }
        size_t kept = 0;
        for (size_t i = 0; i < laterCount; ++i) {
            const GroundPack pack = visits[later[kept] = later[i]];
            kept += boundOf(pack) >= pack.job().found.height ? 1 : 0;
        }
        visits.prefetchPacks(later, kept);
        if (kept > 0) castOnPacks(visits, later, kept);
    }
}
