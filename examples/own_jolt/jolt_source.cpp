#include "jolt_source.hpp"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <surefoot/geometry/shared_shape.hpp>

using namespace surefoot;

namespace {

Vec3 fromJolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
Vec3 fromJolt(const JPH::Float3& v) { return {v.x, v.y, v.z}; }
Quat fromJolt(JPH::QuatArg q) { return normalized(Quat{q.GetX(), q.GetY(), q.GetZ(), q.GetW()}); }
JPH::Vec3 toJolt(const Vec3& v) { return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}; }
JPH::AABox toJolt(const Bounds& bounds) { return {toJolt(bounds.low), toJolt(bounds.high)}; }

SurfaceId idOf(const JPH::TransformedShape& part) {
    return SurfaceId{JoltSource::ownerOf(part.mBodyID) << 32 | part.mSubShapeIDCreator.GetID().GetValue()};
}

CollisionFilter filterOf(const JPH::Body& body) { return {.groups = 1U << body.GetObjectLayer()}; }

bool isGivenWhole(const JPH::Shape& shape) {
    using enum JPH::EShapeSubType;
    const JPH::EShapeSubType type = shape.GetSubType();
    return type == Box || type == Sphere || type == Capsule || type == Cylinder || type == ConvexHull;
}

/// About its centre of mass, as Jolt keeps it.
Shape wholeShapeOf(const JPH::TransformedShape& part) {
    const JPH::Shape& shape = *part.mShape;
    const JPH::Vec3 scale = part.GetShapeScale().Abs();
    switch (shape.GetSubType()) {
        case JPH::EShapeSubType::Box:
            return Box{fromJolt(static_cast<const JPH::BoxShape&>(shape).GetHalfExtent() * scale)};
        case JPH::EShapeSubType::Sphere:
            return Sphere{static_cast<const JPH::SphereShape&>(shape).GetRadius() * scale.GetX()};
        case JPH::EShapeSubType::Capsule: {
            const auto& capsule = static_cast<const JPH::CapsuleShape&>(shape);
            return Capsule{capsule.GetRadius() * scale.GetX(), capsule.GetHalfHeightOfCylinder() * scale.GetY()};
        }
        case JPH::EShapeSubType::Cylinder: {
            const auto& cylinder = static_cast<const JPH::CylinderShape&>(shape);
            return Cylinder{cylinder.GetRadius() * scale.GetX(), cylinder.GetHalfHeight() * scale.GetY()};
        }
        default: {
            const auto& given = static_cast<const JPH::ConvexHullShape&>(shape);
            ConvexHull hull;
            for (JPH::uint i = 0; i < given.GetNumPoints(); ++i)
                hull.points.push_back(fromJolt(given.GetPoint(i) * part.GetShapeScale()));
            return hull;
        }
    }
}

/// For the part of `body` that stands at `pose`.
SurfaceMotion motionOf(const JPH::Body& body, const Pose& pose) {
    SurfaceMotion motion{.linearVelocity = fromJolt(body.GetLinearVelocity()),
                         .angularVelocity = fromJolt(body.GetAngularVelocity()),
                         .centre = toLocal(pose, fromJolt(body.GetCenterOfMassPosition()))};
    if (!body.IsDynamic()) return motion;
    const JPH::MotionProperties& mass = *body.GetMotionProperties();
    motion.inverseMass = mass.GetInverseMass();
    motion.inverseInertia = fromJolt(mass.GetInverseInertiaDiagonal());
    motion.inertiaAxes = inverse(pose.rotation) * fromJolt(body.GetRotation() * mass.GetInertiaRotation());
    return motion;
}

}  // namespace

JPH::BodyID JoltSource::bodyOf(SurfaceId surface) {
    return JPH::BodyID(static_cast<uint32_t>((static_cast<uint64_t>(surface) >> 32) - 1));
}

void JoltSource::forEachPart(const SourceQuery& query, const JPH::AABox& box,
                             FunctionRef<void(const JPH::TransformedShape&)> visit) const {
    JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> bodies;
    physics_.GetBroadPhaseQuery().CollideAABox(box, bodies);
    // Jolt's order depends on the history of its tree, and that of triangles must not.
    std::sort(bodies.mHits.begin(), bodies.mHits.end());
    for (const JPH::BodyID id : bodies.mHits) {
        const JPH::Body& body = *physics_.GetBodyLockInterfaceNoLock().TryGetBody(id);
        if (body.IsSensor() || ownerOf(id) == query.self || !query.filter.meets(filterOf(body))) continue;
        JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> parts;
        body.GetTransformedShape().CollectTransformedShapes(box, parts);
        for (const JPH::TransformedShape& part : parts.mHits) visit(part);
    }
}

void JoltSource::collectFiltered(const SourceQuery& query, TriangleSink& sink) const {
    const JPH::AABox box = toJolt(query.region);
    forEachPart(query, box, [&](const JPH::TransformedShape& part) {
        if (isGivenWhole(*part.mShape)) return;
        constexpr int most = JPH::Shape::cGetTrianglesMinTrianglesRequested;
        std::array<JPH::Float3, size_t{3} * most> corners;
        JPH::TransformedShape::GetTrianglesContext walk;
        part.GetTrianglesStart(walk, box, JPH::RVec3::sZero());
        while (const size_t count = part.GetTrianglesNext(walk, most, corners.data())) {
            for (size_t i = 0; i < 3 * count; i += 3)
                sink.add(fromJolt(corners[i]), fromJolt(corners[i + 1]), fromJolt(corners[i + 2]), idOf(part));
        }
    });
}

void JoltSource::findSurfaces(const SourceQuery& query, FunctionRef<void(SurfaceId)> found) const {
    forEachPart(query, toJolt(grown(query.region, topSpeed_ * query.dt)), [&](const JPH::TransformedShape& part) {
        if (isGivenWhole(*part.mShape)) found(idOf(part));
    });
}

std::optional<SourceSurface> JoltSource::describeSurface(SurfaceId surface) const {
    const JPH::BodyID id = bodyOf(surface);
    const JPH::Body* body = id.IsInvalid() ? nullptr : physics_.GetBodyLockInterfaceNoLock().TryGetBody(id);
    if (body == nullptr || !body->IsInBroadPhase()) return std::nullopt;
    JPH::SubShapeID path, rest;
    path.SetValue(static_cast<uint32_t>(surface));
    const JPH::TransformedShape part = body->GetTransformedShape().GetSubShapeTransformedShape(path, rest);
    if (!isGivenWhole(*part.mShape)) return std::nullopt;

    SourceSurface described{.shape = shareShape(wholeShapeOf(part)),
                            .pose = {fromJolt(part.mShapePositionCOM), fromJolt(part.mShapeRotation)},
                            .kind = body->IsStatic() ? SurfaceKind::fixed : SurfaceKind::moving,
                            .filter = filterOf(*body),
                            .owner = ownerOf(id)};
    if (!body->IsStatic()) described.motion = motionOf(*body, described.pose);
    return described;
}

void JoltSource::surfaceRefused(SurfaceId surface, const Error& error) const {
    std::fprintf(stderr, "Body %u: %s\n", bodyOf(surface).GetIndex(), error.describe().c_str());
}

void JoltSource::apply(std::span<const BodyImpulse> impulses) {
    for (const BodyImpulse& given : impulses)
        physics_.GetBodyInterface().AddImpulse(bodyOf(given.surface), toJolt(given.impulse), toJolt(given.point));
}
