#include <thread>

#include "physics/rig.hpp"
#include "surefoot/base/executor.hpp"

namespace surefoot {
namespace {

ColliderDef withSurface(Shape shape, double friction, double restitution = 0) {
    return {.shape = shareShape(std::move(shape)), .friction = friction, .restitution = restitution};
}

TEST(Contacts, ABounceTakesTheLargerRestitution) {
    Rig rig;
    rig.addStatic({0, -0.5, 0}, withSurface(Box{{9, 0.5, 9}}, 0.5, 0.8));
    const RigidBody ball = rig.add({0, 5.5, 0}, {}, withSurface(Sphere{}, 0.5, 0.1));
    while (ball.linearVelocity().y <= 0) rig.step(1, 1.0 / 240);
    while (ball.linearVelocity().y > 0) rig.step(1, 1.0 / 240);
    EXPECT_NEAR(ball.host().position().y - 0.5, 5 * 0.8 * 0.8, 0.06);
}

TEST(Contacts, ASlideTakesTheAverageFrictionOfTheColliderBeneath) {
    Rig rig;
    const RigidBody ground = rig.addStatic({0, -0.5, 0}, withSurface(Box{{20, 0.5, 2}}, 0));
    ASSERT_TRUE(succeeds(
        ground.host().createChild({.position = {0, 0, 4}})->add<Collider>(withSurface(Box{{20, 0.5, 2}}, 0.6))));
    const RigidBodyDef thrown{.linearVelocity = {5, 0, 0}};
    const RigidBody onIce = rig.add({0, 0.1, 0}, thrown, withSurface(Box{{0.5, 0.1, 0.5}}, 0.4));
    const RigidBody onRoad = rig.add({0, 0.1, 4}, thrown, withSurface(Box{{0.5, 0.1, 0.5}}, 0.4));
    rig.step(200);
    const auto distance = [](double friction) { return 25 / (2 * friction * earthGravity) - 5 * stepSeconds / 2; };
    EXPECT_NEAR(onIce.host().position().x, distance(0.2), 0.02);
    EXPECT_NEAR(onRoad.host().position().x, distance(0.5), 0.02);
}

TEST(Contacts, EveryShapeComesToRestOnTheSurface) {
    const ConvexHull wedge{{{-1, -0.5, -1}, {1, -0.5, -1}, {0, -0.5, 1}, {0, 0.5, 0}}};
    const std::vector<std::pair<Shape, double>> cases{{Sphere{}, 0.5},   {Box{}, 0.5},  {Box{{0.04, 0.04, 0.04}}, 0.04},
                                                      {Cylinder{}, 0.5}, {Cone{}, 0.5}, {Capsule{0.3, 0.2}, 0.5},
                                                      {wedge, 0.5}};
    for (const auto& [shape, height] : cases) {
        Rig rig;
        rig.addFloor();
        const RigidBody body = rig.add({0, 3, 0}, {}, solid(shape));
        rig.step(240);
        EXPECT_TRUE(body.sleeping()) << typeName(shape);
        EXPECT_NEAR(body.host().position().y, height, 0.002) << typeName(shape);
    }
}

TEST(Contacts, AHullOfAThousandPointsHasItsWholeMass) {
    Rig rig;
    rig.addFloor();
    const RigidBody ball = rig.add({0, 1, 0}, {}, solid(ConvexHull{triangulate(Sphere{}, 48).vertices}));
    rig.step(60);
    EXPECT_NEAR(ball.massProperties().mass, 0.5236, 0.005);
    EXPECT_NEAR(ball.host().position().y, 0.5, 0.01);
}

TEST(Contacts, ASmallCubeKeepsItsCorners) {
    Rig rig;
    rig.addFloor();
    const RigidBody cube = rig.add({},
                                   {.inertiaTensor = InertiaTensor{},
                                    .position = Vec3{0, 0.1, 0},
                                    .rotation = rotationAbout({0, 0, 1}, 0.7853981633974483)},
                                   solid(Box{{0.04, 0.04, 0.04}}));
    rig.step(60);
    EXPECT_NEAR(cube.host().position().y, 0.04 * std::sqrt(2), 0.003);
}

TEST(Contacts, MeshesAreSolidFromBothSides) {
    for (const double side : {1, -1}) {
        Rig rig({.gravity = {0, -9.81 * side, 0}});
        rig.addStatic({}, solid(squareMesh(5)));
        const RigidBody crate = rig.addCrate({1, 2 * side, 0});
        rig.step(120);
        EXPECT_NEAR(crate.host().position().y, 0.5 * side, 0.002);
    }
}

TEST(Contacts, ACrateSlidesOverTheSeamsOfAnUnweldedMesh) {
    TriangleMesh road;
    for (int i = 0; i < 20; ++i) {
        const TriangleMesh tile = squareMesh(0.5);
        for (const uint32_t index : tile.indices) {
            road.indices.push_back(static_cast<uint32_t>(road.vertices.size()));
            road.vertices.push_back(tile.vertices[index] + Vec3{1.0 * i, 0, 0});
        }
    }
    Rig rig;
    rig.addStatic({}, withSurface(road, 0));
    const RigidBody crate = rig.add({0, 0.2, 0}, {.linearVelocity = {8, 0, 0}}, withSurface(Box{{0.2, 0.2, 0.2}}, 0));
    rig.step(120);
    EXPECT_TRUE(isNear(crate.linearVelocity(), {8, 0, 0}, 0.01));
}

TEST(Contacts, AHugeMeshKeepsItsDetail) {
    TriangleMesh mesh = squareMesh(5);
    for (Vec3& vertex : mesh.vertices) vertex.y = 0.123;
    mesh.vertices.insert(mesh.vertices.end(),
                         {{0, -3e5, 0}, {1, -3e5, 0}, {0, -3e5, 1}, {0, 2e5, 0}, {1, 2e5, 0}, {0, 2e5, 1}});
    mesh.indices.insert(mesh.indices.end(), {4, 5, 6, 7, 8, 9, 1, 1, 2});
    Rig rig;
    rig.addStatic({}, solid(mesh));
    const RigidBody crate = rig.addCrate({0, 1, 0});
    rig.step(120);
    EXPECT_NEAR(crate.host().position().y, 0.623, 0.002);
}

TEST(Contacts, AHeightFieldIsTheSurfaceThatQueriesFind) {
    Rig rig;
    rig.addStatic({}, solid(HeightField{2, 3, {0.3217, 0.3217, 0.3217, 0.3217, 10, -7}, {20, 1, 8}}));
    const double ground = rig.world.castRay({{-5, 5, 0}, {0, -1, 0}}).value()->point.y;
    const RigidBody crate = rig.addCrate({-5, 1, 0});
    rig.step(120);
    EXPECT_NEAR(ground, 0.3217, 1e-5);
    EXPECT_NEAR(crate.host().position().y, ground + 0.5, 0.002);
}

TEST(Contacts, AllThirtyTwoGroupsFilterEachCollider) {
    Rig rig;
    ColliderDef shelf = solid(Box{{5, 0.1, 5}});
    shelf.filter.groups = 1U << 31;
    const RigidBody rack = rig.addStatic({}, shelf);
    shelf.filter.groups = 1U << 17;
    ASSERT_TRUE(succeeds(rack.host().createChild({.position = {0, -2, 0}})->add<Collider>(shelf)));
    const auto drop = [&](double x, uint32_t groups, uint32_t mask) {
        return rig.add({x, 1, 0}, {}, {.shape = shareShape(Box{}), .filter = {groups, mask}});
    };
    const std::array crates{drop(-2, 1, 1U << 31), drop(0, 1, 1U << 17), drop(2, 0, UINT32_MAX)};
    rig.step(120);
    EXPECT_NEAR(crates[0].host().position().y, 0.6, 0.002);
    EXPECT_NEAR(crates[1].host().position().y, -1.4, 0.002);
    EXPECT_LT(crates[2].host().position().y, -10);
}

TEST(Contacts, SleepersFallWhenTheirFloorGoes) {
    const std::vector<std::function<void(RigidBody)>> ways{
        [](RigidBody floor) { floor.host().destroy(); },
        [](RigidBody floor) { floor.host().remove<Collider>(); },
        [](RigidBody floor) { floor.host().remove<RigidBody>(); },
        [](RigidBody floor) { floor.host().setPosition({0, -100, 0}).orAbort(); },
        [](RigidBody floor) {
            floor.host().get<Collider>()->configure({.shape = shareShape(Box{}), .sensor = true}).orAbort();
        },
        [](RigidBody floor) {
            floor.configure({.type = BodyType::kinematicVelocity, .linearVelocity = {0, -9, 0}}).orAbort();
        }};
    for (const auto& takeAway : ways) {
        Rig rig;
        const RigidBody floor = rig.addFloor();
        rig.addCrate({0, 0.5, 0});
        const RigidBody top = rig.addCrate({0, 1.5, 0});
        rig.step(90);
        ASSERT_TRUE(top.sleeping());
        takeAway(floor);
        rig.step(30);
        EXPECT_LT(top.host().position().y, 0.5);
    }
}

TEST(Contacts, APlatformCarriesACrateAndStopsWhenItsNodeDoes) {
    Rig rig;
    const RigidBody platform = rig.add({0, -0.5, 0}, {.type = BodyType::kinematicPosition}, solid(Box{{2, 0.5, 2}}));
    const RigidBody crate = rig.addCrate({0, 0.5, 0});
    rig.step(60);
    ASSERT_TRUE(crate.sleeping());
    for (int i = 1; i <= 120; ++i) {
        ASSERT_TRUE(succeeds(platform.host().setPosition(Vec3{0.5, 0.25, 0} * (i * stepSeconds) - Vec3{0, 0.5, 0})));
        rig.step();
    }
    EXPECT_TRUE(isNear(platform.linearVelocity(), {0.5, 0.25, 0}, 1e-9));
    EXPECT_TRUE(isNear(crate.linearVelocity(), {0.5, 0.25, 0}, 1e-3));
    rig.step(120);
    EXPECT_EQ(platform.linearVelocity(), Vec3{});
    EXPECT_TRUE(isNear(crate.host().position(), {1, 1, 0}, 0.03));
    EXPECT_TRUE(crate.sleeping());
}

/// Runs the tasks one after another, last first.
class SerialExecutor final : public Executor {
    [[nodiscard]] size_t concurrency() const override { return 5; }
    void run(size_t count, FunctionRef<void(size_t)> task) override {
        while (count > 0) task(--count);
    }
};

/// What a tumbling pile does, and all that it reports.
std::vector<double> pileHistory(Executor* executor) {
    Rig rig;
    rig.executor = executor;
    rig.addFloor();
    std::vector<RigidBody> crates;
    for (int i = 0; i < 150; ++i) {
        const int row = i / 5 % 5;
        const int layer = i / 25;
        crates.push_back(
            rig.addCrate({i % 5 * 1.05 + 0.3 * layer, 0.5 + 1.1 * layer, row * 1.05}, {.reportEvents = i % 3 == 0}));
    }
    std::vector<double> history;
    for (int step = 0; step < 60; ++step) {
        rig.step();
        for (const PhysicsEvent& event : rig.world.events())
            history.insert(history.end(), {1.0 * event.colliderB.index, event.impulse});
    }
    for (const RigidBody& crate : crates) history.push_back(crate.host().position().x);
    return history;
}

TEST(Contacts, AnyExecutorGivesTheSameBits) {
    const std::vector<double> alone = pileHistory(nullptr);
    EXPECT_GT(alone.size(), 1000U);
    SerialExecutor serial;
    EXPECT_EQ(pileHistory(&serial), alone);
    EXPECT_EQ(pileHistory(makeThreadPool(3).get()), alone);
}

TEST(Contacts, WorldsOnSeparateThreadsAgree) {
    std::vector<double> other;
    std::thread thread([&] { other = pileHistory(nullptr); });
    const std::vector<double> own = pileHistory(nullptr);
    thread.join();
    EXPECT_EQ(own, other);
}

/// A stack that has just landed, and many crates that then meet the floor in one step. `prepare` runs first.
std::vector<Vec3> floodOutcome(Executor* executor, const std::function<void(Rig&)>& prepare) {
    Rig rig;
    rig.executor = executor;
    rig.addStatic({0, -0.5, 0}, solid(Box{{500, 0.5, 500}}));
    std::vector<RigidBody> bodies;
    bodies.reserve(104);
    for (int i = 0; i < 4; ++i) bodies.push_back(rig.addCrate({-9 + 0.1 * i, 0.5 + i, -9}));
    const ColliderDef foot = solid(Sphere{0.1});
    for (int i = 0; i < 100; ++i) {
        bodies.push_back(rig.add({1.0 * i, 0.3, 0}, {}, {}));
        for (int k = 0; k < 100; ++k)
            bodies.back().host().createChild({.position = {0, 0, 0.3 * k}})->add<Collider>(foot).value();
    }
    prepare(rig);
    rig.step(20);
    EXPECT_EQ(rig.world.skippedSteps(), 0U);
    std::vector<Vec3> places;
    places.reserve(bodies.size());
    for (const RigidBody& body : bodies) places.push_back(body.host().position());
    return places;
}

// Ten thousand manifolds come at once, more than the solver starts with room for.
TEST(Contacts, RunningOutOfRoomChangesNothing) {
    const std::vector<Vec3> surprised = floodOutcome(nullptr, [](Rig&) {});
    for (const Vec3& place : surprised) EXPECT_GT(place.y, 0.07);
    EXPECT_EQ(floodOutcome(makeThreadPool(2).get(), [](Rig&) {}), surprised);

    // The same, in a solver that a heap of balls far away has already made roomy.
    const auto addHeap = [](Rig& rig) {
        const ColliderDef ball = solid(Sphere{});
        for (int i = 0; i < 160; ++i) rig.add({-200 + 0.001 * i, 100, 0}, {}, ball);
    };
    EXPECT_EQ(floodOutcome(nullptr, addHeap), surprised);
}

TEST(Contacts, MoreBodiesThanThereWasRoomForDisturbNoOthers) {
    const auto run = [](int newcomers) {
        Rig rig;
        rig.addFloor();
        rig.addCrate({0, 0.5, 0});
        const RigidBody top = rig.addCrate({0.4, 1.6, 0}, {.angularVelocity = {0, 3, 0}});
        rig.step(15);
        const ColliderDef post = solid(Box{});
        for (int i = 0; i < newcomers; ++i) rig.addStatic({2.0 * i, 0, 100}, post);
        rig.step(15);
        return top.host().pose();
    };
    EXPECT_EQ(run(3000), run(0));
}

}  // namespace
}  // namespace surefoot
