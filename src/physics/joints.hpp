#pragma once

#include "physics/joint_ends.hpp"
#include "physics/registry.hpp"
#include "physics/solver_joint.hpp"

namespace surefoot::detail {

/// Gives the solver a scene's joints in each step, and wakes the bodies of those that change. All that affects results
/// is in the components, so there is nothing here to save.
class Joints final : private SceneObserver {
public:
    explicit Joints(Registry& registry);
    ~Joints() override;
    Joints(const Joints&) = delete;
    Joints& operator=(const Joints&) = delete;

    /// Gives the first refusal among the joints added since the last call or step. A step warns of the others.
    Status checkNew();

    // A step calls these in order.

    /// Fills in what new joints leave out, before anything moves.
    void complete();
    /// Once the bodies that are not dynamic have moved.
    [[nodiscard]] std::span<SolverJoint> gather();
    /// Takes back what the solver wrote to those.
    void finish();
    /// The events of those that broke in the last step.
    [[nodiscard]] std::span<const PhysicsEvent> breaks() const { return breaks_; }

private:
    void componentAdded(Node host, std::string_view typeName) override;
    void componentRemoved(Node host, std::string_view typeName) override;

    [[nodiscard]] Result<JointEnds> checkedEnds(Node host, const JointDef& def) const;
    /// Nothing, perhaps after a warning, for a joint that holds nothing now.
    [[nodiscard]] std::optional<JointEnds> simulatedEnds(Node host, const JointDef& def, const JointState& state) const;
    [[nodiscard]] SolverJoint::End endOn(NodeId body, const Pose& frame) const;
    [[nodiscard]] bool hasChanged(NodeId body) const;
    void wakeBodiesOf(const JointState& state) const;

    Registry& registry_;
    std::vector<NodeId> unchecked_;
    std::vector<SolverJoint> solved_;
    std::vector<uint32_t> solvedRows_;
    std::vector<PhysicsEvent> breaks_;
};

}  // namespace surefoot::detail
