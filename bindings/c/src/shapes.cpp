#include "objects.hpp"
#include "surefoot/geometry/shared_shape.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

sf_status prepare(sf_shape& made, Shape shape) {
    Result<std::shared_ptr<const Shape>> prepared = prepareShape(std::move(shape));
    SF_TRY(prepared);
    made.shared = *std::move(prepared);
    return ok;
}

template <class Simple>
sf_status createSimple(sf_shape** shape, const Simple& simple) {
    return create("shape", shape, [&](sf_shape& made) { return prepare(made, simple); });
}

std::vector<Vec3> pointsFrom(const sf_vec3* points, size_t count) {
    std::vector<Vec3> copied(count);
    for (size_t i = 0; i < count; ++i) copied[i] = fromC(points[i]);
    return copied;
}

}  // namespace

sf_status sf_shape_create_sphere(double radius, sf_shape** shape) { return createSimple(shape, Sphere{radius}); }

sf_status sf_shape_create_box(double halfX, double halfY, double halfZ, sf_shape** shape) {
    return createSimple(shape, Box{{halfX, halfY, halfZ}});
}

sf_status sf_shape_create_capsule(double radius, double halfHeight, sf_shape** shape) {
    return createSimple(shape, Capsule{radius, halfHeight});
}

sf_status sf_shape_create_cylinder(double radius, double halfHeight, sf_shape** shape) {
    return createSimple(shape, Cylinder{radius, halfHeight});
}

sf_status sf_shape_create_cone(double radius, double halfHeight, sf_shape** shape) {
    return createSimple(shape, Cone{radius, halfHeight});
}

sf_status sf_shape_create_hull(const sf_vec3* points, uint32_t pointCount, sf_shape** shape) {
    return create("shape", shape, [&](sf_shape& made) {
        SF_NEED_ARRAY(points, pointCount);
        return prepare(made, ConvexHull{pointsFrom(points, pointCount)});
    });
}

sf_status sf_shape_create_mesh(const sf_vec3* vertices, uint32_t vertexCount, const uint32_t* indices,
                               uint32_t indexCount, sf_shape** shape) {
    return create("shape", shape, [&](sf_shape& made) {
        SF_NEED_ARRAY(vertices, vertexCount);
        SF_NEED_ARRAY(indices, indexCount);
        return prepare(made, TriangleMesh{pointsFrom(vertices, vertexCount), {indices, indices + indexCount}});
    });
}

sf_status sf_shape_create_mesh_f32(const float* vertices, uint32_t vertexCount, const uint32_t* indices,
                                   uint32_t indexCount, sf_shape** shape) {
    return create("shape", shape, [&](sf_shape& made) {
        SF_NEED_ARRAY(vertices, uint64_t{vertexCount} * 3);
        SF_NEED_ARRAY(indices, indexCount);
        TriangleMesh mesh{std::vector<Vec3>(vertexCount), {indices, indices + indexCount}};
        for (size_t i = 0; i < vertexCount; ++i)
            mesh.vertices[i] = {vertices[3 * i], vertices[3 * i + 1], vertices[3 * i + 2]};
        return prepare(made, std::move(mesh));
    });
}

sf_status sf_shape_create_height_field(const double* heights, uint32_t rows, uint32_t columns, const sf_vec3* scale,
                                       sf_shape** shape) {
    return create("shape", shape, [&](sf_shape& made) {
        const uint64_t count = uint64_t{rows} * columns;
        SF_NEED_ARRAY(heights, count);
        SF_NEED(scale);
        return prepare(made, HeightField{rows, columns, {heights, heights + count}, fromC(*scale)});
    });
}

sf_status sf_shape_destroy(sf_shape* shape) { return destroy("shape", shape); }

sf_status sf_shape_triangulate(const sf_shape* shape, uint32_t segments, sf_vec3* corners, uint32_t capacity,
                               uint32_t* count) {
    return guarded([&] {
        SF_USE(shape);
        SF_NEED_ARRAY(corners, capacity);
        SF_NEED(count);
        if (segments < 3 || segments > 1024) return refuseValue("segments", "from 3 to 1024", segments);
        const TriangleMesh mesh = triangulate(*shape->shared, segments);
        return giveList(mesh.indices, corners, capacity, count, [&](uint32_t at) { return toC(mesh.vertices[at]); });
    });
}
