#pragma once

#include <string>
#include <vector>

#include "level/gltf_accessors.hpp"
#include "surefoot/math/matrix.hpp"

namespace surefoot::level {

/// A node with all that it inherits from its ancestors.
struct GltfNode {
    Mat4 world;
    std::string name;  ///< Its own, or else that of its nearest ancestor with one.
    Choice choice;
};

/// A glTF file's node hierarchy, checked to be a set of trees.
class GltfNodes {
public:
    GltfNodes(const GltfField& root, LevelBuilder& builder);

    [[nodiscard]] const GltfNode& operator[](size_t index) const { return nodes_[index]; }
    /// The nodes of the default scene, parents first.
    [[nodiscard]] const std::vector<size_t>& shown() const { return shown_; }
    /// The matrices that place the copies of a node's mesh: its own, unless it is instanced.
    std::vector<Mat4> placements(size_t index, GltfAccessors& accessors) const;
    /// The matrix of each joint of the skin whose index `reference` holds.
    std::vector<Mat4> joints(const GltfField& reference, GltfAccessors& accessors) const;

private:
    void findParents();
    /// Resolves a root and its descendants, and appends them to `visited`.
    void resolveTree(size_t root, std::vector<size_t>& visited);
    std::vector<size_t> sceneRoots() const;

    GltfField root_, fields_;
    LevelBuilder& builder_;
    std::vector<size_t> parents_;
    std::vector<GltfNode> nodes_;
    std::vector<size_t> shown_;
};

}  // namespace surefoot::level
