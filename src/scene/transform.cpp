#include <algorithm>

#include "base/checks.hpp"
#include "scene/store.hpp"

namespace surefoot {
namespace {

const detail::NodeExtras& transformExtras(const Node& node) {
    return detail::storeOf(node).tree[node.handle().index].extras();
}

/// Writing an equal value raises the version too, but spares a plain node its extras.
template <class Value>
void writeTransformExtra(const Node& node, Value detail::NodeExtras::* member, const Value& value) {
    detail::SceneStore& store = detail::storeOf(node);
    if (transformExtras(node).*member != value) {
        store.editExtras(node.handle().index, [&](detail::NodeExtras& extras) { extras.*member = value; });
    }
    store.noteTransform(node.handle().index);
}

bool isInWorldFrame(const Node& node) { return node.scene().nodeStates()[node.handle()].inWorldFrame(); }

/// Safe from overflow and underflow, so that any direction with a length has an answer.
Vec3 unitAlong(const Vec3& direction) {
    const double largest = std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)});
    return largest > 0 ? normalized(direction / largest) : Vec3{};
}

}  // namespace

Vec3 Node::scale() const { return transformExtras(*this).scale; }
Vec3 Node::pivot() const { return transformExtras(*this).pivot; }
bool Node::matrixAutoUpdate() const { return !transformExtras(*this).ownMatrix; }
Mat4 Node::localMatrix() const { return detail::storeOf(*this).matrixFor(handle_.index, pose()); }

Status Node::setPose(const Pose& pose) const {
    SUREFOOT_TRY(requireFinite("position", pose.position));
    SUREFOOT_TRY(requireFinite("rotation", pose.rotation));
    detail::storeOf(*this).editState(handle_.index).pose = pose;
    detail::storeOf(*this).noteTransform(handle_.index);
    return {};
}

Status Node::setPosition(const Vec3& position) const { return setPose({position, rotation()}); }
Status Node::setRotation(const Quat& rotation) const { return setPose({position(), rotation}); }

Status Node::setScale(const Vec3& scale) const {
    SUREFOOT_TRY(requireFinite("scale", scale));
    writeTransformExtra(*this, &detail::NodeExtras::scale, scale);
    return {};
}

Status Node::setPivot(const Vec3& pivot) const {
    SUREFOOT_TRY(requireFinite("pivot", pivot));
    writeTransformExtra(*this, &detail::NodeExtras::pivot, pivot);
    return {};
}

void Node::setMatrixAutoUpdate(bool automatic) const {
    if (automatic == matrixAutoUpdate()) return;
    writeTransformExtra(*this, &detail::NodeExtras::ownMatrix, automatic ? std::nullopt : std::optional(localMatrix()));
}

Status Node::setLocalMatrix(const Mat4& matrix) const {
    for (const double element : matrix.elements) SUREFOOT_TRY(requireFinite("localMatrix", element));
    writeTransformExtra(*this, &detail::NodeExtras::ownMatrix, std::optional(matrix));
    return {};
}

Mat4 Node::worldMatrix() const { return detail::storeOf(*this).worldEntry(handle_.index).matrix; }
uint32_t Node::worldVersion() const { return detail::storeOf(*this).worldEntry(handle_.index).version; }
Mat4 Node::parentMatrix() const { return isInWorldFrame(*this) ? Mat4{} : parent().worldMatrix(); }

Pose Node::worldPose() const {
    if ((state().flags & NodeState::shapedFlag) != 0 && !matrixAutoUpdate()) return poseOf(worldMatrix());
    if (isInWorldFrame(*this)) return pose();
    const Mat4 frame = parentMatrix();
    return {transformPoint(frame, position()), poseOf(frame).rotation * rotation()};
}

std::optional<Pose> Node::poseFromWorld(const Pose& world) const {
    if (isInWorldFrame(*this)) return world;
    const Mat4 frame = parentMatrix();
    const std::optional<Mat4> back = inverse(frame);
    if (!back) return std::nullopt;
    return Pose{transformPoint(*back, world.position), inverse(poseOf(frame).rotation) * world.rotation};
}

Result<Quat> Node::rotationToward(const Vec3& point, const Vec3& up) const {
    SUREFOOT_TRY(requireFinite("point", point));
    SUREFOOT_TRY(requireFinite("up", up));
    const Vec3 backward = unitAlong(worldMatrix().column(3) - point);
    if (!(lengthSquared(backward) > 0)) return Error{"point", "must not be the node's own position"};
    const Vec3 across = cross(unitAlong(up), backward);
    if (!(lengthSquared(across) > 1e-24)) return Error{"point", "must not lie along up, nor up be zero"};
    const Vec3 right = normalized(across);
    const Quat inWorld = rotationFromAxes(right, cross(backward, right), backward);
    return isInWorldFrame(*this) ? inWorld : inverse(poseOf(parentMatrix()).rotation) * inWorld;
}

Status Node::lookAt(const Vec3& point, const Vec3& up) const {
    const Result<Quat> aim = rotationToward(point, up);
    if (!aim) return aim.error();
    return setRotation(*aim);
}

}  // namespace surefoot
