#include "level/gltf.hpp"

#include <algorithm>
#include <set>

#include "base/checks.hpp"
#include "json/foreign.hpp"
#include "json/messages.hpp"
#include "level/gltf_meshes.hpp"
#include "level/gltf_nodes.hpp"
#include "level/gltf_physics.hpp"
#include "level/name_hints.hpp"
#include "level/names.hpp"

namespace surefoot::level {
namespace {

/// Those that are read, and those that only change how things look, sound or behave in a viewer.
constexpr std::string_view knownExtensions[] = {"KHR_draco_mesh_compression",
                                                "EXT_meshopt_compression",
                                                "KHR_meshopt_compression",
                                                "KHR_mesh_quantization",
                                                "EXT_mesh_gpu_instancing",
                                                "KHR_physics_rigid_bodies",
                                                "KHR_implicit_shapes",
                                                "OMI_physics_body",
                                                "OMI_physics_shape",
                                                "OMI_physics_joint",
                                                "GODOT_single_root",
                                                "KHR_interactivity",
                                                "KHR_node_selectability",
                                                "KHR_node_hoverability",
                                                "KHR_audio*",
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

void checkAsset(const GltfField& root, LevelBuilder& builder) {
    const GltfField version = root["asset"]["version"];
    if (!version.present()) version.refuse("is missing, so this is not a glTF file");
    if (!version.text().starts_with("2.")) version.refuse(excerpt(version.text()) + " is not supported, only glTF 2");
    const GltfField least = root["asset"]["minVersion"];
    if (least.present() && least.text() != "2.0") least.refuse(excerpt(least.text()) + " is not supported, only 2.0");

    const GltfField required = root["extensionsRequired"];
    for (size_t i = 0; i < required.size(); ++i) {
        const std::string_view name = required.item(i).text();
        if (name == "KHR_interactivity") builder.note("the behaviour that KHR_interactivity gives it is left out", "");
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
          nodes_(root, builder),
          physics_(root, nodes_, builder) {}

    void read() {
        std::vector<PartNames> meshNames;
        for (const size_t index : nodes_.shown()) {
            if (nodeAt(index)["mesh"].present()) meshNames.push_back(namesOf(index));
        }
        const NameHints hints(meshNames, builder_);
        // Everything is counted before anything is copied, so that too many instances are refused at once.
        for (const size_t index : nodes_.shown()) planNode(index, hints);
        for (const Job& job : jobs_) addJob(job);
        warnOfUnseenMeshes();
    }

private:
    /// A node's use of a mesh.
    struct Use {
        size_t node = 0;
        size_t mesh = 0;
        std::vector<Mat4> placements;
        bool deforms = true;  ///< Whether the node's skin and weights apply.
    };

    /// A part to be made.
    struct Job {
        size_t node = 0;
        PartNames names;
        PartPlan plan;
        std::vector<Use> uses;
        TriangleMesh surface;  ///< Of an implicit shape.
    };

    [[nodiscard]] GltfField nodeAt(size_t index) const { return root_["nodes"].item(index); }

    [[nodiscard]] std::optional<size_t> meshAt(size_t index) const {
        const GltfField mesh = nodeAt(index)["mesh"];
        return mesh.present() ? std::optional(mesh.indexIn(root_["meshes"])) : std::nullopt;
    }

    [[nodiscard]] PartNames namesOf(size_t index) const {
        const std::optional<size_t> mesh = meshAt(index);
        const std::string alias = mesh ? cleanName(root_["meshes"].item(*mesh)["name"].text()) : "";
        return {nodes_[index].name.empty() ? alias : nodes_[index].name, alias};
    }

    [[nodiscard]] std::string materialOf(const GltfField& primitive) const {
        const LevelOptions& options = builder_.options();
        const GltfField index = primitive["material"], materials = root_["materials"];
        if (options.plainMeshes && options.surfaces.empty()) return {};
        // A file whose materials were stripped or mangled still has all its collision.
        if (!index.is(json::Kind::number) || index.number() < 0 || !materials.is(json::Kind::array)) return {};
        const GltfField material = materials.item(index.whole());
        if (!material.is(json::Kind::object) || !material["name"].is(json::Kind::string)) return {};
        return cleanName(material["name"].text());
    }

    void planNode(size_t index, const NameHints& hints) {
        const std::optional<size_t> mesh = meshAt(index);
        const bool collides = physics_.collides(index);
        if (!mesh && !collides) return;
        const PartNames names = namesOf(index);
        if (!builder_.admit(builder_.choose(names.alias, nodes_[index].choice))) return;
        if (collides) {
            for (ColliderGeometry& collider : physics_.collidersOf(index))
                planCollider(index, names, std::move(collider));
            return;
        }
        PartPlan plan{hints.formOf(names).value_or(physics_.authored() ? PartForm::nothing : PartForm::triangles)};
        if (plan.form == PartForm::nothing && !builder_.makesVolumes()) return builder_.omitUnsolid(names.name);
        plan.body = physics_.bodyOf(index);
        jobs_.push_back({index, names, std::move(plan), {useOf(index, *mesh, nodes_[index].world, true)}});
    }

    void planCollider(size_t index, const PartNames& names, ColliderGeometry collider) {
        Job job{index, names, std::move(collider.plan), {}, std::move(collider.surface)};
        nodeAt(index).require(builder_.spendTriangles(job.surface.indices.size() / 3));
        const Mat4& world = nodes_[index].world;
        if (collider.mesh) job.uses.push_back(useOf(index, *collider.mesh, world, collider.mesh == meshAt(index)));
        if (collider.node) {
            for (const auto& [node, matrix] : nodes_.treeAt(*collider.node, world)) {
                givingGeometry_.insert(node);
                if (const std::optional<size_t> mesh = meshAt(node))
                    job.uses.push_back(useOf(node, *mesh, matrix, true));
            }
        }
        if (job.uses.empty() && job.surface.indices.empty()) builder_.note("a collider has no triangles", names.name);
        jobs_.push_back(std::move(job));
    }

    Use useOf(size_t index, size_t meshIndex, const Mat4& world, bool deforms) {
        const GltfField node = nodeAt(index);
        const GltfMesh& mesh = meshes_.mesh(meshIndex);
        builder_.omitNonSurfaces(mesh.nonSurfaces);
        // The joints alone place a skinned mesh.
        const bool skinned = deforms && node["skin"].present();
        Use use{index, meshIndex, skinned ? std::vector<Mat4>(1) : nodes_.placements(index, world, accessors_),
                deforms};
        node.require(builder_.spendTriangles(mesh.triangleCount, use.placements.size()));
        return use;
    }

    void addJob(const Job& job) {
        // One hull around all instances would fill the space between them.
        const bool mayBeConvex = job.plan.form != PartForm::triangles || builder_.makesVolumes();
        if (mayBeConvex && job.uses.size() == 1 && job.uses[0].placements.size() > 1) {
            const Use& use = job.uses[0];
            for (const Mat4& placement : use.placements) {
                builder_.beginPart(job.names, job.plan);
                addUse({use.node, use.mesh, {placement}, use.deforms});
            }
            return;
        }
        builder_.beginPart(job.names, job.plan);
        for (const Use& use : job.uses) addUse(use);
        if (!job.surface.indices.empty()) addSurface(job);
    }

    /// An implicit shape takes the first material of its node's mesh.
    void addSurface(const Job& job) {
        const GltfField node = nodeAt(job.node);
        const std::optional<size_t> mesh = meshAt(job.node);
        node.require(builder_.useMaterial(mesh ? materialOf(root_["meshes"].item(*mesh)["primitives"].item(0)) : ""));
        Numbers positions;
        for (const Vec3& vertex : job.surface.vertices)
            positions.insert(positions.end(), {vertex.x, vertex.y, vertex.z});
        node.require(addTriangles(job.surface.indices, positions, nodes_[job.node].world));
    }

    void addUse(const Use& use) {
        if (use.placements.empty()) return;
        const GltfField node = nodeAt(use.node);
        const GltfField weights =
            (use.deforms && node["weights"].present() ? node : root_["meshes"].item(use.mesh))["weights"];
        const std::vector<Mat4> joints =
            use.deforms && node["skin"].present() ? nodes_.joints(node["skin"], accessors_) : std::vector<Mat4>();
        for (const GltfPrimitive& primitive : meshes_.mesh(use.mesh).primitives) {
            const bool rigid = weights.size() == 0 && joints.empty();
            const Numbers deformed = rigid ? Numbers() : meshes_.deformed(primitive, weights, joints);
            primitive.field.require(builder_.useMaterial(materialOf(primitive.field)));
            for (const Mat4& matrix : use.placements) {
                const Status added = addTriangles(primitive.triangles, rigid ? *primitive.positions : deformed, matrix);
                if (!added) node.refuse(added.error().message + ", in " + primitive.field.path());
            }
        }
    }

    void warnOfUnseenMeshes() const {
        const auto count = std::ranges::count_if(nodes_.unseen(), [&](size_t index) {
            return nodeAt(index)["mesh"].present() && !givingGeometry_.contains(index);
        });
        if (count == 0) return;
        builder_.warn("nodes with a mesh that are left out, as they are not in the default scene: " +
                      std::to_string(count));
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
    GltfPhysics physics_;
    std::vector<Job> jobs_;
    std::set<size_t> givingGeometry_;  ///< The nodes whose meshes colliders use.
};

}  // namespace

Status readGltf(std::string_view text, std::optional<std::string_view> glbBinary, LevelBuilder& builder) {
    const Result<json::Value> document = json::parseWithForeignData(text, "extras");
    SUREFOOT_TRY(document);
    try {
        const GltfField root(*document);
        checkAsset(root, builder);
        GltfReader(root, glbBinary, builder).read();
        return {};
    } catch (const GltfRefusal& refusal) {
        // Lines mean nothing in a binary file.
        return glbBinary ? refusal.error : json::placed(refusal.error, text, *refusal.place);
    }
}

}  // namespace surefoot::level
