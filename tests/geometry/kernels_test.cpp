#include "geometry/kernels/kernels.hpp"

#include "base/random.hpp"
#include "geometry/queries/obstacle.hpp"
#include "support/matchers.hpp"
#include "support/reference_distance.hpp"

namespace surefoot::detail {
namespace {

/// Triangles of every tilt around `centre`, with level, upright and sliver ones among them.
struct TriangleSoup {
    TriangleSoup(Random& random, const Vec3& centre, size_t count) {
        const auto any = [&](double size) {
            return Vec3{random.between(-size, size), random.between(-size, size), random.between(-size, size)};
        };
        for (size_t i = 0; i < count; ++i) {
            const Vec3 a = centre + any(2);
            Vec3 b = a + any(1);
            Vec3 c = a + any(1);
            if (i % 7 == 1) b.y = c.y = a.y;
            if (i % 7 == 2) b = {a.x, b.y, a.z};
            if (i % 7 == 3) c = lerp(a, b, 0.4) + any(1e-7);
            for (const Vec3& corner : {a, b, c}) {
                mesh.indices.push_back(static_cast<uint32_t>(mesh.vertices.size()));
                mesh.vertices.push_back(corner);
            }
        }
        reference::appendTriangles(mesh, {}, triangles);
        packed = std::make_unique<PackedMesh>(mesh, Pose{});
        for (const Cluster& cluster : packed->clusters()) clusters.push_back(&cluster);
    }

    TriangleMesh mesh;
    std::vector<reference::Corners> triangles;
    std::unique_ptr<PackedMesh> packed;
    std::vector<const Cluster*> clusters;
};

Vec3 spotNear(Random& random, const Vec3& centre) {
    return centre + Vec3{random.between(-2.5, 2.5), random.between(-2.5, 2.5), random.between(-2.5, 2.5)};
}

bool isSameTriangle(const TriangleRef& a, const TriangleRef& b) {
    return a.cluster == b.cluster && a.pack == b.pack && a.lane == b.lane;
}

constexpr std::array<Vec3, 2> soupCentres{{{0, 0, 0}, {8000, 500, -70000}}};

}  // namespace

TEST(Kernels, NearestAgreesWithPlainDoublesNearTheOriginAndFarFromIt) {
    Random random(11);
    int found = 0;
    for (const Vec3& centre : soupCentres) {
        const TriangleSoup soup(random, centre, 70);
        for (int i = 0; i < 600; ++i) {
            const NearestQuery query{spotNear(random, centre), static_cast<float>(random.between(0, 0.7)), 0.5F};
            const double expected = reference::axisToTriangles(query.centre, query.halfLength, soup.triangles, 0.5);
            const NearestTriangle nearest = vectorKernels().nearest(soup.clusters, query);
            ASSERT_NEAR(std::max(nearest.distance, 0.0F), expected, 3e-5);
            if (nearest.triangle.cluster == nullptr) continue;
            const Triangle triangle = nearest.triangle.cluster->triangle(nearest.triangle.pack, nearest.triangle.lane);
            const Proximity exact = measureTriangle(triangle, {query.centre, query.halfLength});
            ASSERT_NEAR(std::max(exact.distance, 0.0), expected, 3e-5);
            ++found;
        }
    }
    EXPECT_GT(found, 400);
}

TEST(Kernels, ADroppedSphereTouchesAndItsPathWasClear) {
    Random random(12);
    int landed = 0;
    for (const Vec3& centre : soupCentres) {
        const TriangleSoup soup(random, centre, 70);
        for (int i = 0; i < 400; ++i) {
            const Vec3 spot = spotNear(random, centre);
            const GroundCastQuery query{{spot.x, centre.y, spot.z}, 0.3F, 0.3F, 0.7F, 5, -5};
            const TriangleGroundHit cast = vectorKernels().castGround(soup.clusters, query);
            const Axis path = Axis::between(query.origin + Vec3{0, cast.height, 0}, centre.y + 5);
            const double clearance = reference::axisToTriangles(path.centre, path.halfLength, soup.triangles, 1);
            ASSERT_GT(clearance, 0.3 - 4e-5);
            if (cast.triangle.cluster == nullptr) continue;
            ASSERT_NEAR(clearance, 0.3, 4e-5);
            ASSERT_NEAR(length({cast.touch[0], cast.touch[1] - cast.height, cast.touch[2]}), 0.3, 4e-5);
            ++landed;
        }
    }
    EXPECT_GT(landed, 400);
}

TEST(Kernels, EveryInstructionSetAndClusterOrderGivesTheScalarBits) {
    Random random(13);
    TriangleSoup soup(random, {}, 300);
    const std::vector<const Kernels*> sets = allVectorKernels();
    ASSERT_FALSE(sets.empty());
    for (int i = 0; i < 2000; ++i) {
        const NearestQuery near{spotNear(random, {}), 0.5F, 0.4F, i % 2 == 0 ? 0.7F : 2.0F};
        const GroundCastQuery down{near.centre, 0.4F, 0.399F, 0.7F, 0.7F, -1, 0.4F, i % 3 == 0};
        const NearestTriangle nearest = scalarKernels().nearest(soup.clusters, near);
        const TriangleGroundHit cast = scalarKernels().castGround(soup.clusters, down);
        for (const Kernels* set : sets) {
            std::swap(soup.clusters[0], soup.clusters[random.below(soup.clusters.size())]);
            const NearestTriangle wideNearest = set->nearest(soup.clusters, near);
            const TriangleGroundHit wideCast = set->castGround(soup.clusters, down);
            ASSERT_TRUE(isSameTriangle(wideNearest.triangle, nearest.triangle) &&
                        wideNearest.distance == nearest.distance);
            ASSERT_TRUE(isSameTriangle(wideCast.triangle, cast.triangle) && wideCast.height == cast.height);
            ASSERT_TRUE(wideCast.touch == cast.touch && wideCast.onFace == cast.onFace);
        }
    }
}

TEST(RoundObstacles, AgreeWithAFineMeshAtAnyTilt) {
    Random random(14);
    for (const Shape& shape : std::vector<Shape>{Sphere{0.8}, Capsule{0.5, 0.7}, Cylinder{0.6, 0.9}, Cone{0.9, 0.7}}) {
        for (int i = 0; i < 12; ++i) {
            const Vec3 axis = normalized(spotNear(random, {}));
            const SurfaceDef def{.pose = {{3, 2, 1}, rotationAbout(axis, i % 4 == 0 ? 0 : random.between(0, 3))}};
            const Surface surface(std::make_shared<Shape>(shape), def);
            std::vector<reference::Corners> triangles;
            reference::appendTriangles(triangulate(shape, 48), def.pose, triangles);
            const Axis probe{def.pose.position + normalized(spotNear(random, {})) * 2, 0.5};
            const double measured = measureRound(*surface.round, surface.def.pose, probe).distance;
            EXPECT_NEAR(measured, reference::axisToTriangles(probe.centre, 0.5, triangles, measured + 0.02), 5e-3)
                << typeName(shape);

            const auto touch = castOnRound(*surface.round, surface.def.pose, {3.3, 10, 1.1}, 0.4, -10);
            ASSERT_TRUE(touch);
            EXPECT_NEAR(reference::axisToTriangles({3.3, touch->distance, 1.1}, 0, triangles, 0.5), 0.4, 5e-3);
            EXPECT_GT(touch->normal.y, 0);
        }
    }
}

}  // namespace surefoot::detail
