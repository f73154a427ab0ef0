#pragma once

#include <cassert>

#include "physics/records.hpp"
#include "physics/slot_set.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot::detail {

/// Keeps a record and surfaces for each registered body and collider. A slot is the index of a node.
///
/// All of it is made again from the components after a restore, so it must never matter when a record was made.
class BodyStore {
public:
    BodyStore(Scene& scene, bool flat);

    [[nodiscard]] Scene& scene() const { return scene_; }
    [[nodiscard]] bool flat() const { return flat_; }
    [[nodiscard]] const CollisionWorld& surfaces() const { return surfaces_; }
    /// Only for giving them volumes and zones.
    [[nodiscard]] CollisionWorld& surfacesToLink() { return surfaces_; }

    // Records.

    /// Null unless the node has a registered body.
    [[nodiscard]] const BodyRecord* find(NodeId node) const {
        return node && node.index < bodies_.size() && bodies_[node.index].node == node ? &bodies_[node.index] : nullptr;
    }
    /// Null unless the node has a registered collider.
    [[nodiscard]] const ColliderRecord* findCollider(NodeId node) const {
        return node && node.index < colliders_.size() && colliders_[node.index].node == node ? &colliders_[node.index]
                                                                                             : nullptr;
    }
    /// By slot. The record of an empty slot has no node.
    [[nodiscard]] std::span<const BodyRecord> bodies() const { return bodies_; }
    [[nodiscard]] std::span<const ColliderRecord> colliders() const { return colliders_; }
    [[nodiscard]] const BodyRecord& body(uint32_t slot) const {
        assert(slot < bodies_.size());
        return bodies_[slot];
    }
    [[nodiscard]] const ColliderRecord& collider(uint32_t slot) const {
        assert(slot < colliders_.size());
        return colliders_[slot];
    }
    [[nodiscard]] bool isDynamic(uint32_t slot) const {
        return slot < bodies_.size() && bodies_[slot].role == SolverRole::dynamic;
    }
    [[nodiscard]] const MassRecord& mass(uint32_t slot) const {
        assert(isDynamic(slot));
        return masses_[slot];
    }

    // The components behind them.

    [[nodiscard]] const Table& bodyTable() const { return bodyTable_; }
    [[nodiscard]] const Table& colliderTable() const { return colliderTable_; }
    [[nodiscard]] RigidBodyState& stateOf(NodeId body) const {
        return RigidBody(scene_.node(body), &bodyTable_).state();
    }
    [[nodiscard]] const RigidBodyDef& defOf(NodeId body) const {
        return RigidBody(scene_.node(body), &bodyTable_).settings();
    }
    [[nodiscard]] Collider colliderOn(NodeId node) const { return {scene_.node(node), &colliderTable_}; }

    // Slots by kind; see `duty`.

    [[nodiscard]] const SlotSet& dynamics() const { return dynamics_; }
    [[nodiscard]] const SlotSet& followers() const { return followers_; }
    [[nodiscard]] const SlotSet& rewriters() const { return rewriters_; }
    [[nodiscard]] const SlotSet& reviewed() const { return reviewed_; }
    [[nodiscard]] const SlotSet& sensors() const { return sensors_; }  ///< Slots of colliders.
    /// The sensors that detect characters that are not solid.
    [[nodiscard]] const SlotSet& detectors() const { return detectors_; }
    [[nodiscard]] bool hasCharacters() const { return characterCount_ > 0; }

    // Changes.

    /// Makes or replaces the records of a body that `checkBody` accepts, and of its colliders, in rising order.
    void put(NodeId id, std::span<const PlacedCollider> colliders);
    void drop(uint32_t slot);
    void dropCollider(uint32_t slot);
    /// For one collider of a static body, on a node of its own. These cost the same however many others it has, but
    /// `tidy` must follow before the body's `colliders`, `reach` or `centred` is relied on.
    void putPart(NodeId body, const PlacedCollider& placed);
    void dropPart(uint32_t slot);
    void tidy();
    [[nodiscard]] bool isTidy() const { return untidy_.slots().empty(); }
    void setDuties(uint32_t slot, uint8_t duties);
    /// Gives the body and its surfaces a pose at which it can stand.
    void move(uint32_t slot, RigidBodyState& state, const Pose& pose) {
        state.pose = pose;
        if (body(slot).role != SolverRole::character) noteMotionChange(slot);
        if (body(slot).pose != pose) moveSurfaces(bodies_[slot], pose);
    }
    /// The same for a teleport or a restore, of which the solver does not otherwise learn.
    void displace(uint32_t slot, const Pose& pose);
    /// Calls `visit`, which is about to move it, for each of many bodies. Surfaces are seldom in the cache, so they are
    /// fetched ahead.
    void forEachToMove(std::span<const uint32_t> slots, FunctionRef<void(uint32_t slot)> visit) const;

    // The motions that surfaces show to characters.

    /// For a body whose velocity or mass may have changed.
    void noteMotionChange(uint32_t slot) { untold_.add(slot); }
    void noteAllMotionsChanged() { toldDt_ = 0; }
    /// Brings up to date the surfaces of those bodies, and of all that are kinematic.
    void tellMotions(double dt);
    /// Returns its surface, if it has just one.
    const Surface* setCharacterMotion(NodeId node, const SurfaceMotion& motion, double dt);

    // What has changed. Each replaces `slots` with those since its last call, so each has one caller.

    /// Slots whose body record, or record of a static collider, was made or dropped.
    void takeRemade(SlotQueue& slots) { remade_.moveTo(slots); }
    /// Slots whose surfaces moved, came or went, while there were sensors.
    void takeShifted(SlotQueue& slots) { shifted_.moveTo(slots); }
    /// Slots of bodies that are not dynamic, and were displaced.
    void takeDisplaced(SlotQueue& slots) { displaced_.moveTo(slots); }

    /// For assertions: whether the body's record agrees with its components, its colliders' records and its surfaces.
    [[nodiscard]] bool isConsistent(uint32_t slot) const;

private:
    void putCollider(const BodyRecord& body, const PlacedCollider& placed, bool bodyChanged);
    /// Works out what a body's record says of its colliders.
    void measure(BodyRecord& body);
    void removeSurface(NodeId collider);
    void moveSurfaces(BodyRecord& body, const Pose& pose);
    void tellMotion(uint32_t slot, double dt);
    void noteShift(uint32_t slot) {
        if (!sensors_.empty()) shifted_.add(slot);
    }

    Scene& scene_;
    bool flat_;
    Table& bodyTable_;
    Table& colliderTable_;
    CollisionWorld surfaces_;

    std::vector<BodyRecord> bodies_;
    std::vector<ColliderRecord> colliders_;
    std::vector<MassRecord> masses_;
    SlotSet dynamics_, followers_, rewriters_, reviewed_, sensors_, detectors_;
    size_t characterCount_ = 0;
    SlotQueue remade_, shifted_, displaced_, untidy_;
    SlotQueue untold_;
    double toldDt_ = 0;
};

}  // namespace surefoot::detail
