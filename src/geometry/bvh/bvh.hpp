#pragma once

#include <span>
#include <vector>

#include "geometry/bvh/partition.hpp"
#include "surefoot/base/function_ref.hpp"

namespace surefoot::detail {

/// A straight path swept by a box, for culling. `reach` may shrink while a tree is being searched.
struct BoxPath {
    Vec3 origin;
    Vec3 slowness;  ///< One over each member of the direction; huge, not infinite, for a member of 0.
    Vec3 halfSize;  ///< Zero for a ray.
    double reach = infinity;

    /// How far along the path it first touches each box, or infinity if it does not within `reach`. The boxes are
    /// relative to `boxOrigin`.
    [[nodiscard]] std::array<double, packSize> entries(const BoxPack& boxes, const Vec3& boxOrigin = {}) const;
};

/// An eight-wide tree of boxes that are known by their indices.
class Bvh {
public:
    struct Node {
        BoxPack boxes;
        std::array<uint32_t, packSize> children{};  ///< A node's index, or an item's with `itemFlag`.
    };
    static constexpr uint32_t itemFlag = 1U << 31;
    /// More than a search can ever have pending, given the limit on uneven splits.
    static constexpr size_t stackSize = 512;
    /// More than the nodes from the root to any item, for the same reason.
    static constexpr size_t greatestDepth = 64;

    /// The indices of `items` must be 0 to their count, in any order. Memory is reused.
    void build(std::span<BoxItem> items);
    /// Gives an item a new box. `growAbove` or `refit` must follow before a search.
    void setBox(uint32_t item, const FloatBox& box) {
        nodes_[itemPlaces_[item] / packSize].boxes.set(itemPlaces_[item] % packSize, box);
    }
    /// Makes the boxes above an item hold `box` as well.
    void growAbove(uint32_t item, const FloatBox& box);
    /// Makes every box fit what is below it.
    void refit();
    /// Proportional to the time that searches take.
    [[nodiscard]] float searchCost() const;

    /// Visits each item whose box touches `region`.
    void search(const FloatBox& region, FunctionRef<void(uint32_t item)> visit) const;
    /// Visits each item whose box the path touches, roughly nearest first.
    void search(const BoxPath& path, FunctionRef<void(uint32_t item)> visit) const;

    [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
    [[nodiscard]] size_t itemCount() const { return itemPlaces_.size(); }
    [[nodiscard]] size_t memoryUse() const;

private:
    FloatBox buildNode(std::span<BoxItem> items, uint32_t place, size_t depth);

    std::vector<Node> nodes_;  ///< Parents come before their children.
    // A place is a node's index times `packSize`, plus a lane.
    std::vector<uint32_t> nodePlaces_;
    std::vector<uint32_t> itemPlaces_;
};

}  // namespace surefoot::detail
