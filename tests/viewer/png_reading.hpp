#pragma once

#include <png.h>

#include <string_view>

#include "logic/png.hpp"

namespace surefoot::viewer {

/// An empty picture if `file` is no PNG.
inline Picture decodePng(std::string_view file) {
    png_image image{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&image, file.data(), file.size()) == 0) return {};
    image.format = PNG_FORMAT_RGB;
    Picture picture{image.width, image.height, std::vector<uint8_t>(size_t{3} * image.width * image.height)};
    return png_image_finish_read(&image, nullptr, picture.pixels.data(), 0, nullptr) != 0 ? picture : Picture{};
}

}  // namespace surefoot::viewer
