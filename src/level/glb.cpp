#include "level/glb.hpp"

#include <string>

namespace surefoot::level {

Result<GlbChunks> splitGlb(std::string_view file) {
    if (file.size() < 20) return Error{"GLB header", "the file is cut short"};
    const uint32_t version = littleEndian(file.substr(4, 4));
    if (version != 2) return Error{"GLB header", "version " + std::to_string(version) + " is not supported, only 2"};
    const size_t stated = littleEndian(file.substr(8, 4));
    if (stated > file.size() || stated < 20) {
        return Error{"GLB header", "it gives a length of " + std::to_string(stated) + " bytes, but the file has " +
                                       std::to_string(file.size()) + "; it is cut short or damaged"};
    }

    GlbChunks chunks;
    std::string_view rest = file.substr(12, stated - 12);
    for (size_t index = 0; !rest.empty(); ++index) {
        const std::string field = "GLB chunk " + std::to_string(index);
        if (rest.size() < 8 || littleEndian(rest.substr(0, 4)) > rest.size() - 8) {
            return Error{field, "runs past the end of the file"};
        }
        const std::string_view type = rest.substr(4, 4);
        const std::string_view content = rest.substr(8, littleEndian(rest.substr(0, 4)));
        if (index == 0 && type != "JSON") return Error{field, "must be of type JSON"};
        // Padding should be spaces, but some exporters write zeros.
        if (index == 0) chunks.json = content.substr(0, content.find_last_not_of('\0') + 1);
        if (!chunks.binary && type == std::string_view("BIN\0", 4)) chunks.binary = content;
        rest.remove_prefix(8 + content.size());
    }
    return chunks;
}

}  // namespace surefoot::level
