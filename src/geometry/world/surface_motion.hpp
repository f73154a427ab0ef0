#pragma once

#include <algorithm>

#include "surefoot/geometry/collision_world.hpp"

namespace surefoot::detail {

/// What a surface has been told of its motion. `pose` is where it stands now; all vectors are in the world's frame.
struct KnownMotion {
    SurfaceMotion given;
    double dt = 0;  ///< 0 until it has been told anything.

    [[nodiscard]] Vec3 velocityAt(const Pose& pose, const Vec3& point) const {
        return given.linearVelocity + cross(given.angularVelocity, point - pose * given.centre);
    }

    /// How much an impulse of 1 N s at `point`, along the unit vector `direction`, changes that point's speed along it.
    [[nodiscard]] double inverseMassAt(const Pose& pose, const Vec3& point, const Vec3& direction) const {
        const Vec3 arm =
            rotate(inverse(pose.rotation * given.inertiaAxes), cross(point - pose * given.centre, direction));
        return given.inverseMass + dot({arm.x * arm.x, arm.y * arm.y, arm.z * arm.z}, given.inverseInertia);
    }

    /// Where it stands `steps` later, or earlier if that is negative.
    [[nodiscard]] Pose poseAfter(const Pose& pose, double steps) const {
        const Vec3 shift = given.linearVelocity * (steps * dt);
        const double spin = length(given.angularVelocity);
        if (spin == 0) return {pose.position + shift, pose.rotation};
        const Quat rotation = rotationAbout(given.angularVelocity / spin, spin * steps * dt) * pose.rotation;
        return {pose * given.centre + shift - rotate(rotation, given.centre), rotation};
    }

    /// The furthest that a point within `radius` of the centre gets from where it was, in one step.
    [[nodiscard]] double travelWithin(double radius) const {
        return length(given.linearVelocity) * dt + std::min(length(given.angularVelocity) * dt, 2.0) * radius;
    }
};

}  // namespace surefoot::detail
