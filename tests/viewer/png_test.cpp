#include <random>

#include "png_reading.hpp"
#include "support/matchers.hpp"
#include "support/scratch_folder.hpp"

namespace surefoot::viewer {
namespace {

TEST(Png, KeepsEveryPixelEvenOfNoise) {
    const ScratchFolder folder;
    Picture picture{201, 150, std::vector<uint8_t>(size_t{3} * 201 * 150)};
    std::mt19937 random(1);
    for (uint8_t& value : picture.pixels) value = static_cast<uint8_t>(random());
    ASSERT_TRUE(succeeds(savePng(folder.path("noise.png"), picture)));
    const Picture read = decodePng(folder.read("noise.png"));
    EXPECT_EQ(read.width, 201U);
    EXPECT_TRUE(read.pixels == picture.pixels);
}

TEST(Png, AFailureNamesTheFile) {
    const ScratchFolder folder;
    EXPECT_TRUE(refuses(savePng(folder.path("short.png"), {2, 2, {1, 2, 3}}), "short.png"));
    EXPECT_TRUE(refuses(savePng(folder.path("empty.png"), {}), "empty.png"));
    EXPECT_TRUE(refuses(savePng(folder.path("no/such.png"), {1, 1, {1, 2, 3}}), "such.png"));
}

}  // namespace
}  // namespace surefoot::viewer
