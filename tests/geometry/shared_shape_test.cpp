#include "surefoot/geometry/shared_shape.hpp"

#include <thread>

#include "base/random.hpp"
#include "geometry/world/surface_store.hpp"
#include "support/matchers.hpp"

namespace surefoot {
namespace {

HeightField bumpyTile() {
    HeightField field{33, 33, std::vector<double>(size_t{33} * 33), {16, 1, 16}};
    for (size_t i = 0; i < field.heights.size(); ++i) field.heights[i] = static_cast<double>(mixBits(i) % 100) / 200;
    return field;
}

TEST(SharedShape, OneTreeServesEveryInstanceAndLastsAsLongAsTheShape) {
    std::shared_ptr<const Shape> tile;
    std::thread([&] { tile = prepareShape(bumpyTile()).value(); }).join();
    std::weak_ptr<const detail::PackedMesh> tree;
    {
        CollisionWorld world;
        const detail::Surface* first = world.store().find(world.add(tile).value());
        const detail::Surface* second = world.store().find(world.add(tile, {.pose = {{16, 0, 0}}}).value());
        EXPECT_EQ(first->mesh->clusters()[0].packs, second->mesh->clusters()[0].packs);
        tree = first->triangles;
    }
    EXPECT_FALSE(tree.expired());
    const std::weak_ptr<const Shape> watcher = std::exchange(tile, {});
    EXPECT_TRUE(tree.expired());
}

TEST(SharedShape, AnInstanceHoldsTheTrianglesWhereItsPosePutsThem) {
    const TriangleMesh mesh = triangulate(bumpyTile());
    for (const Pose& pose : {Pose{{300, -7, 12}}, Pose{{300, -7, 12}, rotationAbout(normalized(Vec3{1, 2, 3}), 0.7)}}) {
        CollisionWorld world;
        const detail::Surface* surface = world.store().find(world.add(shareShape(mesh), {.pose = pose}).value());
        for (uint32_t wanted = 0; wanted < mesh.indices.size() / 3; wanted += 7) {
            const Vec3 corner = pose * mesh.vertices[mesh.indices[size_t{3} * wanted]];
            int found = 0;
            surface->mesh->forEachTriangle(
                grown({corner, corner}, 1e-5), [&](const detail::Triangle& triangle, uint32_t index) {
                    found += index == wanted && length(triangle.corners[0] - corner) < 1e-6 ? 1 : 0;
                });
            ASSERT_EQ(found, 1) << wanted;
        }
    }
}

TEST(SharedShape, PreparingRefusesByField) {
    EXPECT_TRUE(refuses(prepareShape(Sphere{-1}), "radius"));
    EXPECT_TRUE(refuses(prepareShape(TriangleMesh{{{}, {1e300, 0, 0}, {0, 1, 0}}, {0, 1, 2}}), "shape"));
}

}  // namespace
}  // namespace surefoot
