// Each triangle or box is tested as if it stood alone, so a body that slides towards a seam meets the edge of the next
// one, with a normal that would trip it. But a convex body that lies on a face is wholly in front of that face's plane,
// and cannot touch an edge that is on or behind the plane. That needs no knowledge of which faces are joined, and so
// holds for unwelded meshes, T-junctions, inner faces, and separate colliders alike.
#include "physics/jolt/scenery_hits.hpp"

#include <span>

namespace surefoot::jolt {
namespace {

/// In radians: an edge that is as nearly square to a contact's normal is touched along its whole length.
constexpr float edgeTilt = 0.05F;

/// The plane of the scenery's face that looks most nearly along `direction`, if it is flat there.
std::optional<JPH::Plane> planeTowards(const SceneryHit& hit, JPH::Vec3Arg direction) {
    if (hit.convex.shape == nullptr) return JPH::Plane::sFromPointAndNormal(hit.facet.corners[0], hit.facet.normal);
    const JPH::Shape::SupportingFace corners = hit.convex.faceTowards(direction);
    const std::optional<JPH::Vec3> normal = normalOf(corners, direction);
    return normal ? std::optional(JPH::Plane::sFromPointAndNormal(corners[0], *normal)) : std::nullopt;
}

std::optional<JPH::Plane> faceUnder(const SceneryHit& hit, const SupportPoints& body) {
    const std::optional<JPH::Plane> plane = planeTowards(hit, hit.normal);
    if (!plane || plane->GetNormal().Dot(hit.normal) < sameNormal) return std::nullopt;
    // A long body that tilts over a ledge has almost the ledge's normal, yet reaches far below it.
    const bool inFront = plane->SignedDistance(body.along(-plane->GetNormal())) > -hit.depth - contactMargin;
    return inFront ? plane : std::nullopt;
}

/// Whether all of the face, edge or corner that `hit` is on lies behind the face of `cover`.
bool covers(const SceneryHit& cover, const SceneryHit& hit) {
    if (!cover.face || &cover == &hit) return false;
    const JPH::Vec3 up = cover.face->GetNormal();
    if (hit.face && hit.face->GetNormal().Dot(up) >= sameNormal) return false;
    const JPH::Vec3 direction = (hit.normal + up * edgeTilt).Normalized();
    const JPH::Vec3 highest =
        hit.convex.shape != nullptr
            ? SupportPoints(hit.convex).along(direction)
            : *std::ranges::max_element(hit.facet.corners, {}, [&](JPH::Vec3Arg each) { return each.Dot(direction); });
    return cover.face->SignedDistance(highest) <= flushHeight;
}

/// Moves a covered hit to the face that continues `cover`, so that a body that straddles a seam is held on both sides.
/// False if there is no such face under the body.
bool moveToFace(SceneryHit& hit, const SceneryHit& cover) {
    const JPH::Vec3 up = cover.face->GetNormal();
    const std::optional<JPH::Plane> plane = planeTowards(hit, up);
    if (!plane || plane->GetNormal().Dot(up) < 0.5F) return false;
    const JPH::Vec3 normal = plane->GetNormal();
    const JPH::Shape::SupportingFace face = hit.sceneryFace(normal);
    const auto rises = [&](JPH::Vec3Arg corner) { return cover.face->SignedDistance(corner) > flushHeight; };
    if (normal.Dot(up) < sameNormal && std::ranges::none_of(face, rises)) return false;

    const float deepestAllowed = std::max(hit.depth, cover.depth) + contactMargin;
    return hit.takeOverlap(hit.body.faceTowards(-normal), face, normal, contactMargin) && hit.depth <= deepestAllowed;
}

/// One hit for each plane among the faces that are not buried. On a fine mesh, hundreds share one. It lasts until the
/// thread's next call.
std::span<const SceneryHit* const> distinctFaces(std::span<const SceneryHit> hits) {
    thread_local std::vector<const SceneryHit*> faces;
    faces.clear();
    for (const SceneryHit& hit : hits) {
        const auto isSame = [&](const SceneryHit* other) {
            return other->face->GetNormal().IsClose(hit.face->GetNormal(), 1e-8F) &&
                   std::abs(other->face->GetConstant() - hit.face->GetConstant()) < flushHeight / 10;
        };
        if (hit.face && !hit.buried && std::ranges::none_of(faces, isSame)) faces.push_back(&hit);
    }
    return faces;
}

}  // namespace

void removeGhosts(std::vector<SceneryHit>& hits, size_t first) {
    const std::span all = std::span(hits).subspan(first);
    if (all.size() < 2) return;
    const SupportPoints body(all[0].body);
    for (SceneryHit& hit : all) hit.face = faceUnder(hit, body);

    // A face that is covered itself must cover nothing. Of two that cover each other, the shallower stays.
    std::span faces = distinctFaces(all);
    for (SceneryHit& hit : all) {
        const auto buries = [&](const SceneryHit* other) {
            const bool prevails = other->depth < hit.depth || (other->depth == hit.depth && other < &hit);
            return covers(*other, hit) && (prevails || !covers(hit, *other));
        };
        hit.buried = hit.face && std::ranges::any_of(faces, buries);
    }
    faces = distinctFaces(all);
    for (SceneryHit& hit : all) {
        if (hit.face && !hit.buried) continue;
        const auto cover = std::ranges::find_if(faces, [&](const SceneryHit* other) { return covers(*other, hit); });
        hit.buried = cover != faces.end() && !moveToFace(hit, **cover);
    }
    hits.erase(std::remove_if(hits.begin() + static_cast<ptrdiff_t>(first), hits.end(),
                              [](const SceneryHit& hit) { return hit.buried; }),
               hits.end());
}

}  // namespace surefoot::jolt
