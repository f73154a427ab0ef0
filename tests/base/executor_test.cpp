#include <gtest/gtest.h>

#include <cfenv>
#include <vector>

#include "base/parallel.hpp"

namespace surefoot {

TEST(ThreadPool, VisitsEveryIndexOnceInEachOfManyRuns) {
    const auto pool = makeThreadPool(4);
    std::vector<int> visits(1003);
    for (int round = 0; round < 200; ++round) {
        forEachBatch(pool.get(), visits.size(), 16, [&](size_t /*worker*/, size_t first, size_t end) {
            for (size_t i = first; i < end; ++i) ++visits[i];
        });
    }
    EXPECT_EQ(visits, std::vector<int>(1003, 200));
}

TEST(StandardFloatMode, RoundsToNearestAndGivesTheCallersModeBack) {
    volatile double tiny = 1e-30;
    std::fesetround(FE_UPWARD);
    volatile double inside = 0;
    {
        const StandardFloatMode mode;
        inside = 1 + tiny;
    }
    volatile const double after = 1 + tiny;
    std::fesetround(FE_TONEAREST);
    EXPECT_TRUE(inside == 1);
    EXPECT_TRUE(after > 1);
}

}  // namespace surefoot
