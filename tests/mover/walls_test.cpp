#include "mover/course.hpp"

namespace surefoot {

using Walls = Course;

TEST_F(Walls, ItRestsASkinAboveTheFloorAndNamesIt) {
    const SurfaceId ground = floor();
    place(0, 1);
    run(1);
    EXPECT_NEAR(foot(), 0, 1e-6);
    EXPECT_EQ(state.ground, ground);
    EXPECT_EQ(state.groundNormal, (Vec3{0, 1, 0}));
    const MoverState resting = state;
    step();
    EXPECT_EQ(state, resting);
}

TEST_F(Walls, SeamsOfFloorAndWallCostNoSpeed) {
    for (int i = -1; i < 12; ++i) {
        block({i * 0.7, -1, -3}, {(i + 1) * 0.7, 0, 3});
        block({i * 0.7, 0, reach()}, {(i + 1) * 0.7, 0.25, 1});
        block({i * 0.7, 0.25, reach()}, {(i + 1) * 0.7, 3, 1});
    }
    spawn(0);
    head(degrees(50));
    run(3, [&](const MoverReport& report) {
        EXPECT_TRUE(isNear(moved, {3 * dt * std::cos(degrees(50)), 0, 0}, 5e-5));
        ASSERT_EQ(report.contacts.size(), 1U);
        EXPECT_TRUE(isNear(report.contacts[0].normal, {0, 0, -1}, 1e-3));
        EXPECT_NEAR(report.contacts[0].point.z, reach(), 1e-6);
    });
}

TEST_F(Walls, ItSeatsInAnAcuteCornerAndWalksOutAgain) {
    floor();
    const double half = degrees(8);
    for (const double side : {-1, 1}) {
        const Vec3 end{-9 * std::cos(half), 0, side * 9 * std::sin(half)};
        add(TriangleMesh{{{0, 0, 0}, end, end + Vec3{0, 3, 0}, {0, 3, 0}}, {0, 1, 2, 0, 2, 3}});
    }
    spawn(-5);
    head(degrees(10));
    run(2);
    expectAtRest();
    EXPECT_NEAR(state.position.x, -reach() / std::sin(half), 5e-3);
    head(math::pi);
    step();
    EXPECT_NEAR(moved.x, -3 * dt, 1e-6);
}

TEST_F(Walls, ItSeatsInAGapThatIsSlightlyTooNarrow) {
    floor();
    block({0, 0, 0.39}, {1, 3, 2});
    block({0, 0, -2}, {1, 3, -0.39});
    spawn(-1, 0, 0.05);
    head(0);
    run(1);
    expectAtRest();
    EXPECT_NEAR(state.position.x, -std::sqrt(reach() * reach() - 0.39 * 0.39), 3e-3);
}

TEST_F(Walls, RoundShapesAreExact) {
    floor();
    checksEveryStep = false;
    for (const Shape& pillar : std::vector<Shape>{Sphere{0.8}, Capsule{0.8, 1}, Cylinder{0.8, 2}}) {
        const SurfaceId id = add(pillar, {{0, 0.9, 0}});
        spawn(-2, 0, 0.3);
        head(0);
        double nearest = infinity;
        run(2, [&](const MoverReport& /*report*/) {
            nearest = std::min(nearest, std::hypot(state.position.x, state.position.z));
        });
        EXPECT_NEAR(nearest, 0.8 + reach(), 3e-4);
        EXPECT_GT(state.position.x, 2);
        world.remove(id);
    }
}

TEST_F(Walls, NoSpeedPassesAThinWallOrFloor) {
    profile({{-100, 0}, {0, 0}, {0, 5}});
    for (const double speed : {40.0, 300.0, 1e4}) {
        settings.moveSpeed = speed;
        place(-20, 30);
        state.verticalVelocity = -speed;
        input = {};
        run(1);
        head(0);
        run(1);
        EXPECT_TRUE(isNear(state.position, {-reach(), 0.5 + reach(), 0}, 1e-3)) << speed;
    }
}

TEST_F(Walls, ADisplacementIsSweptLikeAnyMove) {
    floor();
    block({2, 0, -9}, {2.01, 3, 9});
    spawn(0);
    input.displacement = {5, 0, 1};
    step();
    EXPECT_TRUE(isNear(state.position, {2 - reach(), 0.5 + reach(), 1}, 1e-3));
    input = {.displacement = {0, 0.7, 0}, .weightless = true};
    run(0.5);
    EXPECT_NEAR(foot(), 0.7, 1e-6);
}

TEST_F(Walls, FiltersSensorsAndItsOwnBodyAreIgnored) {
    floor();
    const Pose ahead{{1, 1, 0}};
    ASSERT_TRUE(world.add(Box{}, {.pose = ahead, .sensor = true}));
    ASSERT_TRUE(world.add(Box{}, {.pose = ahead, .filter = {.groups = 1U << 31}}));
    ASSERT_TRUE(world.add(Box{}, {.pose = ahead, .owner = 7}));
    settings.filter.mask = ~(1U << 31);
    spawn(-1);
    head(0);
    for (int i = 0; i < 60; ++i) mover().step(state, input, {world, 7}, dt, scratch);
    EXPECT_NEAR(state.position.x, 2, 1e-6);
}

TEST_F(Walls, OneSlideIsEnoughForAWallButACornerExhaustsIt) {
    floor();
    block({1, 0, -9}, {2, 3, 9});
    block({-9, 0, 3}, {9, 3, 4});
    settings.maxSlides = 1;
    spawn(0.5);
    head(degrees(45));
    run(0.5, [](const MoverReport& report) { EXPECT_FALSE(report.budgetExhausted); });
    EXPECT_EQ(step().slides, 1U);
    run(2);
    EXPECT_TRUE(step().budgetExhausted);
}

TEST_F(Walls, AGeometrySourceServesAsWellAsAWorld) {
    struct Listed final : GeometrySource {
        std::vector<reference::Corners> all;
        void collect(const Bounds& /*region*/, TriangleSink& sink) const override {
            for (size_t i = 0; i < all.size(); ++i) sink.add(all[i][0], all[i][1], all[i][2], SurfaceId{1 + i / 12});
        }
    } source;
    floor();
    stairs(6, 0.2, 0.3);
    source.all = triangles;
    spawn(-1);
    head(0.2);
    MoverState twin = state;
    run(2, [&](const MoverReport& /*report*/) {
        mover().step(twin, input, source, dt, scratch);
        EXPECT_TRUE(isNear(twin.position, state.position, 1e-4));
    });
    EXPECT_NEAR(foot(), 1.2, 1e-5);
    EXPECT_EQ(twin.ground, SurfaceId{7});
}

}  // namespace surefoot
