#include "physics/joint_ends.hpp"

#include "base/checks.hpp"
#include "physics/poses.hpp"
#include "surefoot/scene/scene.hpp"

namespace surefoot::detail {
namespace {

std::optional<RigidBody> bodyAtOrAbove(Node node) {
    for (; node; node = node.parent()) {
        if (const std::optional<RigidBody> body = node.get<RigidBody>()) return body;
    }
    return std::nullopt;
}

/// As for a collider on that node.
Pose frameInBody(Node body, Node node) {
    std::vector<Node> below;
    for (Node above = node.parent(); above != body; above = above.parent()) below.push_back(above);
    PathBelow path(body);
    for (; !below.empty(); below.pop_back()) path = path.to(below.back());
    return path.to(node).pose;
}

Status checkInPlane(const JointDef& def) {
    SUREFOOT_TRY(requireInPlane("anchor", def.anchor));
    SUREFOOT_TRY(requireInPlane("connectedAnchor", def.connectedAnchor.value_or(Vec3{})));
    const Quat rest = def.connectedRotation.value_or(Quat{});
    SUREFOOT_TRY(requireAboutZ("connectedRotation", {rest.x, rest.y, 0}));
    if (def.type == JointType::hinge || (def.type == JointType::spherical && def.axis.z != 0))
        return requireAboutZ("axis", def.axis);
    return def.type == JointType::slider ? requireInPlane("axis", def.axis) : Status();
}

/// Takes +X to the axis.
Quat rotationOntoAxis(const Vec3& axis) {
    const Vec3 x = normalized(axis / std::max({std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)}));
    const Vec3 y = normalized(cross(std::abs(x.z) < 0.7 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}, x));
    return rotationFromAxes(x, y, cross(x, y));
}

}  // namespace

bool hasLostItsNode(Node host, const JointDef& def) { return def.connected && !host.scene().node(def.connected); }

Result<JointEnds> JointEnds::of(Node host, const JointDef& def, bool flat) {
    const std::optional<RigidBody> body = bodyAtOrAbove(host);
    if (!body) return Error{"", "needs a rigid-body on its node or above it"};
    JointEnds ends(*body);
    if (host != body->host()) ends.node_ = frameInBody(body->host(), host);
    if (def.connected) {
        const Node connected = host.scene().node(def.connected);
        if (!connected) return Error{"connected", "is a node that has been removed"};
        ends.connectedBody_ = bodyAtOrAbove(connected);
        if (!ends.connectedBody_) return Error{"connected", "needs a rigid-body on it or above it"};
        const Node other = ends.connectedBody_->host();
        if (other == body->host()) return Error{"connected", "belongs to the joint's own body"};
        if (connected != other) ends.connectedNode_ = frameInBody(other, connected);
    }
    if (!flat) return ends;
    SUREFOOT_TRY(checkInPlane(def));
    SUREFOOT_TRY(requireInPlane(ends.node_));
    if (const Status inPlane = requireInPlane(ends.connectedNode_); !inPlane)
        return inPlane.error().within("connected");
    return ends;
}

bool JointEnds::isComplete(const JointDef& def) {
    return def.connectedAnchor &&
           (spansADistance(def.type) ? def.length.has_value() : def.connectedRotation.has_value());
}

JointDef JointEnds::completed(JointDef def) const {
    const Pose own = body_.pose() * node_, other = connectedPose() * connectedNode_;
    const Vec3 anchor = toLocal(other, own * def.anchor);
    const bool spans = spansADistance(def.type);
    if (!def.connectedAnchor) def.connectedAnchor = spans && def.connected ? Vec3{} : anchor;
    if (spans && !def.length) def.length = length(anchor - *def.connectedAnchor);
    if (!spans && !def.connectedRotation) def.connectedRotation = inverse(other.rotation) * own.rotation;
    return def;
}

std::array<Pose, 2> JointEnds::framesInBodies(const JointDef& def) const {
    const Quat onto = rotationOntoAxis(def.axis), rest = normalized(def.connectedRotation.value_or(Quat{}));
    return {node_ * Pose{def.anchor, onto}, connectedNode_ * Pose{def.connectedAnchor.value_or(Vec3{}), rest * onto}};
}

std::array<Pose, 2> JointEnds::framesInWorld(const JointDef& def) const {
    const auto [own, other] = framesInBodies(completed(def));
    return {body_.pose() * own, connectedPose() * other};
}

}  // namespace surefoot::detail
