#include "geometry/shapes/wide_integer.hpp"

#include <gtest/gtest.h>

#include "base/random.hpp"

namespace surefoot {
namespace {

TEST(Int128, AgreesWithTheCompilersOwnType) {
    using detail::Int128;
    using detail::WideInteger;
    static_assert(!std::is_same_v<Int128, WideInteger>);
    Random random(5);
    const auto anyWidth = [&] {
        const auto bits = static_cast<int64_t>(random.bits());
        return bits >> (23 + random.below(41));
    };
    for (int i = 0; i < 20000; ++i) {
        const int64_t a = anyWidth(), b = anyWidth(), c = anyWidth(), d = anyWidth(), e = anyWidth();
        const Int128 ours = (Int128{a} * b - Int128{c} * d) * e + a;
        const WideInteger exact = (WideInteger{a} * b - WideInteger{c} * d) * e + a;
        ASSERT_EQ(static_cast<double>(ours), static_cast<double>(exact));
        ASSERT_EQ(ours > Int128{b} * c, exact > WideInteger{b} * c);
    }
}

TEST(Int128, RoundsATieToEvenAndAHairMoreUp) {
    const detail::Int128 tie = detail::Int128{(int64_t{1} << 53) + 1} * (int64_t{1} << 50);
    EXPECT_EQ(static_cast<double>(tie), 0x1p103);
    EXPECT_EQ(static_cast<double>(tie + 1), 0x1p103 + 0x1p51);
}

}  // namespace
}  // namespace surefoot
