// Making and dropping records, and moving their surfaces.
#include "physics/registry.hpp"

#include "geometry/world/surface_store.hpp"
#include "physics/flat_shapes.hpp"
#include "physics/poses.hpp"

namespace surefoot::detail {
namespace {

SolverRole roleOf(BodyType type, bool character) {
    if (type == BodyType::fixed) return SolverRole::fixed;
    if (type == BodyType::dynamic) return SolverRole::dynamic;
    return type == BodyType::kinematicPosition && character ? SolverRole::character : SolverRole::driven;
}

SurfaceKind surfaceKindOf(SolverRole role) {
    if (role == SolverRole::fixed) return SurfaceKind::fixed;
    return role == SolverRole::character ? SurfaceKind::character : SurfaceKind::moving;
}

Pose surfacePoseOf(const Pose& body, const Pose& placement) { return placement == Pose{} ? body : body * placement; }

template <class T>
void prefetchWhole(const T* object) {
    for (size_t offset = 0; object != nullptr && offset < sizeof(T); offset += 64)
        __builtin_prefetch(reinterpret_cast<const char*>(object) + offset);
}

template <class T>
T& provideSlot(std::vector<T>& values, uint32_t slot) {
    if (slot >= values.size()) values.resize(slot + 1);
    return values[slot];
}

}  // namespace

Registry::Registry(Scene& scene, const PhysicsSettings& settings)
    : scene_(scene),
      flat_(settings.dimension == Dimension::two),
      bodyTable_(scene.core().provideTable(RigidBody::componentType())),
      colliderTable_(scene.core().provideTable(Collider::componentType())) {
    link(this);
    for (RigidBodyState& state : scene_.components<RigidBody>().states) state.registered = state.sleeping = false;
    for (ColliderState& state : scene_.components<Collider>().states) state = {};
    for (const Node root : scene_.roots()) touch(root.handle());
    scene_.addObserver(*this);
}

Registry::~Registry() {
    scene_.removeObserver(*this);
    link(nullptr);
}

void Registry::link(Registry* registry) {
    for (WorldLink& each : scene_.components<RigidBody>().caches) each.registry = registry;
    for (WorldLink& each : scene_.components<Collider>().caches) each.registry = registry;
}

void Registry::makeRecord(Node node) {
    const NodeId id = node.handle();
    const RigidBodyDef& def = defOf(id);
    const RigidBodyState& state = stateOf(id);
    BodyRecord& body = provideSlot(bodies_, id.index);
    if (body.role == SolverRole::character) --characterCount_;
    body.node = id;
    body.role = roleOf(def.type, state.character);
    if (body.role == SolverRole::character) ++characterCount_;
    body.reportsEvents = def.reportEvents;
    body.centred = placed_.size() == 1 && placed_[0].collider.host() == node && placed_[0].placement == Pose{};
    body.pose = state.pose;
    body.revision = bodyTable_.revisions[bodyTable_.find(id)];
    body.reach = 0;
    body.colliders.clear();
    for (const PlacedCollider& placed : placed_) {
        const NodeId collider = placed.collider.host().handle();
        makeColliderRecord(body, placed);
        body.colliders.push_back(collider);
        const ColliderRecord& record = colliders_[collider.index];
        body.reach =
            std::max(body.reach, length(placed.placement.position) + (flat_ ? reachOf(*record.solid) : record.reach));
    }
    body.soleSurface =
        body.centred && body.role != SolverRole::fixed ? surfaces_.store().find(surfaceIdOf(id)) : nullptr;
    if (body.role == SolverRole::dynamic) {
        const MassProperties properties = massOf(def, placed_, flat_);
        provideSlot(masses_, id.index) = {properties, inverseOf(properties, flat_)};
    }
    dynamics_.set(id.index, body.role == SolverRole::dynamic);
    enlist(id.index, state.duties);
    remade_.add(id.index);
    noteShift(id.index);
}

void Registry::makeColliderRecord(const BodyRecord& body, const PlacedCollider& placed) {
    const NodeId id = placed.collider.host().handle();
    const ColliderDef& def = placed.collider.def();
    ColliderRecord& record = provideSlot(colliders_, id.index);
    const SurfaceDef surface{
        surfaceIdOf(id), surfacePoseOf(body.pose, placed.placement), surfaceKindOf(body.role), def.filter, def.sensor,
        body.node.bits()};
    const bool sameSurface = record.node == id && record.state.body == body.node && record.authored == def.shape &&
                             record.filter == surface.filter && record.kind == surface.kind &&
                             record.sensor == def.sensor;
    if (!sameSurface && record.node) removeSurface(record.node);
    if (record.authored != def.shape) {
        record.authored = def.shape;
        record.solid = flat_ ? shareShape(extruded(*def.shape)) : def.shape;
        record.reach = reachOf(*def.shape);
    }
    record.node = id;
    record.state = {body.node, placed.placement};
    record.revision = colliderTable_.revisions[colliderTable_.find(id)];
    record.filter = surface.filter;
    record.kind = surface.kind;
    record.sensor = def.sensor;
    sensors_.set(id.index, def.sensor);

    // `checkBody` has refused whatever these would.
    if (const SurfaceDef* present = surfaces_.find(surface.id); present == nullptr) {
        static_cast<void>(surfaces_.add(record.solid, surface));
    } else if (present->pose != surface.pose) {
        static_cast<void>(surfaces_.move(surface.id, surface.pose));
    }
}

void Registry::removeSurface(NodeId collider) {
    surfaces_.remove(surfaceIdOf(collider));
    if (collider.index < bodies_.size()) bodies_[collider.index].soleSurface = nullptr;
}

void Registry::dropColliderRecord(uint32_t slot) {
    removeSurface(colliders_[slot].node);
    noteShift(colliders_[slot].state.body.index);
    sensors_.set(slot, false);
    colliders_[slot] = {};
}

void Registry::dropRecord(uint32_t slot) {
    if (bodies_[slot].role == SolverRole::character) --characterCount_;
    dynamics_.set(slot, false);
    enlist(slot, 0);
    bodies_[slot] = {};
    remade_.add(slot);
}

void Registry::enlist(uint32_t slot, uint8_t duties) {
    if (std::exchange(bodies_[slot].duties, duties) == duties) return;
    followers_.set(slot, (duties & duty::follow) != 0);
    rewriters_.set(slot, (duties & duty::rewrite) != 0);
    loose_.set(slot, (duties & duty::review) != 0);
}

void Registry::moveSurfaces(BodyRecord& body, const Pose& pose) {
    body.pose = pose;
    noteShift(body.node.index);
    if (Surface* sole = body.soleSurface; sole != nullptr && hasUnitRotation(pose)) {
        return surfaces_.store().move(*sole, pose, sole->boundsAt(pose));
    }
    if (body.centred) return static_cast<void>(surfaces_.move(surfaceIdOf(body.node), pose));
    for (const NodeId id : body.colliders) {
        static_cast<void>(surfaces_.move(surfaceIdOf(id), surfacePoseOf(pose, colliders_[id.index].state.placement)));
    }
}

void Registry::forEachToMove(std::span<const uint32_t> slots, FunctionRef<void(uint32_t)> visit) const {
    constexpr size_t batchSize = 32;
    for (size_t first = 0; first < slots.size(); first += batchSize) {
        const std::span batch = slots.subspan(first, std::min(batchSize, slots.size() - first));
        for (const uint32_t slot : batch) prefetchWhole(bodies_[slot].soleSurface);
        for (const uint32_t slot : batch) {
            if (const Surface* surface = bodies_[slot].soleSurface) prefetchWhole(surface->mesh.get());
        }
        for (const uint32_t slot : batch) visit(slot);
    }
}

std::optional<Pose> Registry::admissible(const BodyRecord& body, const Pose& pose) {
    if (!body.canStandAt(pose)) {
        countSkippedStep();
        return std::nullopt;
    }
    if (!flat_ || flattened(pose) == pose) return pose;
    caution(Caution::offPlane, body.node, "has left the plane of its 2d world, and its body stays behind in it");
    return flattened(pose);
}

void Registry::teleport(uint32_t slot, const Pose& pose) {
    BodyRecord& body = bodies_[slot];
    if (body.pose == pose) return;
    wakeAround(body);
    move(slot, stateOf(body.node), pose);
    wakeAround(body);
    changed_.add(slot);
    if (body.role != SolverRole::dynamic) displaced_.add(slot);
}

// The solver would leave sleepers hanging where their floor was.
void Registry::wakeAround(const ColliderRecord& collider) {
    if (dynamics_.empty() || collider.sensor || collider.kind == SurfaceKind::character) return;
    constexpr double margin = 0.05;
    const Vec3 centre = bodies_[collider.state.body.index].pose * collider.state.placement.position;
    disturbed_.push_back(grown({centre, centre}, collider.reach + margin));
}

void Registry::wakeDisturbed() {
    for (const Bounds& region : disturbed_) {
        surfaces_.forEachSurface(region, [&](const SurfaceDef& surface) {
            const NodeId owner = NodeId::fromBits(surface.owner);
            if (bodies_[owner.index].role == SolverRole::dynamic) commandFor(owner);
        });
    }
}

void Registry::wakeAround(const BodyRecord& body) {
    for (const NodeId id : body.colliders) {
        if (const ColliderRecord* record = findCollider(id); record != nullptr && record->state.body == body.node) {
            wakeAround(*record);
        }
    }
}

const Command* Registry::findCommand(NodeId body) const {
    if (body.index >= commandOfSlot_.size()) return nullptr;
    const uint32_t index = commandOfSlot_[body.index];
    return index < commands_.size() && commands_[index].body == body ? &commands_[index] : nullptr;
}

Command& Registry::commandFor(NodeId body) {
    if (findCommand(body) == nullptr) {
        provideSlot(commandOfSlot_, body.index) = static_cast<uint32_t>(commands_.size());
        commands_.push_back({body});
    }
    return commands_[commandOfSlot_[body.index]];
}

void Registry::forgetCommandsAndChanges() {
    commands_.clear();
    disturbed_.clear();
    changed_.clear();
}

void Registry::caution(Caution kind, NodeId node, std::string_view message) {
    if (cautioned_[static_cast<size_t>(kind)]) return;
    cautioned_.set(static_cast<size_t>(kind));
    scene_.warnOnce(node, message);
}

Error ofNode(Node node, Error error) {
    error.field = "node \"" + node.id() + "\": " + error.field;
    return error;
}

}  // namespace surefoot::detail
