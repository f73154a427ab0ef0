#pragma once

#include <vector>

#include "geometry/world/surface_store.hpp"

namespace surefoot::detail {

/// Whether `surface` concerns a character with that filter and `self`.
inline bool concerns(const Surface& surface, const CollisionFilter& filter, uint64_t self) {
    const SurfaceDef& def = surface.def;
    return !def.sensor && filter.meets(def.filter) && (self == 0 || def.owner != self);
}

inline bool isVolume(const Surface& surface) { return surface.def.sensor && surface.traits && surface.traits->volume; }

/// Adds to `found` at least those clusters of a fixed surface that touch `region`.
SUREFOOT_INLINE void listClusters(const Surface& surface, const FloatBox& region, std::vector<const Cluster*>& found) {
    // A capsule deep inside a solid is near none of its faces, yet must learn of it.
    const Cluster& first = surface.mesh->clusters()[0];
    const bool isListed = surface.mesh->clusters().size() == 1 || !surface.planes.empty();
    if (isListed) found.push_back(&first);
    if (surface.mesh->clusters().size() == 1) return;
    surface.mesh->forEachCluster(region, [&](const Cluster& cluster) {
        if (isListed && &cluster == &first) return;
        prefetch(cluster);
        found.push_back(&cluster);
    });
}

/// The fixed surfaces that one character meets.
struct LevelScope {
    const SurfaceStore& store;
    CollisionFilter filter;
    uint64_t self = 0;

    [[nodiscard]] bool admits(const Surface& surface) const { return concerns(surface, filter, self); }
    /// Replaces `found` with at least the clusters that touch `region`. Returns whether a volume may touch it too.
    bool search(const FloatBox& region, std::vector<const Cluster*>& found) const;
};

inline bool isRound(const Cluster* cluster) { return cluster->packCount == 0 && cluster->surface->round; }

/// The fixed clusters around where one character last was. It only ever holds a superset of what a search would find,
/// so it saves time and cannot change a result.
struct LevelHints {
    static constexpr size_t capacity = 14;

    FloatBox region;
    uint64_t levelStamp = 0;
    CollisionFilter filter;
    uint64_t self = 0;
    uint8_t count = 0;
    bool hasRounds : 1 = false;
    bool hasSolids : 1 = false;
    bool hasSpecialFaces : 1 = false;
    bool hasVolumes : 1 = false;
    std::array<uint8_t, capacity> packsUsed{};  ///< By the latest cast, a bit for each.
    std::array<const Cluster*, capacity> clusters{};

    [[nodiscard]] bool serves(const LevelScope& scope, const Bounds& wanted) const {
        return levelStamp == scope.store.levelStamp() && filter == scope.filter && self == scope.self &&
               contains(region.bounds(), wanted);
    }
    /// Searches around `wanted`, and towards `lead`, into `found`. Returns whether that fits here.
    bool renew(const LevelScope& scope, const Bounds& wanted, const Vec3& lead, std::vector<const Cluster*>& found);
    [[nodiscard]] std::span<const Cluster* const> listed() const { return std::span(clusters).first(count); }

    SUREFOOT_INLINE void forEachCluster(const auto& visit) const {
        for (size_t i = 0; i < count; ++i) visit(*clusters[i]);
    }
    SUREFOOT_INLINE void forEachUsedPack(const auto& visit) const {
        for (size_t i = 0; i < count; ++i) {
            for (unsigned used = packsUsed[i]; used != 0; used &= used - 1)
                visit(clusters[i]->packs[std::countr_zero(used)]);
        }
    }
};

}  // namespace surefoot::detail
