#include "geometry/queries/gjk.hpp"

#include "geometry/queries/ray_tests.hpp"
#include "geometry/random_solids.hpp"
#include "support/matchers.hpp"

namespace surefoot {
namespace {

using solids::excess;
using solids::randomPoint;
using solids::randomPose;
using solids::randomSolid;

double extentAlong(const ConvexSolid& solid, const Vec3& direction) {
    return dot(solid.support(direction), direction) + solid.margin;
}

// A shared point proves that the solids touch, and a plane between them that they did not touch sooner.
TEST(ConvexPair, ImpactsComeWithTheirOwnProof) {
    Random random(1);
    int impacts = 0;
    for (int round = 0; round < 6000; ++round) {
        const double size = round % 3 == 0 ? 100 : 1;
        const Shape shape = randomSolid(random, 1), other = randomSolid(random, size);
        const Pose start = randomPose(random, 4 * size), place = randomPose(random, 1);
        const Vec3 direction = normalized(randomPoint(random, size) - start.position);
        const ConvexSolid obstacle = *convexSolidOf(other, place);
        const auto after = [&](double distance) { return Pose{start.position + direction * distance, start.rotation}; };
        const std::optional<Impact> impact = firstImpact(*convexSolidOf(shape, start), direction, obstacle);
        SCOPED_TRACE(testing::Message() << round << ' ' << typeName(shape) << ' ' << typeName(other));
        if (!impact) {
            for (int i = 0; i < 20; ++i) {
                EXPECT_FALSE(sharedPoint(*convexSolidOf(shape, after(i * size * 0.4)), obstacle));
            }
            continue;
        }
        EXPECT_LT(excess(other, place, impact->point), 1e-6);
        EXPECT_LT(excess(shape, after(impact->distance), impact->point), 1e-6);
        if (impact->distance == 0) continue;
        ++impacts;
        const ConvexSolid arrived = *convexSolidOf(shape, after(impact->distance));
        EXPECT_NEAR(length(impact->normal), 1, 1e-12);
        EXPECT_LT(dot(impact->normal, direction), 0);
        EXPECT_LT(extentAlong(obstacle, impact->normal) + extentAlong(arrived, -impact->normal), 1e-5);
    }
    EXPECT_GT(impacts, 2000);
}

TEST(ConvexPair, SolidsAroundOnePointShareOne) {
    Random random(2);
    int overlaps = 0;
    for (int round = 0; round < 6000; ++round) {
        const Shape a = randomSolid(random, 1), b = randomSolid(random, 1);
        const Pose atA = randomPose(random, round % 10 == 0 ? 0 : 0.4),
                   atB = randomPose(random, round % 10 == 0 ? 0 : 0.4);
        if (excess(a, atA, {}) > 0 || excess(b, atB, {}) > 0) continue;
        ++overlaps;
        const std::optional<Vec3> shared = sharedPoint(*convexSolidOf(a, atA), *convexSolidOf(b, atB));
        ASSERT_TRUE(shared) << round;
        EXPECT_LT(std::max(excess(a, atA, *shared), excess(b, atB, *shared)), 1e-6) << round;
    }
    EXPECT_GT(overlaps, 1000);
}

TEST(RayTests, ClosedFormsAgreeWithASweptPoint) {
    Random random(3);
    int hits = 0;
    for (int round = 0; round < 6000; ++round) {
        const Shape shape = randomSolid(random, 1);
        const Pose pose = randomPose(random, 0.5);
        const Vec3 origin = randomPoint(random, round % 4 == 0 ? 1 : 5);
        const UnitRay ray{origin, normalized(randomPoint(random, 0.7) - origin)};
        const ConvexSolid solid = *convexSolidOf(shape, pose);
        const std::optional<Impact> exact = rayImpact(ray, solid);
        const std::optional<Impact> swept = firstImpact({.pose = {origin}}, ray.direction, solid);
        SCOPED_TRACE(testing::Message() << round << ' ' << typeName(shape));
        ASSERT_EQ(exact.has_value(), swept.has_value());
        if (!exact) continue;
        EXPECT_NEAR(exact->distance, swept->distance, 1e-6);
        EXPECT_EQ(exact->distance == 0, excess(shape, pose, origin) <= 0);
        if (exact->distance == 0) continue;
        ++hits;
        EXPECT_NEAR(excess(shape, pose, exact->point), 0, 1e-8);
        EXPECT_TRUE(isNear(exact->normal, swept->normal, 1e-2));
    }
    EXPECT_GT(hits, 2000);
}

TEST(RayTests, FindTheTipOfAConeAndASmallThingFarAway) {
    const std::optional<Impact> tip = rayImpact({{0, 7.3, 0}, {0, -1, 0}}, *convexSolidOf(Cone{0.3, 1.1}, {}));
    ASSERT_TRUE(tip);
    EXPECT_NEAR(tip->distance, 6.2, 1e-9);
    EXPECT_GT(tip->normal.y, 0);
    const ConvexSolid wire = *convexSolidOf(Cylinder{0.001, 1}, {});
    EXPECT_TRUE(rayImpact({{1e8, 0, 0.0009}, {-1, 0, 0}}, wire));
    EXPECT_FALSE(rayImpact({{1e8, 0, 0.0011}, {-1, 0, 0}}, wire));
}

TEST(RayTests, SlackDoesNotLengthenASharpCorner) {
    const std::array<Vec3, 3> needle{Vec3{0, 0, 0}, Vec3{-10, 0, 1e-5}, Vec3{-10, 0, -1e-5}};
    EXPECT_TRUE(rayImpact({{5e-6, 1, 0}, {0, -1, 0}}, needle, 1e-5));
    EXPECT_FALSE(rayImpact({{0.01, 1, 0}, {0, -1, 0}}, needle, 1e-5));
}

}  // namespace
}  // namespace surefoot
