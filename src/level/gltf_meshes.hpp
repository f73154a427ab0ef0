#pragma once

#include <map>
#include <vector>

#include "level/gltf_accessors.hpp"
#include "surefoot/math/matrix.hpp"

namespace surefoot::level {

struct GltfPrimitive {
    GltfField field;
    const Numbers* positions = nullptr;
    std::vector<uint32_t> triangles;  ///< Three indices each, all in range.
};

/// The primitives of a mesh that have triangles.
struct GltfMesh {
    std::vector<GltfPrimitive> primitives;
    size_t triangleCount = 0;
    size_t nonSurfaces = 0;
};

/// Turns a glTF file's meshes into lists of triangles, each once.
class GltfMeshes {
public:
    GltfMeshes(const GltfField& root, GltfAccessors& accessors, LevelBuilder& builder)
        : meshes_(root["meshes"]), accessors_(accessors), builder_(builder) {}

    const GltfMesh& mesh(size_t index);
    /// The positions of `primitive` with its morph targets mixed in by `weights`, and then, if there are `joints`,
    /// skinned by them.
    Numbers deformed(const GltfPrimitive& primitive, const GltfField& weights, const std::vector<Mat4>& joints);

private:
    std::vector<uint32_t> cornersOf(const GltfField& primitive);
    void morph(const GltfField& primitive, const GltfField& weights, Numbers& positions);
    Numbers skinned(const GltfField& primitive, const std::vector<Mat4>& joints, const Numbers& positions);

    GltfField meshes_;
    GltfAccessors& accessors_;
    LevelBuilder& builder_;
    std::map<size_t, GltfMesh> decoded_;
};

}  // namespace surefoot::level
