#include "rivals/jolt_rays.hpp"

// clang-format off
#include "rivals/jolt_world.hpp"
// clang-format on
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace surefoot::bench {
namespace {

JPH::ShapeRefC sphereOrCapsule(const Shape& shape) {
    if (const auto* sphere = std::get_if<Sphere>(&shape))
        return new JPH::SphereShape(static_cast<float>(sphere->radius));
    const auto& capsule = std::get<Capsule>(shape);
    return new JPH::CapsuleShape(static_cast<float>(capsule.halfHeight), static_cast<float>(capsule.radius));
}

}  // namespace

JoltCaster::JoltCaster(std::span<const Workload::Piece> level)
    : world_(std::make_unique<JoltWorld>(static_cast<uint32_t>(level.size()) + 16)) {
    for (const Workload::Piece& piece : level) world_->addFixed(*piece.shape, piece.pose);
    world_->system().OptimizeBroadPhase();
}

JoltCaster::~JoltCaster() = default;

void JoltCaster::castRays(std::span<const Ray> rays, std::span<double> distances) const {
    const JPH::PhysicsSystem& system = world_->system();
    for (size_t i = 0; i < rays.size(); ++i) {
        const Ray& ray = rays[i];
        const JPH::RRayCast cast{JPH::RVec3(toJolt(ray.origin)), toJolt(ray.direction * ray.maxDistance)};
        JPH::RayCastResult hit;
        distances[i] = infinity;
        if (!system.GetNarrowPhaseQueryNoLock().CastRay(cast, hit)) continue;
        const JPH::Body* body = system.GetBodyLockInterfaceNoLock().TryGetBody(hit.mBodyID);
        if (body->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, cast.GetPointOnRay(hit.mFraction)).IsNormalized())
            distances[i] = hit.mFraction * ray.maxDistance;
    }
}

void JoltCaster::castShapes(const Shape& shape, bool shrunken, std::span<const Ray> paths,
                            std::span<double> distances) const {
    const JPH::ShapeRefC solid = sphereOrCapsule(shape);
    JPH::ShapeCastSettings settings;
    settings.mBackFaceModeTriangles = settings.mBackFaceModeConvex = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    settings.mUseShrunkenShapeAndConvexRadius = shrunken;
    for (size_t i = 0; i < paths.size(); ++i) {
        const Ray& path = paths[i];
        const JPH::RVec3 start(toJolt(path.origin));
        const JPH::RShapeCast cast(solid, JPH::Vec3::sOne(), JPH::RMat44::sTranslation(start),
                                   toJolt(path.direction * path.maxDistance));
        JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> nearest;
        world_->system().GetNarrowPhaseQueryNoLock().CastShape(cast, settings, start, nearest);
        distances[i] = nearest.HadHit() ? nearest.mHit.mFraction * path.maxDistance : infinity;
    }
}

}  // namespace surefoot::bench
