#include "level/gltf.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "json/messages.hpp"
#include "level/gltf_meshes.hpp"
#include "level/gltf_nodes.hpp"
#include "level/names.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot::level {
namespace {

/// Those that are read, and those that only change how things look or move in a renderer.
constexpr std::string_view knownExtensions[] = {"KHR_draco_mesh_compression",
                                                "EXT_meshopt_compression",
                                                "KHR_meshopt_compression",
                                                "KHR_mesh_quantization",
                                                "EXT_mesh_gpu_instancing",
                                                "KHR_materials_*",
                                                "KHR_texture_*",
                                                "EXT_texture_*",
                                                "MSFT_texture_dds",
                                                "KHR_lights_*",
                                                "EXT_lights_*",
                                                "KHR_xmp*",
                                                "KHR_animation_pointer",
                                                "KHR_node_visibility",
                                                "KHR_techniques_webgl"};

void checkAsset(const GltfField& root) {
    const GltfField version = root["asset"]["version"];
    if (!version.present()) version.refuse("is missing, so this is not a glTF file");
    if (!version.text().starts_with("2.")) version.refuse(excerpt(version.text()) + " is not supported, only glTF 2");
    const GltfField least = root["asset"]["minVersion"];
    if (least.present() && least.text() != "2.0") least.refuse(excerpt(least.text()) + " is not supported, only 2.0");

    const GltfField required = root["extensionsRequired"];
    for (size_t i = 0; i < required.size(); ++i) {
        const std::string_view name = required.item(i).text();
        if (std::ranges::none_of(knownExtensions, [&](std::string_view known) { return matches(known, name); })) {
            required.item(i).refuse("the file needs the extension " + excerpt(name) + ", which is not supported");
        }
    }
}

class GltfReader {
public:
    GltfReader(const GltfField& root, std::optional<std::string_view> glbBinary, LevelBuilder& builder)
        : root_(root),
          builder_(builder),
          accessors_(root, glbBinary, builder),
          meshes_(root, accessors_, builder),
          nodes_(root, builder) {}

    void read() {
        // Everything is counted before anything is copied, so that too many instances are refused at once.
        std::vector<Use> uses;
        for (const size_t index : nodes_.shown()) {
            if (std::optional<Use> use = useOf(index)) uses.push_back(std::move(*use));
        }
        for (const Use& use : uses) addPart(use);
    }

private:
    /// A node's use of a mesh.
    struct Use {
        size_t node = 0;
        size_t mesh = 0;
        std::string name;
        std::vector<Mat4> placements;
    };

    std::optional<Use> useOf(size_t index) {
        const GltfField node = root_["nodes"].item(index);
        if (!node["mesh"].present()) return {};
        Use use{index, node["mesh"].indexIn(root_["meshes"]), nodes_[index].name};
        const std::string meshName = cleanName(root_["meshes"].item(use.mesh)["name"].text());
        if (!builder_.admit(builder_.choose(meshName, nodes_[index].choice))) return {};
        if (use.name.empty()) use.name = meshName;

        const GltfMesh& mesh = meshes_.mesh(use.mesh);
        builder_.omitNonSurfaces(mesh.nonSurfaces);
        // The joints alone place a skinned mesh.
        use.placements = node["skin"].present() ? std::vector<Mat4>(1) : nodes_.placements(index, accessors_);
        node.require(builder_.spendTriangles(mesh.triangleCount, use.placements.size()));
        if (use.placements.empty()) return {};
        return use;
    }

    void addPart(const Use& use) {
        const GltfField node = root_["nodes"].item(use.node);
        const GltfField weights = (node["weights"].present() ? node : root_["meshes"].item(use.mesh))["weights"];
        const std::vector<Mat4> joints =
            node["skin"].present() ? nodes_.joints(node["skin"], accessors_) : std::vector<Mat4>();
        builder_.beginPart(use.name);
        for (const GltfPrimitive& primitive : meshes_.mesh(use.mesh).primitives) {
            const bool rigid = weights.size() == 0 && joints.empty();
            const Numbers deformed = rigid ? Numbers() : meshes_.deformed(primitive, weights, joints);
            for (const Mat4& matrix : use.placements) {
                const Status added = addTriangles(primitive.triangles, rigid ? *primitive.positions : deformed, matrix);
                if (!added) node.refuse(added.error().message + ", in " + primitive.field.path());
            }
        }
    }

    Status addTriangles(const std::vector<uint32_t>& triangles, const Numbers& positions, const Mat4& matrix) {
        const size_t mirrored = determinant(matrix) < 0 ? 1 : 0;
        const auto corner = [&](size_t i) { return transformPoint(matrix, vectorAt(positions, triangles[i])); };
        for (size_t i = 0; i < triangles.size(); i += 3) {
            SUREFOOT_TRY(builder_.addTriangle(corner(i), corner(i + 1 + mirrored), corner(i + 2 - mirrored)));
        }
        return {};
    }

    GltfField root_;
    LevelBuilder& builder_;
    GltfAccessors accessors_;
    GltfMeshes meshes_;
    GltfNodes nodes_;
};

}  // namespace

Status readGltf(std::string_view text, std::optional<std::string_view> glbBinary, LevelBuilder& builder) {
    const Result<json::Value> document = json::parse(text);
    SUREFOOT_TRY(document);
    try {
        const GltfField root(*document);
        checkAsset(root);
        GltfReader(root, glbBinary, builder).read();
        return {};
    } catch (const GltfRefusal& refusal) {
        // Lines mean nothing in a binary file.
        return glbBinary ? refusal.error : json::placed(refusal.error, text, *refusal.place);
    }
}

}  // namespace surefoot::level
