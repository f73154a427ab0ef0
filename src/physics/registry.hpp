#pragma once

#include <bitset>

#include "physics/records.hpp"
#include "physics/slot_set.hpp"
#include "surefoot/physics/world.hpp"
#include "surefoot/scene/observer.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot::detail {

/// What a world warns of only once, naming the first node at fault.
enum class Caution : uint8_t { far, imprecise, size, massRatio, rolling, scale, bodiless, weights, offPlane, contacts };

/// Keeps a record and surfaces for each body of a scene. A body's slot is the index of its node.
///
/// Whatever affects results is in the components or in the lists that `save` writes. All else is made again from those
/// after a restore, so it must never matter when a record was made.
class Registry final : private SceneObserver {
public:
    Registry(Scene& scene, const PhysicsSettings& settings);
    ~Registry() override;
    Registry(const Registry&) = delete;
    Registry& operator=(const Registry&) = delete;

    [[nodiscard]] Scene& scene() const { return scene_; }
    [[nodiscard]] bool flat() const { return flat_; }
    [[nodiscard]] const CollisionWorld& surfaces() const { return surfaces_; }

    // Following the scene.

    /// Gives the first refusal, and warns of any others.
    Status refresh();
    /// The same, but warns of all.
    void settle() {
        if (!touched_.empty()) refreshAndWarn();
    }
    void touch(NodeId node) { touched_.push_back(node); }
    /// For a registered body whose settings, or whose colliders', have just changed. A refusal changes nothing.
    Status revise(Node node, const Pose& pose);
    void markCharacter(RigidBody body, bool character);

    // Records.

    /// Null unless the node has a registered body.
    [[nodiscard]] const BodyRecord* find(NodeId node) const {
        return node && node.index < bodies_.size() && bodies_[node.index].node == node ? &bodies_[node.index] : nullptr;
    }
    [[nodiscard]] std::span<const BodyRecord> bodies() const { return bodies_; }
    [[nodiscard]] const ColliderRecord& collider(uint32_t slot) const { return colliders_[slot]; }
    /// Null unless the node has a registered collider.
    [[nodiscard]] const ColliderRecord* findCollider(NodeId node) const {
        return node && node.index < colliders_.size() && colliders_[node.index].node == node ? &colliders_[node.index]
                                                                                             : nullptr;
    }
    /// Only for a dynamic body.
    [[nodiscard]] const MassRecord& mass(uint32_t slot) const { return masses_[slot]; }
    [[nodiscard]] RigidBodyState& stateOf(NodeId body) const {
        return RigidBody(scene_.node(body), &bodyTable_).state();
    }
    [[nodiscard]] const RigidBodyDef& defOf(NodeId body) const {
        return RigidBody(scene_.node(body), &bodyTable_).settings();
    }

    [[nodiscard]] const SlotSet& dynamics() const { return dynamics_; }
    [[nodiscard]] const SlotSet& followers() const { return followers_; }
    [[nodiscard]] const SlotSet& rewriters() const { return rewriters_; }
    [[nodiscard]] const SlotSet& sensors() const { return sensors_; }  ///< Slots of colliders.
    [[nodiscard]] bool hasCharacters() const { return characterCount_ > 0; }

    // Moving bodies.

    /// Gives the body and its surfaces a pose at which it can stand.
    void move(uint32_t slot, RigidBodyState& state, const Pose& pose) {
        state.pose = pose;
        if (bodies_[slot].pose != pose) moveSurfaces(bodies_[slot], pose);
    }
    /// Calls `visit`, which is about to move it, for each of many bodies. Surfaces are
    /// seldom in the cache, so they are fetched some at a time.
    void forEachToMove(std::span<const uint32_t> slots, FunctionRef<void(uint32_t slot)> visit) const;
    /// Moves a body, and wakes what it leaves and what it meets.
    void teleport(uint32_t slot, const Pose& pose);
    /// `pose` as this world can give it to the body, or nothing after counting a skipped step.
    std::optional<Pose> admissible(const BodyRecord& body, const Pose& pose);

    // What the next step must attend to.

    /// The dynamic body's command for the next step. By default it wakes the body.
    Command& commandFor(NodeId body);
    [[nodiscard]] const Command* findCommand(NodeId body) const;
    [[nodiscard]] std::span<const Command> commands() const { return commands_; }
    /// Slots whose body came, went or changed since the last step.
    [[nodiscard]] const SlotQueue& changed() const { return changed_; }
    /// Wakes the dynamic bodies near whatever came, went or was teleported. Searching at each change instead would
    /// have the surfaces' trees mended as often.
    void wakeDisturbed();
    void forgetCommandsAndChanges();
    /// Slots whose record was made or dropped, by a change or by a restore. Their reader empties them.
    SlotQueue& remade() { return remade_; }
    /// Slots whose surfaces moved, came or went, while there were sensors. Their reader empties them.
    SlotQueue& shifted() { return shifted_; }
    /// Slots of bodies that are not dynamic, and were moved by a teleport or a restore. Their reader empties them.
    SlotQueue& displaced() { return displaced_; }
    /// Touches the bodies whose colliders a system may have moved.
    void touchLooseBodies();

    void caution(Caution kind, NodeId node, std::string_view message);
    void countSkippedStep() { ++skippedSteps_; }
    [[nodiscard]] uint64_t skippedSteps() const { return skippedSteps_; }

    // Snapshots.

    /// `forHash` leaves out what depends on when the scene chose to report changes.
    void save(ByteWriter& bytes, bool forHash) const;
    /// With `apply` false it only reads.
    void restore(ByteReader& bytes, bool apply);

private:
    void nodeAdded(Node node) override;
    void componentAdded(Node host, std::string_view typeName) override;
    void componentRemoved(Node host, std::string_view typeName) override;
    void nodeChanged(Node node) override;

    void link(Registry* registry);
    void refreshAndWarn();
    void listBodiesUnder(Node top);
    void gatherColliders(Node body);
    Status review(Node node);
    Status admit(Node node, const Pose& pose);
    void followNode(Node node, RigidBodyState& state);
    void assignDuties(Node node, RigidBodyState& state);
    void cautionOf(Node node);
    /// Takes a collider from its body, which then needs a review.
    void release(NodeId collider);
    void unregister(NodeId body);
    void wakeAround(const ColliderRecord& collider);
    void wakeAround(const BodyRecord& body);

    /// Makes the body's record from its components and `placed_`.
    void makeRecord(Node node);
    void makeColliderRecord(const BodyRecord& body, const PlacedCollider& placed);
    void removeSurface(NodeId collider);
    void dropRecord(uint32_t slot);
    void dropColliderRecord(uint32_t slot);
    void enlist(uint32_t slot, uint8_t duties);
    void moveSurfaces(BodyRecord& body, const Pose& pose);
    void noteShift(uint32_t slot) {
        if (!sensors_.empty()) shifted_.add(slot);
    }
    void matchRestoredScene();
    void findOutdatedColliders();
    void remakeRecords(std::vector<std::pair<NodeId, NodeId>>& members);

    Scene& scene_;
    bool flat_;
    Table& bodyTable_;
    Table& colliderTable_;
    CollisionWorld surfaces_;

    std::vector<BodyRecord> bodies_;
    std::vector<ColliderRecord> colliders_;
    std::vector<MassRecord> masses_;
    SlotSet dynamics_, followers_, rewriters_, loose_, sensors_;
    size_t characterCount_ = 0;
    SlotQueue remade_, shifted_, displaced_;
    std::vector<uint32_t> commandOfSlot_;
    std::bitset<16> cautioned_;
    double lightest_ = infinity, heaviest_ = 0;

    // Saved.
    std::vector<NodeId> touched_;
    SlotQueue changed_;
    std::vector<Command> commands_;
    std::vector<Bounds> disturbed_;
    uint64_t skippedSteps_ = 0;

    // Scratch.
    std::vector<NodeId> reviewing_;
    std::vector<Node> stack_;
    std::vector<PlacedCollider> placed_;
    SlotQueue outdated_;
    mutable std::vector<uint32_t> sorted_;
};

/// The error, told of a node.
[[nodiscard]] Error ofNode(Node node, Error error);

}  // namespace surefoot::detail
