#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "surefoot/base/result.hpp"

namespace surefoot::viewer {

struct Picture {
    size_t width = 0, height = 0;
    std::vector<uint8_t> pixels;  ///< Red, green and blue, in rows from the top.
};

Status savePng(const std::string& path, const Picture& picture);

}  // namespace surefoot::viewer
