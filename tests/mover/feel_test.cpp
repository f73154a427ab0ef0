#include "mover/course.hpp"

namespace surefoot {

/// Each test runs at several step rates, against the same worked values.
class Feeling : public Course, public testing::WithParamInterface<int> {
protected:
    void SetUp() override {
        dt = 1.0 / GetParam();
        checksEveryStep = false;
        block({-40, -1, -40}, {20, 0, 40});
        spawn(0);
    }
    bool jumps() {
        input.jump = true;
        return step().jumped;
    }
    void walkOffTheEdge() {
        spawn(19.9);
        head(0);
        for (int i = 0; i < 100 && state.grounded; ++i) step();
    }
};

INSTANTIATE_TEST_SUITE_P(StepsASecond, Feeling, testing::Values(30, 60, 144));

TEST_P(Feeling, AccelerationAndBrakingCoverTheTextbookDistances) {
    settings.feel = {.acceleration = 7, .braking = 11};
    head(0);
    run(1);
    EXPECT_NEAR(state.position.x, 3 - 3.0 * 3 / (2 * 7), 1e-9);
    input.forward = 0;
    run(1);
    EXPECT_NEAR(state.position.x, 3 - 9.0 / 14 + 9.0 / 22, 1e-9);
}

TEST_P(Feeling, AirControlIsItsOwnAcceleration) {
    settings.feel.airAcceleration = 2;
    ASSERT_TRUE(mover().jump(state));
    head(0);
    run(0.5);
    EXPECT_NEAR(state.position.x, 2 * 0.5 * 0.5 / 2, 1e-9);
}

TEST_P(Feeling, AWallTakesTheSpeedThatWentIntoIt) {
    settings.feel = {.acceleration = 6, .braking = 1};
    block({1, 0, -9}, {2, 3, 9});
    head(0);
    run(1);
    EXPECT_NEAR(state.walkVelocity.x, 0, 1e-6);
}

TEST_P(Feeling, CoyoteTimeAllowsOneLateJump) {
    walkOffTheEdge();
    EXPECT_FALSE(jumps());
    settings.feel.coyoteTime = 0.2;
    walkOffTheEdge();
    run(1.0 / 6);
    EXPECT_TRUE(jumps());
    EXPECT_FALSE(jumps());
    walkOffTheEdge();
    run(0.21);
    EXPECT_FALSE(jumps());
}

TEST_P(Feeling, AnEarlyJumpWaitsForTheGround) {
    settings.feel.jumpBufferTime = 0.15;
    for (const double early : {0.1, 0.25}) {
        place(0, 9.81 * early * early / 2);
        EXPECT_FALSE(jumps());
        EXPECT_EQ(highestFootWithin(0.7) > 0.7, early < 0.15);
    }
}

TEST_P(Feeling, ReleasingJumpCutsTheRiseOnce) {
    settings.feel.jumpCut = 0.5;
    input.jump = true;
    run(1.0 / 6);
    input.jumpReleased = true;
    run(1.0 / 6);
    EXPECT_NEAR(state.verticalVelocity, (4 - 9.81 / 6) / 2 - 9.81 / 6, 1e-9);
}

TEST_P(Feeling, AirJumpsComeBackOnLanding) {
    settings.feel.airJumps = 2;
    for (int round = 0; round < 2; ++round) {
        for (int jump = 0; jump < 4; ++jump) EXPECT_EQ(jumps(), jump < 3);
        run(1.5);
    }
}

TEST_P(Feeling, CrouchingKeepsTheFeetAndStandsOnlyWhereThereIsRoom) {
    settings.feel.crouchSpeedScale = 0.5;
    block({1, 1.3, -9}, {3, 2, 9});
    input.crouch = true;
    head(0);
    run(1);
    EXPECT_TRUE(isNear(state.position, {1.5, 0.2 + reach(), 0}, 1e-6));
    input.crouch = false;
    run(1);
    EXPECT_TRUE(state.crouched);
    run(0.5);
    EXPECT_FALSE(state.crouched);
    EXPECT_NEAR(state.position.y, 0.5 + reach(), 1e-6);
}

TEST_P(Feeling, ALaunchIsBallisticAndThenSkids) {
    input.launch = {4, 0, 0};
    run(1);
    EXPECT_NEAR(state.position.x, 4.0 * 4 / (2 * 20), 1e-9);
    input.launch = {0, 6, 2};
    EXPECT_NEAR(highestFootWithin(1), 6 * 6 / (2 * 9.81), 6 * dt);
    EXPECT_NEAR(state.position.z, 2, 1e-9);
}

TEST_P(Feeling, LandingReportsItsSpeedOnce) {
    place(0, 2);
    std::vector<double> speeds;
    run(1, [&](const MoverReport& report) {
        if (report.landed) speeds.push_back(report.landingSpeed);
    });
    EXPECT_THAT(speeds, testing::ElementsAre(testing::DoubleNear(std::sqrt(2 * 9.81 * 2), 9.81 * dt)));
}

TEST_P(Feeling, TheEyeGlidesUpAStepAndCatchesUp) {
    settings.radius = 0.15;
    settings.feel.eyeSmoothingTime = 0.1;
    block({1, 0, -9}, {19, 0.28, 9});
    spawn(0);
    head(0);
    double eye = mover().eye(state).y;
    run(2, [&](const MoverReport& /*report*/) {
        const double before = std::exchange(eye, mover().eye(state).y);
        EXPECT_LE(std::abs(eye - before), 0.28 / 0.1 * dt);
    });
    EXPECT_EQ(eye, state.position.y + 0.5);
    EXPECT_NEAR(foot(), 0.28, 1e-5);
}

}  // namespace surefoot
