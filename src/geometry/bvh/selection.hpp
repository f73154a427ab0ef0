#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace surefoot::detail {

/// Puts the `count` items with the least keys first, as `std::nth_element` would. That leaves the two groups in an
/// order that differs between standard libraries, while this leaves the same order everywhere. No two keys may be
/// equal.
template <class Item>
void selectLeast(std::span<Item> items, size_t count, const auto& keyOf) {
    const auto less = [&](const Item& a, const Item& b) { return keyOf(a) < keyOf(b); };
    // Quickselect, with a median of three as the pivot. An input that defeats it runs out of rounds, and is sorted.
    for (auto rounds = 2 * (std::bit_width(items.size()) - 1); items.size() > 3 && rounds > 0; --rounds) {
        Item *least = &items[1], *median = &items[items.size() / 2], *greatest = &items.back();
        if (less(*median, *least)) std::swap(least, median);
        if (less(*greatest, *median)) median = less(*greatest, *least) ? least : greatest;
        std::swap(items[0], *median);

        // The other two of the three keep both searches within the items.
        const auto pivot = keyOf(items[0]);
        size_t low = 1, high = items.size() - 1;
        for (;; std::swap(items[low++], items[high--])) {
            while (keyOf(items[low]) < pivot) ++low;
            while (pivot < keyOf(items[high])) --high;
            if (low >= high) break;
        }
        if (count < low) {
            items = items.first(low);
        } else {
            items = items.subspan(low);
            count -= low;
        }
    }
    std::sort(items.begin(), items.end(), less);
}

}  // namespace surefoot::detail
