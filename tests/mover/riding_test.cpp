#include "mover/course.hpp"

namespace surefoot {

class Riding : public Course {
protected:
    void addPlatform(const Vec3& low = {-3, -0.4, -3}, const Vec3& high = {3, 0, 3}) {
        checksEveryStep = false;
        platform = block(low, high, SurfaceKind::moving);
    }
    MoverReport drive(const Vec3& velocity, double spin = 0) {
        const Pose pose = world.find(platform)->pose;
        world.move(platform, {pose.position + velocity * dt, rotationAbout({0, 1, 0}, spin * dt) * pose.rotation})
            .orAbort();
        return step();
    }

    SurfaceId platform{};
};

TEST_F(Riding, APlatformCarriesWithinTheSameStep) {
    addPlatform();
    spawn(1);
    for (const Vec3& velocity : {Vec3{0, 5, 0}, {0, -5, 0}, {40, 1, -3}}) {
        drive(velocity);
        EXPECT_TRUE(isNear(moved, velocity * dt, 1e-6));
        EXPECT_TRUE(isNear(state.groundVelocity, velocity, 1e-9));
        EXPECT_EQ(state.ground, platform);
    }
}

TEST_F(Riding, ATurntableKeepsItsRiderOnTheCircleAndReportsTheTurn) {
    addPlatform();
    spawn(2);
    double turned = 0;
    for (int i = 0; i < 360; ++i) turned += drive({}, 2).groundTurn;
    EXPECT_NEAR(turned, 12, 1e-9);
    EXPECT_TRUE(isNear(state.position, {2 * std::cos(12), 0.5 + reach(), -2 * std::sin(12)}, 1e-4));
}

TEST_F(Riding, AJumpInheritsALiftsSpeed) {
    addPlatform();
    spawn(0);
    drive({0, 3, 0});
    input.jump = true;
    drive({0, 3, 0});
    EXPECT_NEAR(state.verticalVelocity, 3 + 4 - 9.81 * dt, 1e-9);
}

TEST_F(Riding, LeavingAPlatformKeepsItsSpeedOnlyIfAsked) {
    addPlatform();
    for (const bool keep : {false, true}) {
        settings.feel.keepPlatformMomentum = keep;
        spawn(0);
        input.jump = true;
        drive({2, 0, 0});
        drive({2, 0, 0});
        EXPECT_NEAR(moved.x, keep ? 2 * dt : 0, 1e-9);
    }
}

TEST_F(Riding, AWallOverAPlatformScrapesItsRiderOff) {
    addPlatform();
    block({1, 0.1, -9}, {1.01, 3, 9});
    spawn(0);
    for (int i = 0; i < 4; ++i) drive({30, 0, 0});
    EXPECT_NEAR(state.position.x, 1 - reach(), 1e-3);
}

TEST_F(Riding, AMovingWallShovesThenCrushesButNeverIntoTheLevel) {
    floor();
    block({1, 0, -9}, {1.01, 4, 9});
    addPlatform({-1.5, 0.01, -3}, {-0.5, 3, 3});
    spawn(0);
    for (int i = 0; i < 38; ++i) EXPECT_FALSE(drive({1, 0, 0}).crushed);
    EXPECT_NEAR(state.position.x, -0.5 + 38 * dt + reach(), 1e-3);
    bool crushed = false;
    for (int i = 0; i < 20; ++i) crushed = drive({1, 0, 0}).crushed;
    EXPECT_TRUE(crushed);
    EXPECT_TRUE(isNear(state.position, {1 - reach(), 0.5 + reach(), 0}, 5e-3));
}

TEST_F(Riding, APressThatSwallowsItDoesNotForceItThroughAThinWall) {
    floor();
    block({1, 0, -9}, {1.02, 4, 9});
    addPlatform({-2.5, 0.01, -6}, {-0.5, 4, 6});
    spawn(0);
    for (int i = 0; i < 44; ++i) {
        drive({2, 0, 0});
        ASSERT_LT(state.position.x, 1 - settings.radius) << i;
    }
    EXPECT_TRUE(step().crushed);
}

TEST_F(Riding, NoDepthOfShoveCostsItsFooting) {
    floor();
    addPlatform({-1.5, 0.01, -3}, {-reach(), 3, 3});
    const Pose touching = world.find(platform)->pose;
    for (int tenths = 1; tenths < 40; ++tenths) {
        world.move(platform, touching).orAbort();
        spawn(0);
        EXPECT_FALSE(drive({tenths * 1e-4 / dt, 0, 0}).leftGround) << tenths;
    }
}

TEST_F(Riding, ItFallsWhenItsGroundIsRemoved) {
    addPlatform();
    spawn(0);
    world.remove(platform);
    EXPECT_TRUE(step().leftGround);
}

TEST_F(Riding, AnotherCharacterBlocksAndIsNeverSteppedOnto) {
    floor();
    add(Capsule{0.1, 0.02}, {{1, 0.13, 0}}, SurfaceKind::character);
    spawn(0);
    head(0);
    EXPECT_NEAR(highestFootWithin(0.5), 0, 1e-5);
    EXPECT_LT(state.position.x, 1);
}

}  // namespace surefoot
