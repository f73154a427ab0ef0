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

    Repertoire(const Course& course, bool mayCrouch, uint64_t seed)
        : course_(course), mayCrouch_(mayCrouch), random_(seed) {}

    /// Short walks all round, and jumps and drops wherever those meet a wall or an edge. Returns whether any did.
    bool survey(const Vec3& from, Attempt attempt);
    /// One of all the things that a player who is stuck might try.
    Move improvise();

private:
    /// The pace at which a step covers at most `distance`.
    [[nodiscard]] double paceFor(double distance) const;
    [[nodiscard]] uint32_t wholeFlight() const { return course_.stepsIn(3); }
    double anyYaw();
    uint32_t partOfJump();
    Leg runUp(double yaw);
    void tryWall(const Leg& walk, Attempt attempt);
    void tryEdge(const Leg& walk, Attempt attempt);

    const Course& course_;
    bool mayCrouch_;
    Random random_;
};

}  // namespace surefoot::audit
