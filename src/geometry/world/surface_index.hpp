#pragma once

#include <vector>

#include "geometry/world/surface.hpp"

namespace surefoot::detail {

/// Finds surfaces by their bounds. Newcomers get a small tree of their own, so that adding one does not rebuild the
/// large one. After a change, `refresh` must come before a search.
class SurfaceIndex {
public:
    void add(Surface& surface);
    void remove(const Surface& surface);
    /// Takes the surface's new bounds.
    void update(const Surface& surface);
    [[nodiscard]] bool needsRefresh() const { return indexedCount_ < surfaces_.size() || needsRefit(); }
    void refresh();

    [[nodiscard]] bool empty() const { return surfaces_.size() == removed_; }

    /// 0 if there are more than `mostToWeigh` surfaces.
    [[nodiscard]] double leastInverseMass(size_t mostToWeigh) const;

    /// `where` is a `FloatBox` or a `BoxPath`.
    void search(const auto& where, const auto& visit) const {
        settled_.search(where, [&](uint32_t item) { visit(*surfaces_[item]); });
        if (indexedCount_ == settledCount_) return;
        recent_.search(where, [&](uint32_t item) { visit(*surfaces_[settledCount_ + item]); });
    }

    /// Calls `visit` with each tree that has items, and the surfaces that those are indices of.
    void forEachTree(const auto& visit) const {
        if (settledCount_ > 0) visit(settled_, surfaces_.data());
        if (indexedCount_ > settledCount_) visit(recent_, surfaces_.data() + settledCount_);
    }

    [[nodiscard]] size_t memoryUse() const;

private:
    /// Once true, it stays so until `refresh`, since the large tree does not grow in between.
    [[nodiscard]] bool needsRefit() const { return 4 * updatesSinceRefit_ > settledCount_; }
    void setBox(size_t slot, const FloatBox& box);
    void buildTree(Bvh& tree, size_t firstSlot);
    void rebuild();

    std::vector<Surface*> surfaces_;  ///< By slot; null once removed.
    std::vector<BoxItem> buildSpace_;
    Bvh settled_;
    Bvh recent_;
    size_t settledCount_ = 0;
    size_t indexedCount_ = 0;
    size_t removed_ = 0;
    size_t updatesSinceRefit_ = 0;
    float costWhenBuilt_ = 0;
};

}  // namespace surefoot::detail
