#include "geometry/world/surface_store.hpp"

#include <algorithm>

namespace surefoot::detail {

namespace {

uint64_t nextStoreIdentity() {
    static std::atomic<uint64_t> last{0};
    return ++last;
}

}  // namespace

SurfaceStore::SurfaceStore() : changes_(nextStoreIdentity()) { noteMembershipChange(SurfaceKind::fixed); }

void SurfaceStore::put(std::unique_ptr<Surface> surface) {
    const SurfaceDef& def = surface->def;
    remove(def.id);
    indexFor(def.kind).index.add(*surface);
    countTraits(*surface, 1);
    noteMembershipChange(def.kind);
    changes_.note(surface->sweptBounds());
    highestId_ = std::max(highestId_, def.id);
    surfaces_[def.id] = std::move(surface);
}

bool SurfaceStore::remove(SurfaceId id) {
    const Surface* surface = find(id);
    if (surface == nullptr) return false;
    indexFor(surface->def.kind).index.remove(*surface);
    countTraits(*surface, -1);
    noteMembershipChange(surface->def.kind);
    changes_.note(surface->sweptBounds());
    surfaces_.erase(id);
    return true;
}

void SurfaceStore::reshape(SurfaceId id, std::shared_ptr<const Shape> shape) {
    const Surface& old = *find(id);
    const SurfaceTraits traits = old.traitsOrNone();
    put(std::make_unique<Surface>(std::move(shape), old.def));
    setTraits(*find(id), traits);
}

void SurfaceStore::move(Surface& surface, const Pose& pose, const Bounds& bounds) {
    changes_.note(surface.sweptBounds());
    surface.def.pose = pose;
    surface.bounds = bounds;
    surface.lastMove = ++moveCount_;
    reindex(surface);
}

void SurfaceStore::setMotion(Surface& surface, const SurfaceMotion& motion, double dt) {
    KnownMotion& known = *surface.motion;
    if (known.dt == dt && known.given == motion) return;
    known = {motion, dt};
    // Characters are kept apart in steps that are short enough, so they need no sweep.
    if (surface.def.kind == SurfaceKind::character) return;
    mayHaveBodies_ = mayHaveBodies_ || motion.inverseMass > 0;
    changes_.note(surface.sweptBounds());
    surface.travel = surface.travelByMotion();
    reindex(surface);
}

void SurfaceStore::reindex(const Surface& surface) {
    changes_.note(surface.sweptBounds());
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
    changes_.note(surface.sweptBounds());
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
