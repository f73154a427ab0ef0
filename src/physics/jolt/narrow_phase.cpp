#include "physics/jolt/narrow_phase.hpp"

namespace surefoot::jolt {
namespace {

/// What a thread last worked out for a body and all the scenery around it. Jolt asks about each of those in turn, and
/// mostly on one thread.
template <class Result>
class LastResult {
public:
    const Result& of(uint64_t update, const BodyEntry& body, FunctionRef<void(Result&)> work) {
        if (std::exchange(key_, {update, &body}) != std::pair(update, &body)) work(result_);
        return result_;
    }

private:
    std::pair<uint64_t, const BodyEntry*> key_;
    Result result_{};
};

JPH::Vec3 cutToLength(JPH::Vec3Arg travel, float limit) {
    const float length = travel.Length();
    return length > limit ? travel * (limit / length) : travel;
}

}  // namespace

void NarrowPhase::count(const BodyEntry& entry, int change) {
    const Scenery* scenery = entry.shape.scenery;
    if (scenery != nullptr && scenery->hasTriangles()) triangleBodies_ += change;
    if (entry.role == SolverRole::driven) kinematicBodies_ += change;
    if (entry.predictionDistance > 0) speculativeBodies_ += change;
}

void NarrowPhase::begin(System& system, float dt) {
    static std::atomic<uint64_t> lastUpdate{0};
    update_ = ++lastUpdate;
    dt_ = dt;
    system_ = &system.physics();
    system.physics().SetSimShapeFilter(this);
    system.physics().SetSimCollideBodyVsBody([this](const JPH::Body& one, const JPH::Body& two,
                                                    JPH::Mat44Arg placeOfOne, JPH::Mat44Arg placeOfTwo,
                                                    JPH::CollideShapeSettings& settings,
                                                    JPH::CollideShapeCollector& collector,
                                                    const JPH::ShapeFilter& /*forSweeps*/) {
        if (two.GetShape()->GetSubType() == Scenery::subType) {
            collide(entryOf(one), entryOf(two), collector);
        } else {
            JPH::PhysicsSystem::sDefaultSimCollideBodyVsBody(one, two, placeOfOne, placeOfTwo, settings, collector, {});
        }
        if (!predicting_.empty()) predict(entryOf(one), entryOf(two), collector);
    });
    if (speculativeBodies_ == 0) return;
    for (const JPH::BodyID& id : system.awakeBodies()) lookAhead(system, entries_[id.GetIndex()]);
    system.noteNewBounds(predicting_);
}

void NarrowPhase::lookAhead(System& system, BodyEntry& entry) {
    if (entry.predictionDistance == 0) return;
    JPH::Body& body = *entry.body;
    const JPH::Vec3 fall = system_->GetGravity() * (body.GetMotionProperties()->GetGravityFactor() * dt_);
    const float travel = std::min((body.GetLinearVelocity() + fall).Length() * dt_, entry.predictionDistance);
    if (travel <= contactMargin) return;
    entry.predicting = true;
    predicting_.push_back(body.GetID());
    // Jolt pairs the bodies whose bounds meet, and works the bounds out afresh once a body has moved.
    const_cast<JPH::AABox&>(body.GetWorldSpaceBounds()).ExpandBy(JPH::Vec3::sReplicate(travel));
    system.physics().GetBodyInterfaceNoLock().InvalidateContactCache(body.GetID());
}

void NarrowPhase::end() {
    for (const JPH::BodyID& id : predicting_) entries_[id.GetIndex()].predicting = false;
    predicting_.clear();
}

void NarrowPhase::collide(const BodyEntry& one, const BodyEntry& two, JPH::CollideShapeCollector& collector) const {
    thread_local LastResult<std::vector<SceneryHit>> last;
    const auto search = [&](std::vector<SceneryHit>& hits) {
        hits.clear();
        around(one).touch(JPH::Vec3::sZero(), contactMargin, hits);
    };
    for (const SceneryHit& hit : last.of(update_, one, search)) {
        if (hit.slot == two.body->GetID().GetIndex() && !collector.ShouldEarlyOut()) collector.AddHit(hit.forJolt());
    }
}

void NarrowPhase::predict(const BodyEntry& one, const BodyEntry& two, JPH::CollideShapeCollector& collector) const {
    if (!one.predicting && !two.predicting) return;
    const bool reversed = !one.predicting;
    const BodyEntry& body = reversed ? two : one;
    const BodyEntry& other = reversed ? one : two;
    const JPH::Vec3 travel = cutToLength((body.body->GetLinearVelocity() - other.body->GetLinearVelocity()) * dt_,
                                         body.predictionDistance + (other.predicting ? other.predictionDistance : 0));
    thread_local LastResult<std::vector<PredictedPoint>> last;
    thread_local std::vector<PredictedPoint> onBody;
    onBody.clear();
    const auto search = [&](std::vector<PredictedPoint>& points) {
        points.clear();
        predictOnScenery({*system_, entries_, body, false}, body, travel, points);
    };
    if (!other.body->IsStatic()) predictOnBody(body, travel, other, onBody);

    // Jolt needs different ids for the manifolds of a pair. A dynamic body's own never use the top bits.
    constexpr uint32_t firstSpareBit = 26, mostPoints = (1U << (32 - firstSpareBit)) - 1;
    uint32_t number = 0;
    const JPH::Vec3 origin = body.body->GetCenterOfMassPosition() - one.body->GetCenterOfMassPosition();
    for (const PredictedPoint& point : other.body->IsStatic() ? last.of(update_, body, search) : onBody) {
        if (point.other != other.body->GetID()) continue;
        if (++number > mostPoints || collector.ShouldEarlyOut()) return;
        JPH::CollideShapeResult hit(origin + point.onBody, origin + point.onBody + point.axis * point.gap, point.axis,
                                    -point.gap, point.bodyPart, point.otherPart, two.body->GetID());
        if (reversed) hit = hit.Reversed();
        hit.mSubShapeID1.SetValue(hit.mSubShapeID1.GetValue() ^ (number << firstSpareBit));
        collector.AddHit(hit);
    }
}

// Since contacts ignore it, this is asked only about sweeps.
bool NarrowPhase::ShouldCollide(const JPH::Body& one, const JPH::Shape* /*shapeOfOne*/,
                                const JPH::SubShapeID& /*onOne*/, const JPH::Body& two, const JPH::Shape* shapeOfTwo,
                                const JPH::SubShapeID& /*onTwo*/) const {
    const BodyEntry& entry = entryOf(one);
    if (shapeOfTwo->GetSubType() != Scenery::subType) return entry.swept || entryOf(two).swept;
    if (!entry.swept && !static_cast<const Scenery*>(shapeOfTwo)->hasTriangles()) return false;
    thread_local LastResult<JPH::BodyID> last;
    return last.of(update_, entry, [&](JPH::BodyID& first) { first = firstSceneryInPath(entry); }) == two.GetID();
}

// Of two flush tiles that a body hits at the same moment, Jolt would take whichever its tree gave first.
JPH::BodyID NarrowPhase::firstSceneryInPath(const BodyEntry& entry) const {
    const JPH::Vec3 travel = entry.body->GetLinearVelocity() * dt_;
    const JPH::PhysicsSettings& tuning = system_->GetPhysicsSettings();
    const float slop =
        std::min(tuning.mPenetrationSlop, tuning.mLinearCastMaxPenetration * entry.shape.whole->GetInnerRadius());
    JPH::BodyID first;
    float earliest = 1;
    around(entry).sweep(JPH::Vec3::sZero(), travel, entry.swept, [&](const JPH::ShapeCastResult& hit) {
        // As Jolt ranks them: by when the body is `slop` deep.
        const float approach = hit.mPenetrationAxis.Dot(travel);
        if (approach <= slop || hit.mFraction + slop / approach >= earliest) return;
        earliest = hit.mFraction + slop / approach;
        first = hit.mBodyID2;
    });
    return first;
}

}  // namespace surefoot::jolt
