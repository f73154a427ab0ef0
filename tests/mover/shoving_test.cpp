#include "mover/platform_course.hpp"

namespace surefoot {

class Shoving : public PlatformCourse {
protected:
    void SetUp() override {
        PlatformCourse::SetUp();
        floor();
    }
};
INSTANTIATE_TEST_SUITE_P(StepsASecond, Shoving, testing::Values(20, 60, 144));

TEST_P(Shoving, AThinWallTakesItAlongAtAnySpeed) {
    addPlatform({-2.01, 0.02, -3}, {-2, 3, 3});
    spawn(0);
    driveFor(0.1, {300, 0, 0});
    EXPECT_NEAR(spot().x, 0.005 + reach(), 2e-3);
    EXPECT_TRUE(state.grounded);
}

TEST_P(Shoving, AFastPaddleNeverPassesIt) {
    addPlatform({-6, 0.02, -0.01}, {6, 3, 0.01});
    spawn(1, 0, -1);
    for (int i = 0; i < 2; ++i) {
        drive({}, {0, 0.7 / dt, 0});
        EXPECT_LE(spot().z, -settings.radius);
    }
    EXPECT_NEAR(spot().z, -0.01 - reach(), 0.01);
}

TEST_P(Shoving, AShoveWalksUpAKerbButNotUpABank) {
    settings.radius = 0.2;
    block({1, 0, -9}, {20, 0.28, 9});
    profile({{3, 0.28}, {5, 4.28}});
    addPlatform({-2.3, 0.3, -3}, {-0.3, 3, 3});
    spawn(0);
    driveFor(2, {1, 0, 0}, [&](const MoverReport& report) { EXPECT_TRUE(state.grounded && !report.crushed); });
    EXPECT_NEAR(foot(), 0.28, 1e-4);
    driveFor(1.4, {1, 0, 0}, [&](const MoverReport& /*report*/) { EXPECT_NEAR(foot(), 0.28, 0.01); });
    EXPECT_EQ(drive({}).crushedBy, platform);
}

TEST_P(Shoving, TheUndersideOfAWallThatBrushesItIsNoTread) {
    settings.stepHeight = 0.6;
    addPlatform({-2, 0.47, -3}, {-reach(), 3, 3});
    spawn(0);
    for (int i = 0; i < 30; ++i) {
        drive({1e-4 / dt, 0, 0});
        ASSERT_NEAR(foot(), 0, 1e-5) << i;
        ASSERT_TRUE(state.grounded);
    }
}

TEST_P(Shoving, UnderALiftItStaysOnTheFloorAndIsToldByWhatUntilThereIsRoom) {
    addPlatform({-3, 2.05, -3}, {3, 2.25, 3});
    spawn(0);
    const auto check = [&](const MoverReport& report) {
        const double room = world.find(platform)->pose.position.y - 0.1;
        if (room < 1.78) {
            EXPECT_TRUE(report.crushed && report.crushedBy == platform) << room;
        }
        if (room > 1.81) {
            EXPECT_FALSE(report.crushed) << room;
        }
        EXPECT_TRUE(isNear(state.position, {0, 0.5 + reach(), 0}, 1e-3));
    };
    driveFor(2, {0, -1, 0}, check);
    input.jump = true;
    driveFor(2, {0, 1, 0}, check);
    EXPECT_EQ(state.pressedBy, SurfaceId::none);
}

TEST_P(Shoving, CrushedItCannotWalkOnThroughThePress) {
    block({1, 0, -9}, {2, 3, 9});
    addPlatform({-0.6, 0.02, -9}, {-0.5, 3, 9});
    spawn(0);
    driveFor(1, {1, 0, 0});
    head(math::pi);
    driveFor(1, {}, [&](const MoverReport& report) { EXPECT_TRUE(report.crushed); });
    EXPECT_NEAR(state.position.x, 1 - reach(), 0.01);
}

TEST_P(Shoving, ADoorsEdgeSqueezesItOutWithoutACrush) {
    block({-0.1, 0, 0.7}, {0.1, 3, 6});
    addPlatform({-0.1, 0.02, -2.3}, {0.1, 2.5, -0.7});
    spawn(0);
    driveFor(1.4, {0, 0, 1}, [&](const MoverReport& report) { EXPECT_FALSE(report.crushed); });
    EXPECT_NEAR(std::abs(state.position.x), 0.1 + reach(), 0.1);
}

TEST_P(Shoving, ABodyAndACharacterKeepTheirMomentumBetweenThem) {
    settings.feel.momentumBraking = 0;
    for (const double mass : {0.4, 80.0, 5000.0}) {
        addPlatform({-3, 0.02, -1}, {-1, 2, 1});
        spawn(0);
        inverseMass = 1 / mass;
        Vec3 velocity{10, 0, 0};
        int hits = 0;
        for (int i = 0; i < GetParam() / 2; ++i) {
            for (const BodyImpulse& given : drive(velocity).impulses) {
                EXPECT_EQ(given.surface, platform);
                velocity += given.impulse / mass;
                hits += given.hit ? 1 : 0;
            }
        }
        EXPECT_EQ(hits, 1);
        EXPECT_NEAR(velocity.x * mass + state.velocity().x * 80, 10 * mass, 1e-9 * mass);
        EXPECT_LE(velocity.x, state.velocity().x);
        EXPECT_NEAR(state.velocity().x, 10 * mass / (mass + 80), 3 * mass / (mass + 80));
        world.remove(platform);
    }
}

TEST_P(Shoving, AMotionIsRefusedByField) {
    addPlatform({1, 1, 1}, {2, 2, 2});
    EXPECT_EQ(world.motionOf(platform), nullptr);
    EXPECT_TRUE(refuses(world.setMotion(SurfaceId{1}, {}, dt), "fixed"));
    EXPECT_TRUE(refuses(world.setMotion(SurfaceId{9}, {}, dt), "id"));
    EXPECT_TRUE(refuses(world.setMotion(platform, {}, 0), "dt"));
    EXPECT_TRUE(refuses(world.setMotion(platform, {.inverseMass = -1}, dt), "inverseMass"));
    EXPECT_TRUE(refuses(world.setMotion(platform, {.linearVelocity = {infinity, 0, 0}}, dt), "linearVelocity"));
    world.setMotion(platform, {.inverseMass = 2}, dt).orAbort();
    EXPECT_EQ(world.motionOf(platform)->inverseMass, 2);
}

}  // namespace surefoot
