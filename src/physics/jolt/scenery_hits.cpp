#include "physics/jolt/scenery_hits.hpp"

#include <Jolt/Physics/Collision/CollideConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>

#include "geometry/world/surface.hpp"

namespace surefoot::jolt {
namespace {

/// Keeps the deepest of Jolt's results in a hit.
class DeepestResult final : public JPH::CollideShapeCollector {
public:
    explicit DeepestResult(SceneryHit& hit) : hit_(hit) {}

    void AddHit(const JPH::CollideShapeResult& result) override {
        if (std::exchange(found, true) && result.mPenetrationDepth <= hit_.depth) return;
        const float length = result.mPenetrationAxis.Length();
        hit_.onBody = result.mContactPointOn1;
        hit_.onScenery = result.mContactPointOn2;
        hit_.normal = length > 0 ? -result.mPenetrationAxis / length : JPH::Vec3::sAxisY();
        hit_.depth = result.mPenetrationDepth;
    }

    bool found = false;

private:
    SceneryHit& hit_;
};

JPH::CollideShapeSettings hitSettings(float margin) {
    JPH::CollideShapeSettings settings;
    settings.mMaxSeparationDistance = margin;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    settings.mActiveEdgeMode = JPH::EActiveEdgeMode::CollideWithAll;
    return settings;
}

void findTriangleHits(SceneryHit& hit, const SceneryPiece& piece, const Pose& at, float margin,
                      std::vector<SceneryHit>& hits) {
    const PlacedConvex& body = hit.body;
    const Bounds region = grown(fromJolt(body.shape->GetWorldSpaceBounds(body.transform, JPH::Vec3::sOne())), margin);
    const SupportPoints support(body);
    const JPH::CollideShapeSettings settings = hitSettings(margin);
    DeepestResult result(hit);
    JPH::CollideConvexVsTriangles collider(body.shape, JPH::Vec3::sOne(), JPH::Vec3::sOne(), body.transform,
                                           JPH::Mat44::sIdentity(), {}, settings, result);
    Facet& facet = hit.facet;
    const auto touches = [&] {
        const JPH::Vec3 centre = body.transform.GetTranslation();
        facet.turnTowards(centre);
        // The point of the body that is nearest to the plane settles most cases, without a search.
        const JPH::Vec3 nearest = support.along(-facet.normal);
        const float gap = facet.heightOf(nearest);
        if (gap > margin) return false;
        // What has pierced a face goes back the way it came. The shortest way out of one small triangle is sideways.
        const float height = facet.heightOf(centre);
        const JPH::Vec3 entry = gap < 0 ? centre + (nearest - centre) * (height / (height - gap)) : nearest;
        if (facet.isUnder(entry)) {
            hit.onScenery = entry - facet.normal * facet.heightOf(entry);
            hit.onBody = hit.onScenery + facet.normal * gap;
            hit.normal = facet.normal;
            hit.depth = -gap;
            return true;
        }
        // A body that lies flat on a mesh meets most of its triangles face to face.
        const JPH::Shape::SupportingFace face = body.faceTowards(-facet.normal);
        if (normalOf(face, facet.normal).value_or(JPH::Vec3::sZero()).Dot(facet.normal) >= sameNormal) {
            const bool overlaps = hit.takeOverlap(face, hit.sceneryFace(facet.normal), facet.normal, margin);
            if (overlaps ? hit.depth <= flushHeight : gap >= -flushHeight) return overlaps;
        }
        result.found = false;
        for (JPH::uint i = 2; i < facet.corners.size(); ++i)
            collider.Collide(facet.corners[0], facet.corners[i - 1], facet.corners[i], 0b111, {});
        // Nor may that way take its centre through the plane.
        return result.found && (hit.depth < contactMargin || -hit.normal.Dot(facet.normal) * hit.depth < height);
    };

    thread_local std::vector<uint32_t> near;
    near.clear();
    piece.triangles->forEachIndex(detail::boundsAtPose(region, inverse(at)),
                                  [&](uint32_t each) { near.push_back(each); });
    std::ranges::sort(near);
    // Fetched together, they wait for memory at the same time.
    thread_local std::vector<std::array<Vec3, 3>> corners;
    corners.clear();
    for (const uint32_t triangle : near) corners.push_back(piece.cornersOf(triangle));
    for (size_t i = 0; i < near.size(); ++i) {
        facet = facetOf(corners[i], at, region);
        hit.convex.id = piece.idOf(near[i]);
        if (!facet.corners.empty() && touches()) hits.push_back(hit);
    }
}

}  // namespace

std::optional<JPH::Vec3> normalOf(const JPH::Shape::SupportingFace& face, JPH::Vec3Arg direction) {
    JPH::Vec3 area = JPH::Vec3::sZero();
    for (JPH::uint i = 2; i < face.size(); ++i) area += (face[i - 1] - face[0]).Cross(face[i] - face[0]);
    if (area.IsNearZero(1e-20F)) return std::nullopt;
    return (area.Dot(direction) < 0 ? -area : area).Normalized();
}

bool SceneryHit::takeOverlap(const JPH::Shape::SupportingFace& ofBody, const JPH::Shape::SupportingFace& ofScenery,
                             JPH::Vec3Arg direction, float margin) {
    // Jolt gives the first two arguments back if the faces do not overlap.
    const JPH::Vec3 nowhere = JPH::Vec3::sReplicate(detail::farAway);
    JPH::ContactPoints bodyPoints, sceneryPoints;
    JPH::ManifoldBetweenTwoFaces(nowhere, nowhere, -direction, margin, ofBody, ofScenery, bodyPoints,
                                 sceneryPoints JPH_IF_DEBUG_RENDERER(, JPH::RVec3::sZero()));
    if (bodyPoints[0] == nowhere) return false;
    for (JPH::uint i = 0; i < bodyPoints.size(); ++i) {
        const float itsDepth = (sceneryPoints[i] - bodyPoints[i]).Dot(direction);
        if (i > 0 && itsDepth <= depth) continue;
        onBody = bodyPoints[i];
        onScenery = sceneryPoints[i];
        depth = itsDepth;
    }
    normal = direction;
    return true;
}

JPH::Shape::SupportingFace SceneryHit::sceneryFace(JPH::Vec3Arg direction) const {
    if (convex.shape != nullptr) return convex.faceTowards(direction);
    JPH::Shape::SupportingFace corners;
    for (const JPH::Vec3& corner : facet.corners) corners.push_back(corner);
    return corners;
}

JPH::CollideShapeResult SceneryHit::forJolt() const {
    JPH::CollideShapeResult result(onBody, onScenery, -normal, depth, body.id, convex.id, JPH::BodyID(slot));
    result.mShape1Face = body.faceTowards(-normal);
    result.mShape2Face = sceneryFace(normal);
    return result;
}

void findHits(const PlacedConvex& body, uint32_t slot, const SceneryPiece& piece, const Pose& at, float margin,
              std::vector<SceneryHit>& hits) {
    SceneryHit hit{body, slot};
    if (piece.convex == nullptr) return findTriangleHits(hit, piece, at, margin, hits);
    hit.convex = {piece.convex, toJolt(at), piece.idOf()};
    DeepestResult result(hit);
    JPH::CollisionDispatch::sCollideShapeVsShape(body.shape, piece.convex, JPH::Vec3::sOne(), JPH::Vec3::sOne(),
                                                 body.transform, hit.convex.transform, {}, {}, hitSettings(margin),
                                                 result);
    if (result.found) hits.push_back(hit);
}

}  // namespace surefoot::jolt
