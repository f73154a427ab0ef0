#pragma once

#include <algorithm>

#include "classes.hpp"
#include "conversions.hpp"

namespace surefoot::godot {

/// Something that a character touched. It has the getters of `KinematicCollision3D`, which only the engine can fill.
struct SlideCollision {
    static constexpr const char *className = "SurefootCollision", *baseName = "RefCounted";

    static void registerClass() {
        const Class<SlideCollision> collision;
        collision.method<&SlideCollision::getPosition>("get_position");
        collision.method<&SlideCollision::getNormal>("get_normal");
        collision.method<&SlideCollision::getAngle>("get_angle");
        collision.method<&SlideCollision::getCollider>("get_collider", {}, "Node3D");
        collision.method<&SlideCollision::getColliderId>("get_collider_id");
    }

    explicit SlideCollision(Object /*self*/) {}

    [[nodiscard]] Vector3 getPosition() const { return rounded(point); }
    [[nodiscard]] Vector3 getNormal() const { return rounded(normal); }
    [[nodiscard]] double getAngle() const { return std::acos(std::clamp(dot(normal, up), -1.0, 1.0)); }
    [[nodiscard]] Object getCollider() const { return Object::withId(collider); }
    [[nodiscard]] int64_t getColliderId() const { return static_cast<int64_t>(collider); }

    Vec3 point, normal, up;
    uint64_t collider = 0;
};

}  // namespace surefoot::godot
