#include "geometry/bvh/selection.hpp"

#include <gmock/gmock.h>

#include <numeric>

#include "base/random.hpp"

namespace surefoot {
namespace {

TEST(Selection, PutsTheLeastFirstWhateverTheOrder) {
    Random random(3);
    for (int round = 0; round < 600; ++round) {
        std::vector<size_t> sorted(1 + random.below(300));
        std::iota(sorted.begin(), sorted.end(), 0);
        std::vector<size_t> items = sorted;
        if (round % 3 == 0) {
            for (size_t& item : items) std::swap(item, items[random.below(items.size())]);
        } else if (round % 3 == 1) {
            // Rising and then falling, which is hard on a median of three.
            const auto odd = std::ranges::stable_partition(items, [](size_t item) { return item % 2 == 0; });
            std::ranges::reverse(odd);
        }
        const size_t count = random.below(items.size());
        detail::selectLeast(std::span(items), count, std::identity());
        for (size_t place = 0; place < items.size(); ++place) ASSERT_EQ(items[place] < count, place < count) << round;
        std::ranges::sort(items);
        ASSERT_EQ(items, sorted) << round;
    }
}

}  // namespace
}  // namespace surefoot
