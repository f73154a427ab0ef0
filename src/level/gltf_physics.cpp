#include "level/gltf_physics.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "level/gltf_joints.hpp"
#include "level/gltf_motion.hpp"
#include "level/names.hpp"

namespace surefoot::level {
namespace {

constexpr std::string_view khronosPhysics = "KHR_physics_rigid_bodies", omiPhysics = "OMI_physics_body";
/// Extensions of a node that bear on collision and are not read.
constexpr std::string_view unreadPhysics[] = {"OMI_collider",     "OMI_physics_shape", "OMI_physics_gravity",
                                              "OMI_vehicle_body", "KHR_rigid_bodies",  "MSFT_rigid_bodies"};

/// OMI spells "none" as -1.
bool refersToSomething(const GltfField& index) { return index.number(-1) != -1; }

GltfField referredTo(const GltfField& index, const GltfField& list) { return list.item(index.indexIn(list)); }

}  // namespace

GltfPhysics::GltfPhysics(const GltfField& root, const GltfNodes& nodes, LevelBuilder& builder)
    : root_(root), nodes_(nodes), builder_(builder) {
    if (builder.options().plainMeshes) return;
    findOwners();
    for (const size_t node : nodes_.shown()) {
        if (!builder_.keeps(nodes_[node].choice)) continue;
        const GltfField field = root_["nodes"].item(node);
        if (!field["extensions"].present()) continue;
        for (const std::string_view name : unreadPhysics) {
            if (field.extension(name).present())
                builder_.note(std::string(name) + " on a node is not read", nodes_[node].name);
        }
        if (owners_[node].motion == node) bodyOf(node);
        if (const GltfField joint = field.extension(khronosPhysics)["joint"]; joint.present()) {
            addJoint(node, joint, listOf(PhysicsDialect::khronos, "physicsJoints"));
        } else if (const GltfField omi = field.extension("OMI_physics_joint"); omi["nodeA"].present()) {
            builder_.note("a joint in the first form of OMI_physics_joint, with nodeA and nodeB, is left out",
                          nodes_[node].name);
        } else if (omi.present()) {
            addJoint(node, omi, root_.extension("OMI_physics_joint")["physicsJoints"]);
        }
    }
}

GltfPhysics::Extension GltfPhysics::extensionOf(size_t node) const {
    const GltfField extensions = root_["nodes"].item(node)["extensions"];
    if (extensions[khronosPhysics].present()) return {extensions[khronosPhysics], PhysicsDialect::khronos};
    return {extensions[omiPhysics], PhysicsDialect::omi};
}

GltfField GltfPhysics::listOf(PhysicsDialect dialect, std::string_view name) const {
    return root_.extension(dialect == PhysicsDialect::omi ? omiPhysics : khronosPhysics)[name];
}

bool GltfPhysics::collides(size_t node) const {
    if (!authored_) return false;
    const GltfField extension = extensionOf(node).field;
    return extension["collider"].present() || extension["trigger"].present();
}

void GltfPhysics::findOwners() {
    const GltfField nodes = root_["nodes"];
    owners_.resize(nodes.size());
    for (const size_t node : nodes_.shown()) {
        if (const std::optional<size_t> parent = nodes_.parentOf(node)) owners_[node] = owners_[*parent];
        if (!nodes.item(node)["extensions"].present()) continue;
        const GltfField extension = extensionOf(node).field;
        if (extension["motion"].present()) owners_[node].motion = node;
        if (extension["collider"].present()) owners_[node].collider = node;
        authored_ = authored_ || owners_[node].body() == node || extension["trigger"].present();
    }
    const GltfField animations = root_["animations"];
    for (size_t i = 0; authored_ && i < animations.size(); ++i) {
        const GltfField channels = animations.item(i)["channels"];
        for (size_t channel = 0; channel < channels.size(); ++channel) {
            const GltfField target = channels.item(channel)["target"]["node"];
            if (target.present()) owners_[target.indexIn(nodes)].animated = true;
        }
    }
    for (const size_t node : nodes_.shown()) {
        const std::optional<size_t> parent = nodes_.parentOf(node);
        if (parent && owners_[*parent].animated) owners_[node].animated = true;
    }
}

size_t GltfPhysics::provideBody(size_t owner) {
    if (const auto found = bodies_.find(owner); found != bodies_.end()) return found->second;
    const auto [extension, dialect] = extensionOf(owner);
    std::vector<LevelBody>& bodies = builder_.level().bodies;
    extension.require(builder_.spendBytes(2, sizeof(LevelBody)));
    bodies.push_back(readBody(extension["motion"], dialect, nodes_[owner].world, nodes_[owner].name, builder_));
    return bodies_[owner] = bodies.size() - 1;
}

std::optional<size_t> GltfPhysics::bodyOf(size_t node) {
    const size_t owner = authored_ ? owners_[node].body() : noNode;
    if (owner == noNode) return std::nullopt;
    const GltfField motion = extensionOf(owner).field["motion"];
    if (!bodies_.contains(owner) && (!motion.present() || isStaticMotion(motion))) return std::nullopt;
    return provideBody(owner);
}

void GltfPhysics::addJoint(size_t node, const GltfField& joint, const GltfField& descriptions) {
    const std::string& name = nodes_[node].name;
    const GltfField description = referredTo(joint["joint"], descriptions);
    // Ours measures its own node from the connected one, and the file the other way round.
    size_t own = joint["connectedNode"].indexIn(root_["nodes"]), other = node;
    if (!builder_.keeps(nodes_[own].choice))
        return builder_.note("a joint to a node that is not chosen is left out", name);
    const auto isDynamic = [&](size_t end) {
        const std::optional<size_t> body = bodyOf(end);
        return body && builder_.level().bodies[*body].def.type == BodyType::dynamic;
    };
    if (owners_[own].body() == owners_[other].body() || (!isDynamic(own) && !isDynamic(other))) {
        return builder_.note("a joint that has no dynamic body to move is left out", name);
    }
    const bool reversed = !isDynamic(own);
    if (reversed) std::swap(own, other);
    std::optional<JointDef> def = readJoint(description, reversed, name, builder_);
    if (!def) return;

    joint.require(builder_.spendBytes(2, sizeof(LevelJoint)));
    LevelJoint made{name, poseOf(builder_.inMetres(nodes_[own].world)), *def, provideBody(owners_[own].body())};
    Pose frame = poseOf(builder_.inMetres(nodes_[other].world));
    if (owners_[other].body() != noNode) {
        made.connectedBody = provideBody(owners_[other].body());
        frame = inverse(builder_.level().bodies[*made.connectedBody].pose) * frame;
    }
    made.def.connectedAnchor = frame.position;
    if (!def->length) made.def.connectedRotation = frame.rotation;
    made.def.collideConnected = joint["enableCollision"].flag(false);
    joint.require(requireFinite("", made.pose));
    static_cast<void>(joint.require(Joint::make(made.def)));
    builder_.level().joints.push_back(std::move(made));
}

std::optional<ColliderGeometry> GltfPhysics::readGeometry(size_t node, const GltfField& collider,
                                                          PhysicsDialect dialect) {
    const bool omi = dialect == PhysicsDialect::omi;
    const GltfField geometry = omi ? collider : collider["geometry"];
    if (refersToSomething(geometry["shape"])) {
        if (root_["nodes"].item(node).extension("EXT_mesh_gpu_instancing").present()) {
            builder_.note("a collider's shape stands at its node only, and not at each instance", nodes_[node].name);
        }
        const GltfField shapes = root_.extension(omi ? "OMI_physics_shape" : "KHR_implicit_shapes")["shapes"];
        return readShape(referredTo(geometry["shape"], shapes), dialect, root_["meshes"], nodes_[node].world,
                         nodes_[node].name, builder_);
    }
    // One without a shape only groups those below it.
    if (omi || collider["nodes"].present()) return std::nullopt;
    ColliderGeometry made{{geometry["convexHull"].flag(false) ? PartForm::hull : PartForm::triangles}};
    if (geometry["mesh"].present()) {
        made.mesh = geometry["mesh"].indexIn(root_["meshes"]);
    } else if (geometry["node"].present()) {
        made.node = geometry["node"].indexIn(root_["nodes"]);
    } else {
        geometry.refuse(
            "must name a shape, a mesh or a node. If the file follows an early draft of the extension, "
            "export it again or use --plain-meshes");
    }
    return made;
}

std::vector<ColliderGeometry> GltfPhysics::collidersOf(size_t node) {
    const GltfNode& placed = nodes_[node];
    // A scale of 0 is how a file turns a collider off.
    if (placed.world.column(0) == Vec3{} && placed.world.column(1) == Vec3{} && placed.world.column(2) == Vec3{}) {
        builder_.note("a collider with a scale of 0 is left out", placed.name);
        return {};
    }
    if (owners_[node].animated)
        builder_.note("animations are not read, so an animated collider stays put", placed.name);
    const auto [extension, dialect] = extensionOf(node);
    std::vector<ColliderGeometry> colliders;
    for (const bool trigger : {false, true}) {
        const GltfField field = extension[trigger ? "trigger" : "collider"];
        std::optional<ColliderGeometry> made = field.present() ? readGeometry(node, field, dialect) : std::nullopt;
        if (!made) continue;
        PartPlan& plan = made->plan;
        plan.body = bodyOf(node);
        plan.collider.sensor = plan.collider.detectsCharacters = trigger;
        if (const GltfField index = field["physicsMaterial"]; refersToSomething(index)) {
            readMaterial(referredTo(index, listOf(dialect, "physicsMaterials")), placed.name, plan.collider);
        }
        if (const GltfField index = field["collisionFilter"]; refersToSomething(index)) {
            plan.collider.filter = readFilter(referredTo(index, listOf(dialect, "collisionFilters")));
        }
        colliders.push_back(std::move(*made));
    }
    return colliders;
}

void GltfPhysics::readMaterial(const GltfField& material, const std::string& name, ColliderDef& def) {
    const auto amount = [&](const char* key, double fallback) {
        const double value = material[key].number(fallback);
        material[key].require(requireNonNegative("", value));
        return value;
    };
    constexpr double usualFriction = 0.6;
    def.friction = amount("dynamicFriction", usualFriction);
    def.restitution = amount("restitution", 0);
    if (amount("staticFriction", usualFriction) != def.friction) {
        builder_.note("static friction is left out, and the dynamic one serves for both", name);
    }
    for (const auto& [key, ours] :
         {std::pair("frictionCombine", "average"), std::pair("restitutionCombine", "maximum")}) {
        if (!material[key].present() || material[key].text() == ours) continue;
        builder_.note(std::string(key) + " is left out, and contacts take the " + ours, name);
    }
}

uint32_t GltfPhysics::bitsOfSystems(const GltfField& systems) {
    std::vector<std::string>& known = builder_.level().collisionSystems;
    systems.require(builder_.spendBytes(systems.size(), 256));
    uint32_t bits = 0;
    for (size_t i = 0; i < systems.size(); ++i) {
        const std::string name = cleanName(systems.item(i).text());
        const auto bit = static_cast<size_t>(std::ranges::find(known, name) - known.begin());
        if (bit == 31) systems.item(i).refuse("is beyond the limit of 31 collision systems");
        if (bit == known.size()) known.push_back(name);
        bits |= 1U << bit;
    }
    return bits;
}

CollisionFilter GltfPhysics::readFilter(const GltfField& filter) {
    // What is in no system has every group, and the last bit of each mask lets it meet everything.
    constexpr uint32_t inNoSystem = 1U << 31;
    CollisionFilter made;
    if (const uint32_t groups = bitsOfSystems(filter["collisionSystems"])) made.groups = groups;
    if (const GltfField wanted = filter["collideWithSystems"]; wanted.present())
        made.mask = bitsOfSystems(wanted) | inNoSystem;
    made.mask &= ~bitsOfSystems(filter["notCollideWithSystems"]);
    return made;
}

}  // namespace surefoot::level
