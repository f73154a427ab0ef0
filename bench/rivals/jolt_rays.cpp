#include "rivals/jolt_rays.hpp"

// clang-format off
#include "rivals/jolt_world.hpp"
// clang-format on
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

namespace surefoot::bench {

std::function<size_t()> joltRayCaster(const TriangleMesh& level, const std::vector<Ray>& rays) {
    const auto world = std::make_shared<JoltWorld>(16);
    world->addFixed(level, {});
    world->system().OptimizeBroadPhase();
    return [world, rays] {
        size_t hits = 0;
        for (const Ray& ray : rays) {
            const JPH::RRayCast cast{JPH::RVec3(toJolt(ray.origin)), toJolt(ray.direction * ray.maxDistance)};
            JPH::RayCastResult hit;
            if (!world->system().GetNarrowPhaseQueryNoLock().CastRay(cast, hit)) continue;
            const JPH::Body* body = world->system().GetBodyLockInterfaceNoLock().TryGetBody(hit.mBodyID);
            hits +=
                body->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, cast.GetPointOnRay(hit.mFraction)).IsNormalized();
        }
        return hits;
    };
}

}  // namespace surefoot::bench
