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

NearestTriangle nearestBy(const Kernels& kernels, std::span<const Cluster* const> clusters, const NearestQuery& query) {
    NearestJob job{clusters, query};
    kernels.findNearest({&job, 1});
    return job.found;
}

TriangleGroundHit castBy(const Kernels& kernels, std::span<const Cluster* const> clusters,
                         const GroundCastQuery& query) {
    GroundCastJob job{clusters, query};
    kernels.castGround({&job, 1});
    return job.found;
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
            const NearestTriangle nearest = nearestBy(vectorKernels(), soup.clusters, query);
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
            const TriangleGroundHit cast = castBy(vectorKernels(), soup.clusters, query);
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
        const NearestTriangle nearest = nearestBy(scalarKernels(), soup.clusters, near);
        const TriangleGroundHit cast = castBy(scalarKernels(), soup.clusters, down);
        for (const Kernels* set : sets) {
            std::swap(soup.clusters[0], soup.clusters[random.below(soup.clusters.size())]);
            const NearestTriangle wideNearest = nearestBy(*set, soup.clusters, near);
            const TriangleGroundHit wideCast = castBy(*set, soup.clusters, down);
            ASSERT_TRUE(isSameTriangle(wideNearest.triangle, nearest.triangle) &&
                        wideNearest.distance == nearest.distance);
            ASSERT_TRUE(isSameTriangle(wideCast.triangle, cast.triangle) && wideCast.height == cast.height);
            ASSERT_TRUE(wideCast.touch == cast.touch && wideCast.onFace == cast.onFace);
        }
    }
}

TEST(Kernels, JobsTogetherGiveWhatEachGivesAlone) {
    Random random(15);
    // Some jobs have no clusters, and some have more under the sphere than the kernels list at once.
    const TriangleSoup soup(random, {}, 4000);
    std::vector<NearestJob> searches(60);
    std::vector<GroundCastJob> casts(searches.size());
    for (size_t i = 0; i < casts.size(); ++i) {
        const auto clusters = std::span(soup.clusters).first(i % 3 == 0 ? soup.clusters.size() : random.below(9));
        const float radius = std::array{0.001F, 0.3F, 0.3F, 3.0F}[i % 4];
        searches[i] = {clusters, {spotNear(random, {}), 0.5F, radius, i % 2 == 0 ? 0.7F : 2.0F}};
        casts[i] = {clusters, {searches[i].query.centre, radius, radius * 0.999F, 0.7F, 6, -3, 2, i % 5 == 0}};
    }
    int found = 0;
    for (const Kernels* set : allVectorKernels()) {
        set->findNearest(searches);
        set->castGround(casts);
        for (size_t i = 0; i < casts.size(); ++i) {
            const NearestTriangle nearest = nearestBy(scalarKernels(), searches[i].clusters, searches[i].query);
            const TriangleGroundHit cast = castBy(scalarKernels(), casts[i].clusters, casts[i].query);
            ASSERT_EQ(searches[i].found.distance, nearest.distance) << i;
            ASSERT_EQ(casts[i].found.height, cast.height) << i;
            ASSERT_TRUE(!nearest.triangle.cluster || isSameTriangle(searches[i].found.triangle, nearest.triangle)) << i;
            ASSERT_TRUE(!cast.triangle.cluster || isSameTriangle(casts[i].found.triangle, cast.triangle)) << i;
            found += nearest.triangle.cluster != nullptr && cast.triangle.cluster != nullptr ? 1 : 0;
        }
    }
    EXPECT_GT(found, 15);
}

TEST(Kernels, NothingIsNearASlightlyWiderSphereAboveWhereACastSaysItIsClear) {
    Random random(16);
    int nearBelow = 0;
    for (const Vec3& centre : soupCentres) {
        for (int i = 0; i < 1500; ++i) {
            // The box of one level triangle is as tight as a box can be.
            const Vec3 corner = centre + Vec3{random.between(0.299, 0.301), random.between(-1, 1), 0};
            const PackedMesh mesh({{corner, corner + Vec3{1, 0, 1}, corner + Vec3{1, 0, -1}}, {0, 1, 2}}, Pose{});
            const std::array clusters{mesh.clusters().data()};
            GroundCastJob job{clusters, {centre, 0.3F, 0.3F, 0.7F, 0.5F, -0.5F}};
            vectorKernels().castGround({&job, 1});
            const auto meetsFrom = [&](double bottom) {
                const NearestQuery above{centre + Vec3{0, std::max(bottom, -2.0) + 2, 0}, 2, 0.3F * 1.002F};
                return nearestBy(vectorKernels(), clusters, above).triangle.cluster != nullptr;
            };
            ASSERT_FALSE(meetsFrom(job.clearAbove));
            nearBelow += meetsFrom(job.clearAbove - 0.04) ? 1 : 0;
        }
    }
    EXPECT_GT(nearBelow, 1000);
}

TEST(Kernels, APointInASolidIsNeverRuledOutAndOneWellOutsideIs) {
    Random random(17);
    for (const Vec3& centre : soupCentres) {
        for (int i = 0; i < 100; ++i) {
            const Vec3 half{random.between(0.05, 300), random.between(0.05, 2), random.between(0.05, 2)};
            const Pose pose{centre, rotationAbout(normalized(spotNear(random, {})), random.between(0, 3))};
            const Surface solid(std::make_shared<Shape>(Box{half}), {.pose = pose});
            const auto mayBeInside = [&](double beyondTop) {
                const Vec3 point{half.x * random.between(-1, 1), half.y + beyondTop, half.z * random.between(-1, 1)};
                return vectorKernels().mayBeInside(solid.mesh->clusters()[0], pose * point);
            };
            ASSERT_TRUE(mayBeInside(-1e-9));
            ASSERT_FALSE(mayBeInside(0.1));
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
