#include "surefoot/geometry/shape.hpp"

#include <array>
#include <cmath>
#include <string>

#include "base/checks.hpp"

namespace surefoot {
namespace {

std::string elementName(std::string_view list, size_t index) {
    return std::string(list).append("[").append(std::to_string(index)).append("]");
}

Status requireEntries(std::string_view field, size_t count, size_t least) {
    if (count >= least) return {};
    return Error{std::string(field),
                 "must have at least " + std::to_string(least) + " entries, but has " + std::to_string(count)};
}

template <class Point>
Status requirePoints(std::string_view field, const std::vector<Point>& points, size_t least) {
    SUREFOOT_TRY(requireEntries(field, points.size(), least));
    for (size_t i = 0; i < points.size(); ++i) {
        if (!isFinite(points[i])) return requireFinite(elementName(field, i), points[i]);
    }
    return {};
}

Status requireSizes(const std::string& field, const Vec3& sizes) {
    const std::array<double, 3> each{sizes.x, sizes.y, sizes.z};
    for (size_t axis = 0; axis < each.size(); ++axis) {
        if (each[axis] > 0 && each[axis] < infinity) continue;
        return requirePositive(field + '.' + "xyz"[axis], each[axis]);
    }
    return {};
}

Status requireOutline(const std::vector<Vec2>& vertices, bool closed) {
    SUREFOOT_TRY(requirePoints("vertices", vertices, closed ? 3 : 2));
    for (size_t i = 1; i < vertices.size(); ++i) {
        if (vertices[i] == vertices[i - 1]) return Error{elementName("vertices", i), "must differ from the one before"};
    }
    if (closed && vertices.front() == vertices.back()) {
        return Error{elementName("vertices", vertices.size() - 1), "must differ from the first, which it is joined to"};
    }
    return {};
}

Status checkShape(const Sphere& sphere) { return requirePositive("radius", sphere.radius); }
Status checkShape(const Circle& circle) { return requirePositive("radius", circle.radius); }
Status checkShape(const Box& box) { return requireSizes("halfExtents", box.halfExtents); }
Status checkShape(const ConvexHull& hull) { return requirePoints("points", hull.points, 4); }
Status checkShape(const Polyline& line) { return requireOutline(line.vertices, false); }
Status checkShape(const Chain& chain) { return requireOutline(chain.vertices, true); }

Status checkShape(const Rectangle& rectangle) {
    return requireSizes("halfExtents", {rectangle.halfExtents.x, rectangle.halfExtents.y, 1});
}

template <class Upright>
    requires requires(const Upright& shape) { shape.halfHeight; }
Status checkShape(const Upright& shape) {
    SUREFOOT_TRY(requirePositive("radius", shape.radius));
    return requirePositive("halfHeight", shape.halfHeight);
}

Status checkShape(const TriangleMesh& mesh) {
    SUREFOOT_TRY(requirePoints("vertices", mesh.vertices, 3));
    if (mesh.indices.empty() || mesh.indices.size() % 3 != 0) {
        return Error{"indices", "must have three entries for each of one or more triangles, but has " +
                                    std::to_string(mesh.indices.size())};
    }
    for (size_t i = 0; i < mesh.indices.size(); ++i) {
        if (mesh.indices[i] < mesh.vertices.size()) continue;
        return outOfRange(elementName("indices", i),
                          "less than the number of vertices, " + std::to_string(mesh.vertices.size()), mesh.indices[i]);
    }
    return {};
}

Status checkShape(const HeightField& field) {
    if (field.rows < 2) return outOfRange("rows", "at least 2", field.rows);
    if (field.columns < 2) return outOfRange("columns", "at least 2", field.columns);
    const uint64_t samples = uint64_t{field.rows} * field.columns;
    if (field.heights.size() != samples) {
        return Error{"heights", "must have rows times columns entries, " + std::to_string(samples) + ", but has " +
                                    std::to_string(field.heights.size())};
    }
    for (size_t i = 0; i < field.heights.size(); ++i) {
        if (!std::isfinite(field.heights[i])) return requireFinite(elementName("heights", i), field.heights[i]);
    }
    return requireSizes("scale", field.scale);
}

Status checkShape(const Polygon& polygon) {
    const std::vector<Vec2>& vertices = polygon.vertices;
    SUREFOOT_TRY(requireOutline(vertices, true));
    double winding = 0;
    for (size_t i = 0; i < vertices.size(); ++i) {
        const Vec2& before = vertices[(i + vertices.size() - 1) % vertices.size()];
        const Vec2& corner = vertices[i];
        const Vec2& after = vertices[(i + 1) % vertices.size()];
        const double turn = (corner.x - before.x) * (after.y - corner.y) - (corner.y - before.y) * (after.x - corner.x);
        if (turn * winding < 0) {
            return Error{elementName("vertices", i), "must turn as the corners before it do: a polygon is convex"};
        }
        if (turn != 0) winding = std::copysign(1.0, turn);
    }
    if (winding == 0) return Error{"vertices", "must not all lie in one line"};
    return {};
}

}  // namespace

std::string_view typeName(const Shape& shape) {
    static constexpr std::array<std::string_view, std::variant_size_v<Shape>> names{
        "sphere",       "box",    "capsule",   "cylinder", "cone",     "convex-hull", "triangle-mesh",
        "height-field", "circle", "rectangle", "polygon",  "polyline", "chain"};
    return names[shape.index()];
}

bool is2d(const Shape& shape) { return !is3d(shape) || std::holds_alternative<Capsule>(shape); }

bool is3d(const Shape& shape) {
    constexpr size_t first2d = 8;
    static_assert(std::is_same_v<std::variant_alternative_t<first2d, Shape>, Circle>);
    return shape.index() < first2d;
}

Status validate(const Shape& shape) {
    return std::visit([](const auto& held) { return checkShape(held); }, shape);
}

}  // namespace surefoot
