#include "geometry/world/surface.hpp"

#include <algorithm>
#include <tuple>

#include "geometry/world/shared_shape.hpp"

namespace surefoot::detail {
namespace {

/// One plane for each face, or none if the hull is flat.
std::vector<Plane> planesOfConvexMesh(const TriangleMesh& mesh) {
    std::vector<Plane> planes;
    double volume = 0;
    Bounds bounds;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const Triangle triangle{
            {mesh.vertices[mesh.indices[i]], mesh.vertices[mesh.indices[i + 1]], mesh.vertices[mesh.indices[i + 2]]}};
        const auto& [a, b, c] = triangle.corners;
        const Vec3 area = cross(b - a, c - a);
        volume += dot(area, a - mesh.vertices[mesh.indices[0]]);
        bounds = merged(bounds, a);
        // A sliver's normal is unreliable, and its neighbours bound the solid well enough.
        if (length(area) <= 1e-9 * lengthSquared(b - a)) continue;
        planes.push_back({triangle.normal(), dot(triangle.normal(), a)});
    }
    const double size = length(bounds.high - bounds.low);
    if (!(volume > 1e-12 * size * size * size)) return {};

    const auto key = [](const Plane& plane) {
        const Vec3 coarse = plane.normal * 1e9;
        return std::tuple(std::llround(coarse.x), std::llround(coarse.y), std::llround(coarse.z));
    };
    std::ranges::stable_sort(planes, {}, key);
    planes.erase(std::ranges::unique(planes, {}, key).begin(), planes.end());
    planes.shrink_to_fit();
    return planes;
}

/// A sliver of a hull can have a normal that is well off, and its plane would then cut through the solid.
bool isBehindAllFaces(const Cluster& cluster) {
    const FloatBox box = cluster.boxes.whole();
    const double tolerance = 1e-6 * length(box.bounds().high - box.bounds().low);
    const std::span packs(cluster.packs, cluster.packCount);
    for (const TrianglePack& faces : packs) {
        for (size_t face = 0; face < packSize; ++face) {
            const Vec3 normal = TrianglePack::get(faces.normal, face);
            const double offset = dot(normal, TrianglePack::get(faces.corners[0], face)) + tolerance;
            for (const TrianglePack& others : packs) {
                for (size_t i = 0; i < 3 * packSize; ++i) {
                    if (dot(normal, TrianglePack::get(others.corners[i / packSize], i % packSize)) > offset)
                        return false;
                }
            }
        }
    }
    return true;
}

std::unique_ptr<PackedMesh> placedTriangles(const PackedMesh& triangles, const Shape& shape, const Pose& pose) {
    if (pose.rotation == Quat{}) return std::make_unique<PackedMesh>(triangles, pose.position);
    const auto* given = std::get_if<TriangleMesh>(&shape);
    const TriangleMesh made = given == nullptr ? triangulate(shape) : TriangleMesh{};
    const TriangleMesh& faces = given == nullptr ? made : *given;
    // One cluster is quickly packed, and its packs are best chosen by how its faces stand in the world.
    if (triangles.clusters().size() == 1) return std::make_unique<PackedMesh>(faces, pose);
    return std::make_unique<PackedMesh>(triangles, faces, pose);
}

}  // namespace

Bounds boundsAtPose(const Bounds& bounds, const Pose& pose) {
    const Vec3 half = (bounds.high - bounds.low) * 0.5;
    const auto extent = [&](const Vec3& edge) {
        const Vec3 turned = rotate(pose.rotation, edge);
        return Vec3{std::abs(turned.x), std::abs(turned.y), std::abs(turned.z)};
    };
    return boundsAround(pose * centreOf(bounds),
                        extent({half.x, 0, 0}) + extent({0, half.y, 0}) + extent({0, 0, half.z}));
}

Surface::Surface(std::shared_ptr<const Shape> itsShape, const SurfaceDef& itsDef,
                 std::shared_ptr<const SurfaceTraits> itsTraits, std::shared_ptr<const PackedMesh> itsTriangles)
    : def(itsDef),
      round(RoundShape::of(*itsShape)),
      shape(std::move(itsShape)),
      triangles(std::move(itsTriangles)),
      traits(std::move(itsTraits)) {
    if (!triangles && isTriangles(*shape)) triangles = packedTrianglesOf(shape);
    prepare();
}

void Surface::setTraits(std::shared_ptr<const SurfaceTraits> newTraits) {
    const std::vector<uint8_t> before = faceFlags();
    traits = std::move(newTraits);
    if (faceFlags() != before) prepare();
}

std::vector<uint8_t> Surface::faceFlags() const {
    const SurfaceMaterials* all = materials();
    if (all == nullptr || std::ranges::none_of(all->list, faceFlagsOf)) return {};
    const size_t count = all->indices.size() * (std::holds_alternative<HeightField>(*shape) ? 2 : 1);
    std::vector<uint8_t> flags(std::max<size_t>(count, 1));
    for (uint32_t i = 0; i < flags.size(); ++i) flags[i] = faceFlagsOf(all->list[materialOfTriangle(i)]);
    return flags;
}

void Surface::prepare() {
    const std::vector<uint8_t> flags = faceFlags();
    const bool fixed = def.kind == SurfaceKind::fixed;
    if (!fixed) motion = std::make_unique<KnownMotion>();
    const Pose packedAt = fixed ? def.pose : Pose{};
    if (triangles && flags.size() <= 1) {
        mesh = placedTriangles(*triangles, *shape, packedAt);
        for (Cluster& cluster : mesh->clusters()) cluster.faceFlags = flags.empty() ? 0 : flags[0];
    } else if (const auto* given = std::get_if<TriangleMesh>(shape.get())) {
        mesh = std::make_unique<PackedMesh>(*given, packedAt, flags);
    } else if (!round) {
        const TriangleMesh faces = triangulate(*shape);
        mesh = std::make_unique<PackedMesh>(faces, packedAt, flags);
        if (!std::holds_alternative<HeightField>(*shape)) planes = planesOfConvexMesh(faces);
    } else if (fixed) {
        // Its one empty cluster lets a list of clusters name it.
        mesh = std::make_unique<PackedMesh>(TriangleMesh{}, packedAt, flags);
    }
    bounds = fixed && !round ? mesh->bounds() : boundsAt(def.pose);
    if (!mesh) return;
    for (Cluster& cluster : mesh->clusters()) {
        cluster.surface = this;
        cluster.surfaceId = static_cast<uint64_t>(def.id);
    }
    if (planes.empty()) return;
    Cluster& first = mesh->clusters()[0];
    first.solidTop = FloatBox::around({{}, bounds.high - first.origin}).high[1];
    first.isConvex = mesh->clusters().size() == 1 && isBehindAllFaces(first);
    hasExactPlanes = first.isConvex;
    if (!first.isConvex || !fixed) return;
    for (size_t pack = 0; pack < first.packCount; ++pack) {
        if (std::ranges::max(first.packs[pack].normal[1]) <= PackedMesh::uprightNormalY) {
            first.packsSeenFromAbove &= static_cast<uint8_t>(~(1U << pack));
        }
    }
}

Bounds Surface::boundsAt(const Pose& pose) const {
    if (round) return round->boundsAt(pose);
    return boundsAtPose(mesh->bounds(), def.kind == SurfaceKind::fixed ? pose * inverse(def.pose) : pose);
}

bool Surface::encloses(const Pose& pose, const Vec3& point) const {
    if (planes.empty() || (&pose == &def.pose && !contains(bounds, {point, point}))) return false;
    const Vec3 local = toLocal(pose, point);
    double outside = -infinity;
    for (const Plane& plane : planes) outside = std::max(outside, dot(plane.normal, local) - plane.offset);
    return outside < 0;
}

size_t Surface::memoryUse() const {
    return sizeof(Surface) + planes.capacity() * sizeof(Plane) + (mesh ? mesh->memoryUse() : 0) +
           (triangles ? triangles->memoryUse() : 0);
}

}  // namespace surefoot::detail
