#include "mover/probe/view.hpp"

#include "mover/motor/tolerances.hpp"

namespace surefoot::detail {

Pose View::placed(const Surface& surface) const {
    Pose pose = surface.def.pose;
    if (time != 0 && surface.travel > 0) pose = surface.motion->poseAfter(pose, time);
    if (frame == nullptr) return pose;
    pose = {toLocal(*frame, pose.position), inverse(frame->rotation) * pose.rotation};
    if (std::abs(pose.rotation.x) + std::abs(pose.rotation.z) < tolerance::unnoticedTilt)
        pose.rotation.x = pose.rotation.z = 0;
    return pose;
}

}  // namespace surefoot::detail
