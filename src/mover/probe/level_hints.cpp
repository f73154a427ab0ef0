#include "mover/probe/level_hints.hpp"

#include <algorithm>

namespace surefoot::detail {

bool LevelScope::search(const FloatBox& region, std::vector<const Cluster*>& found) const {
    found.clear();
    bool hasVolumes = false;
    store.fixed().search(region, [&](const Surface& surface) {
        if (admits(surface)) listClusters(surface, region, found);
        hasVolumes = hasVolumes || isVolume(surface);
    });
    return hasVolumes;
}

bool LevelHints::renew(const LevelScope& scope, const Bounds& wanted, const Vec3& lead,
                       std::vector<const Cluster*>& found) {
    // A longer look ahead lasts for more steps, but each of them has more clusters to cull.
    const Vec3 ahead = lead * (count > 8 ? 0.4 : count > 4 ? 1 : count > 1 ? 1.5 : 4);
    const double width = wanted.high.x - wanted.low.x;
    const Vec3 margin{width / 32, width / 4 + (std::abs(ahead.x) + std::abs(ahead.z)) / 2, width / 32};
    const Bounds wide{wanted.low - margin, wanted.high + margin};
    region = FloatBox::around(merged(wide, {wanted.low + ahead, wanted.high + ahead}));
    const bool meetsVolume = scope.search(region, found);
    count = static_cast<uint8_t>(std::min(found.size(), capacity));
    levelStamp = 0;
    if (found.size() > capacity) return false;
    *this = {region, scope.store.levelStamp(), scope.filter, scope.self, count};
    hasVolumes = meetsVolume;
    for (size_t i = 0; i < count; ++i) {
        const Cluster* cluster = clusters[i] = found[i];
        hasRounds = hasRounds || isRound(cluster);
        hasSolids = hasSolids || cluster->solidTop > -farAway;
        hasSpecialFaces = hasSpecialFaces || cluster->faceFlags != 0;
    }
    return true;
}

}  // namespace surefoot::detail
