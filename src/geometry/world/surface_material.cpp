#include "surefoot/geometry/surface_material.hpp"

#include "base/checks.hpp"
#include "geometry/world/surface_traits.hpp"

namespace surefoot {
namespace {

Status validateMaterialIndices(const SurfaceMaterials& materials, const Shape& shape) {
    const std::string field = "surfaceMaterialIndices";
    const std::vector<uint8_t>& indices = materials.indices;
    const auto* mesh = std::get_if<TriangleMesh>(&shape);
    const auto* terrain = std::get_if<HeightField>(&shape);
    if (mesh == nullptr && terrain == nullptr) {
        return Error{field,
                     "needs a triangle-mesh or a height-field, but the shape is a " + std::string(typeName(shape))};
    }
    const size_t count =
        mesh != nullptr ? mesh->indices.size() / 3 : size_t{terrain->rows - 1} * (terrain->columns - 1);
    if (indices.size() != count) {
        return Error{field, "must have one for each of the " + std::to_string(count) +
                                (mesh != nullptr ? " triangles" : " cells") + ", but has " +
                                std::to_string(indices.size())};
    }
    for (size_t i = 0; i < count; ++i) {
        if (indices[i] < materials.list.size()) continue;
        return outOfRange(field + "[" + std::to_string(i) + "]", "below " + std::to_string(materials.list.size()),
                          indices[i]);
    }
    return {};
}

}  // namespace

const SurfaceMaterial& detail::defaultMaterial() {
    static const SurfaceMaterial material;
    return material;
}

std::shared_ptr<const SurfaceMaterials> shareMaterials(std::vector<SurfaceMaterial> list,
                                                       std::vector<uint8_t> indices) {
    return std::make_shared<const SurfaceMaterials>(SurfaceMaterials{std::move(list), std::move(indices)});
}

Status validate(const SurfaceMaterial& material) {
    constexpr double most = 1e6;
    SUREFOOT_TRY(requireWithin("traction", material.traction, 0, most));
    SUREFOOT_TRY(requireWithin("speedScale", material.speedScale, 0, most));
    return requireWithin("velocity", length(material.velocity), 0, most);
}

Status validate(const SurfaceMaterials& materials, const Shape& shape) {
    const size_t count = materials.list.size();
    if (count == 0 || count > SurfaceMaterials::capacity) {
        return Error{"surfaceMaterials", "must have from 1 to 256 materials, but has " + std::to_string(count)};
    }
    for (size_t i = 0; i < count; ++i) {
        const Status valid = validate(materials.list[i]);
        if (!valid) return valid.error().within("surfaceMaterials[" + std::to_string(i) + "]");
    }
    return materials.indices.empty() ? Status() : validateMaterialIndices(materials, shape);
}

}  // namespace surefoot
