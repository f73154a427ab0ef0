#pragma once

#include <array>
#include <optional>

#include "surefoot/physics/rigid_body.hpp"

namespace surefoot {

/// What a joint leaves free.
enum class JointType : uint8_t {
    fixed,      ///< Nothing.
    hinge,      ///< Turning about the axis.
    slider,     ///< Moving along the axis.
    spherical,  ///< Turning in any way about the anchor.
    rope,       ///< All but taking the two anchors further apart than `length`.
    spring,     ///< Everything, but it pulls and pushes the two anchors towards `length` apart.
};

/// Drives a hinge, in radians and newton metres, or a slider, in metres and newtons. At speed 0 it is friction.
struct JointMotor {
    double speed = 0;              ///< Per second. With a `target`, at least 0.
    double maxForce = infinity;    ///< Or torque. At least 0.
    std::optional<double> target;  ///< A `Joint::position` to go to at that speed, and to hold.
};

/// What a `Joint` is made from, and saved as. A value that does not apply to its type is refused.
struct JointDef {
    JointType type = JointType::fixed;
    NodeId connected;    ///< A node with a body on it or above it. Left empty, the world.
    Vec3 anchor;         ///< In this node's frame, in metres.
    Vec3 axis{0, 1, 0};  ///< In this node's frame, of any length but 0.

    // The joint's first step fills in those of the next three that are missing, from where the nodes are then.

    /// In the connected node's frame. By default it is where `anchor` is, or for a rope or spring that node's origin.
    std::optional<Vec3> connectedAnchor;
    /// The rotation that this node has, in the connected node's frame, when the joint's angle is 0.
    std::optional<Quat> connectedRotation;
    std::optional<double> length;  ///< Of a rope or spring, in metres.

    /// Of a slider's `position`, a hinge's, or a spherical joint's twist about its axis. Angles are from -pi to pi.
    double lowerLimit = -infinity;
    double upperLimit = infinity;
    double swingLimit = infinity;  ///< How far a spherical joint's axis may tilt, in radians up to pi.
    std::optional<JointMotor> motor;
    double stiffness = 0;  ///< Of a spring, in N/m. It must be above 0.
    double damping = 0;    ///< Of a spring, in N s/m.

    double breakForce = infinity;   ///< In newtons, above 0.
    double breakTorque = infinity;  ///< In newton metres, above 0.
    bool broken = false;
    bool collideConnected = false;  ///< Whether the two bodies collide with each other.
    uint32_t iterations = 30;       ///< Of the solver, from 1 to 255. More make a long or loaded chain stretch less.
};

namespace detail {

struct JointState {
    NodeId body, connectedBody;  ///< Those that the last step joined. Both are empty if it joined none.
    uint64_t placeDigest = 0;    ///< Of where it joined them.
    double force = 0, torque = 0;
    std::array<double, 10> impulses{};  ///< That the solver starts the next step from.
    bool broken = false;
    bool changed = true;  ///< Since the last step.
};
void describe(Fields& fields, JointState& state);

class Joints;

}  // namespace detail

/// For snapshots and checksums; see `Fields`.
void describe(Fields& fields, JointMotor& motor);
void describe(Fields& fields, JointDef& def);

/// Joins the body on its node, or above it, to another body or to the world. For several on one body, use child nodes.
class Joint : public Component<Joint, detail::JointState, JointDef> {
public:
    static constexpr std::string_view typeName = "joint";
    using Component::Component;
    using Def = JointDef;
    static Result<Parts> make(const JointDef& def);

    /// As it would be saved. If the connected node has been removed, it is `broken` and names none.
    [[nodiscard]] JointDef def() const;
    /// Acts from the next step on, and wakes the bodies. Refuses what `make` or the world would, and changes nothing.
    Status configure(const JointDef& def) const;
    /// It then does nothing until it is configured as not `broken`.
    [[nodiscard]] bool broken() const { return state().broken; }

    /// A hinge's angle, from -pi to pi and right-handed about the axis, or a spherical joint's twist. A slider's travel
    /// along the axis. For the others, the distance between the anchors. 0 if it has no bodies to join.
    [[nodiscard]] double position() const;
    /// Where its anchor and the connected one are in the world, each turned so that +X is along the axis. Nothing if it
    /// has no bodies to join.
    [[nodiscard]] std::optional<std::array<Pose, 2>> frames() const;
    /// What it bore in the last step in which its bodies were awake, in newtons and newton metres. Limits and motors
    /// count. For a broken joint, what broke it.
    [[nodiscard]] double force() const { return state().force; }
    [[nodiscard]] double torque() const { return state().torque; }

private:
    friend class detail::Joints;
};

}  // namespace surefoot
