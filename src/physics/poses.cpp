#include "physics/poses.hpp"

#include <algorithm>
#include <bit>

#include "base/checks.hpp"
#include "base/random.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

Pose localPoseOf(Node node) { return node.matrixAutoUpdate() ? node.pose() : poseOf(node.localMatrix()); }

Vec3 timesEach(const Vec3& a, const Vec3& b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }

Vec3 shortened(const Vec3& v, double limit) {
    if (lengthSquared(v) <= limit * limit) return v;
    if (!isFinite(v)) return {};
    return normalized(v / std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)})) * limit;
}

}  // namespace

Pose throughParent(Node node, const Pose& local) {
    const Mat4 parent = node.parentMatrix();
    if (parent == Mat4{}) return {local.position, normalized(local.rotation)};
    return {transformPoint(parent, local.position), normalized(poseOf(parent).rotation * local.rotation)};
}

Pose standingOf(Node node) {
    const Pose pose = node.worldPose();
    return {pose.position, normalized(pose.rotation)};
}

PathBelow::PathBelow(Node top) {
    for (; top; top = top.parent()) scale = timesEach(scale, top.scale());
    topScale_ = scale;
}

PathBelow PathBelow::to(Node child) const {
    const Pose local = localPoseOf(child);
    PathBelow path = *this;
    path.pose = {timesEach(transformPoint(matrix_, local.position), topScale_),
                 pose.rotation * normalized(local.rotation)};
    path.scale = timesEach(scale, child.scale());
    path.loose = loose || child.authority() != Authority::manual;
    if (child.firstChild()) path.matrix_ = matrix_ * child.localMatrix();
    return path;
}

uint64_t digestOf(const Pose& pose) {
    const auto& [p, q] = pose;
    uint64_t digest = 0;
    uint64_t salt = 0;
    for (const double member : {p.x, p.y, p.z, q.x, q.y, q.z, q.w}) {
        digest += mixBits(std::bit_cast<uint64_t>(member) + (salt += 0x9e3779b97f4a7c15));
    }
    return digest;
}

uint64_t digestOf(Node node) { return digestOf(localPoseOf(node)); }

Pose flattened(const Pose& pose) {
    const auto& [p, q] = pose;
    return {{p.x, p.y, 0}, q.x == 0 && q.y == 0 ? q : normalized(Quat{0, 0, q.z, q.w})};
}

Velocity velocityBetween(const Pose& from, const Pose& to, double dt) {
    Velocity velocity{(to.position - from.position) / dt};
    if (from.rotation == to.rotation) return velocity;
    const Quat turn = to.rotation * inverse(from.rotation);
    const Vec3 axis = Vec3{turn.x, turn.y, turn.z} * (turn.w < 0 ? -1 : 1);
    velocity.angular = normalized(axis) * (2 * math::atan2(length(axis), std::abs(turn.w)) / dt);
    return velocity;
}

Pose advanced(const Pose& pose, const Velocity& velocity, double dt) {
    const Vec3 position = pose.position + velocity.linear * dt;
    const double spin = length(velocity.angular);
    if (spin == 0) return {position, pose.rotation};
    return {position, normalized(rotationAbout(velocity.angular / spin, spin * dt) * pose.rotation)};
}

Velocity limited(const Velocity& velocity) {
    return {shortened(velocity.linear, greatestSpeed), shortened(velocity.angular, greatestSpin)};
}

Status requireInPlane(std::string_view field, const Vec3& vector) {
    if (vector.z == 0) return {};
    return outOfRange("z", "0 in a 2d world", vector.z).within(field);
}

Status requireAboutZ(std::string_view field, const Vec3& axis) {
    if (axis.x == 0 && axis.y == 0) return {};
    return outOfRange(axis.x != 0 ? "x" : "y", "0 in a 2d world", axis.x != 0 ? axis.x : axis.y).within(field);
}

Status requireInPlane(const Pose& pose) {
    SUREFOOT_TRY(requireInPlane("position", pose.position));
    return requireAboutZ("rotation", {pose.rotation.x, pose.rotation.y, 0});
}

}  // namespace surefoot
