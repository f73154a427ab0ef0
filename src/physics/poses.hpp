#pragma once

#include "physics/solver.hpp"
#include "surefoot/scene/node.hpp"

namespace surefoot {

/// A node's pose in the world, with a rotation of length 1. A matrix of the node's own outranks its pose.
[[nodiscard]] Pose standingOf(Node node);
/// The same for a pose given in the frame of the node's parent.
[[nodiscard]] Pose throughParent(Node node, const Pose& local);

/// Follows a path down from a body's node. The poses that it gives take no rounding from where that node is.
class PathBelow {
public:
    explicit PathBelow(Node top);

    /// The path, continued to a child of its last node.
    [[nodiscard]] PathBelow to(Node child) const;

    Pose pose;            ///< Of the last node, in the frame of the first.
    Vec3 scale{1, 1, 1};  ///< The product of the scales of the last node and all its ancestors.
    bool loose = false;   ///< Whether a system may write a node on it, other than the first.

private:
    Vec3 topScale_{1, 1, 1};
    Mat4 matrix_;
};

/// Tells poses apart in an eighth of their size.
[[nodiscard]] uint64_t digestOf(const Pose& pose);
[[nodiscard]] uint64_t digestOf(Node node);

/// The nearest pose in the XY plane.
[[nodiscard]] Pose flattened(const Pose& pose);
[[nodiscard]] Velocity velocityBetween(const Pose& from, const Pose& to, double dt);
[[nodiscard]] Pose advanced(const Pose& pose, const Velocity& velocity, double dt);
/// Shortened to what the solver takes. Zero in place of what is not finite.
[[nodiscard]] Velocity limited(const Velocity& velocity);

// What a 2D world asks of positions and forces, of rotations and torques, and of both in a pose.

Status requireInPlane(std::string_view field, const Vec3& vector);
Status requireAboutZ(std::string_view field, const Vec3& axis);
Status requireInPlane(const Pose& pose);

}  // namespace surefoot
