#include "physics/body_store.hpp"

#include "base/prefetch.hpp"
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

template <class T>
void prefetchWhole(const T* object) {
    if (object == nullptr) return;
    const auto* bytes = reinterpret_cast<const char*>(object);
    for (size_t offset = 0; offset < sizeof(T); offset += 64) prefetchLine(bytes + offset);
    prefetchLine(bytes + sizeof(T) - 1);
}

}  // namespace

BodyStore::BodyStore(Scene& scene, bool flat)
    : scene_(scene),
      flat_(flat),
      bodyTable_(scene.core().provideTable(RigidBody::componentType())),
      colliderTable_(scene.core().provideTable(Collider::componentType())) {}

void BodyStore::put(NodeId id, std::span<const PlacedCollider> colliders) {
    const RigidBodyDef& def = defOf(id);
    const RigidBodyState& state = stateOf(id);
    BodyRecord& body = provideSlot(bodies_, id.index);
    if (body.role == SolverRole::character) --characterCount_;
    const bool changed = body.node != id || body.pose != state.pose || body.reportsEvents != def.reportEvents;
    body.node = id;
    body.role = roleOf(def.type, state.character);
    if (body.role == SolverRole::character) ++characterCount_;
    body.reportsEvents = def.reportEvents;
    body.pose = state.pose;
    body.revision = bodyTable_.revisions[bodyTable_.find(id)];
    body.colliders.clear();
    for (const PlacedCollider& placed : colliders) {
        putCollider(body, placed, changed);
        body.colliders.push_back(placed.collider.host().handle());
    }
    measure(body);
    if (body.role == SolverRole::dynamic) {
        const MassProperties properties = massOf(def, colliders, flat_);
        provideSlot(masses_, id.index) = {properties, inverseOf(properties, flat_)};
    }
    dynamics_.set(id.index, body.role == SolverRole::dynamic);
    setDuties(id.index, state.duties);
    remade_.add(id.index);
    noteMotionChange(id.index);
    noteShift(id.index);
}

void BodyStore::measure(BodyRecord& body) {
    body.reach = 0;
    for (const NodeId id : body.colliders) {
        const ColliderRecord& record = colliders_[id.index];
        body.reach = std::max(
            body.reach, length(record.state.placement.position) + (flat_ ? reachOf(*record.solid) : record.reach));
    }
    body.centred = body.colliders.size() == 1 && body.colliders[0] == body.node &&
                   colliders_[body.node.index].state.placement == Pose{};
    body.soleSurface =
        body.centred && body.role != SolverRole::fixed ? surfaces_.store().find(surfaceIdOf(body.node)) : nullptr;
}

void BodyStore::putPart(NodeId body, const PlacedCollider& placed) {
    const NodeId id = placed.collider.host().handle();
    BodyRecord& record = bodies_[body.index];
    assert(record.node == body && record.role == SolverRole::fixed && id != body);
    putCollider(record, placed, false);
    const auto place = std::ranges::lower_bound(record.colliders, id);
    if (place == record.colliders.end() || *place != id) record.colliders.insert(place, id);
    untidy_.add(body.index);
    noteShift(body.index);
}

void BodyStore::dropPart(uint32_t slot) {
    assert(collider(slot).kind == SurfaceKind::fixed);
    untidy_.add(colliders_[slot].state.body.index);
    dropCollider(slot);
}

void BodyStore::tidy() {
    for (const uint32_t slot : untidy_) {
        BodyRecord& body = bodies_[slot];
        std::erase_if(body.colliders, [&](NodeId id) {
            return colliders_[id.index].node != id || colliders_[id.index].state.body != body.node;
        });
        measure(body);
    }
    untidy_.clear();
}

void BodyStore::putCollider(const BodyRecord& body, const PlacedCollider& placed, bool bodyChanged) {
    const NodeId id = placed.collider.host().handle();
    const ColliderDef& def = placed.collider.def();
    ColliderRecord& record = provideSlot(colliders_, id.index);
    const SurfaceDef surface{
        surfaceIdOf(id), surfacePoseOf(body.pose, placed.placement), surfaceKindOf(body.role), def.filter, def.sensor,
        body.node.bits()};
    const bool sameSurface = record.node == id && record.state.body == body.node && record.authored == def.shape &&
                             record.filter == surface.filter && record.kind == surface.kind &&
                             record.sensor == def.sensor;
    const uint64_t revision = colliderTable_.revisions[colliderTable_.find(id)];
    const bool same =
        sameSurface && !bodyChanged && record.revision == revision && record.state.placement == placed.placement;
    const bool wasStatic = record.node && record.kind == SurfaceKind::fixed;
    if (!same && (wasStatic || surface.kind == SurfaceKind::fixed)) remade_.add(id.index);
    if (!sameSurface && record.node) removeSurface(record.node);
    if (record.authored != def.shape) {
        record.authored = def.shape;
        record.solid = flat_ ? shareShape(extruded(*def.shape)) : def.shape;
        record.reach = reachOf(*def.shape);
    }
    record.node = id;
    record.state = {body.node, placed.placement};
    record.revision = revision;
    record.filter = surface.filter;
    record.kind = surface.kind;
    record.sensor = def.sensor;
    sensors_.set(id.index, def.sensor);
    detectors_.set(id.index, def.sensor && def.detectsCharacters);

    // `checkBody` has refused whatever these would.
    if (const SurfaceDef* present = surfaces_.find(surface.id); present == nullptr) {
        static_cast<void>(surfaces_.add(record.solid, surface));
    } else if (present->pose != surface.pose) {
        static_cast<void>(surfaces_.move(surface.id, surface.pose));
    }
    static_cast<void>(surfaces_.setMaterials(surface.id, def.surfaceMaterials));
}

void BodyStore::removeSurface(NodeId collider) {
    surfaces_.remove(surfaceIdOf(collider));
    if (collider.index < bodies_.size()) bodies_[collider.index].soleSurface = nullptr;
}

void BodyStore::dropCollider(uint32_t slot) {
    assert(collider(slot).node);
    if (colliders_[slot].kind == SurfaceKind::fixed) remade_.add(slot);
    removeSurface(colliders_[slot].node);
    noteShift(colliders_[slot].state.body.index);
    sensors_.set(slot, false);
    detectors_.set(slot, false);
    colliders_[slot] = {};
}

void BodyStore::drop(uint32_t slot) {
    assert(body(slot).node);
    if (bodies_[slot].role == SolverRole::character) --characterCount_;
    dynamics_.set(slot, false);
    setDuties(slot, 0);
    bodies_[slot] = {};
    remade_.add(slot);
}

void BodyStore::setDuties(uint32_t slot, uint8_t duties) {
    if (std::exchange(bodies_[slot].duties, duties) == duties) return;
    followers_.set(slot, (duties & duty::follow) != 0);
    rewriters_.set(slot, (duties & duty::rewrite) != 0);
    reviewed_.set(slot, (duties & duty::review) != 0);
}

void BodyStore::moveSurfaces(BodyRecord& body, const Pose& pose) {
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

void BodyStore::displace(uint32_t slot, const Pose& pose) {
    move(slot, stateOf(body(slot).node), pose);
    if (!isDynamic(slot)) displaced_.add(slot);
}

void BodyStore::forEachToMove(std::span<const uint32_t> slots, FunctionRef<void(uint32_t)> visit) const {
    // Each stage follows a pointer that the one before has fetched.
    constexpr size_t stage = 4;
    for (size_t i = 0; i < slots.size(); ++i) {
        if (i + 3 * stage < slots.size()) prefetchWhole(&bodies_[slots[i + 3 * stage]]);
        if (i + 2 * stage < slots.size()) prefetchWhole(bodies_[slots[i + 2 * stage]].soleSurface);
        if (i + stage < slots.size()) {
            const BodyRecord& soon = bodies_[slots[i + stage]];
            if (soon.soleSurface != nullptr && soon.soleSurface->mesh) prefetchWhole(&soon.soleSurface->mesh->bounds());
        }
        visit(slots[i]);
    }
}

bool BodyStore::isConsistent(uint32_t slot) const {
    const BodyRecord& record = body(slot);
    const RigidBodyState& state = stateOf(record.node);
    const auto belongs = [&](NodeId id) {
        const ColliderRecord* part = findCollider(id);
        const SurfaceDef* surface = surfaces_.find(surfaceIdOf(id));
        return part != nullptr && part->state.body == record.node && part->state == colliderOn(id).state() &&
               surface != nullptr && surface->owner == record.node.bits() &&
               sensors_.contains(id.index) == part->sensor;
    };
    return state.registered && state.pose == record.pose && state.duties == record.duties &&
           dynamics_.contains(slot) == isDynamic(slot) && std::ranges::is_sorted(record.colliders) &&
           std::ranges::all_of(record.colliders, belongs);
}

}  // namespace surefoot::detail
