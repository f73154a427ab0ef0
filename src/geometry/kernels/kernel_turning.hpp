// Takes triangles into a character's axes. A part of kernel_body.hpp.

/// For the rounding of a box that is turned in floats, as a share of its size and distance.
inline constexpr float turnedBoxMargin = 1e-5F;

struct TurnedAxes {
    Points x, y, z;
};

SUREFOOT_KERNEL TurnedAxes splatAxes(const Axes& axes) {
    return {splatPoint(axes[0]), splatPoint(axes[1]), splatPoint(axes[2])};
}
SUREFOOT_KERNEL Points turned(const Points& points, const TurnedAxes& axes) {
    return axes.x * points.x + axes.y * points.y + axes.z * points.z;
}
SUREFOOT_KERNEL Points absolute(const Points& points) { return {abs(points.x), abs(points.y), abs(points.z)}; }

SUREFOOT_KERNEL void storePoints(const Points& points, TrianglePack::Points& to, size_t lane) {
    store(points.x, &to[0][lane]);
    store(points.y, &to[1][lane]);
    store(points.z, &to[2][lane]);
}

inline void findPacksTouching(std::span<const Cluster* const> clusters, const TurnedBox& box, uint8_t* touching) {
    const TurnedAxes to = splatAxes(box.axes);
    const TurnedAxes spread{absolute(to.x), absolute(to.y), absolute(to.z)};
    // All lengths here are doubled.
    const Points size = splatPoint(box.halfSize) * splat(2);
    for (size_t index = 0; index < clusters.size(); ++index) {
        const Cluster& cluster = *clusters[index];
        const Points centre = splatPoint(toFloats((box.centre - cluster.origin) * 2));
        uint32_t bits = 0;
        for (size_t lane = 0; lane < packSize; lane += width) {
            const Points low = loadPoints(cluster.boxes.low, lane), high = loadPoints(cluster.boxes.high, lane);
            const Points extent = high - low;
            const Points gap = absolute(turned(low + high - centre, to)) - (turned(extent, spread) + size);
            const Points far = absolute(centre) + extent;
            bits |= bitsOf(max(max(gap.x, gap.y), gap.z) <= (far.x + far.y + far.z) * splat(turnedBoxMargin)) << lane;
        }
        touching[index] = static_cast<uint8_t>(bits & ((1U << cluster.packCount) - 1));
    }
}

inline void turnPacks(const Cluster& cluster, uint32_t wanted, const Axes& axes, TrianglePack* packs, BoxPack& boxes) {
    const TurnedAxes to = splatAxes(axes);
    for (size_t lane = 0; lane < packSize; lane += width) {
        storePoints(splatPoint(FloatBox{}.low), boxes.low, lane);
        storePoints(splatPoint(FloatBox{}.high), boxes.high, lane);
    }
    for (; wanted != 0; wanted &= wanted - 1) {
        const auto index = static_cast<size_t>(std::countr_zero(wanted));
        const TrianglePack& pack = cluster.packs[index];
        Points low = splatPoint(FloatBox{}.low), high = splatPoint(FloatBox{}.high);
        for (size_t lane = 0; lane < packSize; lane += width) {
            storePoints(turned(loadPoints(pack.normal, lane), to), packs[index].normal, lane);
            for (size_t corner = 0; corner < 3; ++corner) {
                const Points points = turned(loadPoints(pack.corners[corner], lane), to);
                storePoints(points, packs[index].corners[corner], lane);
                low = {min(low.x, points.x), min(low.y, points.y), min(low.z, points.z)};
                high = {max(high.x, points.x), max(high.y, points.y), max(high.z, points.z)};
            }
        }
        boxes.set(index, {{leastOf(low.x), leastOf(low.y), leastOf(low.z)},
                          {greatestOf(high.x), greatestOf(high.y), greatestOf(high.z)}});
    }
}
