#include "surefoot/math/trigonometry.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "base/random.hpp"

namespace surefoot {

TEST(Trigonometry, SineAndCosineAgreeWithThePlatformAtEveryScale) {
    Random random(1);
    for (const double scale : {1e-8, 1.0, 10.0, 1e6, 1e9, 1e14}) {
        for (int i = 0; i < 5000; ++i) {
            const double angle = random.between(-scale, scale);
            ASSERT_NEAR(math::sin(angle), std::sin(angle), 4e-16) << angle;
            ASSERT_NEAR(math::cos(angle), std::cos(angle), 4e-16) << angle;
        }
    }
}

TEST(Trigonometry, ZeroIsExactAndHugeAnglesStayOnTheCircle) {
    EXPECT_EQ(math::sin(0), 0);
    EXPECT_EQ(math::cos(0), 1);
    const math::SinCos huge = math::sinCos(1e300);
    EXPECT_NEAR(huge.sin * huge.sin + huge.cos * huge.cos, 1, 1e-15);
    EXPECT_TRUE(std::isnan(math::sin(INFINITY)));
}

TEST(Trigonometry, InversesAndExponentialAgreeWithThePlatform) {
    Random random(2);
    for (int i = 0; i < 20000; ++i) {
        const double x = random.between(-1, 1);
        const double y = random.between(-1, 1);
        ASSERT_NEAR(math::atan2(y, x), std::atan2(y, x), 1e-15);
        ASSERT_NEAR(math::acos(x), std::acos(x), 1e-15);
        ASSERT_NEAR(math::exp(700 * x) / std::exp(700 * x), 1, 1e-15);
    }
    EXPECT_EQ(math::acos(1.5), 0);
    EXPECT_EQ(math::exp(-1e9), 0);
}

}  // namespace surefoot
