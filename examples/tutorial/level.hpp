// level.hpp: the level, and the kind of character that walks in it.
#pragma once

#include <surefoot/mover/mover.hpp>

using namespace surefoot;

constexpr double dt = 1.0 / 60;  // Seconds in a tick.
constexpr Vec3 start{0, 1, 0};
constexpr SurfaceId island{100};  // An id of our own choosing, by which we know the goal.

// A box between two corners.
inline void addBlock(CollisionWorld& world, const Vec3& low, const Vec3& high, SurfaceId id = SurfaceId::none) {
    world.add(Box{.halfExtents = (high - low) / 2}, {.id = id, .pose = {.position = (low + high) / 2}}).value();
}

inline CollisionWorld buildLevel() {
    CollisionWorld world;
    addBlock(world, {-4, -1, -11}, {4, 0, 4});  // The ground.
    for (int i = 1; i <= 4; ++i)                // Four stairs. The last is the terrace.
        addBlock(world, {-2, 0, -11}, {2, 0.25 * i, -2.5 - 0.5 * i});
    addBlock(world, {-2, 1, -8.5}, {2, 1.8, -8});  // The hurdle.
    addBlock(world, {-2, -1, -19}, {2, 5, -15});   // The tower.
    addBlock(world, {-4, -1, -44}, {4, 1, -36}, island);
    return world;
}

inline MoverSettings heroSettings() {
    return {.moveSpeed = 5, .groundSnapDistance = 0.3, .feel = Feel::platformer(), .jumpHeight = 1.2};
}
