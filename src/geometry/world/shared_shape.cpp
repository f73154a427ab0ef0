#include "geometry/world/shared_shape.hpp"

#include <mutex>

#include "base/float_mode.hpp"
#include "geometry/world/surface.hpp"

namespace surefoot {
namespace {

struct SharedTree {
    std::mutex building;
    std::shared_ptr<const detail::PackedMesh> packed;
};

/// The tree rides in the pointer's deleter, so that it lives exactly as long as the shape, with no table of all shapes.
struct ShapeOwner {
    std::shared_ptr<SharedTree> tree = std::make_shared<SharedTree>();

    void operator()(const Shape* shape) {
        tree.reset();
        delete shape;
    }
};

std::shared_ptr<const detail::PackedMesh> packTriangles(const Shape& shape) {
    const StandardFloatMode floatMode;
    if (const auto* mesh = std::get_if<TriangleMesh>(&shape))
        return std::make_shared<detail::PackedMesh>(*mesh, Pose{});
    return std::make_shared<detail::PackedMesh>(triangulate(shape), Pose{});
}

}  // namespace

std::shared_ptr<const Shape> shareShape(Shape shape) {
    if (!detail::isTriangles(shape)) return std::make_shared<const Shape>(std::move(shape));
    ShapeOwner owner;
    return {new Shape(std::move(shape)), std::move(owner)};
}

Result<std::shared_ptr<const Shape>> prepareShape(Shape shape) {
    if (const Status valid = validate(shape); !valid) return valid.error();
    std::shared_ptr<const Shape> shared = shareShape(std::move(shape));
    if (!detail::isTriangles(*shared)) return shared;
    constexpr double limit = 1e9;
    if (!contains(boundsAround({}, {limit, limit, limit}), detail::roughBounds(*shared, {})))
        return Error{"shape", "must lie within 1e9 m of its origin"};
    static_cast<void>(detail::packedTrianglesOf(shared));
    return shared;
}

bool detail::isTriangles(const Shape& shape) {
    return std::holds_alternative<TriangleMesh>(shape) || std::holds_alternative<HeightField>(shape);
}

std::shared_ptr<const detail::PackedMesh> detail::packedTrianglesOf(const std::shared_ptr<const Shape>& shape) {
    const ShapeOwner* owner = std::get_deleter<ShapeOwner>(shape);
    if (owner == nullptr) return packTriangles(*shape);
    const std::lock_guard lock(owner->tree->building);
    if (!owner->tree->packed) owner->tree->packed = packTriangles(*shape);
    return owner->tree->packed;
}

Bounds detail::roughBounds(const Shape& shape, const Pose& pose) {
    if (const auto round = RoundShape::of(shape)) return round->boundsAt(pose);
    Bounds bounds;
    const auto include = [&](const std::vector<Vec3>& points) {
        for (const Vec3& point : points) bounds = merged(bounds, point);
    };
    if (const auto* box = std::get_if<Box>(&shape)) bounds = boundsAround({}, box->halfExtents);
    if (const auto* hull = std::get_if<ConvexHull>(&shape)) include(hull->points);
    if (const auto* mesh = std::get_if<TriangleMesh>(&shape)) include(mesh->vertices);
    if (const auto* field = std::get_if<HeightField>(&shape)) {
        const Vec3& scale = field->scale;
        for (const double height : field->heights) {
            bounds = merged(bounds, boundsAround({0, height * scale.y, 0}, {scale.x / 2, 0, scale.z / 2}));
        }
    }
    return boundsAtPose(bounds, pose);
}

}  // namespace surefoot
