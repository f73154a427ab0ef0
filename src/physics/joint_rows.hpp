#pragma once

#include <array>

#include "physics/mass.hpp"
#include "physics/solver.hpp"

namespace surefoot {

/// One of a joint's two bodies, in the middle of a step.
struct JointBody {
    Pose pose;   ///< Of its centre of mass.
    Pose frame;  ///< The joint's, in that.
    InverseMass inverseMass;
};

/// A joint's equations at one instant, each of which limits one relative speed. Index 0 is the connected body.
///
/// A solver takes equations one at a time. They then undo each other's work where an anchor is far from a centre of
/// mass, and a motor or limit on an arm sags and rings. So each is first made independent of the joint's equalities, in
/// the measure of the bodies' masses, and one pass solves a joint exactly.
class JointRows {
public:
    using Velocities = std::array<Velocity, 2>;
    struct Load {
        double force = 0, torque = 0;
    };

    /// Starts from `joint.impulses`.
    void setUp(const SolverJoint& joint, const std::array<JointBody, 2>& bodies, double dt);
    /// Applies that share of the impulses of the last step.
    void warmStart(double share, Velocities& velocities);
    /// Returns whether it changed anything.
    bool solve(Velocities& velocities);
    /// How to shift and turn the bodies so that the joint is nearer to closed. Nothing if it is closed.
    [[nodiscard]] std::optional<Velocities> correction() const;

    [[nodiscard]] SolverJoint::Impulses impulses() const;
    [[nodiscard]] Load load() const;

private:
    /// Places in `SolverJoint::Impulses`, which are stored.
    enum Slot : uint8_t { linearSlots = 0, angularSlots = 3, motorSlot = 6, lowerSlot, upperSlot, swingSlot };
    enum class Role : uint8_t { equality, limit, drive };

    /// The speed is `linear` times the difference of the velocities, plus each `angular` times its body's spin.
    struct Direction {
        Vec3 linear;
        std::array<Vec3, 2> angular;

        [[nodiscard]] double speedOf(const Velocities& velocities) const;
        [[nodiscard]] Direction operator-() const { return {-linear, {-angular[0], -angular[1]}}; }
    };
    struct Row {
        uint8_t slot = 0;
        Role role = Role::equality;
        Direction direction;
        double error = 0;  ///< A limit is kept while this is at least 0.
        double speed = 0;  ///< That it aims for.
        double least = -infinity, most = infinity, softness = 0;

        Vec3 force, torque;             ///< On the joint's own body at its anchor, for an impulse of 1.
        std::array<double, 6> parts{};  ///< How much of each equality has been taken out of it.
        Velocities response;            ///< To an impulse of 1.
        double inverseMass = 0;
        double impulse = 0;
    };
    struct Geometry;

    void addLocks(const Geometry& at, bool alongAxis);
    void addRotationLocks(const Geometry& at, bool aboutAxis);
    void addTravel(const Geometry& at, const Direction& direction, double roomBelow, double roomAbove, double toTarget);
    void addTwist(const Geometry& at);
    void addSpan(const Geometry& at);
    void addLimit(const Geometry& at, uint8_t slot, const Direction& direction, double room);
    /// Equalities must come first. A row that the bodies cannot follow, as across a 2D world, is left out.
    void add(const Geometry& at, Row row);

    std::array<Row, 8> rows_;
    size_t count_ = 0, equalityCount_ = 0;
    double dt_ = 0;
};

}  // namespace surefoot
