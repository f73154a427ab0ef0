#pragma once

#include "audit/walker.hpp"
#include "base/random.hpp"
#include "surefoot/base/function_ref.hpp"

namespace surefoot::audit {

/// Chooses the moves to try from one place.
class Repertoire {
public:
    /// Carries out a move and notes where it led.
    using Attempt = FunctionRef<Trip(const Move&)>;

    Repertoire(const Course& course, uint64_t seed) : course_(course), random_(seed) {}

    /// Short walks all round, and jumps and drops wherever those meet a wall or an edge. Returns whether any did.
    bool survey(const MoverState& from, Attempt attempt);
    /// One of all the things that a player who is stuck might try.
    Move improvise(const MoverState& from);
    /// A walk over open ground, slow enough to stop about where it should.
    [[nodiscard]] Move stroll(const Vec3& from, const Vec3& to) const;

private:
    /// The pace at which a step covers at most `distance`.
    [[nodiscard]] double paceFor(double distance) const;
    [[nodiscard]] uint32_t wholeFlight() const { return course_.stepsIn(3); }
    double anyYaw();
    uint32_t partOfJump();
    Leg runUp(double yaw);
    void tryWall(const Leg& walk, Attempt attempt);
    void tryEdge(const Leg& walk, Attempt attempt);
    void tryTrigger(const Leg& walk, Attempt attempt);
    void tryOneWayFaces(const MoverState& from, Attempt attempt);
    void tryDepths(bool submerged, Attempt attempt);

    const Course& course_;
    Random random_;
};

}  // namespace surefoot::audit
