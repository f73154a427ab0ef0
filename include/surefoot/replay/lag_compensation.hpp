#pragma once

#include <memory>

#include "surefoot/geometry/surface_history.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot {

/// What a ray into the past may find. It speaks of handles, since the nodes may have been removed by now.
struct PastQuery {
    CollisionFilter filter;          ///< The ray's own groups and mask.
    std::span<const NodeId> ignore;  ///< Characters, bodies and colliders, such as the shooter. Borrowed.
    bool includeSensors = false;
    /// If set, only what it is true for. It is given what a hit would name, in no fixed order.
    std::function<bool(NodeId collider, NodeId body)> predicate;
    size_t maxHits = SIZE_MAX;  ///< For `castRayAll`: how many to keep, nearest first.
};

/// Casts rays against a simulation's swept characters and moving bodies as they stood after a past step, without
/// rewinding it. Ticks are step numbers. It records each step by itself, also when a rollback repeats it.
class LagCompensator {
public:
    /// Starts with the present state. It borrows `simulation`, which must stay where it is for as long as this lasts.
    [[nodiscard]] static Result<LagCompensator> create(Simulation& simulation, const HistorySettings& settings = {});
    ~LagCompensator();
    LagCompensator(LagCompensator&& other) noexcept;
    LagCompensator& operator=(LagCompensator&& other) noexcept;

    /// Times from this tick up to the last finished step can be asked for.
    [[nodiscard]] uint64_t oldestTick() const;

    /// As those of `PhysicsWorld`, with static bodies as they stand now. They also refuse a time that is not held.
    /// A character without a solid collider of its own is hit on its capsule: `body` is its node, and `collider` false.
    Result<std::optional<BodyHit>> castRay(const Ray& ray, const PastTime& time, const PastQuery& query = {}) const;
    Status castRayAll(const Ray& ray, const PastTime& time, std::vector<BodyHit>& hits,
                      const PastQuery& query = {}) const;

private:
    class Past;
    explicit LagCompensator(std::unique_ptr<Past> past);

    std::unique_ptr<Past> past_;
};

}  // namespace surefoot
