#include "mover/course.hpp"

namespace surefoot {

using Ground = Course;

TEST_F(Ground, RampsKeepFullSpeedUpAndDownEvenWithoutSteppingOrSnapping) {
    profile({{-5, 0}, {0, 0}, {2, 1.9}, {4, 1.9}, {6, 0}, {20, 0}});
    settings.stepHeight = 0;
    spawn(-1);
    head(0);
    run(3, [&](const MoverReport& report) {
        EXPECT_TRUE(state.grounded);
        EXPECT_NEAR(moved.x, 3 * dt, 1e-9);
        EXPECT_EQ(report.stepUps, 0U);
    });
    settings.groundSnapDistance = 0;
    place(5.5, 1);
    input = {};
    run(1);
    head(0);
    runGrounded(0.5);
}

TEST_F(Ground, ItLandsOnASlopeAndStaysThere) {
    profile({{-5, -4.5}, {5, 4.5}});
    place(0, 2);
    run(1);
    expectAtRest();
    EXPECT_EQ(state.position.x, 0);
    EXPECT_TRUE(isNear(state.groundNormal, normalized(Vec3{-0.9, 1, 0}), 1e-6));
}

TEST_F(Ground, ASteepSlopeCannotBeWalkedOrJumpedUp) {
    profile({{-9, 0}, {0, 0}, {5, 5 * std::tan(degrees(50))}});
    spawn(-1);
    head(0);
    runGrounded(1);
    expectAtRest();
    EXPECT_NEAR(foot(), 0, 1e-4);
    double highest = 0;
    run(4, [&](const MoverReport& /*report*/) {
        input.jump = true;
        highest = std::max(highest, foot());
    });
    EXPECT_NEAR(highest, 4 * 4 / (2 * 9.81), 0.05);
}

TEST_F(Ground, FacesHiddenInsideASteepSlopeGiveNoFooting) {
    floor();
    const Quat tilt = rotationAbout({0, 0, 1}, degrees(60));
    for (int i = 0; i < 16; ++i) add(Box{{0.15, 0.3, 5}}, {rotate(tilt, {0.3 * i, -0.3, 0}), tilt});
    place(1.2, 2.8);
    run(2, [&](const MoverReport& /*report*/) { EXPECT_FALSE(state.grounded && foot() > 0.01); });
    EXPECT_TRUE(state.grounded);
}

TEST_F(Ground, ACreaseIsGroundEvenWhenItSlopes) {
    const Quat tilt = rotationAbout({1, 0, 0}, degrees(-15));
    add(TriangleMesh{{{0, 0, -9}, {0, 0, 9}, {-3, 5, 0}, {3, 5, 0}}, {0, 1, 2, 0, 1, 3}}, {{}, tilt});
    place(0.1, 1);
    run(1.5);
    expectAtRest();
    EXPECT_TRUE(state.wedged);
    const double startZ = state.position.z;
    head(degrees(80));
    runGrounded(1);
    EXPECT_NEAR(state.position.z - startZ, 3 * std::sin(degrees(80)), 0.3);
}

TEST_F(Ground, StepHeightIsMeasuredFromFloorToTreadWhateverTheRadius) {
    floor();
    for (const double radius : {0.15, 0.4, 0.9}) {
        for (const double height : {0.295, 0.31}) {
            settings.radius = radius;
            triangles.resize(12);
            const SurfaceId kerb = block({0, 0, -9}, {9, height, 9});
            spawn(-1.5);
            head(0.3);
            uint32_t stepUps = 0;
            run(1.5, [&](const MoverReport& report) { stepUps += report.stepUps; });
            EXPECT_NEAR(foot(), height < 0.3 ? height : 0, 1e-4) << radius;
            EXPECT_EQ(stepUps, height < 0.3 ? 1U : 0U) << radius;
            world.remove(kerb);
        }
    }
}

TEST_F(Ground, WithSteppingOffEvenALowKerbBlocks) {
    floor();
    block({0, 0, -9}, {9, 0.06, 9});
    settings.stepHeight = 0;
    spawn(-1);
    head(0);
    runGrounded(1);
    expectAtRest();
    EXPECT_NEAR(foot(), 0, 1e-4);
}

TEST_F(Ground, AKerbAtTheTopOfARampIsMeasuredFromItsFoot) {
    profile({{-4, -2}, {0, 0}, {0, 0.28}, {9, 0.28}});
    place(-2, -0.8);
    run(0.5);
    head(0);
    runGrounded(1.5);
    EXPECT_NEAR(foot(), 0.28, 1e-5);
}

TEST_F(Ground, BevelledKerbsAndPipesAreSteppedOver) {
    profile({{-9, 0}, {0, 0}, {0.18, 0.28}, {2, 0.28}, {2.18, 0}, {20, 0}});
    add(Cylinder{0.13, 5}, {{4, 0.13, 0}, rotationAbout({1, 0, 0}, math::pi / 2)});
    settings.radius = 0.25;
    settings.groundSnapDistance = 0.3;
    spawn(-1);
    head(0);
    runGrounded(2.5);
    EXPECT_GT(state.position.x, 6);
}

TEST_F(Ground, StairsAreWalkedAtAnEvenPaceBothWays) {
    floor();
    stairs(10, 0.2, 0.28);
    settings.groundSnapDistance = 0.3;
    spawn(-1);
    for (const double direction : {1, -1}) {
        head(direction > 0 ? 0 : math::pi);
        run(1.5, [&](const MoverReport& /*report*/) {
            EXPECT_TRUE(state.grounded);
            EXPECT_NEAR(moved.x, direction * 3 * dt, 1e-9);
            EXPECT_GT(moved.y * direction, -1e-5);
        });
        EXPECT_NEAR(foot(), direction > 0 ? 2 : 0, 1e-5);
    }
}

TEST_F(Ground, ALowRoofOverAStepIsSlidAlong) {
    floor();
    block({0, 0, -20}, {9, 0.25, 20});
    block({-9, 1.9, -20}, {9, 3, 20});
    spawn(-1);
    head(degrees(40));
    runGrounded(1);
    run(1, [&](const MoverReport& /*report*/) { EXPECT_NEAR(moved.z, 3 * dt * std::sin(degrees(40)), 1e-3); });
    EXPECT_LT(state.position.x, 0);
}

TEST_F(Ground, ALedgeHoldsUntilTheAxisIsWellPastIt) {
    floor();
    block({-9, 0, -9}, {0, 3, 9});
    place(0.22, 3.1);
    run(0.5);
    expectAtRest();
    settings.moveSpeed = 0.3;
    head(0);
    while (!step().leftGround && state.position.x < 1) {
    }
    EXPECT_NEAR(state.position.x, 0.71 * reach(), 0.01);
    run(1.5);
    EXPECT_NEAR(foot(), 0, 1e-5);
}

TEST_F(Ground, ACeilingEndsAJumpButNotTheRun) {
    floor();
    block({-9, 2.1, -9}, {9, 3, 9});
    spawn(0);
    head(0);
    input.jump = true;
    int bumps = 0;
    run(0.6, [&](const MoverReport& report) {
        EXPECT_NEAR(moved.x, 3 * dt, 1e-6);
        bumps += report.hitCeiling ? 1 : 0;
    });
    EXPECT_EQ(bumps, 1);
    EXPECT_TRUE(state.grounded);
}

}  // namespace surefoot
