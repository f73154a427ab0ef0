#pragma once

#include <vector>

#include "physics/character_bodies.hpp"

namespace surefoot::detail {

/// Shows the world's sensors where characters went in a step. It does nothing in a world without sensors.
class CharacterSensing {
public:
    /// Call it just before the characters walk. Whatever put them where they are, such as a teleport, is no path.
    void noteStarts(const Scene& scene, PhysicsWorld& world, double dt);
    /// Call it just after.
    void showPaths(const Scene& scene, PhysicsWorld& world);

private:
    struct Start {
        uint32_t row;
        Vec3 carriedFrom, position;
    };

    bool showsAll_ = false;
    std::vector<Start> starts_;
};

}  // namespace surefoot::detail
