#pragma once

#include "surefoot/physics/joint.hpp"

namespace surefoot::detail {

/// What a joint joins, as the scene has it now.
class JointEnds {
public:
    /// Refuses, by field, a joint that has no two bodies to join, or that a 2D world cannot hold if it is `flat`.
    static Result<JointEnds> of(Node host, const JointDef& def, bool flat);

    [[nodiscard]] RigidBody body() const { return body_; }
    /// Nothing for the world.
    [[nodiscard]] const std::optional<RigidBody>& connectedBody() const { return connectedBody_; }

    [[nodiscard]] static bool isComplete(const JointDef& def);
    /// With what is missing taken from where the bodies are.
    [[nodiscard]] JointDef completed(JointDef def) const;
    /// For a complete `def`: the two anchors, each in its body's frame and turned so that +X is along the axis.
    [[nodiscard]] std::array<Pose, 2> framesInBodies(const JointDef& def) const;
    [[nodiscard]] std::array<Pose, 2> framesInWorld(const JointDef& def) const;

private:
    explicit JointEnds(RigidBody body) : body_(body) {}
    [[nodiscard]] Pose connectedPose() const { return connectedBody_ ? connectedBody_->pose() : Pose{}; }

    RigidBody body_;
    std::optional<RigidBody> connectedBody_;
    Pose node_, connectedNode_;  ///< Each in its body's frame.
};

[[nodiscard]] inline bool spansADistance(JointType type) {
    return type == JointType::rope || type == JointType::spring;
}
/// A connected node that has been removed is not a fault: the joint only has nothing to hold.
[[nodiscard]] bool hasLostItsNode(Node host, const JointDef& def);

}  // namespace surefoot::detail
