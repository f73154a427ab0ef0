#pragma once

#include <map>
#include <vector>

#include "level/draco.hpp"
#include "level/gltf_buffers.hpp"

namespace surefoot::level {

/// The components of an accessor's elements, one element after another, normalised where the accessor says so.
using Numbers = std::vector<double>;

[[nodiscard]] inline Vec3 vectorAt(const Numbers& numbers, size_t index) {
    return {numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
}

/// Decodes a glTF file's accessors, each once. Arguments called `reference` hold the index of one.
class GltfAccessors {
public:
    GltfAccessors(const GltfField& root, std::optional<std::string_view> glbBinary, LevelBuilder& builder);

    /// Refuses an accessor whose elements have not `width` components: 1, 3, 4, or 16 for a matrix.
    const Numbers& read(const GltfField& reference, size_t width);
    /// As `read`, but it must be of unsigned integers.
    const Numbers& readIndices(const GltfField& reference);
    /// A primitive's attribute, from its Draco data if it is there.
    const Numbers& attribute(const GltfField& primitive, std::string_view name, size_t width);
    /// Null if the primitive is not compressed with Draco.
    const DracoMesh* dracoOf(const GltfField& primitive);

private:
    Numbers readElements(const GltfField& location, const GltfField& typed, size_t count, size_t width);
    void applySparse(const GltfField& accessor, size_t width, Numbers& numbers);

    GltfField accessors_;
    GltfBuffers buffers_;
    LevelBuilder& builder_;
    std::map<size_t, Numbers> decoded_;
    std::map<size_t, DracoMesh> dracoByView_;
    std::map<std::string, Numbers> dracoAttributes_;
};

}  // namespace surefoot::level
