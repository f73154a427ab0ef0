#include "mover/course.hpp"

namespace surefoot {

using AwkwardGround = Course;

TEST_F(AwkwardGround, StairsWithRakedRisersKeepItGroundedGoingDown) {
    std::vector<Vec2> points{{-9, 0}};
    for (int i = 0; i < 6; ++i) points.insert(points.end(), {{0.28 * i, 0.25 * i}, {0.28 * i + 0.03, 0.25 * (i + 1)}});
    points.push_back({9, 1.5});
    profile(points);
    settings.groundSnapDistance = 0.4;
    spawn(2, 1.5);
    head(math::pi);
    runGrounded(1.2);
    EXPECT_NEAR(foot(), 0, 1e-5);
}

TEST_F(AwkwardGround, TheCoursesOfALeaningWallAreNoLadder) {
    floor();
    for (int i = 0; i < 12; ++i) block({0.015 * i, 0.25 * i, -9}, {1, 0.25 * (i + 1), 9});
    spawn(-1);
    head(0);
    EXPECT_NEAR(highestFootWithin(1), 0, 1e-4);
    expectAtRest();
}

TEST_F(AwkwardGround, AKerbWithAMouldedEdgeIsOneStep) {
    floor();
    block({0, 0, -9}, {9, 0.26, 9});
    block({0.02, 0, -9}, {9, 0.29, 9});
    spawn(-1);
    head(0);
    runGrounded(1);
    EXPECT_NEAR(foot(), 0.29, 1e-5);
}

TEST_F(AwkwardGround, ABankThatClosesInOnADescentTurnsItAside) {
    profile({{-9, -4.5}, {9, 4.5}});
    add(TriangleMesh{{{-20, -6, -3}, {20, -6, -3}, {0, 6, 3}}, {0, 1, 2}});
    place(0, 0.1, -0.5);
    run(0.5);
    head(degrees(182));
    runGrounded(1.5);
    EXPECT_LT(state.position.x, -3);
    EXPECT_LT(state.position.z, -0.9);
}

TEST_F(AwkwardGround, SeamsOfABankCostNoSpeed) {
    floor();
    const Quat tilt = rotationAbout({0, 0, 1}, degrees(62));
    for (int i = -1; i < 8; ++i) add(Box{{1.5, 0.25, 0.5}}, {rotate(tilt, {1.5, -0.25, 1.0 * i}), tilt});
    spawn(-0.5);
    head(degrees(25));
    run(0.3);
    run(4, [&](const MoverReport& /*report*/) {
        EXPECT_TRUE(isNear(moved, {0, 0, 3 * dt * std::sin(degrees(25))}, 1e-4));
    });
}

TEST_F(AwkwardGround, ItRestsWhereACreaseTurnsTooSteep) {
    // The crease runs along X, level up to the origin and then at 47 degrees.
    add(TriangleMesh{{{-9, 0, 0}, {0, 0, 0}, {5.6, 6, 0}, {-4, 6, -4}, {-4, 6, 4}},
                     {0, 1, 3, 0, 1, 4, 1, 2, 3, 1, 2, 4}});
    for (const double bearing : {0, 10, 25, 40}) {
        place(-2, 1);
        input = {};
        run(1);
        ASSERT_TRUE(state.wedged);
        head(degrees(bearing));
        runGrounded(1.5);
        expectAtRest();
        EXPECT_GT(state.position.x, -0.6);
    }
}

TEST_F(AwkwardGround, AJumpSlidesUpAnOverhangThatItPressesAgainst) {
    profile({{-9, 0}, {0, 0}, {-2, 5}});
    spawn(-2);
    head(0);
    run(1);
    input.jump = true;
    run(0.3, [&](const MoverReport& /*report*/) { EXPECT_GT(moved.y, 0); });
    EXPECT_GT(foot(), 0.5);
}

TEST_F(AwkwardGround, PressingUnderASlopingRoofDoesNotSlideAlongTheSeamBetweenItsTriangles) {
    floor();
    const double slope = 0.45;
    const Vec3 halfSize{3, 0.25, 15};
    const Quat tilt = rotationAbout({0, 0, 1}, -slope);
    // The middle of the underside, which its diagonal crosses, is just where the head touches.
    const double top = 2 * settings.halfHeight + reach() * (1 + std::cos(slope));
    world.add(Box{halfSize}, {.pose = {Vec3{0, top, 0} + rotate(tilt, {0, halfSize.y, 0}), tilt}}).value();
    for (int place = -20; place <= 20; ++place) {
        state = {.position = {-1, settings.halfHeight + reach(), 0.005 * place}};
        head(0);
        run(3);
        EXPECT_NEAR(state.position.x, -reach() * std::sin(slope), 1e-3);
        EXPECT_NEAR(state.position.z, 0.005 * place, 1e-4) << place;
    }
}

TEST_F(AwkwardGround, ABallShapedCharacterStepsAsHighAsAnyOther) {
    floor();
    block({0, 0, -9}, {9, 0.29, 9});
    block({2, 0, -9}, {9, 0.29 + 0.32, 9});
    settings.halfHeight = 0.001;
    spawn(-1);
    head(0);
    runGrounded(1.5);
    expectAtRest();
    EXPECT_NEAR(foot(), 0.29, 1e-5);
}

}  // namespace surefoot
