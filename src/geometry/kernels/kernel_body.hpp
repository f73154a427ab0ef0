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
SUREFOOT_KERNEL Floats horizontalDot(const Points& a, const Points& b) { return a.x * b.x + a.z * b.z; }
SUREFOOT_KERNEL Floats horizontalCross(const Points& a, const Points& b) { return a.z * b.x - a.x * b.z; }
SUREFOOT_KERNEL Points cross(const Points& a, const Points& b) {
    return {a.y * b.z - a.z * b.y, horizontalCross(a, b), a.x * b.y - a.y * b.x};
}
SUREFOOT_KERNEL Points choose(Mask mask, const Points& yes, const Points& no) {
    return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}
SUREFOOT_KERNEL void copyPoint(const Points& points, size_t lane, Float3& to) {
    to[0] = laneOf(points.x, lane);
    to[1] = laneOf(points.y, lane);
    to[2] = laneOf(points.z, lane);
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

/// What three corners cover along one axis, and a little more, so that no point found between them is rounded outside.
struct Range {
    Floats low, high;
};

SUREFOOT_KERNEL Range rangeOf(Floats a, Floats b, Floats c) {
    const Floats low = min(min(a, b), c), high = max(max(a, b), c);
    const Floats rounding = max(high, -low) * splat(1e-6F);
    return {low - rounding, high + rounding};
}
SUREFOOT_KERNEL Floats gapFromZero(const Range& range) { return max(max(range.low, -range.high), splat(0)); }

/// Whether a point is inside a triangle, given the doubled areas that it makes with the edges. In a sliver these are
/// all rounding error, so it has no inside and its edges stand for it.
SUREFOOT_KERNEL Mask isInside(Floats first, Floats second, Floats third, Floats sizeSquared) {
    return both(min(min(first, second), third) >= splat(0), first + second + third > sizeSquared * splat(1e-5F));
}

/// Narrow vectors take several turns at a pack, and gain by leaving out those in which no lane matters.
/// So does a job that is alone, since no other's work would fill its waits.
SUREFOOT_KERNEL bool maySkip(Mask matters, bool isAlone = false) {
    return (width < packSize || isAlone) && bitsOf(matters) == 0;
}
/// Of a mask that has one, unless a query was not finite.
SUREFOOT_KERNEL uint32_t firstLaneOf(Mask mask) {
    return static_cast<uint32_t>(std::countr_zero(bitsOf(mask) | 1U << (width - 1)));
}

/// Returns the query's origin in the cluster.
template <class Job>
SUREFOOT_KERNEL Points beginVisit(Visit<Job>& visit, Job& job, const Cluster& cluster, const Vec3& origin) {
    visit.origin[0] = static_cast<float>(origin.x - cluster.origin.x);
    visit.origin[1] = static_cast<float>(origin.y - cluster.origin.y);
    visit.origin[2] = static_cast<float>(origin.z - cluster.origin.z);
    visit.cluster = &cluster;
    visit.job = &job;
    return splatPoint(visit.origin);
}

inline void searchTree(const Bvh::Node* nodes, const FloatBox& region, FunctionRef<void(uint32_t)> visit) {
    std::array<uint32_t, Bvh::stackSize> stack;
    size_t size = 0;
    stack[size++] = 0;
    while (size > 0) {
        const Bvh::Node& node = nodes[stack[--size]];
        uint32_t touched = 0;
        for (size_t lane = 0; lane < packSize; lane += width) {
            const Points below = loadPoints(node.boxes.low, lane) - splatPoint(region.high);
            const Points above = splatPoint(region.low) - loadPoints(node.boxes.high, lane);
            const Floats gap = max(max(max(below.x, above.x), max(below.y, above.y)), max(below.z, above.z));
            touched |= bitsOf(gap <= splat(0)) << lane;
        }
        for (; touched != 0; touched &= touched - 1) {
            const uint32_t child = node.children[std::countr_zero(touched)];
            if ((child & Bvh::itemFlag) != 0) {
                visit(child & ~Bvh::itemFlag);
            } else {
                stack[size++] = child;
            }
        }
    }
}

#include "geometry/kernels/kernel_ground_cast.hpp"
#include "geometry/kernels/kernel_nearest.hpp"
#include "geometry/kernels/kernel_searches.hpp"
#include "geometry/kernels/kernel_turning.hpp"

inline const Kernels* kernelTable() {
    static constexpr Kernels table{searchTree, findNearest, castGround, mayBeInside, findPacksTouching, turnPacks};
    return &table;
}
