#include "logic/png.hpp"

#include <png.h>

#include "surefoot/base/files.hpp"

namespace surefoot::viewer {

Status savePng(const std::string& path, const Picture& picture) {
    if (picture.pixels.size() != 3 * picture.width * picture.height)
        return Error{"pixels", "must fill the picture", path};
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(picture.width),
                    .height = static_cast<png_uint_32>(picture.height),
                    .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string file(size, '\0');
    if (png_image_write_to_memory(&image, file.data(), &size, 0, picture.pixels.data(), 0, nullptr) == 0) {
        return Error{"", std::string("cannot be written as a PNG: ") + image.message, path};
    }
    file.resize(size);
    return writeFile(path, file);
}

}  // namespace surefoot::viewer
