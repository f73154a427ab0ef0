#include "geometry/bvh/partition.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "geometry/bvh/selection.hpp"

namespace surefoot::detail {
namespace {

constexpr size_t binCount = 12;
constexpr size_t deepestUnevenSplit = 40;
constexpr size_t sampleSize = 4096;

/// Items are sorted by their centre on one of three axes, or by their size: a few huge triangles would otherwise
/// stretch the box of every group that they fall in.
constexpr size_t sortKeyCount = 4;

float sortKey(const FloatBox& box, size_t key) {
    if (key < 3) return box.low[key] + box.high[key];
    return (box.high[0] - box.low[0]) + (box.high[1] - box.low[1]) + (box.high[2] - box.low[2]);
}

struct Bin {
    FloatBox box;
    size_t count = 0;

    void include(const Bin& other) {
        box.include(other.box);
        count += other.count;
    }

    /// Flat and thin boxes are still met by capsules, so the measure is of a box grown by about a capsule's radius.
    [[nodiscard]] float cost() const { return (box.area() + 1.5F * sortKey(box, 3)) * static_cast<float>(count); }
};

struct Split {
    float cost = std::numeric_limits<float>::infinity();
    size_t key = 0;
    size_t count = 0;
};

Split cheapestSplit(std::span<const BoxItem> items, size_t key) {
    // A sample places the split of a large set as well as all of it would. An odd stride avoids most meshes'
    // patterns.
    const size_t stride = (items.size() / sampleSize) | 1;
    float low = std::numeric_limits<float>::infinity();
    float high = -low;
    for (size_t i = 0; i < items.size(); i += stride) {
        low = std::min(low, sortKey(items[i].box, key));
        high = std::max(high, sortKey(items[i].box, key));
    }
    if (!(high - low > 1e-20F)) return {};

    std::array<Bin, binCount> bins{};
    const float binsPerUnit = static_cast<float>(binCount) / (high - low);
    for (size_t i = 0; i < items.size(); i += stride) {
        const auto bin = static_cast<size_t>(static_cast<int>((sortKey(items[i].box, key) - low) * binsPerUnit));
        bins[std::min(bin, binCount - 1)].include({items[i].box, stride});
    }
    std::array<Bin, binCount> fromHereOn = bins;
    for (size_t i = binCount - 1; i > 0; --i) fromHereOn[i - 1].include(fromHereOn[i]);

    Split best;
    Bin before;
    for (size_t i = 1; i < binCount; ++i) {
        before.include(bins[i - 1]);
        const float cost = before.cost() + fromHereOn[i].cost();
        if (cost < best.cost) best = {cost, key, before.count};
    }
    return best;
}

}  // namespace

size_t splitItems(std::span<BoxItem> items, size_t unit, size_t depth) {
    Split best{.count = items.size() / 2};
    for (size_t key = 0; key < sortKeyCount; ++key) {
        if (const Split split = cheapestSplit(items, key); split.cost < best.cost) best = split;
    }
    if (depth > deepestUnevenSplit) best.count = items.size() / 2;

    const size_t count = unit * std::clamp<size_t>((best.count + unit / 2) / unit, 1, (items.size() - 1) / unit);
    selectLeast(items, count,
                [key = best.key](const BoxItem& item) { return std::pair(sortKey(item.box, key), item.index); });
    return count;
}

}  // namespace surefoot::detail
