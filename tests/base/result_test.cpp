#include <cmath>

#include "base/checks.hpp"
#include "support/matchers.hpp"

namespace surefoot {

TEST(Error, NamesFilePlaceAndField) {
    Error error = requirePositive("radius", -1).error().within("[2]").within("shapes").inFile("a.json");
    error.line = 3;
    error.column = 7;
    EXPECT_EQ(error.describe(), "a.json:3:7: shapes[2].radius: must be greater than 0, but is -1");
}

TEST(Checks, AllRefuseNotANumber) {
    EXPECT_TRUE(refuses(requirePositive("a", NAN), "a: "));
    EXPECT_TRUE(refuses(requireNonNegative("a", NAN), "a: "));
    EXPECT_TRUE(refuses(requireWithin("a", NAN, 0, 1), "a: "));
    EXPECT_TRUE(refuses(requireLimit("a", NAN), "a: "));
    EXPECT_TRUE(refuses(requireFinite("a", Vec3{0, NAN, 0}), "a: "));
    EXPECT_TRUE(succeeds(requireLimit("a", INFINITY)));
}

}  // namespace surefoot
