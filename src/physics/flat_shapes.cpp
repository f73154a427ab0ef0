#include "physics/flat_shapes.hpp"

#include <algorithm>

namespace surefoot {
namespace {

double distanceFromOrigin(const Vec3& point) { return length(point); }
double distanceFromOrigin(const Vec2& point) { return length({point.x, point.y, 0}); }

double furthestOf(const auto& points) {
    double furthest = 0;
    for (const auto& point : points) furthest = std::max(furthest, distanceFromOrigin(point));
    return furthest;
}

/// Each vertex at the back, then at the front.
std::vector<Vec3> prismCorners(const std::vector<Vec2>& vertices, double depth) {
    std::vector<Vec3> corners;
    for (const auto [x, y] : vertices) corners.insert(corners.end(), {{x, y, -depth}, {x, y, depth}});
    return corners;
}

TriangleMesh wallAlong(const std::vector<Vec2>& vertices, size_t segments, double depth) {
    TriangleMesh wall{prismCorners(vertices, depth)};
    for (size_t i = 0; i < segments; ++i) {
        const auto from = static_cast<uint32_t>(2 * i);
        const auto to = static_cast<uint32_t>(2 * ((i + 1) % vertices.size()));
        wall.indices.insert(wall.indices.end(), {from, from + 1, to, to, from + 1, to + 1});
    }
    return wall;
}

double widthOf(const std::vector<Vec2>& vertices) {
    Bounds bounds;
    for (const auto [x, y] : vertices) bounds = merged(bounds, Vec3{x, y, 0});
    return length(bounds.high - bounds.low);
}

}  // namespace

double reachOf(const Shape& shape) {
    return std::visit(
        [](const auto& each) {
            if constexpr (requires { each.halfHeight; }) {
                return each.radius + each.halfHeight;
            } else if constexpr (requires { each.radius; }) {
                return each.radius;
            } else if constexpr (requires { each.halfExtents; }) {
                return distanceFromOrigin(each.halfExtents);
            } else if constexpr (requires { each.points; }) {
                return furthestOf(each.points);
            } else if constexpr (requires { each.vertices; }) {
                return furthestOf(each.vertices);
            } else {
                const auto [low, high] = std::ranges::minmax(each.heights);
                return length({each.scale.x / 2, std::max(-low, high) * each.scale.y, each.scale.z / 2});
            }
        },
        shape);
}

Shape extruded(const Shape& shape) {
    if (const auto* circle = std::get_if<Circle>(&shape)) return Sphere{circle->radius};
    if (const auto* rectangle = std::get_if<Rectangle>(&shape)) {
        const auto [x, y] = rectangle->halfExtents;
        return Box{{x, y, 2 * (x + y)}};
    }
    if (const auto* polygon = std::get_if<Polygon>(&shape)) {
        return ConvexHull{prismCorners(polygon->vertices, widthOf(polygon->vertices))};
    }
    if (const auto* line = std::get_if<Polyline>(&shape)) {
        return wallAlong(line->vertices, line->vertices.size() - 1, widthOf(line->vertices));
    }
    if (const auto* chain = std::get_if<Chain>(&shape)) {
        return wallAlong(chain->vertices, chain->vertices.size(), widthOf(chain->vertices));
    }
    return shape;
}

}  // namespace surefoot
