#pragma once

#include <span>

#include "geometry/bvh/packs.hpp"

namespace surefoot::detail {

struct BoxItem {
    FloatBox box;
    uint32_t index = 0;
};

/// Reorders more than `unit` items into two groups that overlap little, and returns the size of the first, which is a
/// multiple of `unit`. Large sets are sampled, so their order matters; the order left is the same everywhere. `depth`
/// counts the splits that led here: deep ones are even, which bounds the height of any tree.
size_t splitItems(std::span<BoxItem> items, size_t unit, size_t depth);

}  // namespace surefoot::detail
