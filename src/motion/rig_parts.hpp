#pragma once

#include "base/checks.hpp"
#include "surefoot/document/payload.hpp"
#include "surefoot/motion/rigs.hpp"
#include "surefoot/scene/scene.hpp"

// What all components with a `RigTarget` need.
namespace surefoot {

inline Status requireTarget(const RigTarget& target) {
    const Vec3* point = std::get_if<Vec3>(&target);
    return point ? requireFinite("target", *point) : Status();
}

inline Node targetNodeOf(const RigTarget& target, Node host) {
    const NodeId* handle = std::get_if<NodeId>(&target);
    return handle ? host.scene().node(*handle) : Node();
}

/// The pose that puts the origin of `node` at a point in the world.
inline std::optional<Pose> poseAtWorldPoint(Node node, const Vec3& point) {
    const std::optional<Mat4> toParent = inverse(node.parentMatrix());
    if (!toParent) return std::nullopt;
    const Vec3 pivotShift = composeMatrix({{}, node.rotation()}, node.scale(), node.pivot()).column(3);
    return Pose{transformPoint(*toParent, point) - pivotShift, node.rotation()};
}

inline void targetKeys(Payload& payload, RigTarget& target) {
    std::optional<Vec3> point;
    std::optional<NodeId> node;
    if (std::holds_alternative<Vec3>(target)) point = std::get<Vec3>(target);
    if (std::holds_alternative<NodeId>(target)) node = std::get<NodeId>(target);
    payload.exclusive("target", "targetNode");
    payload.optional("target", point);
    payload.optional("targetNode", node);
    if (point) target = *point;
    if (node) target = *node;
}

}  // namespace surefoot
