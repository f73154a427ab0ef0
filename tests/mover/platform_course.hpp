#pragma once

#include "mover/course.hpp"

namespace surefoot {

/// A course with one thing that moves, at several step rates.
class PlatformCourse : public Course, public testing::WithParamInterface<int> {
protected:
    void SetUp() override { dt = 1.0 / GetParam(); }

    void addPlatform(const Vec3& low, const Vec3& high) { platform = block(low, high, SurfaceKind::moving); }
    /// Moves the platform, about its centre, and then the character.
    MoverReport drive(const Vec3& velocity, const Vec3& spin = {}) {
        const Pose& pose = world.find(platform)->pose;
        world
            .move(platform,
                  {pose.position + velocity * dt, rotationAbout(normalized(spin), length(spin) * dt) * pose.rotation})
            .orAbort();
        if (tellsMotion) world.setMotion(platform, {velocity, spin, inverseMass}, dt).orAbort();
        checksEveryStep = false;
        const MoverReport report = step();
        EXPECT_GT(gap(), 0);
        return report;
    }
    void driveFor(double seconds, const Vec3& velocity, const auto& afterEachStep) {
        for (long i = std::lround(seconds / dt); i > 0 && !HasFailure(); --i) afterEachStep(drive(velocity));
    }
    void driveFor(double seconds, const Vec3& velocity) {
        driveFor(seconds, velocity, [](const MoverReport& /*report*/) {});
    }
    /// In the platform's frame.
    [[nodiscard]] Vec3 spot() const { return toLocal(world.find(platform)->pose, state.position); }

    SurfaceId platform{};
    bool tellsMotion = true;
    double inverseMass = 0;
};

}  // namespace surefoot
