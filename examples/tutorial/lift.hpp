// lift.hpp: a pillar that rises from the terrace to the top of the tower.
#pragma once

#include <algorithm>

#include "level.hpp"

// In every ten seconds it waits for four, rises for two, waits for two and sinks for two.
inline Vec3 liftPosition(uint64_t tick) {
    const double time = static_cast<double>(tick % 600) * dt;
    const double risen = 2 * (std::clamp(time, 4.0, 6.0) - 4) - 2 * (std::clamp(time, 8.0, 10.0) - 8);
    return {0, risen - 2, -13};
}

inline SurfaceId addLift(CollisionWorld& world) {
    return world.add(Box{{2, 3, 2}}, {.pose = {.position = liftPosition(0)}, .kind = SurfaceKind::moving}).value();
}

// Puts the lift where it is at the end of this tick, and says how fast it came there.
inline void moveLift(CollisionWorld& world, SurfaceId lift, uint64_t tick) {
    const Vec3 from = liftPosition(tick), to = liftPosition(tick + 1);
    world.move(lift, {.position = to}).orAbort();
    world.setMotion(lift, {.linearVelocity = (to - from) / dt}, dt).orAbort();
}
