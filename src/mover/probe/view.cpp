#include "mover/probe/view.hpp"

#include "mover/motor/tolerances.hpp"

namespace surefoot::detail {

Bounds View::turnedBounds(const Bounds& region) const {
    const auto& [x, y, z, w] = frame->rotation;
    const Vec3 middle = centreOf(region), half = region.high - middle;
    const std::array<Vec3, 3> rows{{{1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)},
                                    {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)},
                                    {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)}}};
    const auto extent = [&](const Vec3& row) { return dot({std::abs(row.x), std::abs(row.y), std::abs(row.z)}, half); };
    return boundsAround(frame->position + Vec3{dot(rows[0], middle), dot(rows[1], middle), dot(rows[2], middle)},
                        {extent(rows[0]), extent(rows[1]), extent(rows[2])});
}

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
