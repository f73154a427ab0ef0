#include "geometry/world/surface_index.hpp"

#include <algorithm>

namespace surefoot::detail {

void SurfaceIndex::add(Surface& surface) {
    surface.slot = static_cast<uint32_t>(surfaces_.size());
    surfaces_.push_back(&surface);
}

void SurfaceIndex::remove(const Surface& surface) {
    setBox(surface.slot, {});
    surfaces_[surface.slot] = nullptr;
    ++removed_;
}

void SurfaceIndex::update(const Surface& surface) { setBox(surface.slot, FloatBox::around(surface.sweptBounds())); }

void SurfaceIndex::setBox(size_t slot, const FloatBox& box) {
    ++updatesSinceRefit_;
    if (slot >= indexedCount_) return;
    Bvh& tree = slot < settledCount_ ? settled_ : recent_;
    const auto item = static_cast<uint32_t>(slot < settledCount_ ? slot : slot - settledCount_);
    tree.setBox(item, box);
    if (!needsRefit()) tree.growAbove(item, box);
}

void SurfaceIndex::refresh() {
    const size_t recentCount = surfaces_.size() - settledCount_;
    // The small tree is rebuilt for each newcomer and the large one when they merge. This size balances the two.
    if (recentCount * recentCount > 4 * settledCount_ || 2 * removed_ > surfaces_.size()) return rebuild();
    if (indexedCount_ < surfaces_.size()) buildTree(recent_, settledCount_);
    if (!needsRefit()) return;
    updatesSinceRefit_ = 0;
    settled_.refit();
    recent_.refit();
    if (settled_.searchCost() > 1.4F * costWhenBuilt_) rebuild();
}

void SurfaceIndex::rebuild() {
    std::erase(surfaces_, nullptr);
    for (size_t slot = 0; slot < surfaces_.size(); ++slot) surfaces_[slot]->slot = static_cast<uint32_t>(slot);
    buildTree(settled_, 0);
    recent_.build({});
    settledCount_ = surfaces_.size();
    removed_ = updatesSinceRefit_ = 0;
    costWhenBuilt_ = settled_.searchCost();
}

void SurfaceIndex::buildTree(Bvh& tree, size_t firstSlot) {
    buildSpace_.clear();
    for (size_t slot = firstSlot; slot < surfaces_.size(); ++slot) {
        const FloatBox box = surfaces_[slot] != nullptr ? FloatBox::around(surfaces_[slot]->sweptBounds()) : FloatBox{};
        buildSpace_.push_back({box, static_cast<uint32_t>(slot - firstSlot)});
    }
    tree.build(buildSpace_);
    indexedCount_ = surfaces_.size();
}

double SurfaceIndex::leastInverseMass(size_t mostToWeigh) const {
    double least = surfaces_.size() > mostToWeigh ? 0 : infinity;
    for (size_t slot = 0; slot < surfaces_.size() && least > 0; ++slot) {
        if (surfaces_[slot] != nullptr && !surfaces_[slot]->def.sensor)
            least = std::min(least, surfaces_[slot]->inverseMass());
    }
    return least;
}

size_t SurfaceIndex::memoryUse() const {
    return surfaces_.capacity() * sizeof(void*) + buildSpace_.capacity() * sizeof(BoxItem) + settled_.memoryUse() +
           recent_.memoryUse();
}

}  // namespace surefoot::detail
