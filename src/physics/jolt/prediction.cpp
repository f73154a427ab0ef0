#include "physics/jolt/prediction.hpp"

#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>

namespace surefoot::jolt {
namespace {

/// Enough for a floor and two walls.
constexpr int mostSlides = 3;

/// Keeps the first hit that does more than graze.
struct FirstImpact {
    JPH::Vec3 travel;
    std::optional<JPH::ShapeCastResult> hit;

    void take(const JPH::ShapeCastResult& other) {
        const bool ahead = other.mPenetrationAxis.Dot(travel) > 1e-3F * travel.Length();
        if (ahead && (!hit || other.mFraction < hit->mFraction)) hit = other;
    }
};

/// `hit` is as it will be once the body has moved by `offset`.
void addPoints(const JPH::CollideShapeResult& hit, JPH::Vec3Arg offset, std::vector<PredictedPoint>& points) {
    JPH::ContactPoints onBody, onOther;
    const JPH::Vec3 axis = hit.mPenetrationAxis;
    JPH::ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, axis, contactMargin + offset.Length(),
                                 hit.mShape1Face, hit.mShape2Face, onBody,
                                 onOther JPH_IF_DEBUG_RENDERER(, JPH::RVec3::sZero()));
    if (onBody.size() > 4) JPH::PruneContactPoints(axis, onBody, onOther JPH_IF_DEBUG_RENDERER(, JPH::RVec3::sZero()));
    for (JPH::uint i = 0; i < onBody.size(); ++i) {
        const JPH::Vec3 now = onBody[i] - offset;
        // What is nearer than half of the margin has an ordinary contact, or has been passed on the way.
        if (const float gap = (onOther[i] - now).Dot(axis); gap > contactMargin / 2)
            points.push_back({now, axis, gap, hit.mSubShapeID1, hit.mSubShapeID2, hit.mBodyID2});
    }
}

}  // namespace

void predictOnScenery(const Surroundings& surroundings, const BodyEntry& body, JPH::Vec3 travel,
                      std::vector<PredictedPoint>& points) {
    thread_local std::vector<SceneryHit> hits;
    // A sweep that grazes an edge stops a little short of it.
    const float margin = contactMargin + body.shape.whole->GetInnerRadius() / 4;
    JPH::Vec3 offset = JPH::Vec3::sZero();
    for (int slide = 0; slide < mostSlides && travel.Length() > contactMargin / 2; ++slide) {
        FirstImpact first{travel};
        surroundings.sweep(offset, travel, true, [&](const JPH::ShapeCastResult& hit) { first.take(hit); });
        if (!first.hit) return;
        offset += travel * first.hit->mFraction;
        travel *= 1 - first.hit->mFraction;
        travel -= first.hit->mPenetrationAxis * travel.Dot(first.hit->mPenetrationAxis);

        hits.clear();
        surroundings.touch(offset, margin, hits);
        for (const SceneryHit& hit : hits) addPoints(hit.forJolt(), offset, points);
        if (hits.empty()) addPoints(*first.hit, offset, points);
    }
}

void predictOnBody(const BodyEntry& body, JPH::Vec3Arg travel, const BodyEntry& other,
                   std::vector<PredictedPoint>& points) {
    FirstImpact first{travel};
    sweepAgainst(body, JPH::Vec3::sZero(), travel, other, true,
                 [&](const JPH::ShapeCastResult& hit) { first.take(hit); });
    if (!first.hit) return;
    const JPH::Vec3 offset = travel * first.hit->mFraction;
    // Jolt pushes both bodies along one line. Along the normal, that could miss the other body and only spin it.
    JPH::Vec3& axis = first.hit->mPenetrationAxis;
    if (other.body->IsDynamic() && axis.Cross(offset).Length() > other.shape.whole->GetInnerRadius()) {
        axis = travel.Normalized();
        first.hit->mShape1Face.clear();
    }
    addPoints(*first.hit, offset, points);
}

}  // namespace surefoot::jolt
