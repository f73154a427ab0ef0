#include "level/gltf_meshes.hpp"

#include <algorithm>
#include <numeric>

namespace surefoot::level {
namespace {

constexpr size_t listMode = 4, stripMode = 5, fanMode = 6;

std::vector<uint32_t> unrolled(const std::vector<uint32_t>& corners, size_t mode) {
    std::vector<uint32_t> triangles;
    for (size_t i = 0; i + 2 < corners.size(); ++i) {
        if (mode == fanMode) {
            triangles.insert(triangles.end(), {corners[i + 1], corners[i + 2], corners[0]});
        } else {
            triangles.insert(triangles.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
        }
    }
    return triangles;
}

void requireSameCount(const GltfField& attribute, size_t count, size_t vertexCount) {
    if (count == vertexCount) return;
    attribute.refuse("has " + std::to_string(count) + " elements for " + std::to_string(vertexCount) + " vertices");
}

}  // namespace

std::vector<uint32_t> GltfMeshes::cornersOf(const GltfField& primitive) {
    const size_t vertexCount = accessors_.attribute(primitive, "POSITION", 3).size() / 3;
    const GltfField indices = primitive["indices"];
    std::vector<uint32_t> corners;
    if (const DracoMesh* draco = accessors_.dracoOf(primitive)) {
        corners = draco->indices();
    } else if (indices.present()) {
        for (const double index : accessors_.readIndices(indices)) corners.push_back(static_cast<uint32_t>(index));
    } else {
        corners.resize(vertexCount);
        std::iota(corners.begin(), corners.end(), 0U);
    }
    const auto stray = std::ranges::find_if(corners, [&](uint32_t corner) { return corner >= vertexCount; });
    if (stray != corners.end()) {
        indices.refuse("index " + std::to_string(*stray) + " is out of range: the primitive has " +
                       std::to_string(vertexCount) + " vertices");
    }
    return corners;
}

const GltfMesh& GltfMeshes::mesh(size_t index) {
    const auto [entry, isNew] = decoded_.try_emplace(index);
    GltfMesh& mesh = entry->second;
    if (!isNew) return mesh;
    const GltfField primitives = meshes_.item(index)["primitives"];
    if (primitives.size() == 0) primitives.refuse("must hold at least one primitive");
    for (size_t i = 0; i < primitives.size(); ++i) {
        const GltfField primitive = primitives.item(i);
        const size_t mode = primitive["mode"].whole(listMode);
        if (mode > fanMode) primitive["mode"].refuse(std::to_string(mode) + " is not a known mode");
        const bool drawsFaces = mode >= listMode && primitive["attributes"]["POSITION"].present();
        std::vector<uint32_t> triangles = drawsFaces ? cornersOf(primitive) : std::vector<uint32_t>();
        // Draco always gives a list, whatever was put into it.
        const bool isList = !drawsFaces || mode == listMode || accessors_.dracoOf(primitive) != nullptr;
        primitive.require(builder_.spendBytes(triangles.size(), (isList ? 1 : 3) * sizeof(uint32_t)));
        if (!isList) triangles = unrolled(triangles, mode);
        if (triangles.size() % 3 != 0) {
            primitive.refuse("has " + std::to_string(triangles.size()) + " corners, which is not a multiple of 3");
        }
        mesh.triangleCount += triangles.size() / 3;
        if (triangles.empty()) {
            ++mesh.nonSurfaces;
        } else {
            mesh.primitives.push_back(
                {primitive, &accessors_.attribute(primitive, "POSITION", 3), std::move(triangles)});
        }
    }
    return mesh;
}

void GltfMeshes::morph(const GltfField& primitive, const GltfField& weights, Numbers& positions) {
    const GltfField targets = primitive["targets"];
    for (size_t target = 0; target < std::min(targets.size(), weights.size()); ++target) {
        const double weight = weights.item(target).number();
        const GltfField reference = targets.item(target)["POSITION"];
        // Nothing is allocated here, but it bounds the time that many nodes with many targets can take.
        reference.require(builder_.spendBytes(positions.size() + 64));
        if (weight == 0 || !reference.present()) continue;
        const Numbers& offsets = accessors_.read(reference, 3);
        requireSameCount(reference, offsets.size() / 3, positions.size() / 3);
        for (size_t i = 0; i < positions.size(); ++i) positions[i] += weight * offsets[i];
    }
}

Numbers GltfMeshes::skinned(const GltfField& primitive, const std::vector<Mat4>& joints, const Numbers& positions) {
    Numbers moved(positions.size());
    const size_t vertexCount = positions.size() / 3;
    const GltfField attributes = primitive["attributes"];
    for (size_t set = 0; set == 0 || attributes["JOINTS_" + std::to_string(set)].present(); ++set) {
        const std::string jointsName = "JOINTS_" + std::to_string(set);
        const std::string weightsName = "WEIGHTS_" + std::to_string(set);
        const Numbers& indices = accessors_.attribute(primitive, jointsName, 4);
        const Numbers& weights = accessors_.attribute(primitive, weightsName, 4);
        requireSameCount(attributes[jointsName], indices.size() / 4, vertexCount);
        requireSameCount(attributes[weightsName], weights.size() / 4, vertexCount);
        primitive.require(builder_.spendBytes(indices.size() + 64, sizeof(double)));
        for (size_t i = 0; i < indices.size(); ++i) {
            if (weights[i] == 0) continue;
            if (!(indices[i] >= 0 && indices[i] < static_cast<double>(joints.size()))) {
                attributes[jointsName].refuse("holds an index that is out of the range of the skin's joints");
            }
            const Vec3 share =
                transformPoint(joints[static_cast<size_t>(indices[i])], vectorAt(positions, i / 4)) * weights[i];
            double* sum = &moved[i / 4 * 3];
            sum[0] += share.x;
            sum[1] += share.y;
            sum[2] += share.z;
        }
    }
    return moved;
}

Numbers GltfMeshes::deformed(const GltfPrimitive& primitive, const GltfField& weights,
                             const std::vector<Mat4>& joints) {
    primitive.field.require(builder_.spendBytes(primitive.positions->size(), sizeof(double)));
    Numbers positions = *primitive.positions;
    morph(primitive.field, weights, positions);
    return joints.empty() ? positions : skinned(primitive.field, joints, positions);
}

}  // namespace surefoot::level
