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
    [[nodiscard]] std::optional<size_t> parentOf(size_t index) const;
    /// The nodes outside that scene.
    [[nodiscard]] const std::vector<size_t>& unseen() const { return unseen_; }
    /// A node and its descendants, each with the world matrix that it would have if `top` had `world`.
    [[nodiscard]] std::vector<std::pair<size_t, Mat4>> treeAt(size_t top, const Mat4& world) const;
    /// The matrices that place the copies of the mesh of a node at `world`: only that, unless it is instanced.
    std::vector<Mat4> placements(size_t index, const Mat4& world, GltfAccessors& accessors) const;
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
    std::vector<size_t> shown_, unseen_;
};

}  // namespace surefoot::level
