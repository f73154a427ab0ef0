#pragma once

#include <map>
#include <optional>

#include "level/builder.hpp"
#include "level/gltf_field.hpp"

namespace surefoot::level {

/// The bytes of a glTF file's buffer views. Each buffer is read, and each view decompressed, once and only if needed.
class GltfBuffers {
public:
    struct View {
        std::string_view bytes;
        size_t stride = 0;  ///< 0 if the elements are packed.
    };

    GltfBuffers(const GltfField& root, std::optional<std::string_view> glbBinary, LevelBuilder& builder);

    /// The view whose index `reference` holds.
    View view(const GltfField& reference);

private:
    std::string_view buffer(const GltfField& reference);
    std::string_view source(const GltfField& buffer, size_t index);
    std::string_view range(const GltfField& view);
    std::string decompress(const GltfField& meshopt);

    GltfField buffers_, views_;
    std::optional<std::string_view> glbBinary_;
    LevelBuilder& builder_;
    std::map<size_t, std::string> loaded_, decompressed_;
};

}  // namespace surefoot::level
