#include "geometry/bvh/bvh.hpp"

#include <algorithm>
#include <utility>

#include "geometry/kernels/kernels.hpp"

namespace surefoot::detail {

std::array<double, packSize> BoxPath::entries(const BoxPack& boxes, const Vec3& boxOrigin) const {
    std::array<double, packSize> enter{}, leave;
    leave.fill(reach);
    const auto clip = [&](size_t axis, double start, double half, double slow) {
        const Lanes& first = (slow > 0 ? boxes.low : boxes.high)[axis];
        const Lanes& last = (slow > 0 ? boxes.high : boxes.low)[axis];
        const double front = start + std::copysign(half, slow), back = start - std::copysign(half, slow);
        for (size_t lane = 0; lane < packSize; ++lane) {
            const double in = (first[lane] - front) * slow, out = (last[lane] - back) * slow;
            enter[lane] = in > enter[lane] ? in : enter[lane];
            leave[lane] = out < leave[lane] ? out : leave[lane];
        }
    };
    clip(0, origin.x - boxOrigin.x, halfSize.x, slowness.x);
    clip(1, origin.y - boxOrigin.y, halfSize.y, slowness.y);
    clip(2, origin.z - boxOrigin.z, halfSize.z, slowness.z);
    for (size_t lane = 0; lane < packSize; ++lane) enter[lane] = enter[lane] <= leave[lane] ? enter[lane] : infinity;
    return enter;
}

void Bvh::build(std::span<BoxItem> items) {
    nodes_.clear();
    nodePlaces_.clear();
    itemPlaces_.resize(items.size());
    if (items.empty()) return;
    // Enough for any shape of tree, so that rebuilding over the same items never allocates.
    nodes_.reserve(items.size() / 4 + 1);
    nodePlaces_.reserve(items.size() / 4 + 1);
    buildNode(items, 0, 0);
}

FloatBox Bvh::buildNode(std::span<BoxItem> items, uint32_t place, size_t depth) {
    std::array<std::span<BoxItem>, packSize> groups{items};
    size_t groupCount = 1;
    if (items.size() <= packSize) {
        for (groupCount = 0; groupCount < items.size(); ++groupCount) groups[groupCount] = items.subspan(groupCount, 1);
    }
    for (; groupCount < packSize; ++groupCount) {
        std::span<BoxItem>& largest = *std::ranges::max_element(groups, {}, &std::span<BoxItem>::size);
        if (largest.size() <= packSize) break;
        const size_t firstCount = splitItems(largest, packSize, depth);
        groups[groupCount] = largest.subspan(firstCount);
        largest = largest.first(firstCount);
    }

    const size_t node = nodes_.size();
    nodes_.emplace_back();
    nodePlaces_.push_back(place);
    for (size_t lane = 0; lane < groupCount; ++lane) {
        const auto childPlace = static_cast<uint32_t>(node * packSize + lane);
        const BoxItem& first = groups[lane].front();
        const bool isItem = groups[lane].size() == 1;
        if (isItem) itemPlaces_[first.index] = childPlace;
        nodes_[node].children[lane] = isItem ? first.index | itemFlag : static_cast<uint32_t>(nodes_.size());
        const FloatBox box = isItem ? first.box : buildNode(groups[lane], childPlace, depth + 3);
        nodes_[node].boxes.set(lane, box);
    }
    return nodes_[node].boxes.whole();
}

void Bvh::growAbove(uint32_t item, const FloatBox& box) {
    uint32_t place = itemPlaces_[item];
    while (place >= packSize) {
        place = nodePlaces_[place / packSize];
        BoxPack& boxes = nodes_[place / packSize].boxes;
        const FloatBox before = boxes.get(place % packSize);
        FloatBox after = before;
        after.include(box);
        if (after == before) return;
        boxes.set(place % packSize, after);
    }
}

void Bvh::refit() {
    for (size_t node = nodes_.size(); node-- > 1;) {
        const uint32_t place = nodePlaces_[node];
        nodes_[place / packSize].boxes.set(place % packSize, nodes_[node].boxes.whole());
    }
}

float Bvh::searchCost() const {
    float cost = 0;
    for (size_t node = 1; node < nodes_.size(); ++node) {
        cost += nodes_[nodePlaces_[node] / packSize].boxes.get(nodePlaces_[node] % packSize).area();
    }
    return cost;
}

void Bvh::search(const FloatBox& region, FunctionRef<void(uint32_t)> visit) const {
    if (!nodes_.empty()) kernelsFor(Simd::automatic).searchTree(nodes_.data(), region, visit);
}

void Bvh::search(const BoxPath& path, FunctionRef<void(uint32_t)> visit) const {
    if (nodes_.empty()) return;
    struct Pending {
        double entry;
        uint32_t child;
    };
    std::array<Pending, stackSize> stack;
    size_t size = 0;
    stack[size++] = {0, 0};
    while (size > 0) {
        const Pending next = stack[--size];
        if (next.entry > path.reach) continue;
        if ((next.child & itemFlag) != 0) {
            visit(next.child & ~itemFlag);
            continue;
        }
        const Node& node = nodes_[next.child];
        const size_t firstSibling = size;
        const std::array<double, packSize> entries = path.entries(node.boxes);
        for (size_t lane = 0; lane < packSize; ++lane) {
            const double entry = entries[lane];
            if (entry == infinity) continue;
            size_t slot = size++;
            for (; slot > firstSibling && stack[slot - 1].entry < entry; --slot) stack[slot] = stack[slot - 1];
            stack[slot] = {entry, node.children[lane]};
        }
    }
}

size_t Bvh::memoryUse() const {
    return nodes_.capacity() * sizeof(Node) + (nodePlaces_.capacity() + itemPlaces_.capacity()) * sizeof(uint32_t);
}

}  // namespace surefoot::detail
