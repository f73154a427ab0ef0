#include "debug/sketch.hpp"

#include <algorithm>

#include "surefoot/math/trigonometry.hpp"

namespace surefoot::debug {
namespace {

using Face = std::array<Vec3, 3>;

void forEachFace(const Shape& shape, uint32_t segments, const auto& visit) {
    const TriangleMesh* given = std::get_if<TriangleMesh>(&shape);
    const TriangleMesh made = given ? TriangleMesh() : triangulate(shape, segments);
    const auto& [vertices, indices] = given ? *given : made;
    for (size_t i = 0; i + 2 < indices.size(); i += 3) {
        const Face face{vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]};
        const Vec3 normal = normalized(cross(face[1] - face[0], face[2] - face[0]));
        if (normal != Vec3{}) visit(face, normal, i / 3);
    }
}

Vec3 normalAtCorner(const Shape& shape, const Vec3& corner, const Vec3& faceNormal) {
    if (std::holds_alternative<Sphere>(shape)) return normalized(corner);
    if (const Capsule* capsule = std::get_if<Capsule>(&shape)) {
        return normalized(corner - Vec3{0, std::clamp(corner.y, -capsule->halfHeight, capsule->halfHeight), 0});
    }
    const bool onBarrel = std::holds_alternative<Cylinder>(shape) && std::abs(faceNormal.y) < 0.5;
    return onBarrel ? normalized(Vec3{corner.x, 0, corner.z}) : faceNormal;
}

/// Nothing for a material that only has a name.
std::optional<DebugColour> colourOfMaterial(const SurfaceMaterial& material, const DebugPalette& palette) {
    if (!material.walkable) return palette.steep;
    if (material.oneWay) return palette.oneWay;
    if (material.velocity != Vec3{}) return palette.conveyor;
    if (material.traction < 1) return palette.slippery;
    return material.speedScale < 1 ? std::optional(palette.slow) : std::nullopt;
}

std::array<float, 3> asFloats(const Vec3& v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

}  // namespace

std::vector<Corner> modelOf(const Shape& shape, uint32_t segments) {
    std::vector<Corner> model;
    forEachFace(shape, segments, [&](const Face& face, const Vec3& normal, size_t /*triangle*/) {
        for (const Vec3& corner : face) model.push_back({corner, normalAtCorner(shape, corner, normal)});
    });
    return model;
}

DebugVertex Sketch::vertex(const Vec3& position, const Vec3& normal, DebugColour colour) const {
    return {asFloats(position - options_.origin), asFloats(normal), colour};
}

void Sketch::line(const Vec3& from, const Vec3& to, DebugColour colour) {
    for (const Vec3& end : {from, to}) geometry_.lines.push_back(vertex(end, {}, colour));
}

void Sketch::pin(const Vec3& from, const Vec3& to, DebugColour colour) {
    constexpr double arm = 0.08;
    line(from, to, colour);
    for (const Vec3& axis : {Vec3{arm, 0, 0}, Vec3{0, arm, 0}, Vec3{0, 0, arm}}) line(from - axis, from + axis, colour);
}

void Sketch::arrow(const Vec3& from, const Vec3& to, DebugColour colour) {
    const Vec3 way = to - from;
    const Vec3 aside = normalized(cross(way, std::abs(way.y) > 0.9 * length(way) ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
    line(from, to, colour);
    for (const double side : {-0.12, 0.12}) line(to, to - way * 0.25 + aside * (side * length(way)), colour);
}

void Sketch::solid(const std::vector<Corner>& model, const Pose& pose, DebugColour colour) {
    for (const Corner& corner : model) {
        geometry_.triangles.push_back(vertex(pose * corner.position, rotate(pose.rotation, corner.normal), colour));
    }
}

void Sketch::wireframe(const std::vector<Corner>& model, const Pose& pose, DebugColour colour) {
    for (size_t i = 0; i < model.size(); ++i) {
        line(pose * model[i].position, pose * model[i % 3 == 2 ? i - 2 : i + 1].position, colour);
    }
}

void Sketch::terrain(const Shape& shape, const Pose& pose, const SurfaceMaterials* materials) {
    constexpr double uprightNormalY = 0.1736;
    // A ramp that is built exactly at the limit must not flicker between colours with rounding.
    const double walkableNormalY = math::cos(options_.slopeLimit.value_or(0)) - 1e-9;
    const auto colourOf = [&](double normalY) {
        if (!options_.slopeLimit) return options_.palette.wall;
        if (normalY >= walkableNormalY) return options_.palette.walkable;
        return normalY > uprightNormalY ? options_.palette.steep : options_.palette.wall;
    };
    const bool twoSided = std::holds_alternative<TriangleMesh>(shape);
    forEachFace(shape, 32, [&](Face face, Vec3 normal, size_t triangle) {
        if (twoSided && rotate(pose.rotation, normal).y < 0) {
            std::swap(face[1], face[2]);
            normal = -normal;
        }
        DebugColour colour = colourOf(rotate(pose.rotation, normal).y);
        if (materials != nullptr) {
            const size_t index =
                materials->indices.empty() ? 0 : materials->indices[twoSided ? triangle : triangle / 2];
            colour = colourOfMaterial(materials->list[index], options_.palette).value_or(colour);
        }
        for (const Vec3& corner : face) {
            const Vec3 shading = rotate(pose.rotation, normalAtCorner(shape, corner, normal));
            geometry_.triangles.push_back(vertex(pose * corner, shading, colour));
        }
    });
}

}  // namespace surefoot::debug
