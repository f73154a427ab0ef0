#pragma once

#include <cstring>
#include <utility>

#include "geometry/bvh/packs.hpp"

// Keeps a large frame off the stack of the calls that do not need it.
#if defined(_MSC_VER) && !defined(__clang__)
#define SUREFOOT_APART __declspec(noinline)
#else
#define SUREFOOT_APART [[gnu::noinline]]
#endif

// Whether a pack passes a test is as good as random, and a wrong guess costs a processor more than the next test does.
// So the kernels seldom branch on it: each stage lists those that pass, and the next is a loop over that list.

namespace surefoot::detail {

/// One job's look at one cluster.
template <class Job>
struct alignas(32) Visit {
    Lanes bounds;   ///< For a ground cast: the highest that each pack could hold the sphere.
    Float3 origin;  ///< The query's, in the cluster.
    float behind;   ///< For the nearest triangle: how far behind a face the whole segment may be.
    const Cluster* cluster;
    Job* job;
};
inline constexpr size_t mostVisits = 32, mostVisitedPacks = mostVisits * packSize;

/// The index of a visit, times `packSize`, plus that of a pack in its cluster.
enum class VisitedPack : uint8_t {};
using PackList = std::array<VisitedPack, mostVisitedPacks>;

/// What a `VisitedPack` stands for.
template <class Job>
struct PackOfJob {
    size_t place;  ///< Among all that could be visited.
    uint32_t index;
    const Visit<Job>& visit;

    [[nodiscard]] SUREFOOT_INLINE Job& job() const { return *visit.job; }
    [[nodiscard]] SUREFOOT_INLINE const TrianglePack& triangles() const { return visit.cluster->packs[index]; }
};

template <class Job>
struct Visits {
    std::array<Visit<Job>, mostVisits> all;

    SUREFOOT_INLINE PackOfJob<Job> operator[](VisitedPack entry) const {
        const auto place = static_cast<size_t>(entry);
        return {place, static_cast<uint32_t>(place % packSize), all[place / packSize]};
    }
    SUREFOOT_INLINE void prefetchPacks(const PackList& list, size_t count) const {
        for (size_t i = 0; i < count; ++i) prefetch((*this)[list[i]].triangles());
    }
};

/// For each byte, the indices of its set bits and then zeros, and how many there are.
struct SetBits {
    std::array<std::array<uint8_t, packSize>, 256> indices{};
    std::array<uint8_t, 256> counts{};
};
inline constexpr SetBits setBits = [] {
    SetBits table;
    for (size_t byte = 0; byte < 256; ++byte) {
        for (uint8_t bit = 0; bit < packSize; ++bit) {
            if ((byte >> bit & 1) != 0) table.indices[byte][table.counts[byte]++] = bit;
        }
    }
    return table;
}();

/// How far culling has come through a span of jobs, and what it has found since it last handed that on.
struct Culling {
    size_t job = 0, cluster = 0;
    size_t visits = 0, packs = 0;

    /// Ends the visit to a cluster, and lists those of its packs that have a bit in `open`.
    SUREFOOT_INLINE void endVisit(PackList& list, uint32_t open) {
        constexpr uint64_t inEveryByte = 0x0101010101010101;
        const uint64_t entries = std::bit_cast<uint64_t>(setBits.indices[open]) + visits * packSize * inEveryByte;
        std::memcpy(&list[packs], &entries, sizeof entries);
        packs += setBits.counts[open];
        visits += open != 0 ? 1 : 0;
        ++cluster;
    }
    /// Whether it may begin another visit for a job with so many clusters. After the last it goes on to the next job.
    SUREFOOT_INLINE bool goesOn(size_t clusterCount) {
        if (cluster < clusterCount) return visits < mostVisits;
        cluster = 0;
        ++job;
        return false;
    }
};

/// Either of two, without a branch.
template <class T>
SUREFOOT_INLINE T& either(bool isFirst, T& first, T& second) {
    return *std::array{&second, &first}[static_cast<size_t>(isFirst)];
}

}  // namespace surefoot::detail
