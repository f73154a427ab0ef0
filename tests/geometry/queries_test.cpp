#include "surefoot/geometry/queries.hpp"

#include "geometry/queries/ray_tests.hpp"
#include "geometry/random_solids.hpp"
#include "geometry/shapes/triangulate.hpp"
#include "support/matchers.hpp"

namespace surefoot {
namespace {

using testing::ElementsAre;

constexpr Vec3 downward{0, -1, 0};

HeightField roughField(Random& random, uint32_t rows, uint32_t columns) {
    HeightField field{rows, columns, {}, {17.3, 0.3, 19.1}};
    for (uint32_t i = 0; i < rows * columns; ++i) field.heights.push_back(random.between(-1, 1));
    return field;
}

std::vector<uint64_t> idsOf(const std::vector<SurfaceHit>& hits) {
    std::vector<uint64_t> ids;
    ids.reserve(hits.size());
    for (const SurfaceHit& hit : hits) ids.push_back(static_cast<uint64_t>(hit.surface));
    return ids;
}

/// The same surfaces in two worlds that were built in opposite orders.
struct Clutter {
    explicit Clutter(Random& random) {
        for (uint64_t id = 1; id <= 40; ++id) {
            const Shape shape = id % 20 == 0  ? Shape(roughField(random, 7, 9))
                                : id % 9 == 0 ? Shape(triangulate(Sphere{2}, 8))
                                              : solids::randomSolid(random, 2);
            const Pose pose = solids::randomPose(random, 8);
            surfaces.emplace_back(shape, SurfaceDef{SurfaceId{id}, pose, static_cast<SurfaceKind>(random.below(2))});
        }
        for (size_t i = 0; i < surfaces.size(); ++i) {
            EXPECT_TRUE(world.add(surfaces[i].first, surfaces[i].second));
            EXPECT_TRUE(reversed.add(surfaces.rbegin()[ptrdiff_t(i)].first, surfaces.rbegin()[ptrdiff_t(i)].second));
        }
    }

    /// By trying every solid and triangle.
    [[nodiscard]] std::vector<SurfaceHit> sweep(const ConvexSolid& moving, const Vec3& direction, double reach) const {
        std::vector<SurfaceHit> hits;
        for (const auto& [shape, def] : surfaces) {
            double nearest = infinity;
            const auto consider = [&](const ConvexSolid& obstacle) {
                if (const auto impact = firstImpact(moving, direction, obstacle)) {
                    nearest = std::min(nearest, impact->distance);
                }
            };
            const std::optional<ConvexSolid> solid = convexSolidOf(shape, def.pose);
            if (solid) consider(*solid);
            for (size_t i = solid ? 0 : triangulate(shape).indices.size() / 3; i-- > 0;) {
                const std::array<Vec3, 3> corners = triangleOf(shape, i);
                consider({.core = ConvexSolid::Core::points, .points = corners, .pose = def.pose});
            }
            if (nearest <= reach) hits.push_back({.surface = def.id, .distance = nearest});
        }
        std::ranges::stable_sort(hits, {}, &SurfaceHit::distance);
        return hits;
    }

    std::vector<std::pair<Shape, SurfaceDef>> surfaces;
    CollisionWorld world, reversed;
};

TEST(Queries, RaysAgreeWithTryingEverything) {
    Random random(1);
    const Clutter clutter(random);
    std::vector<SurfaceHit> hits, otherHits;
    size_t total = 0;
    for (int round = 0; round < 400; ++round) {
        const Ray ray{solids::randomPoint(random, 9), solids::randomPoint(random, 3), random.between(0, 30)};
        const auto expected = clutter.sweep({.pose = {ray.origin}}, normalized(ray.direction), ray.maxDistance);
        castRayAll(clutter.world, ray, hits).orAbort();
        castRayAll(clutter.reversed, ray, otherHits).orAbort();
        ASSERT_EQ(idsOf(hits), idsOf(expected)) << round;
        EXPECT_EQ(hits, otherHits);
        EXPECT_EQ(*castRay(clutter.world, ray), hits.empty() ? std::nullopt : std::optional(hits[0]));
        for (size_t i = 0; i < hits.size(); ++i) {
            EXPECT_NEAR(hits[i].distance, expected[i].distance, 1e-6);
            EXPECT_TRUE(isNear(hits[i].point, ray.origin + normalized(ray.direction) * hits[i].distance, 1e-9));
            EXPECT_LT(dot(hits[i].normal, ray.direction), 0);
        }
        total += hits.size();
    }
    EXPECT_GT(total, 200U);
}

TEST(Queries, SweepsAndOverlapsAgreeWithTryingEverything) {
    Random random(2);
    const Clutter clutter(random);
    std::vector<SurfaceHit> hits;
    size_t overlapping = 0, travelled = 0;
    for (int round = 0; round < 300; ++round) {
        const Shape shape = solids::randomSolid(random, 1.5);
        const Sweep sweep{solids::randomPose(random, 9), normalized(solids::randomPoint(random, 1)), 12};
        auto expected = clutter.sweep(*convexSolidOf(shape, sweep.start), sweep.direction, sweep.maxDistance);
        const std::optional<SurfaceHit> hit = *castShape(clutter.world, shape, sweep);
        ASSERT_EQ(hit.has_value(), !expected.empty()) << round;
        EXPECT_EQ(hit, *castShape(clutter.reversed, shape, sweep));
        if (!hit) continue;
        EXPECT_EQ(hit->surface, expected[0].surface);
        EXPECT_NEAR(hit->distance, expected[0].distance, 1e-6);
        EXPECT_LT(solids::excess(shape, sweep.start, hit->point - sweep.direction * hit->distance), 1e-6);

        std::erase_if(expected, [](const SurfaceHit& later) { return later.distance > 0; });
        overlapShape(clutter.world, shape, sweep.start, hits).orAbort();
        EXPECT_EQ(idsOf(hits), idsOf(expected));
        ++(hits.empty() ? travelled : overlapping);
    }
    EXPECT_GT(std::min(overlapping, travelled), 40U);
}

TEST(Queries, PointsAreInSolidsButNeverInMeshes) {
    Random random(3);
    const Clutter clutter(random);
    std::vector<SurfaceHit> hits;
    for (int round = 0; round < 400; ++round) {
        const Vec3 point = clutter.surfaces[round % 40].second.pose * solids::randomPoint(random, 0.8);
        std::vector<SurfaceHit> expected;
        for (const auto& [shape, def] : clutter.surfaces) {
            if (!convexSolidOf(shape, {}) || solids::excess(shape, def.pose, point) > 0) continue;
            expected.push_back({.surface = def.id, .point = point});
        }
        overlapPoint(clutter.world, point, hits).orAbort();
        EXPECT_EQ(hits, expected);
    }
}

TEST(Queries, NoRaySlipsThroughAnEdgeOrAVertex) {
    Random random(4);
    const Shape field = roughField(random, 24, 31);
    for (const SurfaceKind kind : {SurfaceKind::fixed, SurfaceKind::moving}) {
        const Pose pose{{2e5, -300, 1e6}, normalized(Quat{0.3, 0.1, -0.4, 1})};
        CollisionWorld world;
        ASSERT_TRUE(world.add(field, {.pose = pose, .kind = kind}));
        for (int round = 0; round < 6000; ++round) {
            const std::array<Vec3, 3> corners = triangleOf(field, random.below(size_t{2} * 23 * 30));
            const Vec3 target = lerp(corners[round % 3], corners[(round + 1) % 3], round % 2 * random.between(0, 1));
            if (std::abs(target.x) > 8.6 || std::abs(target.z) > 9.5) continue;
            const Vec3 from =
                pose * (target + solids::randomPoint(random, 5) + Vec3{0, round % 4 < 2 ? 30.0 : -30.0, 0});
            const std::optional<SurfaceHit> hit = *castRay(world, {from, pose * target - from});
            ASSERT_TRUE(hit) << round;
            EXPECT_TRUE(isNear(hit->point, pose * target, 1e-7));
        }
    }
}

TEST(Queries, GiveWorkedValues) {
    CollisionWorld world;
    ASSERT_TRUE(world.add(Box{{50, 0.5, 50}}, {.pose = {{0, -0.5, 0}}, .owner = 7}));
    ASSERT_TRUE(world.add(Sphere{5}, {.pose = {{20, 10, 0}}}));
    EXPECT_EQ(*castRay(world, {{1, 3, 2}, {0, -1e-300, 0}, 3}), (SurfaceHit{SurfaceId{1}, 7, {1, 0, 2}, {0, 1, 0}, 3}));
    EXPECT_EQ(*castRay(world, {{1, 3, 2}, downward, 2.999}), std::nullopt);
    EXPECT_EQ(*castRay(world, {{20, 9, 0}, downward}), (SurfaceHit{SurfaceId{2}, 0, {20, 9, 0}, {0, 1, 0}, 0}));
    EXPECT_TRUE(isNear(castRay(world, {{23, 30, 0}, downward})->value().normal, {0.6, 0.8, 0}, 1e-15));

    const SurfaceHit ball = castShape(world, Sphere{5}, {{{26, 30, 0}}, downward})->value();
    EXPECT_NEAR(ball.distance, 12, 1e-8);
    EXPECT_TRUE(isNear(ball.point, {23, 14, 0}, 1e-8));
    const SurfaceHit crate = castShape(world, Box{}, {{{0, 3.5, 0}}, {4, -3, 0}})->value();
    EXPECT_NEAR(crate.distance, 5, 1e-9);
    EXPECT_TRUE(isNear(crate.normal, {0, 1, 0}, 1e-12));
    EXPECT_EQ(*castShape(world, Box{}, {{{0, 0.5001, 0}}, {0, 0, 1}}), std::nullopt);
}

TEST(Queries, HitAFlatHullFromBothSides) {
    CollisionWorld world;
    ASSERT_TRUE(world.add(ConvexHull{{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}}}));
    EXPECT_NEAR(castRay(world, {{0, 2, 0}, downward})->value().distance, 2, 1e-9);
    EXPECT_TRUE(isNear(castRay(world, {{0.3, -2, 0}, -downward})->value().normal, downward, 1e-9));
}

TEST(Queries, ObeyEachFilter) {
    CollisionWorld world;
    const auto addAt = [&](double depth, SurfaceDef def) {
        def.pose.position.y = -depth;
        EXPECT_TRUE(world.add(Box{}, def));
    };
    addAt(8, {.owner = 5});
    addAt(2, {.sensor = true});
    addAt(4, {.kind = SurfaceKind::character, .filter = {.groups = 1U << 31}});
    addAt(4, {.filter = {.mask = 2}});
    const auto found = [&](const SurfaceQuery& query) {
        std::vector<SurfaceHit> hits(9);
        castRayAll(world, {{}, downward}, hits, query).orAbort();
        EXPECT_EQ(castRay(world, {{}, downward}, query)->value(), hits[0]);
        return idsOf(hits);
    };
    const uint64_t owners[] = {5};
    const SurfaceId surfaces[] = {SurfaceId{3}};
    EXPECT_THAT(found({}), ElementsAre(3, 4, 1));
    EXPECT_THAT(found({.includeSensors = true, .maxHits = 2}), ElementsAre(2, 3));
    EXPECT_THAT(found({.filter = {.mask = 1}}), ElementsAre(4, 1));
    EXPECT_THAT(found({.filter = {.groups = 1}}), ElementsAre(3, 1));
    EXPECT_THAT(found({.ignoreOwners = owners, .ignoreSurfaces = surfaces}), ElementsAre(4));
    EXPECT_THAT(found({.predicate = [](const SurfaceDef& def) { return def.owner == 5; }}), ElementsAre(1));
}

TEST(Queries, ASurfaceAtAnotherPoseIsHitAsIfItStoodThere) {
    Random random(5);
    const Clutter clutter(random);
    for (const auto& [shape, def] : clutter.surfaces) {
        const Pose pose = solids::randomPose(random, 50);
        CollisionWorld moved;
        ASSERT_TRUE(moved.add(shape, {.id = def.id, .pose = pose}));
        const Vec3 away = solids::randomPoint(random, 9);
        const Ray ray{pose.position + away, -away};
        const std::optional<SurfaceHit> hit = *castRay(moved, ray);
        EXPECT_EQ(*castRayAt(clutter.world, ray, def.id, pose), hit);
        if (!hit || !convexSolidOf(shape, {})) continue;
        EXPECT_TRUE(isNear(castRayAt(ray, shape, pose)->value().point, hit->point, 1e-7));
    }
}

TEST(Queries, RefuseBadArgumentsByName) {
    const CollisionWorld world;
    std::vector<SurfaceHit> hits(1);
    EXPECT_TRUE(refuses(castRay(world, {{infinity, 0, 0}}), "origin"));
    EXPECT_TRUE(refuses(castRay(world, {{}, {}}), "direction"));
    EXPECT_TRUE(refuses(castRayAll(world, {.maxDistance = std::nan("")}, hits), "maxDistance"));
    EXPECT_TRUE(refuses(castRayAt(world, {}, SurfaceId{1}, {}), "id"));
    EXPECT_TRUE(refuses(castShape(world, TriangleMesh{}, {}), "shape: must be convex"));
    EXPECT_TRUE(refuses(castShape(world, Sphere{}, {{{1e300, 0, 0}}}), "start"));
    EXPECT_TRUE(refuses(overlapShape(world, ConvexHull{}, {}, hits), "shape.points"));
    EXPECT_TRUE(refuses(overlapShape(world, Sphere{1e300}, {}, hits), "shape: must be at most"));
    EXPECT_TRUE(refuses(overlapPoint(world, {0, std::nan(""), 0}, hits), "point"));
    EXPECT_EQ(hits.size(), 1U);
}

}  // namespace
}  // namespace surefoot
