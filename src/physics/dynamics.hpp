#pragma once

#include "physics/registry.hpp"

namespace surefoot::detail {

/// Keeps the solver's copy of the world, from the first step that has a dynamic body, and runs it.
class Dynamics {
public:
    Dynamics(Registry& registry, const SolverSettings& settings)
        : registry_(registry), store_(registry.store), pending_(registry.pending), settings_(settings) {}

    /// Makes the solver if there is none, and gives it the records that it lacks. It changes no result.
    void prepare();
    /// Hands the solver all that has changed. Returns whether this step needs it.
    bool begin();
    /// For a body that is not dynamic, and that the step has just moved from `start`.
    void follow(const BodyRecord& body, const Pose& start, const Velocity& velocity);
    /// Only if `begin` said so. Gives the dynamic bodies their new states.
    void solve(double dt, const Vec3& gravity, std::span<SolverJoint> joints, Executor* executor);

    // Of the last step, in rising order.

    /// The dynamic bodies that it may have changed.
    [[nodiscard]] std::span<const uint32_t> active() const { return active_; }
    /// Those of them that report events, and fell asleep or woke.
    [[nodiscard]] std::span<const uint32_t> restChanged() const { return restChanged_; }
    /// Those of them that are swept, with where they began.
    [[nodiscard]] std::span<const std::pair<uint32_t, Pose>> sweeps() const { return sweeps_; }
    [[nodiscard]] std::span<const SolverContact> contacts() const;
    /// Whether the solver looked for all the contacts of a body that reports events, or that touches one.
    [[nodiscard]] bool searchedAround(uint32_t slot) const;

    /// Empty unless the last step used the solver. It lasts until the next call.
    [[nodiscard]] std::span<const std::byte> save() const;
    /// After the registry has been restored.
    void restore(std::span<const std::byte> bytes);
    /// In place of `restore`, for bytes that this solver cannot use. Dynamic bodies take their poses, velocities and
    /// sleep from their components, and the next step finds their contacts.
    void rebuild();

private:
    void provideSolver();
    /// If the host program has replaced the allocator that the solver's memory came from, goes on with a new solver.
    void replaceStrandedSolver();
    void copyToSolver(uint32_t slot);
    void placeDisplaced();
    /// The solver knows a static body as a body for each collider, in that collider's slot. So one can come or go at no
    /// cost to the rest. This visits the slots and poses of whatever the solver may know the body as.
    void forEachSolverSlot(const BodyRecord& body, FunctionRef<void(uint32_t slot, const Pose& pose)> visit) const;
    void place(const BodyRecord& body);
    [[nodiscard]] SolverPart partOf(const ColliderRecord& collider) const;
    void put(const BodyRecord& body);
    void putStatic(const ColliderRecord& collider);
    void applyCommand(const Command& command, double dt);
    void turnGravityInZones(const Vec3& gravity);
    void findNearbyCharacters(double dt);
    /// A character is in the solver only while it is near a dynamic body that is awake.
    void placeNearbyCharacters(double dt);
    void readBack(uint32_t slot);
    /// The dynamic bodies whose state the solver holds. Any others start afresh in the next step.
    std::span<const uint32_t> settledSlots() const;

    Registry& registry_;
    BodyStore& store_;
    PendingWork& pending_;
    SolverSettings settings_;
    std::unique_ptr<Solver> solver_;
    bool inUse_ = false;
    bool solved_ = false;
    SlotQueue characters_, nearCharacters_;
    SlotQueue remade_, displaced_, commanded_;

    std::vector<uint32_t> active_, restChanged_;
    std::vector<uint8_t> beganAwake_;  ///< By slot, for active bodies.
    std::vector<std::pair<uint32_t, Pose>> sweeps_;
    std::vector<SolverPart> parts_;
    mutable std::vector<uint32_t> slots_;
    mutable std::vector<std::byte> bytes_;
};

}  // namespace surefoot::detail
