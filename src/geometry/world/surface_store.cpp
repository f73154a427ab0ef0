#include "geometry/world/surface_store.hpp"

#include <algorithm>

namespace surefoot::detail {

SurfaceStore::SurfaceStore() { noteMembershipChange(SurfaceKind::fixed); }

void SurfaceStore::put(std::unique_ptr<Surface> surface) {
    const SurfaceDef& def = surface->def;
    remove(def.id);
    indexFor(def.kind).index.add(*surface);
    countTraits(*surface, 1);
    noteMembershipChange(def.kind);
    highestId_ = std::max(highestId_, def.id);
    surfaces_[def.id] = std::move(surface);
}

bool SurfaceStore::remove(SurfaceId id) {
    const Surface* surface = find(id);
    if (surface == nullptr) return false;
    indexFor(surface->def.kind).index.remove(*surface);
    countTraits(*surface, -1);
    noteMembershipChange(surface->def.kind);
    surfaces_.erase(id);
    return true;
}

void SurfaceStore::move(Surface& surface, const Pose& pose, const Bounds& bounds) {
    surface.def.pose = pose;
    surface.bounds = bounds;
    surface.lastMove = ++moveCount_;
    LazyIndex& lazy = indexFor(surface.def.kind);
    lazy.index.update(surface);
    if (lazy.index.needsRefresh()) lazy.stale.store(true, std::memory_order_relaxed);
}

void SurfaceStore::setTraits(Surface& surface, const SurfaceTraits& traits) {
    if (traits == surface.traitsOrNone()) return;
    SurfaceIndex& index = indexFor(surface.def.kind).index;
    index.remove(surface);
    countTraits(surface, -1);
    surface.setTraits(traits != SurfaceTraits{} ? std::make_shared<const SurfaceTraits>(traits) : nullptr);
    countTraits(surface, 1);
    index.add(surface);
    noteMembershipChange(surface.def.kind);
}

void SurfaceStore::countTraits(const Surface& surface, int64_t change) {
    if (!surface.traits) return;
    withMaterials_ += surface.traits->materials ? change : 0;
    withVolumes_ += surface.traits->volume ? change : 0;
    withZones_ += surface.traits->zone ? change : 0;
}

void SurfaceStore::noteMembershipChange(SurfaceKind kind) {
    static std::atomic<uint64_t> lastStamp{0};
    membershipStamp_ = ++lastStamp;
    if (kind == SurfaceKind::fixed) levelStamp_ = membershipStamp_;
    indexFor(kind).stale.store(true, std::memory_order_relaxed);
}

void SurfaceStore::refresh(LazyIndex& lazy) const {
    const std::lock_guard lock(refreshing_);
    if (!lazy.stale.load(std::memory_order_relaxed)) return;
    lazy.index.refresh();
    lazy.stale.store(false, std::memory_order_release);
}

size_t SurfaceStore::memoryUse() const {
    size_t bytes = fixed().memoryUse() + moving().memoryUse() + characters().memoryUse();
    for (const auto& [id, surface] : surfaces_) bytes += surface->memoryUse();
    return bytes;
}

}  // namespace surefoot::detail
