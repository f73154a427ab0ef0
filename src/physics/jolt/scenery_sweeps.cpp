// Sweeps a convex shape against scenery. The shape is shrunk first, or it would strike every seam of the floor that it
// slides on; the hit is then taken back to where the whole shape touches.
#include "physics/jolt/scenery.hpp"

#include <Jolt/Physics/Collision/CastConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <mutex>

#include "geometry/queries/surface_queries.hpp"

namespace surefoot::jolt {
namespace {

/// More than a body rests below the floor, and than flush faces are out of line.
constexpr float sweepClearance = 0.005F;
/// A body that is not swept is stopped only before this much of it is through a triangle.
constexpr float discreteShrinking = 0.5F;

/// Jolt gives a cone the radius of its tip.
float innerRadiusOf(const JPH::Shape& shape) {
    const bool cone = shape.GetSubType() == JPH::EShapeSubType::TaperedCylinder;
    return cone ? shape.GetLocalBounds().GetExtent().ReduceMin() / 3 : shape.GetInnerRadius();
}

JPH::Vec3 sweptScaleOf(const JPH::Shape& shape) {
    const auto scaleFor = [](JPH::Vec3Arg halfSize) {
        const JPH::Vec3 clearance = JPH::Vec3::sReplicate(sweepClearance);
        return JPH::Vec3::sOne() - clearance / JPH::Vec3::sMax(halfSize, 4 * clearance);
    };
    if (shape.GetSubType() == JPH::EShapeSubType::Box) return scaleFor(shape.GetLocalBounds().GetExtent());
    return scaleFor(JPH::Vec3::sReplicate(innerRadiusOf(shape)));
}

/// Keeps the first hit that the shape is moving into. A tie goes to the lower id.
class FirstHit final : public JPH::CastShapeCollector {
public:
    FirstHit(JPH::Vec3Arg direction, bool ignoresOverlaps) : direction_(direction), ignoresOverlaps_(ignoresOverlaps) {}

    void AddHit(const JPH::ShapeCastResult& other) override {
        if (!(other.mPenetrationAxis.Dot(direction_) > 0) || (ignoresOverlaps_ && other.mFraction == 0)) return;
        const auto key = [](const JPH::ShapeCastResult& each) {
            return std::pair(each.mFraction, each.mSubShapeID2.GetValue());
        };
        if (!hit || key(other) < key(*hit)) hit = other;
    }

    std::optional<JPH::ShapeCastResult> hit;

private:
    JPH::Vec3 direction_;
    bool ignoresOverlaps_;
};

/// One sweep, in the scenery's frame but with the start as its origin.
class ScenerySweep {
public:
    ScenerySweep(const JPH::ShapeCast& cast, const JPH::ShapeCastSettings& settings, bool exact)
        : start_(fromJolt(cast.mCenterOfMassStart.GetTranslation())),
          whole_{static_cast<const JPH::ConvexShape*>(cast.mShape), cast.mCenterOfMassStart.GetRotation()},
          travel_(cast.mDirection),
          scale_(exact ? sweptScaleOf(*cast.mShape) : JPH::Vec3::sReplicate(1 - discreteShrinking)),
          stretch_(exact ? 1 + ((JPH::Vec3::sOne() - scale_) * cast.mShape->GetLocalBounds().GetSize()).Length() /
                                   travel_.Length()
                         : 1),
          shrunk_(cast.mShape, scale_, whole_.transform, travel_ * stretch_),
          settings_(settings) {
        settings_.SetBackFaceMode(JPH::EBackFaceMode::CollideWithBackFaces);
        settings_.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
        settings_.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
        const Bounds first = fromJolt(shrunk_.mShapeWorldBounds);
        const Vec3 way = fromJolt(shrunk_.mDirection);
        region_ = grown(merged(first, Bounds{first.low + way, first.high + way}), sweepClearance);
    }

    /// In the scenery's own frame.
    [[nodiscard]] Bounds region() const { return {region_.low + start_, region_.high + start_}; }

    [[nodiscard]] std::optional<JPH::ShapeCastResult> against(const SceneryPiece& piece) const {
        const Pose at{piece.pose.position - start_, piece.pose.rotation};
        // The shortest way out of a triangle says little about which side the shape came from.
        FirstHit first(travel_, piece.convex == nullptr), centre(travel_, false);
        if (piece.convex == nullptr) {
            sweepTriangles(piece, at, first, centre);
        } else {
            JPH::CollisionDispatch::sCastShapeVsShapeWorldSpace(shrunk_, settings_, piece.convex, JPH::Vec3::sOne(), {},
                                                                toJolt(at), {}, {}, first);
            if (first.hit) first.hit->mSubShapeID2 = piece.idOf();
        }
        if (first.hit) takeBack(*first.hit);
        if (centre.hit && (!first.hit || centre.hit->mFraction <= first.hit->mFraction)) return centre.hit;
        return first.hit && first.hit->mFraction <= 1 ? first.hit : std::nullopt;
    }

private:
    void sweepTriangles(const SceneryPiece& piece, const Pose& at, FirstHit& first, FirstHit& centre) const {
        const Pose back = inverse(at);
        const Bounds& all = piece.triangles->bounds();
        detail::BoxPath path =
            cullingPath(detail::boundsAtPose(fromJolt(shrunk_.mShapeWorldBounds), back),
                        rotate(back.rotation, fromJolt(shrunk_.mDirection)), 1, length(all.high - all.low));
        // The caster keeps references to its arguments.
        const JPH::Mat44 identity = JPH::Mat44::sIdentity();
        JPH::CastConvexVsTriangles caster(shrunk_, settings_, JPH::Vec3::sOne(), identity, {}, first);
        const SupportPoints support(whole_, scale_);
        piece.triangles->forEachTriangle(path, [&](uint32_t triangle) {
            Facet facet = facetOf(piece.cornersOf(triangle), at, region_);
            const auto& corners = facet.corners;
            if (corners.empty()) return;
            facet.turnTowards(JPH::Vec3::sZero());
            const float gap = facet.heightOf(support.along(-facet.normal));
            if (gap > 0 && gap + facet.normal.Dot(shrunk_.mDirection) > 0) return;
            if (gap <= contactMargin) sweepCentre(facet, piece.idOf(triangle), centre);
            for (JPH::uint i = 2; i < corners.size(); ++i)
                caster.Cast(corners[0], corners[i - 1], corners[i], 0b111, piece.idOf(triangle));
            if (first.hit) path.reach = first.hit->mFraction;
        });
    }

    /// Stops the centre of a shape that has already got partly through a face, as by spinning.
    void sweepCentre(const Facet& facet, const JPH::SubShapeID& id, FirstHit& first) const {
        constexpr float crackWidth = 1e-4F;
        const float height = facet.heightOf(JPH::Vec3::sZero()), approach = -facet.normal.Dot(travel_);
        const float innerRadius = innerRadiusOf(*whole_.shape);
        if (approach <= 0 || height - approach > innerRadius / 2) return;
        const float fraction = std::max(0.0F, height - innerRadius) / approach;
        if (!facet.isUnder(travel_ * std::min(1.0F, height / approach), crackWidth)) return;
        const JPH::Vec3 point = travel_ * fraction - facet.normal * std::min(height, innerRadius);
        first.AddHit({fraction, point, point, -facet.normal, false, {}, id, {}});
    }

    void takeBack(JPH::ShapeCastResult& hit) const {
        const JPH::Vec3 axis = hit.mPenetrationAxis.NormalizedOr(travel_.Normalized());
        const JPH::Vec3 shrinking = SupportPoints(whole_).along(axis) - SupportPoints(whole_, scale_).along(axis);
        const float reached = hit.mFraction * stretch_;
        const float gap = reached * travel_.Dot(axis) - std::max(0.0F, shrinking.Dot(axis));
        hit.mFraction = std::max(0.0F, gap / travel_.Dot(axis));
        const JPH::Vec3 moved = travel_ * hit.mFraction;
        const JPH::Vec3 onShrunk = whole_.transform.Multiply3x3Transposed(hit.mContactPointOn1 - travel_ * reached);
        hit.mContactPointOn1 = moved + whole_.transform.Multiply3x3(onShrunk / scale_);
        hit.mPenetrationDepth = (hit.mContactPointOn1 - hit.mContactPointOn2).Dot(axis);
        hit.mContactPointOn2 = hit.mContactPointOn1 - axis * hit.mPenetrationDepth;
        hit.mPenetrationAxis = axis;
        hit.mShape1Face = PlacedConvex{whole_.shape, whole_.transform.PostTranslated(moved)}.faceTowards(axis);
        if (gap > -sweepClearance) return;
        // It has spun into the surface. A push at that end would only spin it on, and let its centre sink.
        hit.mContactPointOn1 = hit.mContactPointOn2 = axis * hit.mContactPointOn2.Dot(axis);
        hit.mShape1Face.clear();
    }

    Vec3 start_;
    PlacedConvex whole_;
    JPH::Vec3 travel_;
    JPH::Vec3 scale_;
    float stretch_;  ///< The shrunken shape must go further to find all that the whole one would.
    JPH::ShapeCast shrunk_;
    JPH::ShapeCastSettings settings_;
    Bounds region_;
};

/// If `filter` refuses convex shapes, the body is not one that asked to be swept.
void sweepAgainstScenery(const JPH::ShapeCast& cast, const JPH::ShapeCastSettings& settings, const JPH::Shape* shape,
                         JPH::Vec3Arg /*scale*/, const JPH::ShapeFilter& filter, JPH::Mat44Arg transform,
                         const JPH::SubShapeIDCreator& castId, const JPH::SubShapeIDCreator& /*sceneryId*/,
                         JPH::CastShapeCollector& collector) {
    if (cast.mDirection.IsNearZero()) return;
    const bool exact = filter.ShouldCollide(cast.mShape, castId.GetID(), cast.mShape, {});
    const ScenerySweep sweep(cast, settings, exact);
    const JPH::Mat44 out = transform.PreTranslated(cast.mCenterOfMassStart.GetTranslation());
    static_cast<const Scenery*>(shape)->forEachPiece(sweep.region(), [&](const SceneryPiece& piece) {
        if (collector.ShouldEarlyOut() || (piece.convex != nullptr && !exact)) return;
        std::optional<JPH::ShapeCastResult> hit = sweep.against(piece);
        if (!hit || hit->mFraction >= collector.GetPositiveEarlyOutFraction()) return;
        hit->mContactPointOn1 = out * hit->mContactPointOn1;
        hit->mContactPointOn2 = out * hit->mContactPointOn2;
        hit->mPenetrationAxis = out.Multiply3x3(hit->mPenetrationAxis);
        for (JPH::Vec3& corner : hit->mShape1Face) corner = out * corner;
        for (JPH::Vec3& corner : hit->mShape2Face) corner = out * corner;
        hit->mSubShapeID1 = castId.GetID();
        hit->mBodyID2 = JPH::TransformedShape::sGetBodyID(collector.GetContext());
        collector.AddHit(*hit);
    });
}

}  // namespace

void registerScenerySweeps() {
    static std::once_flag once;
    std::call_once(once, [] {
        for (const JPH::EShapeSubType convex : JPH::sConvexSubShapeTypes)
            JPH::CollisionDispatch::sRegisterCastShape(convex, Scenery::subType, sweepAgainstScenery);
    });
}

}  // namespace surefoot::jolt
