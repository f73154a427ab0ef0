#include "surefoot/physics/pose_target.hpp"

#include "base/checks.hpp"

namespace surefoot {

void detail::describe(Fields& fields, PoseTargetState& state) {
    fields("", state.pose);
    fields("previous", state.previous);
}

Result<PoseTarget::Parts> PoseTarget::make(const Pose& pose) {
    SUREFOOT_TRY(requireFinite("position", pose.position));
    SUREFOOT_TRY(requireFinite("rotation", pose.rotation));
    return Parts{{pose, pose}};
}

Status PoseTarget::setPose(const Pose& pose) const {
    SUREFOOT_TRY(make(pose));
    state().pose = pose;
    return {};
}

}  // namespace surefoot
