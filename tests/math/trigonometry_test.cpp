#include "surefoot/math/trigonometry.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>

#include "base/random.hpp"
#include "math/half_angles.hpp"

namespace surefoot {

TEST(Trigonometry, SeveralAnglesAtOnceGiveTheBitsOfEachAlone) {
    Random random(9);
    const auto bitsOf = [](const math::SinCos& pair) { return std::bit_cast<std::array<uint64_t, 2>>(pair); };
    for (int i = 0; i < 2000; ++i) {
        std::array<double, 4> angles{};
        for (double& angle : angles)
            angle = random.between(-1, 1) * std::array{0.0, 7.0, 7.0, 1e6, 1e7, 1e17}[random.below(i % 2 == 0 ? 4 : 6)];
        const std::array<math::SinCos, 8> all = math::sinCosOfAnglesAndHalves(angles);
        for (size_t k = 0; k < angles.size(); ++k) {
            const std::array<math::SinCos, 2> both = math::sinCosOfAngleAndHalf(angles[k]);
            for (const math::SinCos& whole : {all[k], both[0]})
                ASSERT_EQ(bitsOf(whole), bitsOf(math::sinCos(angles[k])));
            for (const math::SinCos& half : {all[4 + k], both[1]})
                ASSERT_EQ(bitsOf(half), bitsOf(math::sinCos(angles[k] / 2)));
        }
    }
}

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
