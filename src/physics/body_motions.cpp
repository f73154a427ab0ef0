// Copies bodies' velocities and masses to their surfaces, which is where the mover reads them.

#include "geometry/world/surface_store.hpp"
#include "physics/body_store.hpp"
#include "physics/poses.hpp"

namespace surefoot::detail {

void BodyStore::tellMotions(double dt) {
    if (std::exchange(toldDt_, dt) != dt) {
        for (const uint32_t slot : dynamics_) untold_.add(slot);
    }
    for (const uint32_t slot : followers_) untold_.add(slot);
    for (const uint32_t slot : untold_) tellMotion(slot, dt);
    untold_.clear();
}

void BodyStore::tellMotion(uint32_t slot, double dt) {
    if (slot >= bodies_.size()) return;
    const BodyRecord& body = bodies_[slot];
    if (!body.node || (body.role != SolverRole::dynamic && body.role != SolverRole::driven)) return;
    const RigidBodyState& state = stateOf(body.node);
    // An authored velocity may be beyond what the next step will let the body keep.
    const Velocity velocity = limited({state.linearVelocity, state.angularVelocity});
    SurfaceMotion motion{velocity.linear, velocity.angular};
    if (body.role == SolverRole::dynamic) {
        const auto& [properties, inverseMass] = masses_[slot];
        motion = {velocity.linear,         velocity.angular,    inverseMass.linear,
                  properties.centerOfMass, inverseMass.angular, inverseMass.axes};
    }
    SurfaceStore& store = surfaces_.store();
    if (body.soleSurface != nullptr) return store.setMotion(*body.soleSurface, motion, dt);
    for (const NodeId id : body.colliders) {
        Surface* surface = store.find(surfaceIdOf(id));
        if (surface == nullptr || surface->def.kind != SurfaceKind::moving) continue;
        const Pose& placement = colliders_[id.index].state.placement;
        SurfaceMotion own = motion;
        own.centre = toLocal(placement, motion.centre);
        own.inertiaAxes = inverse(placement.rotation) * motion.inertiaAxes;
        store.setMotion(*surface, own, dt);
    }
}

const Surface* BodyStore::setCharacterMotion(NodeId node, const SurfaceMotion& motion, double dt) {
    const BodyRecord* body = find(node);
    if (body == nullptr || body->role != SolverRole::character) return nullptr;
    SurfaceStore& store = surfaces_.store();
    if (body->soleSurface != nullptr) {
        store.setMotion(*body->soleSurface, motion, dt);
        return body->soleSurface;
    }
    for (const NodeId id : body->colliders) {
        if (Surface* surface = store.find(surfaceIdOf(id))) store.setMotion(*surface, motion, dt);
    }
    return nullptr;
}

}  // namespace surefoot::detail
