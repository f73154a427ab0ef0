#pragma once

#include <bit>

#include "mover/batch/batch_log.hpp"
#include "mover/batch/stride.hpp"

namespace surefoot::detail {

/// A character whose capsule is a surface of the world.
struct Solid {
    uint32_t row = 0;
    SurfaceId capsule = SurfaceId::none;
    uint64_t owner = 0;
    Vec3 start;  ///< Of the half that it has `stepped` in.
    bool stepped = false;
    bool isRedone = false;
    bool walked = false;           ///< Of its own accord, and not only to part from others.
    uintptr_t surfaceAddress = 0;  ///< Where its capsule last was in memory, only to prefetch it.
    uintptr_t motionAddress = 0;
};

/// Owners are ordered by their lower half first, so that a scene's nodes are ordered by their index.
inline uint64_t rankOf(uint64_t owner) { return std::rotl(owner, 32); }

struct LoggedContact {
    MoverContact contact;
    Vec3 wantedVelocity;
};

/// What a batch keeps from call to call, so as not to allocate. `Saved` is all that a half can change of one row.
template <class Saved>
struct BatchWorkspace {
    static constexpr uint32_t notSolid = UINT32_MAX;

    BatchWorkspace(Simd itsSimd, FastPaths itsFastPaths) : simd(itsSimd), fastPaths(itsFastPaths) {}

    void prepare(size_t workers) {
        while (scratch.size() < workers) scratch.emplace_back(simd);
        if (fastPaths == FastPaths::on && strides.size() < workers) strides.resize(workers);
        contacts.prepare(workers);
        impulses.prepare(workers);
    }
    /// Call it once `solids` has been filled.
    void indexSolids(size_t rowCount) {
        std::ranges::sort(solids, {}, [](const Solid& solid) { return std::pair(rankOf(solid.owner), solid.row); });
        solidOfRow.assign(solids.empty() ? 0 : rowCount, notSolid);
        for (uint32_t i = 0; i < solids.size(); ++i) solidOfRow[solids[i].row] = i;
        before.resize(solids.size());
    }
    [[nodiscard]] uint32_t solidOf(uint32_t row) const { return solids.empty() ? notSolid : solidOfRow[row]; }

    Simd simd;
    FastPaths fastPaths;
    std::vector<MoverScratch> scratch;
    std::vector<StrideBlock> strides;  ///< For each worker; none without the fast paths.
    BatchLog<LoggedContact> contacts;
    BatchLog<BodyImpulse> impulses;
    std::vector<Solid> solids;
    std::vector<uint32_t> solidOfRow;
    std::vector<Saved> before;  ///< By solid.
};

}  // namespace surefoot::detail
