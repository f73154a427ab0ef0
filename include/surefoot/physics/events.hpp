#pragma once

#include <span>

#include "surefoot/scene/node_state.hpp"

namespace surefoot {

/// One point at which two colliders touch, as the step found them before moving them, in the world's frame.
struct ContactPoint {
    Vec3 pointOnA;
    Vec3 pointOnB;
    Vec3 normal;            ///< From A to B, of length 1.
    double separation = 0;  ///< In metres; negative where they overlap.
    double impulse = 0;     ///< Along the normal, in newton seconds. An estimate, made as if they touched nothing else.
};

/// In the order in which a step reports them.
enum class PhysicsEventKind : uint8_t {
    collisionStart,
    triggerEnter,
    collisionStay,
    collisionEnd,
    triggerExit,
    sleep,
    wake,
    jointBroken,
};

/// Something that happened in a step. In a trigger event A is the sensor. Sleep and wake name only `bodyA`. The nodes
/// of an end or an exit may have been removed. A character that is not solid is `bodyB`, and has no `colliderB`.
struct PhysicsEvent {
    PhysicsEventKind kind = PhysicsEventKind::collisionStart;
    NodeId bodyA, colliderA;
    NodeId bodyB, colliderB;

    // Only for a collision's start or stay.

    std::span<const ContactPoint> contacts;
    Vec3 relativeVelocity;  ///< Of A against B, in m/s, at the first contact and before they met.
    double impulse = 0;     ///< The sum over `contacts`, in newton seconds.

    NodeId joint;  ///< The node of a joint that broke. A is its body, and B the connected one or none.
};

}  // namespace surefoot
