#pragma once

#include "course.hpp"
#include "surefoot/geometry/volumes.hpp"

namespace surefoot {

/// A course that is run at each of `stepRates`.
class CourseAtRates : public Course, public testing::WithParamInterface<int> {
protected:
    CourseAtRates() { dt = 1.0 / GetParam(); }

    SurfaceId volume(const Vec3& low, const Vec3& high, const MovementVolumeDef& def) {
        const SurfaceId id = *world.add(Box{(high - low) * 0.5}, {.pose = {(low + high) * 0.5}, .sensor = true});
        setMovementVolume(world, id, def).orAbort();
        return id;
    }
    /// How far it goes in that time.
    Vec3 travel(double seconds) {
        const Vec3 from = state.position;
        run(seconds);
        return state.position - from;
    }
    /// Returns how long that took, and fails if it takes more than `seconds`.
    double runUntil(double seconds, const auto& isDone) {
        double time = 0;
        while (!isDone() && time < seconds) {
            step();
            time += dt;
        }
        EXPECT_TRUE(isDone()) << "at " << testing::PrintToString(state.position);
        return time;
    }
    double runUntilMode(double seconds, ModeId mode) {
        return runUntil(seconds, [&] { return state.mode == mode; });
    }
    std::vector<ModeId> modesWithin(double seconds) {
        std::vector<ModeId> modes;
        run(seconds, [&](const MoverReport& report) {
            if (report.modeChanged) modes.push_back(state.mode);
        });
        return modes;
    }
};

inline const auto stepRates = testing::Values(30, 60, 144);

}  // namespace surefoot
