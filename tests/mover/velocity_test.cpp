#include "mover/platform_course.hpp"

namespace surefoot {

class OneVelocity : public PlatformCourse {};
INSTANTIATE_TEST_SUITE_P(StepsASecond, OneVelocity, testing::Values(30, 60, 144));

TEST_P(OneVelocity, HopsOnATrainEndWhereTheyBegan) {
    addPlatform({-30, -1, -3}, {30, 0, 3});
    for (const bool tells : {false, true}) {
        for (const Feel& feel : {Feel::shooter(), Feel::platformer(), Feel::heavy()}) {
            tellsMotion = tells;
            settings.feel = feel;
            spawn(world.find(platform)->pose.position.x);
            driveFor(1, {10, 0, 0});
            const Vec3 start = spot();
            for (int hop = 0; hop < 3; ++hop) {
                input.jump = true;
                ASSERT_TRUE(drive({10, 0, 0}).jumped);
                EXPECT_NEAR(state.velocity().x, 10, 1e-9);
                while (!state.grounded) drive({10, 0, 0});
                EXPECT_NEAR(state.velocity().x, 0, 1e-9);
            }
            driveFor(1, {10, 0, 0});
            EXPECT_TRUE(isNear(spot(), start, 1e-5));
        }
    }
}

TEST_P(OneVelocity, LandingOnAPassingDeckSkidsAsFarAsBrakingSays) {
    settings.feel = {.momentumBraking = 10, .keepPlatformMomentum = true};
    addPlatform({-30, -1, -3}, {30, 0, 3});
    place(0, 0.2);
    while (!state.grounded) drive({4, 0, 0});
    EXPECT_NEAR(state.velocity().x, -4, 1e-9);
    const double landed = spot().x;
    driveFor(1, {4, 0, 0});
    EXPECT_NEAR(spot().x - landed, -4.0 * 4 / (2 * 10), 1e-6);
}

TEST_P(OneVelocity, AHopInALiftLandsAtTheSpeedOfTheJump) {
    addPlatform({-3, -1, -3}, {3, 0, 3});
    for (const bool tells : {false, true}) {
        for (const double speed : {3.0, -3.0, -6.0}) {
            tellsMotion = tells;
            spawn(0, world.find(platform)->pose.position.y + 0.5);
            driveFor(0.2, {0, speed, 0});
            input.jump = true;
            std::vector<double> speeds;
            driveFor(1.2, {0, speed, 0}, [&](const MoverReport& report) {
                if (report.landed) speeds.push_back(report.landingSpeed);
            });
            EXPECT_THAT(speeds, testing::ElementsAre(testing::DoubleNear(4, 0.2 + 2 * 9.81 * dt))) << speed;
            if (tells) world.setMotion(platform, {}, dt).orAbort();
        }
    }
}

TEST_P(OneVelocity, ASlideIsAsFastAsAFallFromTheSameHeightAndLandsAtItsDownwardSpeed) {
    profile({{-20, 20 * std::tan(degrees(50))}, {0, 0}, {30, 0}});
    for (const double uphill : {0.0, 1.0}) {
        state = {.position = {-5, 5 * std::tan(degrees(50)) + 0.5 + reach() / std::cos(degrees(50)), 0}};
        const double top = state.position.y;
        input = {.right = -uphill};
        MoverReport report;
        for (int i = 0; i < 1000 && !report.landed; ++i) {
            report = step();
            const double fallen = std::sqrt(2 * 9.81 * (top - state.position.y));
            if (!report.landed && fallen > 4) {
                ASSERT_NEAR(length(moved) / dt, fallen, 0.06 * fallen);
            }
        }
        EXPECT_NEAR(report.landingSpeed, std::sqrt(2 * 9.81 * (top - state.position.y)) * std::sin(degrees(50)), 0.5);
        input = {};
        expectAtRest();
    }
}

TEST_P(OneVelocity, ItFollowsASlowerWallAtThatWallsSpeed) {
    settings.moveSpeed = 5;
    settings.feel = Feel::heavy();
    floor();
    addPlatform({0.6, 0.02, -3}, {1, 3, 3});
    spawn(0);
    head(0);
    driveFor(1.5, {2, 0, 0});
    driveFor(1, {2, 0, 0}, [&](const MoverReport& /*report*/) {
        EXPECT_NEAR(moved.x / dt, 2, 0.1);
        EXPECT_NEAR(state.velocity().x, 2, 0.35);
    });
}

TEST_P(OneVelocity, AWallTakesOnlyWhatGoesIntoIt) {
    block({1, -9, -30}, {2, 9, 30});
    settings.gravity = 0;
    place(0, 0);
    state.setVelocity({6, 1, -2});
    run(0.5);
    EXPECT_TRUE(isNear(state.velocity(), {0, 1, -2}, 1e-9));
}

TEST_P(OneVelocity, ItIsReadAndWrittenWholeWhateverTheFeel) {
    floor();
    for (const Feel& feel : {Feel{}, Feel::shooter()}) {
        settings.feel = feel;
        spawn(0);
        head(0);
        run(0.5);
        EXPECT_TRUE(isNear(state.velocity(), {3, 0, 0}, 1e-12));
        state.setVelocity({5, 0, 0});
        EXPECT_NEAR(state.momentum.x, 2, 1e-12);
        state.setVelocity({});
        input = {};
        expectAtRest();
    }
}

TEST_P(OneVelocity, ALaunchAddsSidewaysAndDownwardsButUndoesAFall) {
    place(0, 50);
    state.setVelocity({1, -9, 0});
    mover().launch(state, {2, -1, 3}).orAbort();
    EXPECT_EQ(state.velocity(), (Vec3{3, -10, 3}));
    mover().launch(state, {0, 4, 0}).orAbort();
    mover().launch(state, {0, 4, 0}).orAbort();
    EXPECT_EQ(state.velocity(), (Vec3{3, 8, 3}));
    EXPECT_TRUE(refuses(mover().launch(state, {infinity, 0, 0}), "velocity"));
}

TEST_P(OneVelocity, ALadderHoldsStillAfterARunningJumpOrALaunch) {
    settings.feel = Feel::shooter();
    floor();
    spawn(0);
    head(0);
    run(0.5);
    input.launch = {0, 4, 10};
    run(0.2);
    input = {.weightless = true};
    const Vec3 held = state.position;
    run(1);
    EXPECT_EQ(state.position, held);
}

TEST_P(OneVelocity, ANanometreOfLiftIsNoTakeOff) {
    floor();
    spawn(0);
    for (int i = 0; i < 20; ++i) {
        input.displacement = {0.05, 1e-9, 0};
        const MoverReport report = step();
        ASSERT_TRUE(state.grounded && !report.landed && !report.leftGround);
    }
    input.displacement = {0, 0.05, 0};
    EXPECT_TRUE(step().leftGround);
}

TEST_P(OneVelocity, AnAbsurdIntentIsClampedAndSkipsNothing) {
    place(0, 5);
    input.right = 1e300;
    EXPECT_FALSE(step().skipped);
    EXPECT_TRUE(isNear(moved, {3 * dt, -9.81 * dt * dt, 0}, 1e-12));
}

TEST_P(OneVelocity, StairsGiveTheirTreadsNormalAndAPointOnThem) {
    floor();
    stairs(10, 0.18, 0.28);
    spawn(-1);
    head(0);
    double leastNormalY = 1;
    run(1, [&](const MoverReport& /*report*/) {
        EXPECT_TRUE(isNear(state.groundFaceNormal, {0, 1, 0}, 1e-6));
        EXPECT_NEAR(std::remainder(mover().groundPoint(state).y, 0.18), 0, 1e-4);
        leastNormalY = std::min(leastNormalY, state.groundNormal.y);
    });
    EXPECT_LT(leastNormalY, 0.9);
}

TEST_P(OneVelocity, AThinCharacterWalksOutOfAShallowDitchButNotADeepOne) {
    settings.radius = 0.1;
    profile({{-9, 0}, {-0.2, 0}, {0, -0.25}, {0.2, 0}, {4, 0}, {4.6, -0.75}, {5.2, 0}, {20, 0}});
    place(0, 0);
    run(0.5);
    ASSERT_LT(foot(), -0.15);
    head(0);
    run(4);
    EXPECT_NEAR(state.position.x, 4.6, 0.1);
}

TEST_P(OneVelocity, AGullyIsClimbedAtFullPace) {
    add(TriangleMesh{{{-9, -7.2, 0}, {9, 7.2, 0}, {-9, -4.2, 3}, {9, 10.2, 3}, {-9, -4.2, -3}, {9, 10.2, -3}},
                     {0, 1, 2, 1, 3, 2, 0, 1, 4, 1, 5, 4}});
    place(0, 0.5);
    run(0.6);
    const double start = state.position.x;
    head(0);
    runGrounded(1);
    EXPECT_NEAR(state.position.x - start, 3, 0.1);
}

TEST_P(OneVelocity, GroundThatIsMadeAPlatformCarriesIt) {
    platform = floor();
    spawn(0);
    world.remove(platform);
    triangles.clear();
    world.add(Box{{40, 0.5, 40}}, {platform, {{0, -0.5, 0}}, SurfaceKind::moving}).value();
    step();
    driveFor(1, {2, 0, 0});
    EXPECT_NEAR(state.position.x, 2, 1e-6);
}

}  // namespace surefoot
