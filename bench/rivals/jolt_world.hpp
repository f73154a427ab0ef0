#pragma once

// clang-format off
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <memory>

#include "surefoot/geometry/shape.hpp"

namespace surefoot::bench {

inline JPH::Vec3 toJolt(const Vec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

/// Jolt as its own samples set it up, on one thread, with nothing of ours in it.
class JoltWorld {
public:
    static constexpr JPH::ObjectLayer fixedLayer = 0, movingLayer = 1;

    explicit JoltWorld(uint32_t bodyCapacity);

    /// Takes a box or a triangle mesh.
    JPH::BodyID addFixed(const Shape& shape, const Pose& pose);
    JPH::BodyID addCrate(const Box& box, const Pose& pose, double mass, bool maySleep = true);
    void step(double dt);

    JPH::PhysicsSystem& system() { return system_; }
    JPH::TempAllocator& allocator() { return allocator_; }

private:
    struct Globals {
        Globals();
    };

    Globals globals_;
    JPH::TempAllocatorImplWithMallocFallback allocator_{64 << 20};
    JPH::JobSystemSingleThreaded jobs_{JPH::cMaxPhysicsJobs};
    JPH::BroadPhaseLayerInterfaceTable broadLayers_{2, 2};
    JPH::ObjectLayerPairFilterTable layerPairs_{2};
    std::unique_ptr<JPH::ObjectVsBroadPhaseLayerFilterTable> broadFilter_;
    JPH::PhysicsSystem system_;
};

}  // namespace surefoot::bench
