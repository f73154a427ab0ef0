#include "course_at_rates.hpp"

namespace surefoot {
namespace {

class WalkingExtras : public CourseAtRates {};
INSTANTIATE_TEST_SUITE_P(, WalkingExtras, stepRates);

TEST_P(WalkingExtras, SprintingIsFasterUnlessCrouched) {
    settings.feel.sprintScale = 1.5;
    floor();
    spawn(0);
    head(0);
    EXPECT_NEAR(travel(1).x, 3, 1e-6);
    input.sprint = true;
    EXPECT_NEAR(travel(1).x, 4.5, 1e-6);
    input.crouch = true;
    EXPECT_NEAR(travel(1).x, 3, 1e-6);
}

TEST_P(WalkingExtras, AirDragEndsAThrowAndLimitsAFall) {
    settings.feel.airDrag = 2;
    place(0, 0);
    input.launch = {10, 0, 0};
    EXPECT_NEAR(travel(6).x, 10.0 / 2, 2e-3);
    EXPECT_NEAR(state.velocity().y, -9.81 / 2, 2e-3);
}

TEST_P(WalkingExtras, AJumpIsAsHighAsItsHeight) {
    settings.jumpHeight = 1.25;
    floor();
    spawn(0);
    const double start = foot();
    input.jump = true;
    // The top falls at most half a step from the nearest step.
    EXPECT_NEAR(highestFootWithin(1.5) - start, 1.25, 9.81 * dt * dt / 8);
    EXPECT_TRUE(state.grounded);
}

TEST_P(WalkingExtras, ARampThrowsItFromTheLipTheCrestAndAJump) {
    settings.moveSpeed = 12;
    settings.feel.slopeLaunch = 0.75;
    const double rise = 0.75 * 12 * 0.5;
    profile({{-10, 0}, {0, 0}, {8, 4}});
    profile({{40, 0}, {50, 0}, {58, 4}, {90, 4}});
    for (const double start : {-3.0, 47.0}) {
        spawn(start);
        head(0);
        EXPECT_NEAR(highestFootWithin(1.6) - 4, rise * rise / (2 * 9.81), 0.15) << start;
    }
    spawn(-3);
    head(0);
    run(0.5);
    input.jump = true;
    step();
    EXPECT_NEAR(state.velocity().y, 4 + rise - 9.81 * dt, 1e-4);
}

TEST_P(WalkingExtras, StairsThrowNobody) {
    settings.moveSpeed = 8;
    settings.feel.slopeLaunch = 1;
    floor();
    stairs(10, 0.2, 0.3);
    spawn(-2);
    head(0);
    runGrounded(1.5);
    EXPECT_NEAR(foot(), 2, 2e-3);
}

TEST_P(WalkingExtras, ACrouchOrAStepInTheAirGainsALedge) {
    settings.jumpHeight = 0.8;
    floor();
    block({0, 0, -5}, {20, 1.25, 5});
    const auto footAfterJump = [&](bool crouches) {
        spawn(-1);
        head(0);
        input.jump = true;
        run(0.1);
        input.crouch = crouches;
        run(0.7);
        input.crouch = false;
        run(0.7);
        EXPECT_FALSE(state.crouched);
        return foot();
    };
    EXPECT_NEAR(footAfterJump(true), 0, 2e-3);
    settings.feel = {.crouchJump = true};
    EXPECT_NEAR(footAfterJump(true), 1.25, 2e-3);
    settings.feel = {.airStepHeight = 0.4};
    EXPECT_NEAR(footAfterJump(false), 0, 2e-3);
    settings.feel = {.airStepHeight = 0.5};
    EXPECT_NEAR(footAfterJump(false), 1.25, 2e-3);
}

TEST_P(WalkingExtras, CrouchingInTheAirLeavesTheEyeOnItsArc) {
    settings.feel = {.eyeSmoothingTime = 0.1, .crouchJump = true};
    settings.jumpHeight = 1;
    place(0, 0);
    const double start = mover().eye(state).y;
    run(1, [&](const MoverReport& /*report*/) { input.crouch = !input.crouch; });
    EXPECT_NEAR(mover().eye(state).y - start, -9.81 / 2, 1e-6);
}

TEST_P(WalkingExtras, RootMotionReplacesTheIntentAndHandsOnItsSpeed) {
    settings.feel = Feel::heavy();
    floor();
    spawn(0);
    head(math::pi);
    input.rootMotion = true;
    for (int i = 0; i < GetParam(); ++i) {
        input.displacement = {2.8 * dt, 0, 0};
        step();
    }
    EXPECT_NEAR(state.position.x, 2.8, 1e-6);
    input = {};
    EXPECT_NEAR(travel(1).x, 2.8 * 2.8 / (2 * 14), 1e-3);
}

TEST_P(WalkingExtras, MaxDropTakesStairsAndSlidesAlongACliffIntoACorner) {
    settings.maxDrop = 0.25;
    block({-10, -1, -5}, {-4, 0.4, 5});
    block({-4, -1, -5}, {-3, 0.2, 5});
    block({-3, -1, -5}, {0, 0, 5});
    for (const Feel& feel : {Feel{}, Feel::shooter()}) {
        settings.feel = feel;
        settings.groundSnapDistance = 0.3;
        spawn(-5, 0.4, -4.5);
        head(degrees(30));
        runGrounded(2.5);
        const Vec3 along = travel(1);
        EXPECT_NEAR(along.z, 1.5, 0.03);
        EXPECT_NEAR(along.x, 0, 1e-3);
        runGrounded(4);
        EXPECT_NEAR(std::hypot(state.position.x, state.position.z - 5), reach() / 4, 2e-3);
    }
    input.jump = true;
    run(1.5);
    EXPECT_LT(foot(), -1);
}

TEST_P(WalkingExtras, MaxDropWalksDownASlopeAndStopsWhereItIsTooSteep) {
    settings.maxDrop = 0.05;
    profile({{-5, 0}, {0, 0}, {4, -3}, {6, -8}, {20, -8}});
    spawn(-1);
    head(0);
    runGrounded(3);
    EXPECT_NEAR(state.position.x, 4, 0.2);
}

TEST_P(WalkingExtras, NoWalkLeavesATableWithMaxDrop) {
    settings.maxDrop = 0.5;
    settings.moveSpeed = 7;
    add(Box{{2, 0.5, 3}}, {{0, -0.5, 0}, rotationAbout({0, 1, 0}, 0.4)});
    add(Box{{3, 1, 0.1}}, {{2, 1, 1}, rotationAbout({0, 1, 0}, -0.5)});
    spawn(0, 0, -1.5);
    for (int turn = 0; turn < 40; ++turn) {
        head(turn * turn * 0.7);
        runGrounded(0.5);
    }
}

/// In the model's own units, of which there are 320 in a second's run.
class ArenaRules : public CourseAtRates {
protected:
    static constexpr double unit = 0.0254;

    ArenaRules() {
        settings = {.moveSpeed = 320 * unit, .gravity = -800 * unit, .jumpSpeed = 270 * unit, .feel = Feel::arena()};
    }
    [[nodiscard]] double speed() const { return std::hypot(state.velocity().x, state.velocity().z) / unit; }
    void aimAcrossVelocity() { head(std::atan2(state.velocity().z, state.velocity().x) + math::pi / 2); }
};
INSTANTIATE_TEST_SUITE_P(, ArenaRules, stepRates);

TEST_P(ArenaRules, OnTheGroundItGainsAndLosesSpeedAsWorked) {
    floor();
    spawn(0);
    head(0);
    step();
    EXPECT_NEAR(speed(), 3200 * dt, 1e-9);
    run(1);
    EXPECT_NEAR(speed(), 320, 1e-9);
    input.forward = 0;
    step();
    EXPECT_NEAR(speed(), 320 * (1 - 4 * dt), 1e-9);
    runUntil(1, [&] { return speed() < 100; });
    const double slow = speed();
    step();
    EXPECT_NEAR(speed(), slow - 400 * dt, 1e-9);
    run(0.3);
    EXPECT_EQ(speed(), 0);
}

TEST_P(ArenaRules, StrafingAddsToTheSquareOfTheSpeedAndHopsKeepIt) {
    block({-100, -1, -100}, {100, 0, 100});
    spawn(0);
    head(0);
    run(1);
    const double gain = std::min(30.0, 3200 * dt);
    int jumps = 0;
    for (int taken = 1; taken <= 3 * GetParam(); ++taken) {
        input.jump = true;
        aimAcrossVelocity();
        jumps += step().jumped ? 1 : 0;
        ASSERT_NEAR(speed(), std::sqrt(320 * 320 + taken * gain * gain), 1e-6) << taken;
    }
    EXPECT_EQ(jumps, 5);
}

TEST_P(ArenaRules, ASteepRampIsSurfedWithoutLoss) {
    const double angle = degrees(60);
    profile({{-10, -10 * std::tan(angle)}, {10, 10 * std::tan(angle)}});
    const auto drop = [&](const Vec3& velocity) {
        place(0, reach() + 1e-3, -18);
        state.setVelocity(velocity);
    };
    drop({0, 0, 15});
    run(0.5);
    EXPECT_NEAR(state.velocity().z, 15, 1e-4);
    EXPECT_NEAR(state.velocity().y, settings.gravity * 0.5 * 0.75, 0.1);

    // Steering into the ramp saves it from a slide of 30 m, and speed up the ramp carries it up.
    drop({0, 0, 15});
    head(0);
    EXPECT_GT(travel(2).y, -1.5);
    EXPECT_NEAR(state.velocity().z, 15, 1e-4);
    input = {};
    drop(Vec3{std::cos(angle), std::sin(angle), 0} * 10);
    EXPECT_NEAR(highestFootWithin(1) - reach(), 100 / (-2 * settings.gravity), 6 * dt);
}

}  // namespace
}  // namespace surefoot
