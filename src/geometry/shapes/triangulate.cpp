#include "geometry/shapes/triangulate.hpp"

#include <algorithm>
#include <span>

#include "geometry/shapes/convex_hull.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

constexpr uint32_t fewestSegments = 3, mostSegments = 1024;

/// Turns an outline about Y. `rings` are (radius, height) from the bottom up, between poles at -top and +top.
TriangleMesh revolve(std::span<const Vec2> rings, double top, uint32_t segments) {
    TriangleMesh mesh;
    for (const Vec2& ring : rings) {
        for (uint32_t side = 0; side < segments; ++side) {
            const math::SinCos turn = math::sinCos(2 * math::pi * side / segments);
            mesh.vertices.push_back({ring.x * turn.sin, ring.y, ring.x * turn.cos});
        }
    }
    const auto bottomPole = static_cast<uint32_t>(mesh.vertices.size());
    const uint32_t lastRing = bottomPole - segments;
    mesh.vertices.push_back({0, -top, 0});
    mesh.vertices.push_back({0, top, 0});
    for (uint32_t side = 0; side < segments; ++side) {
        const uint32_t next = (side + 1) % segments;
        mesh.indices.insert(mesh.indices.end(),
                            {bottomPole, next, side, bottomPole + 1, lastRing + side, lastRing + next});
        for (uint32_t low = 0; low < lastRing; low += segments) {
            const uint32_t high = low + segments;
            mesh.indices.insert(mesh.indices.end(),
                                {low + side, low + next, high + next, low + side, high + next, high + side});
        }
    }
    return mesh;
}

TriangleMesh surfaceOf(const Capsule& capsule, uint32_t segments) {
    const uint32_t ringsInCap = (segments + 3) / 4;
    std::vector<Vec2> rings;
    for (uint32_t ring = 1; ring <= ringsInCap; ++ring) {
        const math::SinCos fromPole =
            ring < ringsInCap ? math::sinCos(math::pi / 2 * ring / ringsInCap) : math::SinCos{1, 0};
        rings.push_back({capsule.radius * fromPole.sin, -capsule.halfHeight - capsule.radius * fromPole.cos});
    }
    // The two halves of a sphere share their widest ring.
    for (size_t ring = capsule.halfHeight > 0 ? ringsInCap : ringsInCap - 1; ring-- > 0;) {
        rings.push_back({rings[ring].x, -rings[ring].y});
    }
    return revolve(rings, capsule.halfHeight + capsule.radius, segments);
}

TriangleMesh surfaceOf(const Sphere& sphere, uint32_t segments) {
    return surfaceOf(Capsule{sphere.radius, 0}, segments);
}

TriangleMesh surfaceOf(const Cylinder& cylinder, uint32_t segments) {
    const Vec2 rings[] = {{cylinder.radius, -cylinder.halfHeight}, {cylinder.radius, cylinder.halfHeight}};
    return revolve(rings, cylinder.halfHeight, segments);
}

TriangleMesh surfaceOf(const Cone& cone, uint32_t segments) {
    const Vec2 rings[] = {{cone.radius, -cone.halfHeight}};
    return revolve(rings, cone.halfHeight, segments);
}

TriangleMesh surfaceOf(const Box& box, uint32_t /*segments*/) {
    TriangleMesh mesh;
    const Vec3& half = box.halfExtents;
    for (const double z : {-half.z, half.z}) {
        for (const double y : {-half.y, half.y}) {
            for (const double x : {-half.x, half.x}) mesh.vertices.push_back({x, y, z});
        }
    }
    mesh.indices = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                    2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    return mesh;
}

Vec3 sampleOf(const HeightField& field, uint32_t sample) {
    const uint32_t row = sample % field.rows, column = sample / field.rows;
    return {(column / (field.columns - 1.0) - 0.5) * field.scale.x, field.heights[sample] * field.scale.y,
            (row / (field.rows - 1.0) - 0.5) * field.scale.z};
}

std::array<uint32_t, 3> samplesOfTriangle(const HeightField& field, size_t triangle) {
    const auto cell = static_cast<uint32_t>(triangle / 2);
    const uint32_t here = cell + cell / (field.rows - 1), beside = here + field.rows;
    if (triangle % 2 == 0) return {here, here + 1, beside};
    return {here + 1, beside + 1, beside};
}

TriangleMesh surfaceOf(const HeightField& field, uint32_t /*segments*/) {
    const size_t triangles = size_t{2} * (field.rows - 1) * (field.columns - 1);
    TriangleMesh mesh;
    mesh.vertices.reserve(field.heights.size());
    mesh.indices.reserve(3 * triangles);
    for (uint32_t sample = 0; sample < field.heights.size(); ++sample) mesh.vertices.push_back(sampleOf(field, sample));
    for (size_t triangle = 0; triangle < triangles; ++triangle) {
        for (const uint32_t sample : samplesOfTriangle(field, triangle)) mesh.indices.push_back(sample);
    }
    return mesh;
}

TriangleMesh surfaceOf(const ConvexHull& hull, uint32_t /*segments*/) { return convexHull(hull.points); }
TriangleMesh surfaceOf(const TriangleMesh& mesh, uint32_t /*segments*/) { return mesh; }

template <class Flat>
TriangleMesh surfaceOf(const Flat& /*shape*/, uint32_t /*segments*/) {
    return {};
}

}  // namespace

std::array<Vec3, 3> triangleOf(const Shape& shape, size_t index) {
    if (const auto* field = std::get_if<HeightField>(&shape)) {
        const auto [a, b, c] = samplesOfTriangle(*field, index);
        return {sampleOf(*field, a), sampleOf(*field, b), sampleOf(*field, c)};
    }
    const auto& [vertices, indices] = std::get<TriangleMesh>(shape);
    return {vertices[indices[3 * index]], vertices[indices[3 * index + 1]], vertices[indices[3 * index + 2]]};
}

TriangleMesh triangulate(const Shape& shape, uint32_t segments) {
    const uint32_t sides = std::clamp(segments, fewestSegments, mostSegments);
    return std::visit([sides](const auto& held) { return surfaceOf(held, sides); }, shape);
}

}  // namespace surefoot
