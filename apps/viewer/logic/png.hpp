#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace surefoot::viewer {

struct Picture {
    size_t width = 0, height = 0;
    std::vector<uint8_t> pixels;  ///< Red, green and blue, in rows from the top.
};

[[nodiscard]] std::string encodePng(const Picture& picture);

}  // namespace surefoot::viewer
