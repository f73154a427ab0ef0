#pragma once

#include "physics/cautions.hpp"
#include "physics/pending_work.hpp"
#include "physics/poses.hpp"
#include "physics/record_restorer.hpp"
#include "surefoot/physics/world.hpp"
#include "surefoot/scene/observer.hpp"

namespace surefoot::detail {

/// Follows the changes made to a scene: decides which bodies and colliders are simulated, keeps the store up to date
/// with them, and tells the next step of them.
///
/// Whatever affects results is in the components or in what `save` writes.
class Registry final : private SceneObserver {
public:
    Registry(Scene& scene, const PhysicsSettings& settings);
    ~Registry() override;
    Registry(const Registry&) = delete;
    Registry& operator=(const Registry&) = delete;

    /// Null unless the body's scene has a world.
    [[nodiscard]] static const Registry* of(RigidBody body) { return body.cache().registry; }
    [[nodiscard]] Scene& scene() const { return store.scene(); }

    /// Has the next refresh review the bodies at and under a node.
    void touch(NodeId node) { touched_.push_back(node); }
    /// Touches the bodies whose colliders a system may have moved.
    void touchReviewedBodies();
    /// Gives the first refusal, and warns of any others.
    Status refresh();
    /// The same, but warns of all.
    void settle() {
        if (!touched_.empty() || !store.isTidy()) refreshAndWarn();
    }
    /// For a registered body whose settings, or whose colliders', have just changed. A refusal changes nothing.
    Status revise(Node node, const Pose& pose);
    /// The same for one registered collider.
    Status revise(Collider collider);
    void markCharacter(RigidBody body, bool character);

    /// Moves a body, and wakes what it leaves and what it meets.
    void teleport(uint32_t slot, const Pose& pose);
    /// `pose` as this world can give it to the body, or nothing after counting a skipped step.
    std::optional<Pose> admissible(const BodyRecord& body, const Pose& pose);
    void countSkippedStep() { ++skippedSteps_; }
    [[nodiscard]] uint64_t skippedSteps() const { return skippedSteps_; }

    /// `forHash` leaves out what depends on when the scene chose to report changes.
    void save(ByteWriter& bytes, bool forHash) const;
    /// With `apply` false it only reads.
    void restore(ByteReader& bytes, bool apply);

    BodyStore store;
    PendingWork pending{store};
    Cautions cautions{store.scene()};

private:
    void nodeAdded(Node node) override;
    void componentAdded(Node host, std::string_view typeName) override;
    void componentRemoved(Node host, std::string_view typeName) override;
    void nodeChanged(Node node) override;

    void link(Registry* registry) const;
    void refreshAndWarn();
    void listBodiesUnder(Node top);
    /// Fills `placed_` with the body's colliders at and under `top`.
    void gatherColliders(Node body, Node top);
    Status review(Node node);
    Status admit(Node node, const Pose& pose);
    // A level may be one static body of thousands of colliders, so those on nodes of their own, its parts, are taken in
    // one at a time.
    [[nodiscard]] bool isStatic(NodeId body) const;
    /// False, with nothing changed, if the whole body needs a review.
    bool reviewParts(Node body, Node top);
    void admitPart(NodeId body, const PlacedCollider& placed);
    void followNode(Node node, RigidBodyState& state);
    void assignDuties(Node node, RigidBodyState& state);
    /// Takes a collider from its body, which then needs a review.
    void release(NodeId collider);
    void unregister(NodeId body);

    RecordRestorer restorer_{store};

    // Saved.
    std::vector<NodeId> touched_;
    uint64_t skippedSteps_ = 0;

    // Scratch.
    std::vector<NodeId> reviewing_;
    std::vector<std::pair<Node, Node>> parts_;  ///< Static bodies, each with a touched node below it.
    SlotQueue listed_;
    std::vector<std::pair<Node, Node>> listing_;  ///< Nodes, each with the nearest body above it.
    std::vector<std::pair<Node, size_t>> stack_;  ///< Nodes, each with its depth.
    std::vector<PathBelow> paths_;                ///< By depth.
    std::vector<PlacedCollider> placed_;
};

/// The error, told of a node.
[[nodiscard]] Error ofNode(Node node, Error error);

}  // namespace surefoot::detail
