#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "surefoot/scene/node_state.hpp"

namespace surefoot {

/// A joint for one step. The solver keeps nothing of it, so its bodies may be put in afresh, or restored, at any time.
struct SolverJoint {
    /// As `JointType`.
    enum class Kind : uint8_t { fixed, hinge, slider, spherical, rope, spring };
    using Impulses = std::array<double, 10>;
    struct End {
        static constexpr uint32_t world = UINT32_MAX;

        uint32_t slot = world;
        bool still = true;  ///< The body cannot move, so `frame` is in the world's frame and not the body's.
        Pose frame;         ///< +X is along the axis.
        std::span<const NodeId> colliders;  ///< Of a static body. The solver may hold each in its node's slot.
    };
    struct Motor {
        double speed = 0, maxForce = 0;
        std::optional<double> target;
    };

    Kind kind = Kind::fixed;
    End own, connected;
    double lower = -infinity,
           upper = infinity;  ///< Of the angle, travel, or twist. `upper` is a rope's or spring's length.
    double swing = infinity;
    std::optional<Motor> motor;
    double stiffness = 0, damping = 0;
    double breakForce = infinity, breakTorque = infinity;
    bool collides = false;
    uint32_t iterations = 1;

    // What a step changes.

    Impulses impulses{};  ///< What the next step starts from.
    double force = 0, torque = 0;
    bool broken = false;
};

}  // namespace surefoot
