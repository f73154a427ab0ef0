#pragma once

#include "physics/jolt/jolt.hpp"

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhase.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include "physics/jolt/headroom.hpp"
#include "physics/solver.hpp"

namespace surefoot::jolt {

inline constexpr JPH::BroadPhaseLayer fixedTree(0), movingTree(1);

[[nodiscard]] JPH::ObjectLayer layerOf(SolverRole role);

/// A Jolt system of one capacity, with our settings and layers.
class System {
public:
    System(const SolverSettings& settings, const Capacity& capacity, Headroom& headroom);

    JPH::PhysicsSystem& physics() { return physics_; }
    JPH::TempAllocator& scratch() { return scratch_; }
    [[nodiscard]] const Capacity& capacity() const { return capacity_; }
    [[nodiscard]] std::span<const JPH::BodyID> awakeBodies() const {
        return {physics_.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody),
                physics_.GetNumActiveBodies(JPH::EBodyType::RigidBody)};
    }
    /// Adds bodies to the broad phase, asleep, and empties `ids`.
    void add(std::vector<JPH::BodyID>& ids);
    /// Gives the tree of moving bodies a form that depends only on where they are. `ids` lists them all.
    void replantMovingTree(std::vector<JPH::BodyID>& ids);
    /// Tells the trees of bounds that were changed by hand. It may reorder `ids`.
    void noteNewBounds(std::vector<JPH::BodyID>& ids);

private:
    JPH::BroadPhase& broadPhase();

    class Layers final : public JPH::BroadPhaseLayerInterface,
                         public JPH::ObjectVsBroadPhaseLayerFilter,
                         public JPH::ObjectLayerPairFilter {
    public:
        explicit Layers(Headroom& headroom) : headroom_(headroom) {}

    private:
        [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
        [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override;
        [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer, JPH::BroadPhaseLayer tree) const override;
        [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer one, JPH::ObjectLayer two) const override;

        Headroom& headroom_;
    };

    Capacity capacity_;
    Layers layers_;
    JPH::TempAllocatorImplWithMallocFallback scratch_;
    JPH::PhysicsSystem physics_;
    size_t addedSinceTidying_ = 0;
};

}  // namespace surefoot::jolt
