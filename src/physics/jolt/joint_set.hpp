#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Physics/Collision/GroupFilter.h>

#include <deque>

#include "physics/jolt/constraint.hpp"
#include "physics/jolt/contacts.hpp"
#include "physics/jolt/system.hpp"

namespace surefoot::jolt {

/// The joints of one step. Jolt's constraints hold pointers to bodies, so they are in its system only during an update.
class JointSet {
public:
    explicit JointSet(const std::vector<BodyEntry>& entries);

    /// Borrows them for the step.
    void begin(std::span<SolverJoint> joints, float dt);
    /// Before and after each update. Bodies that the update will set moving through joints are woken first.
    void attach(System& system);
    void detach(System& system);
    /// Whether the update overloaded a joint, and so must be taken back and run without it.
    [[nodiscard]] bool breakOverloaded();
    /// Tells the joints what the last update did. If that was taken back for good, none has broken.
    void finish(bool updated);

private:
    /// Keeps pairs of bodies from colliding. A body's sub-group is its slot.
    class Exclusions final : public JPH::GroupFilter {
    public:
        [[nodiscard]] bool CanCollide(const JPH::CollisionGroup& one, const JPH::CollisionGroup& two) const override;

        std::vector<std::pair<uint32_t, uint32_t>> pairs;  ///< Sorted, each with its lower slot first.
    };

    /// Null for the world, and for a static body that the solver does not hold.
    [[nodiscard]] JPH::Body* bodyIn(uint32_t slot) const;
    [[nodiscard]] JPH::Body& heldBody(const SolverJoint::End& end) const;
    [[nodiscard]] uint32_t groupOf(uint32_t slot);
    void exclude(uint32_t one, uint32_t two);
    void groupBodies();
    void markGroupsAboutToBeHit(System& system);
    void wakeGroups(System& system);

    const std::vector<BodyEntry>& entries_;
    std::span<SolverJoint> joints_;
    float dt_ = 0;
    size_t breakRounds_ = 0;
    Exclusions exclusions_;
    std::deque<std::optional<JointConstraint>> constraints_;  ///< Room that is used again.
    std::vector<JPH::Constraint*> attached_;

    // Dynamic bodies that joints connect form a group, which is named by one of its slots.
    std::vector<uint32_t> groupLinks_;  ///< By slot, towards that one.
    std::vector<uint32_t> members_;
    std::vector<uint8_t> groupMoves_;  ///< By slot.
};

}  // namespace surefoot::jolt
