#pragma once

#include "physics/jolt/contacts.hpp"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

namespace surefoot::jolt {

/// Resists rolling and spinning at contacts, which Jolt does not. Each contact of the last update becomes a constraint
/// for the next, with a torque limited by the impulse that pressed the two together. So it holds no state of its own.
class RollingFriction {
public:
    explicit RollingFriction(const std::vector<BodyEntry>& entries) : entries_(entries) {}

    /// For each body as it comes and goes.
    void enrol(const BodyEntry& entry) { bodyCount_ += entry.resistsTurning ? 1 : 0; }
    void withdraw(const BodyEntry& entry) { bodyCount_ -= entry.resistsTurning ? 1 : 0; }

    /// Adds the constraints for one update, after all others.
    void begin(JPH::PhysicsSystem& system);
    /// Removes them, leaving the order of the others as it was.
    void end(JPH::PhysicsSystem& system);

private:
    void add(JPH::PhysicsSystem& system, const JPH::SubShapeIDPair& contact, JPH::Vec3Arg normalOnSecond,
             float impulse);

    const std::vector<BodyEntry>& entries_;
    size_t bodyCount_ = 0;
    std::vector<JPH::Ref<JPH::TwoBodyConstraint>> constraints_;  ///< Kept for later updates.
    size_t used_ = 0;
    std::vector<std::byte> contacts_;
};

}  // namespace surefoot::jolt
