#include <gtest/gtest.h>

#include "png_reading.hpp"

namespace surefoot::viewer {
namespace {

TEST(Png, KeepsEveryPixelAndShrinksWhatRepeats) {
    Picture picture{201, 150};
    uint32_t noise = 1;
    const auto below = [&](size_t limit) { return ((noise = noise * 1664525 + 1013904223) >> 8) % limit; };
    std::vector<uint8_t>& pixels = picture.pixels;
    while (pixels.size() < 3 * picture.width * picture.height) {
        for (int i = 0; i < 5; ++i) pixels.push_back(static_cast<uint8_t>(below(256)));
        const size_t back = 1 + below(std::min(pixels.size(), size_t{2} << below(15)));
        for (size_t count = below(400); count > 0; --count) pixels.push_back(pixels[pixels.size() - back]);
    }
    pixels.resize(3 * picture.width * picture.height);

    const std::string file = encodePng(picture);
    EXPECT_TRUE(decodePng(file).pixels == pixels);
    EXPECT_LT(file.size(), pixels.size() / 4);
}

TEST(Png, HasTheChecksumsThatOtherProgramsExpect) {
    const std::string file = encodePng({1, 1, {1, 2, 3}});
    EXPECT_EQ(file.substr(29, 4), "\x90\x77\x53\xde");
    EXPECT_EQ(file.substr(file.size() - 20, 4), std::string("\x00\x12\x00\x08", 4));
    EXPECT_TRUE(file.ends_with("IEND\xae\x42\x60\x82"));
}

}  // namespace
}  // namespace surefoot::viewer
