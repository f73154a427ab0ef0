// The kernels for casts, written once. This file is included once for each instruction set, inside a namespace that
// defines `Floats`, `Ints`, `Mask`, `width` and the operations on them, so it has no include guard. Nor has it lambdas,
// which some compilers would not build for that instruction set.

struct Points {
    Floats x, y, z;
};

SUREFOOT_KERNEL Points operator-(const Points& a, const Points& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
SUREFOOT_KERNEL Points operator+(const Points& a, const Points& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
SUREFOOT_KERNEL Points operator*(const Points& a, const Points& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
SUREFOOT_KERNEL Points operator*(const Points& a, Floats factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
SUREFOOT_KERNEL Floats dot(const Points& a, const Points& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
SUREFOOT_KERNEL Floats least(Floats a, Floats b, Floats c) { return min(min(a, b), c); }
SUREFOOT_KERNEL Floats greatest(Floats a, Floats b, Floats c) { return max(max(a, b), c); }
SUREFOOT_KERNEL Floats splatRounded(double value) { return splat(static_cast<float>(value)); }
SUREFOOT_KERNEL Points splatPoint(const Vec3& p) { return {splatRounded(p.x), splatRounded(p.y), splatRounded(p.z)}; }

/// How far a search goes, rounded up.
struct Reach {
    float distance;

    SUREFOOT_KERNEL explicit Reach(double exact)
        : distance(static_cast<float>((exact < 1e30 ? exact : 1e30) * (1 + 0x1p-19))) {}
    /// Whether a key of a `LaneOrder` is within it.
    [[nodiscard]] SUREFOOT_KERNEL bool holds(int32_t key) const {
        return key <= (std::bit_cast<int32_t>(distance) | 7);
    }
};

/// Gives the lanes of a pack nearest first, without the branches of a sort. Floats that are not negative are in the
/// order of their bits, so a lane's key is its distance with the lane in place of the last three.
class LaneOrder {
public:
    /// For a vector's width of lanes, with the bits of their distances. Those that are `closed` are beyond any reach.
    SUREFOOT_KERNEL void set(size_t lane, Ints distances, Mask closed) {
        alignas(32) static constexpr std::array<int32_t, packSize> lanes{0, 1, 2, 3, 4, 5, 6, 7};
        keys_[lane / width] = closedWhere(closed, (distances & splatInt(INT32_MAX - 7)) | loadInts(&lanes[lane]));
    }
    SUREFOOT_KERNEL void close(size_t lane) { keys_[lane / width] = splatInt(INT32_MAX); }

    [[nodiscard]] SUREFOOT_KERNEL int32_t first() const {
        Ints nearest = keys_[0];
        for (size_t i = 1; i < packSize / width; ++i) nearest = lesser(nearest, keys_[i]);
        return leastOf(nearest);
    }
    [[nodiscard]] SUREFOOT_KERNEL int32_t after(int32_t key) const {
        LaneOrder rest;
        for (size_t i = 0; i < packSize / width; ++i)
            rest.keys_[i] = closedWhere(isAbove(splatInt(key + 1), keys_[i]), keys_[i]);
        return rest.first();
    }
    SUREFOOT_KERNEL static uint32_t laneOf(int32_t key) { return static_cast<uint32_t>(key) & 7U; }

private:
    SUREFOOT_KERNEL static Ints closedWhere(Mask closed, Ints keys) {
        return keys | (onesWhere(closed) & splatInt(INT32_MAX));
    }

    std::array<Ints, packSize / width> keys_;
};

#include "geometry/kernels/cast_kernel_trees.hpp"
#include "geometry/kernels/cast_kernel_triangles.hpp"

inline void surfacesOnPath(const Bvh& tree, const Surface* const* surfaces, const CastPath& path,
                           CastKernels::VisitSurface visit) {
    const BoxTest boxes(path.direction);
    const BoxStart start = boxes.startInTree(path.origin, boxes.leadOf(path.halfSize * (1 + 0x1p-21), path.slack));
    SurfaceSearch search{surfaces, visit, Reach(path.reach)};
    walkTree(tree.nodes().data(), boxes, start, search);
}

inline void trianglesOnRay(const PackedMesh& mesh, const CastPath& path, CastKernels::VisitTriangle visit) {
    const NearPath nearby(mesh, path);
    const RayCull cull(path.direction, nearby.padding);
    MeshSearch<RayCull>(mesh, path, nearby, cull, visit).run();
}

inline void trianglesOnSweep(const PackedMesh& mesh, const CastPath& path, const CastCapsule& capsule,
                             CastKernels::VisitTriangle visit) {
    const NearPath nearby(mesh, path);
    const SweepCull cull(path.direction, capsule, nearby.padding);
    MeshSearch<SweepCull>(mesh, path, nearby, cull, visit).run();
}

inline const CastKernels* castKernelTable() {
    static constexpr CastKernels table{surfacesOnPath, trianglesOnRay, trianglesOnSweep};
    return &table;
}
