#include "geometry/queries/capsule_sweep.hpp"
#include "geometry/queries/surface_queries.hpp"
#include "geometry/random_solids.hpp"
#include "geometry/shapes/triangulate.hpp"
#include "geometry/world/surface_store.hpp"
#include "support/matchers.hpp"
#include "surefoot/base/executor.hpp"

namespace surefoot {
namespace {

using TriangleCorners = std::array<Vec3, 3>;

double tinyOrZero(Random& random) {
    const double size = random.chance(0.3) ? 0 : std::ldexp(1, -static_cast<int>(8 + random.below(40)));
    return random.chance(0.5) ? size : -size;
}

/// Upright or turned, with a half height of 0 for a sphere.
ConvexSolid randomCapsule(Random& random) {
    const double radius = random.chance(0.1) ? 1e-4 : random.chance(0.5) ? 0.25 : random.between(0.02, 2);
    const double halfHeight = random.chance(0.4) ? 0 : random.chance(0.5) ? 0.5 : random.between(0.01, 2);
    return {.halfSize = {0, halfHeight, 0}, .margin = radius, .pose = solids::randomPose(random, 0)};
}

/// Places `moving` near a triangle and returns its direction: often at a corner or an edge, along an axis, grazing the
/// face, or from a start that touches or overlaps.
Vec3 aimAt(Random& random, const TriangleCorners& corners, ConvexSolid& moving) {
    const Vec3 normal = detail::Triangle{corners}.normal() * (random.chance(0.5) ? 1 : -1);
    const size_t first = random.below(3);
    const Vec3 &from = corners[first], &to = corners[(first + 1) % 3];
    Vec3 target = random.chance(0.2) ? from : lerp(from, to, random.between(0, 1));
    if (random.chance(0.4)) target = lerp(target, corners[(first + 2) % 3], random.between(0, 1));

    Vec3 direction = normalized(solids::randomPoint(random, 1));
    if (random.chance(0.4)) {
        const Vec3 level = random.chance(0.3) ? to - from : cross(normal, direction);
        direction = normalized(normalized(level) + normal * tinyOrZero(random));
    } else if (random.chance(0.3)) {
        direction = std::array<Vec3, 4>{{{1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}}}[random.below(4)];
    }
    const double extent = moving.margin + std::abs(dot(normal, rotate(moving.pose.rotation, moving.halfSize)));
    const Vec3 offset =
        random.chance(0.5) ? normal * (extent + tinyOrZero(random)) : solids::randomPoint(random, 1.3 * extent);
    const double runUp = random.chance(0.15) ? 0 : random.chance(0.05) ? 3e4 : random.between(0, 8);
    moving.pose.position = target + offset - direction * runUp;
    return direction;
}

/// A room with stairs, whose floor is there three times over in different triangles, and some slivers and a plain.
TriangleMesh awkwardRoom(Random& random) {
    TriangleMesh mesh;
    const auto add = [&](const TriangleMesh& part, const Vec3& at) {
        for (const uint32_t index : part.indices)
            mesh.indices.push_back(index + static_cast<uint32_t>(mesh.vertices.size()));
        for (const Vec3& vertex : part.vertices) mesh.vertices.push_back(vertex + at);
    };
    for (const uint32_t side : {7, 4, 7})
        add(triangulate(HeightField{side, side, std::vector(size_t{side} * side, 0.0), {12, 1, 12}}), {});
    add(triangulate(Box{{6, 2, 6}}), {0, 2, 0});
    for (int step = 0; step < 5; ++step) add(triangulate(Box{{0.25, 0.125, 1}}), {0.5 * step, 0.125 + 0.25 * step, 0});
    for (int sliver = 0; sliver < 12; ++sliver) {
        const Vec3 along = solids::randomPoint(random, 3);
        add({{{}, along, along * 0.7 + solids::randomPoint(random, std::ldexp(1, -2 * sliver))}, {0, 1, 2}},
            solids::randomPoint(random, 4));
    }
    if (random.chance(0.5)) add({{{-3000, 0, -3000}, {3000, 0, -3000}, {0, 0, 3000}}, {0, 1, 2}}, {});
    return mesh;
}

/// Meshes, a height field and boxes that are flush with each other.
struct AwkwardLevel {
    struct Part {
        SurfaceDef def;
        std::vector<TriangleCorners> triangles;
    };

    AwkwardLevel(Random& random, const Pose& pose) {
        const auto add = [&](const Shape& shape, const Vec3& at) {
            Part& part = parts.emplace_back();
            part.def = {SurfaceId{parts.size()}, pose * Pose{at}, static_cast<SurfaceKind>(random.below(2))};
            const Shape faces = triangulate(shape);
            for (size_t i = 0; i < std::get<TriangleMesh>(faces).indices.size() / 3; ++i)
                part.triangles.push_back(triangleOf(faces, i));
            EXPECT_TRUE(world.add(shape, part.def));
        };
        add(Box{{2, 0.5, 2}}, {-3, -0.5, 3});
        add(awkwardRoom(random), {});
        HeightField field{9, 9, {}, {8, 0.5, 8}};
        for (int i = 0; i < 81; ++i) field.heights.push_back(random.chance(0.5) ? 0 : random.between(-1, 1));
        add(field, {-2, 0, -2});
        add(triangulate(Box{{2, 0.5, 2}}), {-3, -0.5, 3});
        for (int step = 0; step < 12; ++step)
            add(Box{{0.25, 0.125, 1}}, {0.5 * (step % 6), 0.125 + 0.25 * (step % 6), 2});
    }

    /// By trying every triangle and box, with no tree and no float. A `moving` with no margin is a ray.
    [[nodiscard]] std::optional<SurfaceHit> cast(const ConvexSolid& moving, const UnitRay& ray) const {
        NearestHit nearest;
        for (const Part& part : parts) {
            const Pose& pose = part.def.pose;
            const detail::Surface& surface = *world.store().find(part.def.id);
            const CapsuleSweep sweep(moving, *CapsuleSweep::capsuleOf(moving), ray.direction, pose);
            const auto take = [&](const std::optional<Impact>& impact, uint32_t triangle) {
                if (!impact) return;
                const Impact placed{impact->distance, pose * impact->point, rotate(pose.rotation, impact->normal),
                                    triangle};
                nearest.take(hitOf(part.def, placed, ray.direction));
            };
            const UnitRay local = ray.seenFrom(pose);
            if (const auto* box = std::get_if<Box>(surface.shape.get())) {
                RayClipper clipper(local);
                for (const detail::Plane& plane : surface.planes) clipper.keepBehind(plane.normal, plane.offset);
                take(moving.margin > 0 ? sweep.onBox(box->halfExtents, infinity) : clipper.entry(), noTriangle);
                continue;
            }
            for (uint32_t i = 0; i < part.triangles.size(); ++i)
                take(moving.margin > 0 ? sweep.onTriangle(part.triangles[i]) : rayImpact(local, part.triangles[i]), i);
        }
        return nearest.hit;
    }

    Vec3 aim(Random& random, ConvexSolid& moving) const {
        const Part& part = parts[random.chance(0.5) ? 1 : random.below(parts.size())];
        TriangleCorners corners = part.triangles[random.below(part.triangles.size())];
        for (Vec3& corner : corners) corner = part.def.pose * corner;
        return aimAt(random, corners, moving);
    }

    std::vector<Part> parts;
    CollisionWorld world;
};

Result<std::optional<SurfaceHit>> castWith(const detail::CastKernels& kernels, const CollisionWorld& world,
                                           const ConvexSolid& moving, const Vec3& direction, double reach) {
    if (moving.margin == 0) return castRay(world, {moving.pose.position, direction, reach}, {}, kernels);
    const Shape shape =
        moving.halfSize.y > 0 ? Shape(Capsule{moving.margin, moving.halfSize.y}) : Sphere{moving.margin};
    return castShape(world, shape, {moving.pose, direction, reach}, {}, kernels);
}

TEST(Casts, GiveTheBitsOfTryingEverythingOnEveryInstructionSet) {
    std::vector<const detail::CastKernels*> allKernels = detail::allVectorCastKernels();
    allKernels.push_back(&detail::scalarCastKernels());
    size_t misses = 0, inside = 0, travelled = 0;
    for (uint64_t seed = 0; seed < 8; ++seed) {
        Random random(seed);
        const AwkwardLevel level(random, solids::randomPose(random, std::array{0.0, 5e3, 1e6, 4e8}[seed % 4]));
        for (int round = 0; round < 400; ++round) {
            ConvexSolid moving = round % 2 == 0 ? ConvexSolid{} : randomCapsule(random);
            const Vec3 direction = level.aim(random, moving);
            const std::optional<SurfaceHit> expected =
                level.cast(moving, *checkedRay({moving.pose.position, direction}));
            ++(!expected ? misses : expected->distance == 0 ? inside : travelled);
            for (const detail::CastKernels* kernels : allKernels) {
                const auto within = [&](double reach) {
                    return *castWith(*kernels, level.world, moving, direction, reach);
                };
                ASSERT_EQ(within(infinity), expected) << "seed " << seed << ", round " << round;
                if (!expected) continue;
                ASSERT_EQ(within(expected->distance), expected) << "seed " << seed << ", round " << round;
                if (expected->distance == 0) continue;
                ASSERT_EQ(within(std::nextafter(expected->distance, 0)), std::nullopt);
            }
        }
    }
    EXPECT_GT(std::min({misses, inside, travelled}), 30U);
}

/// A graze is touched at a distance that is very sensitive, so this asks for one between those of a slightly larger
/// and a slightly smaller capsule, as iteration finds them.
testing::AssertionResult agreesWithIteration(const std::optional<Impact>& impact, const ConvexSolid& moving,
                                             const Vec3& direction, const ConvexSolid& obstacle) {
    constexpr double tolerance = 1e-6;
    const auto grownBy = [](ConvexSolid solid, double growth) {
        solid.margin += growth;
        return solid;
    };
    const auto distanceOf = [](const std::optional<Impact>& each) { return each ? each->distance : infinity; };
    const double distance = distanceOf(impact);
    const double early = distanceOf(firstImpact(grownBy(moving, tolerance), direction, obstacle));
    const double late = distanceOf(firstImpact(grownBy(moving, -tolerance), direction, obstacle));
    if (distance < early || distance > late)
        return testing::AssertionFailure() << distance << " is not from " << early << " to " << late;
    if ((distance == 0) != sharedPoint(moving, obstacle).has_value())
        return testing::AssertionFailure() << "it disagrees with an overlap at the start";
    if (!impact || distance == 0) return testing::AssertionSuccess();

    ConvexSolid axis = grownBy(moving, tolerance - moving.margin);
    axis.pose.position += direction * distance;
    if (!sharedPoint({.margin = tolerance, .pose = {impact->point}}, obstacle))
        return testing::AssertionFailure() << "its point is not on the obstacle";
    if (!sharedPoint({.pose = {impact->point + impact->normal * moving.margin}}, axis))
        return testing::AssertionFailure() << "its normal does not lead to the capsule's axis";
    return testing::AssertionSuccess();
}

TEST(Casts, OfCapsulesInClosedFormAgreeWithIteration) {
    Random random(1);
    const Pose frame;
    size_t travelled = 0;
    for (int round = 0; round < 40'000; ++round) {
        const Box box{{random.between(0.01, 3), random.chance(0.5) ? 0.5 : random.between(0.01, 3), 1}};
        TriangleCorners corners = triangleOf(triangulate(box), random.below(12));
        const bool isBox = round % 3 == 0;
        if (round % 3 == 1) {
            for (Vec3& corner : corners) corner = solids::randomPoint(random, 3);
            if (random.chance(0.2)) corners[2] = lerp(corners[0], corners[1], 0.3) + solids::randomPoint(random, 1e-7);
        }
        ConvexSolid moving = randomCapsule(random);
        const Vec3 direction = aimAt(random, corners, moving);
        const CapsuleSweep sweep(moving, *CapsuleSweep::capsuleOf(moving), direction, frame);
        const std::optional<Impact> impact = isBox ? sweep.onBox(box.halfExtents, infinity) : sweep.onTriangle(corners);
        const ConvexSolid triangle{.core = ConvexSolid::Core::points, .points = corners};
        ASSERT_TRUE(agreesWithIteration(impact, moving, direction, isBox ? *convexSolidOf(box, {}) : triangle))
            << round;
        travelled += impact && impact->distance > 0 ? 1 : 0;
    }
    EXPECT_GT(travelled, 10'000U);
}

TEST(Casts, ManyAtOnceGiveWhatEachGivesAloneOnAnyNumberOfThreads) {
    Random random(2);
    const AwkwardLevel level(random, {});
    const Shape shape = Capsule{0.25, 0.5};
    const std::array room{SurfaceId{2}};
    std::vector<Ray> rays;
    std::vector<Sweep> sweeps;
    std::vector<SurfaceQuery> queries(300);
    for (SurfaceQuery& query : queries) {
        ConvexSolid moving = randomCapsule(random);
        const Vec3 direction = level.aim(random, moving);
        rays.push_back({moving.pose.position, direction, 6});
        sweeps.push_back({moving.pose, direction, 6});
        if (&query == queries.data() || random.chance(0.5)) query.ignoreSurfaces = room;
    }
    for (const size_t threads : {0, 1, 3}) {
        const std::unique_ptr<Executor> pool = threads > 0 ? makeThreadPool(threads) : nullptr;
        for (const size_t queryCount : {size_t{0}, size_t{1}, queries.size()}) {
            std::vector<std::optional<SurfaceHit>> ofRays(rays.size(), SurfaceHit{}), ofSweeps = ofRays;
            const std::span some = std::span(queries).first(queryCount);
            ASSERT_TRUE(succeeds(castRays(level.world, rays, ofRays, some, pool.get())));
            ASSERT_TRUE(succeeds(castShapes(level.world, shape, sweeps, ofSweeps, some, pool.get())));
            for (size_t i = 0; i < rays.size(); ++i) {
                const SurfaceQuery query = some.empty() ? SurfaceQuery{} : some[i % some.size()];
                ASSERT_EQ(ofRays[i], *castRay(level.world, rays[i], query));
                ASSERT_EQ(ofSweeps[i], *castShape(level.world, shape, sweeps[i], query));
            }
        }
    }
}

TEST(Casts, ManyAtOnceAreRefusedByNameAndChangeNothing) {
    const CollisionWorld world;
    std::vector<Ray> rays(3);
    std::vector<Sweep> sweeps(3);
    std::vector<std::optional<SurfaceHit>> hits(3, SurfaceHit{});
    EXPECT_TRUE(
        refuses(castRays(world, rays, std::span(hits).first(2)), "hits: must have one entry for each of the 3 rays"));
    EXPECT_TRUE(refuses(castRays(world, rays, hits, std::vector<SurfaceQuery>(2)), "queries"));
    EXPECT_TRUE(refuses(castShapes(world, Sphere{-1}, {}, {}), "shape.radius"));
    rays[2].direction = {};
    sweeps[1].start.position.x = infinity;
    EXPECT_TRUE(refuses(castRays(world, rays, hits), "rays[2].direction"));
    EXPECT_TRUE(refuses(castShapes(world, Sphere{}, sweeps, hits), "sweeps[1].start"));
    EXPECT_THAT(hits, testing::Each(SurfaceHit{}));
    EXPECT_TRUE(succeeds(castRays(world, {}, {})));
}

}  // namespace
}  // namespace surefoot
