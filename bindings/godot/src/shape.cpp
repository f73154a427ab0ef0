#include "shape.hpp"

#include <algorithm>
#include <cfloat>
#include <numeric>

#include "classes.hpp"

namespace surefoot::godot {
namespace {

uint32_t countOf(const auto& range) { return static_cast<uint32_t>(range.size()); }

/// Godot's Jolt leaves a hole for either of NaN and the largest float.
bool isHole(float height) { return !(height < FLT_MAX); }

/// Whether it only scales along the axes, without mirroring.
bool isPlainScale(const Transform3D& stretch) {
    const auto& [x, y, z] = stretch.rows;
    const double shear = std::abs(x.y) + std::abs(x.z) + std::abs(y.z);
    return shear < 1e-5 * std::min({x.x, y.y, z.z});
}

}  // namespace

String ShapeObject::makeSphere(double radius) { return make(sf_shape_create_sphere, radius); }
String ShapeObject::makeBox(const Vector3& half) { return make(sf_shape_create_box, half.x, half.y, half.z); }
String ShapeObject::makeCapsule(double radius, double halfHeight) {
    return make(sf_shape_create_capsule, radius, halfHeight);
}
String ShapeObject::makeCylinder(double radius, double halfHeight) {
    return make(sf_shape_create_cylinder, radius, halfHeight);
}

String ShapeObject::makeHull(const PackedVector3Array& points) {
    std::vector<sf_vec3> widened;
    for (const Vector3& point : points.view()) widened.push_back(plain(point));
    return make(sf_shape_create_hull, widened.data(), countOf(widened));
}

String ShapeObject::makeMesh(const PackedVector3Array& corners) {
    const std::span<const Vector3> vertices = corners.view();
    std::vector<uint32_t> indices(vertices.size());
    std::iota(indices.begin(), indices.end(), 0);
    // Godot winds faces clockwise. Either way is solid, but the bits depend on it.
    for (size_t i = 0; i + 2 < indices.size(); i += 3) std::swap(indices[i + 1], indices[i + 2]);
    return make(sf_shape_create_mesh_f32, reinterpret_cast<const float*>(vertices.data()), countOf(vertices),
                indices.data(), countOf(indices));
}

String ShapeObject::makeHeightMap(int64_t width, int64_t depth, const PackedFloat32Array& heights,
                                  const Transform3D& stretch) {
    const std::span<const float> samples = heights.view();
    if (width < 2 || depth < 2 || std::ssize(samples) % width != 0 || std::ssize(samples) / width != depth)
        return String("it needs at least 2 by 2 heights");
    const auto columns = static_cast<uint32_t>(width), rows = static_cast<uint32_t>(depth);
    const Vec3 extent{columns - 1.0, 1, rows - 1.0};

    if (isPlainScale(stretch) && std::ranges::none_of(samples, isHole)) {
        std::vector<double> byColumn(samples.size());
        for (size_t i = 0; i < samples.size(); ++i) byColumn[i / columns + i % columns * rows] = samples[i];
        const sf_vec3 scale{extent.x * stretch.rows[0].x, stretch.rows[1].y, extent.z * stretch.rows[2].z};
        return make(sf_shape_create_height_field, byColumn.data(), rows, columns, &scale);
    }

    std::vector<sf_vec3> vertices;
    std::vector<uint32_t> indices;
    const auto addTriangle = [&](const std::array<uint32_t, 3>& corners) {
        if (std::ranges::none_of(corners, [&](uint32_t corner) { return isHole(samples[corner]); }))
            indices.insert(indices.end(), corners.begin(), corners.end());
    };
    for (uint32_t i = 0; i < samples.size(); ++i) {
        const uint32_t row = i / columns, column = i % columns;
        const double height = isHole(samples[i]) ? 0 : samples[i];
        vertices.push_back(plain(turned(stretch, {column - extent.x / 2, height, row - extent.z / 2})));
        if (row + 1 == rows || column + 1 == columns) continue;
        addTriangle({i, i + columns, i + 1});
        addTriangle({i + 1, i + columns, i + columns + 1});
    }
    return make(sf_shape_create_mesh, vertices.data(), countOf(vertices), indices.data(), countOf(indices));
}

void ShapeObject::registerClass() {
    const Class<ShapeObject> shape;
    shape.method<&ShapeObject::makeSphere>("make_sphere", {"radius"});
    shape.method<&ShapeObject::makeBox>("make_box", {"half_size"});
    shape.method<&ShapeObject::makeCapsule>("make_capsule", {"radius", "half_height"});
    shape.method<&ShapeObject::makeCylinder>("make_cylinder", {"radius", "half_height"});
    shape.method<&ShapeObject::makeHull>("make_hull", {"points"});
    shape.method<&ShapeObject::makeMesh>("make_mesh", {"corners"});
    shape.method<&ShapeObject::makeHeightMap>("make_height_map", {"width", "depth", "heights", "stretch"});
}

}  // namespace surefoot::godot
