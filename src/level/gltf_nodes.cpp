#include "level/gltf_nodes.hpp"

#include <algorithm>
#include <array>

#include "level/names.hpp"

namespace surefoot::level {
namespace {

constexpr size_t noParent = SIZE_MAX;

Mat4 trsMatrix(const double* t, const double* r, const double* s) {
    return composeMatrix({{t[0], t[1], t[2]}, normalized(Quat{r[0], r[1], r[2], r[3]})}, {s[0], s[1], s[2]});
}

struct Trs {
    std::array<double, 3> translation{0, 0, 0};
    std::array<double, 4> rotation{0, 0, 0, 1};
    std::array<double, 3> scale{1, 1, 1};
};

Mat4 localMatrixOf(const GltfField& node) {
    if (const GltfField field = node["matrix"]; field.present()) {
        Mat4 matrix;
        field.numbers(matrix.elements);
        const auto& e = matrix.elements;
        if (std::abs(e[3]) + std::abs(e[7]) + std::abs(e[11]) + std::abs(e[15] - 1) > 1e-5) {
            field.refuse("must have a last row of 0, 0, 0, 1; its numbers go column by column");
        }
        if (matrix != Mat4{}) return matrix;
    }
    Trs trs;
    node["translation"].numbers(trs.translation);
    node["rotation"].numbers(trs.rotation);
    node["scale"].numbers(trs.scale);
    if (trs.rotation == std::array<double, 4>{}) node["rotation"].refuse("must have length 1, but is all zeros");
    return trsMatrix(trs.translation.data(), trs.rotation.data(), trs.scale.data());
}

}  // namespace

GltfNodes::GltfNodes(const GltfField& root, LevelBuilder& builder)
    : root_(root), fields_(root["nodes"]), builder_(builder) {
    fields_.require(builder_.spendBytes(fields_.size(), sizeof(GltfNode)));
    nodes_.resize(fields_.size());
    findParents();
    for (const size_t index : sceneRoots()) resolveTree(index, shown_);

    // A skin's joints may lie outside the scene, and a node that no root leads to is in a cycle.
    std::vector<bool> resolved(nodes_.size());
    for (const size_t index : shown_) resolved[index] = true;
    for (size_t index = 0; index < nodes_.size(); ++index) {
        if (!resolved[index] && parents_[index] == noParent) resolveTree(index, unseen_);
    }
    for (const size_t index : unseen_) resolved[index] = true;
    if (const auto lost = std::find(resolved.begin(), resolved.end(), false); lost != resolved.end()) {
        fields_.item(static_cast<size_t>(lost - resolved.begin())).refuse("is in or under a cycle of nodes");
    }
}

std::optional<size_t> GltfNodes::parentOf(size_t index) const {
    return parents_[index] == noParent ? std::nullopt : std::optional(parents_[index]);
}

std::vector<std::pair<size_t, Mat4>> GltfNodes::treeAt(size_t top, const Mat4& world) const {
    std::vector<std::pair<size_t, Mat4>> tree{{top, world}};
    for (size_t done = 0; done < tree.size(); ++done) {
        const GltfField children = fields_.item(tree[done].first)["children"];
        // Many colliders may each walk one large tree, so this bounds their time too.
        children.require(builder_.spendBytes(children.size(), 4 * sizeof(Mat4)));
        for (size_t i = 0; i < children.size(); ++i) {
            const size_t child = children.item(i).whole();
            tree.emplace_back(child, tree[done].second * localMatrixOf(fields_.item(child)));
        }
    }
    return tree;
}

void GltfNodes::findParents() {
    parents_.assign(nodes_.size(), noParent);
    for (size_t parent = 0; parent < nodes_.size(); ++parent) {
        const GltfField children = fields_.item(parent)["children"];
        for (size_t i = 0; i < children.size(); ++i) {
            const size_t child = children.item(i).indexIn(fields_);
            if (parents_[child] != noParent) {
                children.item(i).refuse("node " + std::to_string(child) + " already has a parent");
            }
            parents_[child] = parent;
        }
    }
}

std::vector<size_t> GltfNodes::sceneRoots() const {
    std::vector<size_t> roots;
    const GltfField scenes = root_["scenes"];
    if (scenes.size() == 0 && !root_["scene"].present()) {
        for (size_t index = 0; index < nodes_.size(); ++index) {
            if (parents_[index] == noParent) roots.push_back(index);
        }
        return roots;
    }
    const GltfField listed = scenes.item(root_["scene"].present() ? root_["scene"].indexIn(scenes) : 0)["nodes"];
    std::vector<bool> taken(nodes_.size());
    for (size_t i = 0; i < listed.size(); ++i) {
        const size_t index = listed.item(i).indexIn(fields_);
        if (parents_[index] != noParent || taken[index]) {
            listed.item(i).refuse("node " + std::to_string(index) + " is listed twice, or is the child of a node");
        }
        taken[index] = true;
        roots.push_back(index);
    }
    return roots;
}

void GltfNodes::resolveTree(size_t root, std::vector<size_t>& visited) {
    const GltfNode outside;
    std::vector<size_t> pending{root};
    while (!pending.empty()) {
        const size_t index = pending.back();
        pending.pop_back();
        visited.push_back(index);
        const GltfField field = fields_.item(index);
        const GltfNode& parent = parents_[index] == noParent ? outside : nodes_[parents_[index]];
        const std::string name = cleanName(field["name"].text());
        nodes_[index] = {parent.world * localMatrixOf(field), name.empty() ? parent.name : name,
                         builder_.choose(name, parent.choice)};
        field.require(builder_.spendBytes(nodes_[index].name.size()));
        const GltfField children = field["children"];
        for (size_t i = children.size(); i-- > 0;) pending.push_back(children.item(i).whole());
    }
}

std::vector<Mat4> GltfNodes::placements(size_t index, const Mat4& world, GltfAccessors& accessors) const {
    const GltfField instancing = fields_.item(index).extension("EXT_mesh_gpu_instancing");
    std::optional<size_t> count;
    const auto read = [&](const char* name, size_t width) -> const Numbers* {
        const GltfField reference = instancing["attributes"][name];
        if (!reference.present()) return nullptr;
        const Numbers& numbers = accessors.read(reference, width);
        if (count && *count != numbers.size() / width) reference.refuse("differs in count from the other attributes");
        count = numbers.size() / width;
        return &numbers;
    };
    const Numbers* translations = read("TRANSLATION", 3);
    const Numbers* rotations = read("ROTATION", 4);
    const Numbers* scales = read("SCALE", 3);
    if (!count) return {world};

    instancing.require(builder_.spendBytes(*count, sizeof(Mat4)));
    std::vector<Mat4> matrices;
    matrices.reserve(*count);
    const Trs plain;
    for (size_t i = 0; i < *count; ++i) {
        matrices.push_back(world *
                           trsMatrix(translations != nullptr ? &(*translations)[3 * i] : plain.translation.data(),
                                     rotations != nullptr ? &(*rotations)[4 * i] : plain.rotation.data(),
                                     scales != nullptr ? &(*scales)[3 * i] : plain.scale.data()));
    }
    return matrices;
}

std::vector<Mat4> GltfNodes::joints(const GltfField& reference, GltfAccessors& accessors) const {
    const GltfField skin = root_["skins"].item(reference.indexIn(root_["skins"]));
    const GltfField listed = skin["joints"];
    const GltfField unbinding = skin["inverseBindMatrices"];
    if (listed.size() == 0) listed.refuse("must hold at least one joint");
    const Numbers* inverses = unbinding.present() ? &accessors.read(unbinding, 16) : nullptr;
    if (inverses != nullptr && inverses->size() < 16 * listed.size()) unbinding.refuse("has too few matrices");
    listed.require(builder_.spendBytes(listed.size(), sizeof(Mat4)));

    std::vector<Mat4> matrices;
    for (size_t i = 0; i < listed.size(); ++i) {
        Mat4 inverse;
        if (inverses != nullptr) std::copy_n(&(*inverses)[16 * i], 16, inverse.elements.begin());
        matrices.push_back(nodes_[listed.item(i).indexIn(fields_)].world * inverse);
    }
    return matrices;
}

}  // namespace surefoot::level
