#include "physics/jolt/surroundings.hpp"

#include <Jolt/Physics/Collision/CollisionDispatch.h>

#include "geometry/world/surface.hpp"
#include "physics/jolt/system.hpp"

namespace surefoot::jolt {
namespace {

template <class Collector>
class Visitor final : public Collector {
public:
    using Visit = FunctionRef<void(const typename Collector::ResultType&)>;
    explicit Visitor(Visit visit) : visit_(visit) {}
    void AddHit(const typename Collector::ResultType& result) override { visit_(result); }

private:
    Visit visit_;
};

class SceneryLayers final : public JPH::BroadPhaseLayerFilter, public JPH::ObjectLayerFilter {
public:
    explicit SceneryLayers(bool kinematic) : kinematic_(kinematic) {}

    [[nodiscard]] bool ShouldCollide(JPH::BroadPhaseLayer tree) const override {
        return kinematic_ || tree == fixedTree;
    }
    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer) const override {
        return layer != layerOf(SolverRole::dynamic);
    }

private:
    bool kinematic_;
};

class OnlyTriangles final : public JPH::ShapeFilter {
public:
    using JPH::ShapeFilter::ShouldCollide;
    bool ShouldCollide(const JPH::Shape* /*one*/, const JPH::SubShapeID& /*onOne*/, const JPH::Shape* two,
                       const JPH::SubShapeID& /*onTwo*/) const override {
        return two->GetSubType() == Scenery::subType && static_cast<const Scenery*>(two)->hasTriangles();
    }
};

JPH::Mat44 movedBy(const JPH::Body& body, JPH::Vec3Arg offset) {
    return JPH::Mat44::sRotationTranslation(body.GetRotation(), offset);
}

}  // namespace

std::span<const BodyEntry* const> Surroundings::sceneryNear(JPH::AABox region) const {
    thread_local std::vector<const BodyEntry*> found;
    found.clear();
    region.Translate(body_.body->GetCenterOfMassPosition());
    const auto take = [&](const JPH::BodyID& id) {
        const BodyEntry& other = entries_[id.GetIndex()];
        // The tree's own boxes are as wide as their past has left them.
        if (other.shape.scenery != nullptr && other.body->GetWorldSpaceBounds().Overlaps(region))
            found.push_back(&other);
    };
    Visitor<JPH::CollideShapeBodyCollector> collector(take);
    const SceneryLayers layers(kinematic_);
    system_.GetBroadPhaseQuery().CollideAABox(region, collector, layers, layers);
    std::ranges::sort(found);
    return found;
}

void Surroundings::touch(JPH::Vec3Arg offset, float margin, std::vector<SceneryHit>& hits) const {
    const JPH::Shape& shape = *body_.shape.whole;
    const JPH::Mat44 transform = movedBy(*body_.body, offset);
    JPH::AABox bounds = shape.GetWorldSpaceBounds(transform, JPH::Vec3::sOne());
    bounds.ExpandBy(JPH::Vec3::sReplicate(margin));
    const std::span near = sceneryNear(bounds);
    const Vec3 centre = fromJolt(body_.body->GetCenterOfMassPosition());
    forEachConvex(shape, transform, [&](const PlacedConvex& convex) {
        const size_t first = hits.size();
        const Bounds region =
            grown(fromJolt(convex.shape->GetWorldSpaceBounds(convex.transform, JPH::Vec3::sOne())), margin);
        for (const BodyEntry* other : near) {
            const Pose at{other->pose.position - centre, other->pose.rotation};
            other->shape.scenery->forEachPiece(
                detail::boundsAtPose(region, inverse(at)), [&](const SceneryPiece& piece) {
                    if (mayMeet(body_, convex.id, *other, piece.idOf()))
                        findHits(convex, other->body->GetID().GetIndex(), piece, at * piece.pose, margin, hits);
                });
        }
        removeGhosts(hits, first);
    });
}

void Surroundings::sweep(JPH::Vec3Arg offset, JPH::Vec3Arg travel, bool exact,
                         FunctionRef<void(const JPH::ShapeCastResult&)> visit) const {
    JPH::AABox path = body_.shape.whole->GetWorldSpaceBounds(movedBy(*body_.body, offset), JPH::Vec3::sOne());
    path.Encapsulate(JPH::AABox(path.mMin + travel, path.mMax + travel));
    for (const BodyEntry* other : sceneryNear(path)) sweepAgainst(body_, offset, travel, *other, exact, visit);
}

void sweepAgainst(const BodyEntry& mover, JPH::Vec3Arg offset, JPH::Vec3Arg travel, const BodyEntry& other, bool exact,
                  FunctionRef<void(const JPH::ShapeCastResult&)> visit) {
    JPH::ShapeCastSettings settings;
    settings.mUseShrunkenShapeAndConvexRadius = settings.mReturnDeepestPoint = true;
    settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
    const auto take = [&](JPH::ShapeCastResult hit) {
        hit.mBodyID2 = other.body->GetID();
        hit.mPenetrationAxis = hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
        if (mayMeet(mover, hit.mSubShapeID1, other, hit.mSubShapeID2)) visit(hit);
    };
    Visitor<JPH::CastShapeCollector> collector(take);
    const JPH::ShapeFilter everything;
    const OnlyTriangles triangles;
    JPH::CollisionDispatch::sCastShapeVsShapeWorldSpace(
        {mover.shape.whole, JPH::Vec3::sOne(), movedBy(*mover.body, offset), travel}, settings, other.shape.whole,
        JPH::Vec3::sOne(), exact ? everything : triangles,
        movedBy(*other.body, other.body->GetCenterOfMassPosition() - mover.body->GetCenterOfMassPosition()), {}, {},
        collector);
}

}  // namespace surefoot::jolt
