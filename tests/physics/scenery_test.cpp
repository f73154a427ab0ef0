// Bodies on static geometry of every kind.
#include "base/random.hpp"
#include "physics/rig.hpp"

namespace surefoot {
namespace {

enum class Build { boxes, hulls, meshes, oneMesh, flippedMesh, compound, kinematic };
constexpr std::array allBuilds{Build::boxes,       Build::hulls,    Build::meshes,   Build::oneMesh,
                               Build::flippedMesh, Build::compound, Build::kinematic};

void flipSomeFaces(TriangleMesh& mesh, Random& random) {
    for (size_t i = 0; i < mesh.indices.size(); i += 3) {
        if (random.chance(0.5)) std::swap(mesh.indices[i], mesh.indices[i + 1]);
    }
}

/// Adds blocks, each with all six of its sides.
void addBlocks(Rig& rig, Build build, const std::vector<Bounds>& blocks) {
    const BodyType type = build == Build::kinematic ? BodyType::kinematicPosition : BodyType::fixed;
    const Node whole = rig.add({}, {.type = type}, {}).host();
    TriangleMesh all;
    for (const Bounds& block : blocks) {
        const Vec3 centre = centreOf(block);
        const Box box{block.high - centre};
        const TriangleMesh mesh = triangulate(box);
        if (build == Build::boxes) rig.addStatic(centre, solid(box));
        if (build == Build::hulls) rig.addStatic(centre, solid(ConvexHull{mesh.vertices}));
        if (build == Build::meshes) rig.addStatic(centre, solid(mesh));
        if (build == Build::compound || build == Build::kinematic)
            whole.createChild({.position = centre})->add<Collider>(solid(box)).value();
        for (const uint32_t index : mesh.indices)
            all.indices.push_back(index + static_cast<uint32_t>(all.vertices.size()));
        for (const Vec3& vertex : mesh.vertices) all.vertices.push_back(vertex + centre);
    }
    Random random(1);
    if (build == Build::flippedMesh) flipSomeFaces(all, random);
    if (build == Build::oneMesh || build == Build::flippedMesh) whole.add<Collider>(solid(all)).value();
}

/// Flush at y = 0, in two rows laid like bricks, so that seams meet in T-junctions.
std::vector<Bounds> brickRoad() {
    std::vector<Bounds> tiles;
    for (int x = -2; x < 40; ++x) {
        tiles.push_back({{1.0 * x, -1, -2}, {x + 1.0, 0, 0.05}});
        tiles.push_back({{x + 0.37, -0.2, 0.05}, {x + 1.37, 0, 2}});
    }
    return tiles;
}

TEST(Scenery, BodiesCrossSeamsAsIfTheFloorWereOnePiece) {
    const ConvexHull puck{triangulate(Cylinder{0.3, 0.1}, 7).vertices};
    const std::vector<std::pair<Shape, double>> sliders{{Box{{0.6, 0.3, 0.4}}, 0.3},
                                                        {Box{{0.05, 0.05, 0.05}}, 0.05},
                                                        {Sphere{0.1}, 0.1},
                                                        {Cylinder{0.3, 0.2}, 0.2},
                                                        {puck, 0.1}};
    for (const Build build : allBuilds) {
        Rig rig;
        addBlocks(rig, build, brickRoad());
        rig.scene.forEach<Collider>([](Collider each) {
            ColliderDef def = each.def();
            def.friction = 0;
            each.configure(def).orAbort();
        });
        std::vector<std::tuple<RigidBody, double, double>> bodies;
        for (const auto& [shape, height] : sliders) {
            for (const CcdMode mode : {CcdMode::disabled, CcdMode::speculative, CcdMode::swept}) {
                for (const double speed : {1.0, 30.0}) {
                    const ColliderDef ghostly{.shape = shareShape(shape), .filter = {1, 2}, .friction = 0};
                    bodies.emplace_back(
                        rig.add({0, height, 0}, {.linearVelocity = {speed, 0, 0}, .ccdMode = mode}, ghostly), height,
                        speed);
                }
            }
        }
        double hop = 0;
        for (int step = 0; step < 60; ++step) {
            rig.step();
            for (const auto& [body, height, speed] : bodies)
                hop = std::max(hop, std::abs(body.pose().position.y - height));
        }
        EXPECT_LT(hop, 0.002) << static_cast<int>(build);
        for (const auto& [body, height, speed] : bodies) {
            EXPECT_TRUE(isNear(body.pose().position, {speed, height, 0}, 0.02))
                << static_cast<int>(build) << ' ' << static_cast<int>(body.def().ccdMode);
        }
    }
}

TEST(Scenery, ALowKerbAndAWallsCornerAreStillThere) {
    for (const Build build : allBuilds) {
        Rig rig;
        addBlocks(rig, build, {{{-9, -1, -9}, {9, 0, 9}}, {{2, 0, -6}, {3, 0.04, -2}}, {{2, 0, 3.4}, {3, 2, 6}}});
        const ColliderDef slab{.shape = shareShape(Box{{0.5, 0.1, 0.5}}), .friction = 0};
        const RigidBodyDef upright{.linearVelocity = {3, 0, 0}, .inertiaTensor = InertiaTensor{}};
        const std::array slabs{rig.add({0.5, 0.1, -4}, upright, slab), rig.add({0.5, 0.1, 3}, upright, slab)};
        rig.step(90);
        for (const RigidBody& each : slabs) EXPECT_NEAR(each.pose().position.x, 1.5, 0.005) << static_cast<int>(build);
    }
}

TEST(Scenery, ACrateStaysOnANarrowPedestal) {
    for (const Build build : allBuilds) {
        Rig rig;
        addBlocks(rig, build, {{{-9, -1, -9}, {9, 0, 9}}, {{-0.3, 0, -0.3}, {0.3, 0.3, 0.3}}});
        const RigidBody crate = rig.add({0, 0.85, 0}, {.mass = 20}, solid(Box{{0.7, 0.4, 0.7}}));
        rig.step(120);
        EXPECT_TRUE(isNear(crate.pose().position, {0, 0.7, 0}, 0.005)) << static_cast<int>(build);
        EXPECT_TRUE(crate.sleeping());
    }
}

TEST(Scenery, ALargeTerrainWithManyRocksHoldsACrate) {
    for (const BodyType type : {BodyType::fixed, BodyType::kinematicPosition}) {
        Rig rig;
        const Node level = rig.add({}, {.type = type},
                                   solid(HeightField{257, 257, std::vector<double>(size_t{257} * 257), {500, 1, 500}}))
                               .host();
        const ColliderDef rock = solid(Box{});
        for (int i = 0; i < 600; ++i)
            level.createChild({.position = {10 + 0.3 * i, 0.5, 10}})->add<Collider>(rock).value();
        const RigidBody onGround = rig.addCrate({1, 3, 1}), onRock = rig.addCrate({100, 3, 10});
        rig.step(120);
        EXPECT_NEAR(onGround.pose().position.y, 0.5, 0.002);
        EXPECT_NEAR(onRock.pose().position.y, 1.5, 0.002);
    }
}

TEST(Scenery, SliversAndSpecksDoNotCostTheFloor) {
    TriangleMesh mesh = squareMesh(20);
    for (int i = 0; i < 10; ++i) {
        const double x = 5 + i * 0.37;
        mesh.vertices.insert(mesh.vertices.end(), {{x, 0, 5}, {x + 1e-5, 0, 5}, {x, 0, 6}});
    }
    mesh.vertices.insert(mesh.vertices.end(), {{21, 0, 0}, {21.0005, 0, 0}, {21, 0, 0.0005}});
    for (uint32_t index = 4; index < mesh.vertices.size(); ++index) mesh.indices.push_back(index);
    Rig rig;
    rig.addStatic({}, solid(mesh));
    const std::array crates{rig.addCrate({1, 3, 1}), rig.addCrate({6, 3, 5.5})};
    rig.step(120);
    for (const RigidBody& crate : crates) EXPECT_NEAR(crate.pose().position.y, 0.5, 0.002);
}

TEST(Scenery, ACardStaysOnAMesh) {
    for (const double halfThickness : {2e-3, 2e-4}) {
        Rig rig;
        rig.addStatic({}, solid(HeightField{9, 9, std::vector<double>(81), {4, 1, 4}}));
        const RigidBody card =
            rig.add({0, 1, 0}, {.angularVelocity = {1, 0, 2}}, solid(Box{{0.05, halfThickness, 0.03}}));
        rig.step(120);
        EXPECT_NEAR(card.pose().position.y, halfThickness, 0.001);
    }
}

ConvexHull randomHull(Random& random, double size) {
    ConvexHull hull;
    for (uint64_t count = 4 + random.below(30); count > 0; --count)
        hull.points.push_back(Vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)} * size);
    return hull;
}

TEST(Scenery, AHullThatJoltCannotBuildKeepsItsShape) {
    // A diagonal line, and a ball of more corners than Jolt keeps, with a pimple that a close fit could lose.
    ConvexHull ball{triangulate(Sphere{}, 48).vertices};
    ball.points.push_back({0.01, -0.504, 0});
    Rig rig;
    rig.addFloor();
    rig.addStatic({9, 1, 0}, solid(ConvexHull{{{-1, 0, -1}, {0, 0, 0}, {0.5, 0, 0.5}, {1, 0, 1}}}));
    const RigidBodyDef upright{.inertiaTensor = InertiaTensor{}};
    const RigidBody beside = rig.add({9.7, 2, -0.7}, upright, solid(Box{{0.2, 0.2, 0.2}}));
    const RigidBody across = rig.add({9, 1.3, 0}, upright, solid(Box{{0.2, 0.2, 0.2}}));
    const RigidBody pimpled = rig.add({0, 0.6, 0}, upright, solid(ball));
    rig.step(120);
    EXPECT_NEAR(beside.pose().position.y, 0.2, 0.002);
    EXPECT_NEAR(across.pose().position.y, 1.2, 0.002);
    EXPECT_NEAR(pimpled.pose().position.y, 0.504, 0.0012);
}

/// Rolling ground with a rim, in one of several forms, and bodies of every shape dropped all over it.
class Drops : public testing::TestWithParam<uint64_t> {
public:
    Random random{GetParam()};
    Rig rig;
    const double width = std::array{12.0, 60.0, 900.0}[GetParam() % 3];
    const uint32_t samples = std::array{5U, 17U, 65U, 129U}[random.below(4)];
    const Pose place{{random.between(-50, 50), random.between(-50, 50), 0},
                     rotationAbout({0, 1, 0}, random.between(0, 6))};

    void addGround() {
        HeightField field{samples, samples, {}, {width, 1, width}};
        const double cell = width / (samples - 1), roughness = std::min(cell, 3.0) * random.between(0, 0.4);
        for (uint32_t i = 0; i < samples * samples; ++i) {
            const bool rim = i % samples % (samples - 1) == 0 || i / samples % (samples - 1) == 0;
            field.heights.push_back(rim ? 25 : random.between(0, roughness));
        }
        TriangleMesh mesh = triangulate(field);
        flipSomeFaces(mesh, random);
        const auto add = [&](Shape shape, BodyType type = BodyType::fixed) {
            rig.add({}, {.type = type}, solid(std::move(shape))).host().setPose(place).orAbort();
        };
        const uint64_t form = GetParam() / 3 % 5;
        if (form == 0) add(field);
        if (form == 1) add(mesh);
        if (form == 2) add(mesh, BodyType::kinematicPosition);
        for (size_t strip = 0; form == 3 && strip < 7; ++strip) {
            TriangleMesh some{mesh.vertices};
            for (size_t i = 0; i < mesh.indices.size(); ++i) {
                if (i / 3 % 7 == strip) some.indices.push_back(mesh.indices[i]);
            }
            add(some);
        }
        if (form != 4) return;
        const TriangleMesh coarse = triangulate(HeightField{2, 2, {0, 0, 0, 0}, {4 * width + 200, 1, 4 * width + 200}});
        add(coarse);
        for (int i = 0; i < 60; ++i) {
            const Vec3 at = place * Vec3{random.between(-0.3, 0.3) * width, 0, random.between(-0.3, 0.3) * width};
            rig.addStatic(
                at, random.chance(0.5) ? solid(randomHull(random, 1)) : solid(Box{{1, random.between(0.1, 1), 2}}));
        }
    }

    RigidBody drop() {
        const double size = 0.03 * std::array{1, 3, 8, 20}[random.below(4)];
        const std::array<Shape, 7> shapes{
            Sphere{size},         Box{{size, size, size}}, Box{{2 * size, size / 3, size}}, Capsule{size / 2, size},
            Cylinder{size, size}, Cone{size, size},        randomHull(random, size)};
        const Vec3 at{random.between(-0.22, 0.22) * width, random.between(3, 15), random.between(-0.22, 0.22) * width};
        const Vec3 spin{random.between(-5, 5), random.between(-5, 5), random.between(-5, 5)};
        return rig.add(place * at,
                       {.linearVelocity = {0, random.chance(0.3) ? -50.0 : 0, 0},
                        .angularVelocity = spin,
                        .ccdMode = static_cast<CcdMode>(random.below(3)),
                        .mass = 1},
                       solid(shapes[random.below(shapes.size())]));
    }
};

TEST_P(Drops, NoBodyIsLost) {
    addGround();
    std::vector<RigidBody> bodies;
    bodies.reserve(40);
    for (int i = 0; i < 40; ++i) bodies.push_back(drop());
    rig.step(200);
    for (const RigidBody& body : bodies) {
        const Vec3 centre = body.pose() * body.massProperties().centerOfMass;
        const std::array self{body.host().handle()};
        const bool overGround = rig.world.castRay({centre, {0, -1, 0}}, {.ignoreBodies = self}).value().has_value();
        EXPECT_TRUE(overGround && centre.y > place.position.y)
            << typeName(*body.host().get<Collider>()->def().shape) << ' ' << body.host().id() << " at "
            << testing::PrintToString(toLocal(place, centre));
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Drops, testing::Range<uint64_t>(0, 15));
// In these, a thin body is set spinning by half a turn in each step.
INSTANTIATE_TEST_SUITE_P(Spinning, Drops, testing::Values(29, 44, 73, 118, 137, 155));

TEST(Scenery, PreparingTheSolverChangesNoResult) {
    const auto run = [](bool early) {
        Rig rig;
        addBlocks(rig, Build::meshes, brickRoad());
        if (early) rig.world.prepareSolver().orAbort();
        rig.step();
        const RigidBody crate = rig.addCrate({1, 3, 0}, {.linearVelocity = {3, -40, 0}});
        if (early) rig.world.prepareSolver().orAbort();
        rig.step(30);
        return crate.pose();
    };
    EXPECT_EQ(run(true), run(false));
}

TEST(Scenery, OneColliderOfAStaticBodyChangesWithoutWakingWhatIsOnTheOthers) {
    Rig rig;
    const Node level = rig.add({}, {.type = BodyType::fixed}, {}).host();
    const auto addShelf = [&](double x, double y) {
        return *level.createChild({.position = {x, y, 0}})->add<Collider>(solid(Box{}));
    };
    const std::array shelves{addShelf(0, 0), addShelf(9, 0), addShelf(18, 0), addShelf(27, 0)};
    const std::array crates{rig.addCrate({0, 1, 0}), rig.addCrate({9, 1, 0}), rig.addCrate({18, 1, 0}),
                            rig.addCrate({27, 1, 0})};
    rig.step(60);
    shelves[1].host().destroy();
    addShelf(9, -1);
    ASSERT_TRUE(succeeds(shelves[2].host().setPosition({18, -2, 0})));
    ASSERT_TRUE(succeeds(shelves[3].configure(solid(Box{{0.5, 0.25, 0.5}}))));
    EXPECT_TRUE(refuses(shelves[0].configure(solid(Circle{})), "shape"));
    rig.step();
    EXPECT_TRUE(crates[0].sleeping());
    rig.step(120);
    const std::array heights{1.0, 0.0, -1.0, 0.75};
    for (size_t i = 0; i < crates.size(); ++i) EXPECT_NEAR(crates[i].pose().position.y, heights[i], 0.002);
}

}  // namespace
}  // namespace surefoot
