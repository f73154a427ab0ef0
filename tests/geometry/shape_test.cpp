#include "surefoot/geometry/shape.hpp"

#include <map>

#include "base/random.hpp"
#include "support/matchers.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

double enclosedVolume(const TriangleMesh& mesh) {
    double sum = 0;
    const auto corner = [&](size_t i) { return mesh.vertices[mesh.indices[i]] - mesh.vertices[0]; };
    for (size_t i = 0; i < mesh.indices.size(); i += 3) sum += dot(corner(i), cross(corner(i + 1), corner(i + 2)));
    return sum / 6;
}

bool isClosedSurface(const TriangleMesh& mesh) {
    std::map<std::pair<uint32_t, uint32_t>, int> balance;
    for (size_t i = 0; i < mesh.indices.size(); ++i) {
        const uint32_t from = mesh.indices[i], to = mesh.indices[i % 3 == 2 ? i - 2 : i + 1];
        balance[std::minmax(from, to)] += from < to ? 1 : -1;
    }
    return std::all_of(balance.begin(), balance.end(), [](const auto& edge) { return edge.second == 0; });
}

double greatestOverhang(const TriangleMesh& mesh, const std::vector<Vec3>& points) {
    double worst = 0;
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        const Vec3 a = mesh.vertices[mesh.indices[i]];
        const Vec3 normal =
            normalized(cross(mesh.vertices[mesh.indices[i + 1]] - a, mesh.vertices[mesh.indices[i + 2]] - a));
        for (const Vec3& point : points) worst = std::max(worst, dot(normal, point - a));
    }
    return worst;
}

/// Each point of a 5 x 5 x 5 lattice twice, shuffled and turned.
ConvexHull latticeCloud(Random& random, const Vec3& half, const Vec3& centre, bool turned) {
    const Quat turn = normalized(Quat{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1), 0.4});
    const Pose pose{centre, turned ? turn : Quat{}};
    ConvexHull cloud;
    for (int i = 0; i < 250; ++i) {
        const auto along = [i](int stride) { return (i / stride % 5 - 2) * 0.5; };
        cloud.points.push_back(pose * Vec3{half.x * along(1), half.y * along(5), half.z * along(25)});
        std::swap(cloud.points.back(), cloud.points[random.below(cloud.points.size())]);
    }
    return cloud;
}

TEST(Shape, KnowsItsNameAndWorlds) {
    EXPECT_EQ(typeName(ConvexHull{}), "convex-hull");
    EXPECT_EQ(typeName(Chain{}), "chain");
    EXPECT_TRUE(is2d(Capsule{}) && is3d(Capsule{}));
    EXPECT_TRUE(is2d(Circle{}) && !is3d(Circle{}));
    EXPECT_TRUE(!is2d(HeightField{}) && is3d(HeightField{}));
}

TEST(Shape, IsRefusedByField) {
    const std::vector<Vec3> three{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const std::vector<std::pair<Shape, std::string>> cases{{Sphere{0}, "radius"},
                                                           {Circle{infinity}, "radius"},
                                                           {Box{{1, -1, 1}}, "halfExtents.y"},
                                                           {Rectangle{{0, 1}}, "halfExtents.x"},
                                                           {Cone{1, std::nan("")}, "halfHeight"},
                                                           {ConvexHull{three}, "points"},
                                                           {ConvexHull{{{}, {}, {infinity, 0, 0}, {}}}, "points[2]"},
                                                           {TriangleMesh{three, {}}, "indices"},
                                                           {TriangleMesh{three, {0, 1, 2, 0}}, "indices"},
                                                           {TriangleMesh{three, {0, 3, 2}}, "indices[1]"},
                                                           {HeightField{1, 2, {0, 0}}, "rows"},
                                                           {HeightField{65536, 65536, {}}, "heights"},
                                                           {HeightField{2, 2, {0, 0, 0, infinity}}, "heights[3]"},
                                                           {HeightField{2, 2, {0, 0, 0, 0}, {1, 1, 0}}, "scale.z"},
                                                           {Polygon{{{0, 0}, {1, 0}, {2, 0}}}, "vertices"},
                                                           {Polygon{{{0, 0}, {2, 0}, {1, 0.5}, {1, 2}}}, "vertices[2]"},
                                                           {Polyline{{{0, 0}, {0, 0}}}, "vertices[1]"},
                                                           {Chain{{{0, 0}, {1, 0}, {1, 1}, {0, 0}}}, "vertices[3]"}};
    for (const auto& [shape, field] : cases) EXPECT_TRUE(refuses(validate(shape), field + ": must")) << field;
}

TEST(Shape, MayBeDegenerateWhereTheRulesAllow) {
    EXPECT_TRUE(succeeds(validate(ConvexHull{{{}, {}, {}, {}}})));
    EXPECT_TRUE(succeeds(validate(TriangleMesh{{{}, {}, {}}, {0, 0, 0}})));
    EXPECT_TRUE(succeeds(validate(Polygon{{{0, 0}, {0, 2}, {1, 1}, {2, 0}}})));
    EXPECT_TRUE(succeeds(validate(Polyline{{{0, 0}, {1, 0}, {0, 0}}})));
}

TEST(Triangulate, ClosesEachSolidAroundItsVolume) {
    const std::vector<std::pair<Shape, double>> cases{{Box{{1, 2, 3}}, 48},
                                                      {Sphere{1}, math::pi * 4 / 3},
                                                      {Capsule{1, 2}, math::pi * 16 / 3},
                                                      {Cylinder{1, 2}, math::pi * 4},
                                                      {Cone{1, 3}, math::pi * 2}};
    for (const auto& [shape, volume] : cases) {
        const TriangleMesh mesh = triangulate(shape, 48);
        EXPECT_TRUE(isClosedSurface(mesh)) << typeName(shape);
        EXPECT_NEAR(enclosedVolume(mesh), volume, volume * 0.01) << typeName(shape);
        EXPECT_GT(enclosedVolume(triangulate(shape, 0)), 0);
    }
    EXPECT_EQ(triangulate(Box{}).indices.size(), 36U);
    EXPECT_TRUE(triangulate(Circle{}).indices.empty());
}

TEST(Triangulate, SplitsHeightFieldCellsFromTheNextRowToTheNextColumn) {
    const TriangleMesh mesh = triangulate(HeightField{2, 3, {0, 1, 2, 3, 4, 5}, {4, 10, 6}});
    EXPECT_EQ(mesh.vertices[1], (Vec3{-2, 10, 3}));
    EXPECT_EQ(mesh.vertices[2], (Vec3{0, 20, -3}));
    EXPECT_THAT(mesh.indices, testing::ElementsAre(0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4));
}

TEST(Hull, KeepsOnlyTheCornersOfABox) {
    Random random(1);
    for (int round = 0; round < 120; ++round) {
        const Vec3 half = round % 2 != 0 ? Vec3{30, 0.005, 15} : Vec3{1, 2, 3};
        const Vec3 centre = round % 3 == 0 ? Vec3{1e6, -2e5, 3e6} : Vec3{};
        const TriangleMesh mesh = triangulate(latticeCloud(random, half, centre, round % 5 != 0));
        ASSERT_EQ(mesh.indices.size(), 36U) << round;
        EXPECT_NEAR(enclosedVolume(mesh), 8 * half.x * half.y * half.z, 1e-5);
    }
}

TEST(Hull, EnclosesRandomClouds) {
    Random random(2);
    for (int round = 0; round < 40; ++round) {
        ConvexHull cloud;
        for (int i = 0; i < 4 + round * 4; ++i) {
            const Vec3 point{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
            cloud.points.push_back(round % 2 != 0 ? normalized(point) : point);
        }
        const TriangleMesh mesh = triangulate(cloud);
        EXPECT_TRUE(isClosedSurface(mesh));
        EXPECT_LT(greatestOverhang(mesh, cloud.points), 1e-9);
        EXPECT_TRUE(round % 2 == 0 || mesh.vertices.size() == cloud.points.size());
    }
}

TEST(Hull, OfAFlatCloudIsItsOutlineAndOfALineIsNothing) {
    Random random(3);
    for (int round = 0; round < 40; ++round) {
        const TriangleMesh flat = triangulate(latticeCloud(random, {2, 0, 3}, {500, 0, 0}, round > 0));
        EXPECT_EQ(flat.vertices.size(), 4U);
        EXPECT_EQ(flat.indices.size(), 12U);
        EXPECT_TRUE(isClosedSurface(flat));
        EXPECT_TRUE(triangulate(latticeCloud(random, {2, 0, 0}, {500, 0, 0}, round > 0)).indices.empty());
    }
    EXPECT_TRUE(triangulate(ConvexHull{std::vector<Vec3>(4, {1, 2, 3})}).indices.empty());
}

TEST(Hull, WorksAtAnyScale) {
    for (const double size : {1e-300, 1e308}) {
        EXPECT_EQ(triangulate(ConvexHull{triangulate(Box{{size, size, size}}).vertices}).indices.size(), 36U);
    }
}

}  // namespace
}  // namespace surefoot
