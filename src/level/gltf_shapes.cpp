#include "level/gltf_shapes.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "level/names.hpp"

namespace surefoot::level {
namespace {

/// Sides of a round surface that only stands beside its exact shape, and of one that stands in for it.
constexpr uint32_t outlineSides = 12, hullSides = 32;
/// Of an unbounded plane, in metres.
constexpr double widestPlane = 2000;
/// Scales and right angles have been through single precision.
constexpr double scaleTolerance = 1e-5;

double positiveSize(const GltfField& field, double fallback) {
    const double size = field.number(fallback);
    field.require(requirePositive("", size));
    return size;
}

/// A capsule or cylinder. The height is that of its straight part.
struct RoundColumn {
    double height, bottom, top;
};

class ShapeReader {
public:
    ShapeReader(PhysicsDialect dialect, const Mat4& world, const std::string& name, LevelBuilder& builder)
        : omi_(dialect == PhysicsDialect::omi), name_(name), builder_(builder) {
        const Mat4 matrix = builder.inMetres(world);
        const Vec3 x = matrix.column(0), y = matrix.column(1), z = matrix.column(2);
        scale_ = {length(x), length(y), length(z)};
        const auto square = [](const Vec3& a, const Vec3& b) {
            return std::abs(dot(a, b)) < scaleTolerance * length(a) * length(b);
        };
        rectangular_ = square(x, y) && square(y, z) && square(z, x);
        pose_ = poseOf(matrix);
    }

    ColliderGeometry box(const GltfField& field) {
        const Vec3 size = field["size"].vector({1, 1, 1});
        field["size"].require(requirePositive("", std::min({size.x, size.y, size.z})));
        const Vec3 half = size / 2;
        ColliderGeometry made{.plan = {PartForm::hull}, .surface = triangulate(Box{half})};
        // Sheared, its hull is still exact.
        if (rectangular_) place(made, Box{{half.x * scale_.x, half.y * scale_.y, half.z * scale_.z}});
        return made;
    }

    ColliderGeometry sphere(double radius) {
        return round(Sphere{radius}, Sphere{radius * scale_.x}, scalesLikeX(scale_.y));
    }

    ColliderGeometry capsule(const GltfField& field) {
        const auto [height, bottom, top] = readColumn(field, true);
        if (bottom == top && height == 0) return sphere(top);
        if (bottom == top) {
            return round(Capsule{top, height / 2}, Capsule{top * scale_.x, height / 2 * scale_.x},
                         scalesLikeX(scale_.y));
        }
        TriangleMesh ends;
        for (const auto& [radius, y] : {std::pair(bottom, -height / 2), std::pair(top, height / 2)}) {
            const TriangleMesh ball = triangulate(Sphere{std::max(radius, 1e-6 * (bottom + top))}, hullSides);
            for (const uint32_t index : ball.indices)
                ends.indices.push_back(index + static_cast<uint32_t>(ends.vertices.size()));
            for (const Vec3& vertex : ball.vertices) ends.vertices.push_back(vertex + Vec3{0, y, 0});
        }
        return faceted(std::move(ends));
    }

    ColliderGeometry cylinder(const GltfField& field) {
        const auto [height, bottom, top] = readColumn(field, false);
        const double half = height / 2, radius = std::max(bottom, top);
        if (bottom == top) return round(Cylinder{radius, half}, Cylinder{radius * scale_.x, half * scale_.y}, true);
        if (bottom == 0 || top == 0) {
            if (bottom == 0) pose_.rotation = pose_.rotation * Quat{1, 0, 0, 0};
            ColliderGeometry cone = round(Cone{radius, half}, Cone{radius * scale_.x, half * scale_.y}, true);
            for (Vec3& vertex : cone.surface.vertices)
                vertex = bottom == 0 ? Vec3{vertex.x, -vertex.y, -vertex.z} : vertex;
            return cone;
        }
        TriangleMesh tapered = triangulate(Cylinder{1, half}, hullSides);
        for (Vec3& vertex : tapered.vertices) {
            const double reach = vertex.y > 0 ? top : bottom;
            vertex = {vertex.x * reach, vertex.y, vertex.z * reach};
        }
        return faceted(std::move(tapered));
    }

    ColliderGeometry plane(const GltfField& field) {
        const auto halfOf = [&](const GltfField& size, double scale) {
            if (size.present()) return positiveSize(size, 0) / 2;
            builder_.note("an unbounded plane is made 2 km wide", name_);
            return scale > 0 ? widestPlane / 2 / scale : 1;
        };
        const double x = halfOf(field["sizeX"], scale_.x), z = halfOf(field["sizeZ"], scale_.z);
        return {.surface = {{{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}}, {0, 1, 2, 0, 2, 3}}};
    }

private:
    [[nodiscard]] bool scalesLikeX(double scale) const { return std::abs(scale - scale_.x) <= scaleTolerance * scale; }

    void place(ColliderGeometry& made, Shape shape) const {
        if (!validate(shape) || !isFinite(pose_)) return;
        made.plan.collider.shape = shareShape(std::move(shape));
        made.plan.collider.offset = pose_;
    }

    ColliderGeometry faceted(TriangleMesh surface) {
        builder_.note("a round shape that is tapered or unevenly scaled becomes a hull of 32 sides", name_);
        return {.plan = {PartForm::hull}, .surface = std::move(surface)};
    }

    ColliderGeometry round(const Shape& own, Shape scaled, bool heightFits) {
        if (!validate(own)) return {};
        if (!rectangular_ || !heightFits || !scalesLikeX(scale_.z)) return faceted(triangulate(own, hullSides));
        ColliderGeometry made{.plan = {PartForm::hull}, .surface = triangulate(own, outlineSides)};
        place(made, std::move(scaled));
        return made;
    }

    [[nodiscard]] RoundColumn readColumn(const GltfField& field, bool capsule) const {
        const GltfField height = field["height"];
        // OMI first had one radius, and measured a capsule from end to end. Godot still writes that.
        if (omi_ && field["radius"].present()) {
            const double radius = positiveSize(field["radius"], 0), whole = positiveSize(height, 2);
            return {capsule ? std::max(whole - 2 * radius, 0.0) : whole, radius, radius};
        }
        const double usualRadius = omi_ ? 0.5 : 0.25, usualHeight = !omi_ ? 0.5 : capsule ? 1 : 2;
        const RoundColumn column{height.number(usualHeight), field["radiusBottom"].number(usualRadius),
                                 field["radiusTop"].number(usualRadius)};
        height.require(capsule ? requireNonNegative("", column.height) : requirePositive("", column.height));
        field["radiusBottom"].require(requireWithin("", column.bottom, 0, 1e12));
        field["radiusTop"].require(requireWithin("", column.top, 0, 1e12));
        if (column.bottom + column.top < 1e-12)
            field["radiusTop"].refuse("must be greater than 0 if radiusBottom is not");
        return column;
    }

    bool omi_;
    const std::string& name_;
    LevelBuilder& builder_;
    Vec3 scale_;
    Pose pose_;
    bool rectangular_ = false;
};

}  // namespace

std::optional<ColliderGeometry> readShape(const GltfField& shape, PhysicsDialect dialect, const GltfField& meshes,
                                          const Mat4& world, const std::string& name, LevelBuilder& builder) {
    if (!shape["type"].present()) shape["type"].refuse("is missing");
    const std::string_view type = shape["type"].text();
    // OMI first had the sizes beside the type.
    const GltfField sizes = dialect == PhysicsDialect::omi && !shape[type].present() ? shape : shape[type];
    ShapeReader reader(dialect, world, name, builder);
    if (type == "box") return reader.box(sizes);
    if (type == "sphere") return reader.sphere(positiveSize(sizes["radius"], 0.5));
    if (type == "capsule") return reader.capsule(sizes);
    if (type == "cylinder") return reader.cylinder(sizes);
    if (type == "plane") return reader.plane(sizes);
    if (type == "convex" || type == "trimesh") {
        return ColliderGeometry{{type == "convex" ? PartForm::hull : PartForm::triangles},
                                sizes["mesh"].indexIn(meshes)};
    }
    builder.note("a shape of the unknown type " + excerpt(type) + " is left out", name);
    return std::nullopt;
}

}  // namespace surefoot::level
