#include "course_at_rates.hpp"

namespace surefoot {
namespace {

using testing::ElementsAre;

class BuiltInModes : public CourseAtRates {
protected:
    /// Its surface is at y = 0.
    void pool(const Vec3& current = {}) {
        settings.abilities.swimSpeed = 2;
        block({-40, -9, -40}, {40, -8, 40});
        volume({-30, -8, -30}, {30, 0, 30}, {.current = current});
    }
    /// Up the face x = 0 of a tower 5 m high.
    void ladder() {
        settings.abilities.climbSpeed = 2;
        floor();
        block({0, 0, -5}, {20, 5, 5});
        volume({-0.2, 0, -0.5}, {0, 5, 0.5}, {.kind = VolumeKind::ladder});
    }
    static constexpr double floatingFoot = -0.75 * 1.82;
};
INSTANTIATE_TEST_SUITE_P(, BuiltInModes, stepRates);

TEST_P(BuiltInModes, ASwimmerFloatsAtRestDivesAndDrifts) {
    pool();
    place(0, 2);
    EXPECT_THAT(modesWithin(7), ElementsAre(ModeId::swimming));
    EXPECT_NEAR(foot(), floatingFoot, 0.003);
    const MoverState afloat = state;
    step();
    EXPECT_EQ(state, afloat);

    head(0);
    EXPECT_NEAR(travel(2).x, 2 * (2 - 1.0 / 6), 1e-3);
    input = {.rise = -1};
    EXPECT_NEAR(travel(2).y, -2 * (2 - 1.0 / 6), 1e-3);
    input = {};
    run(1);
    EXPECT_NEAR(travel(0.5).y, 0.5, 0.01);
    input.rise = 1;
    run(5);
    EXPECT_NEAR(foot(), floatingFoot, 0.01);
}

TEST_P(BuiltInModes, ACurrentCarriesASwimmer) {
    pool({0, 0, 1.5});
    place(0, floatingFoot);
    run(2);
    EXPECT_NEAR(travel(1).z, 1.5, 1e-3);
    head(degrees(-90));
    run(2);
    EXPECT_NEAR(travel(1).z, -0.5, 1e-3);
}

TEST_P(BuiltInModes, ASwimmerClimbsOntoALowBankOnly) {
    pool();
    block({2, -8, -20}, {20, 0.5, 20});
    block({-20, -8, -20}, {-2, 0.8, 20});
    place(0, floatingFoot);
    head(math::pi);
    EXPECT_THAT(modesWithin(2), ElementsAre(ModeId::swimming));
    head(0);
    EXPECT_THAT(modesWithin(4), ElementsAre(ModeId::mantling, ModeId::walking));
    EXPECT_TRUE(state.grounded);
    EXPECT_NEAR(foot(), 0.5, 2e-3);
}

TEST_P(BuiltInModes, ABeachIsOneChangeOfModeEachWay) {
    pool();
    profile({{-10, -4}, {0, 1}, {30, 1}});
    spawn(1, 1);
    head(math::pi);
    EXPECT_THAT(modesWithin(4), ElementsAre(ModeId::swimming));
    head(0);
    EXPECT_THAT(modesWithin(6), ElementsAre(ModeId::walking));
    EXPECT_NEAR(foot(), 1, 2e-3);
}

TEST_P(BuiltInModes, ALadderIsClimbedHeldAndLeftAtTheTop) {
    ladder();
    spawn(-2);
    head(0);
    runUntilMode(1, ModeId::climbing);
    EXPECT_NEAR(travel(1).y, 2, 1e-9);
    input.forward = 0;
    EXPECT_EQ(travel(0.5), Vec3{});
    input.forward = -0.5;
    EXPECT_NEAR(travel(0.5).y, -0.5, 1e-9);
    input.forward = 1;
    EXPECT_THAT(modesWithin(3), ElementsAre(ModeId::mantling, ModeId::walking));
    EXPECT_NEAR(foot(), 5, 2e-3);
}

TEST_P(BuiltInModes, ALadderIsTakenFromTheTopAndLeftAtTheBottom) {
    ladder();
    settings.maxDrop = 1;
    for (const double speed : {1.5, 8.0}) {
        settings.moveSpeed = speed;
        spawn(1, 5);
        head(math::pi);
        std::vector<ModeId> modes;
        run(4.5, [&](const MoverReport& report) {
            if (report.modeChanged) modes.push_back(state.mode);
            EXPECT_GT(moved.y, -2.5 * dt);
        });
        EXPECT_THAT(modes, ElementsAre(ModeId::climbing, ModeId::walking));
        EXPECT_TRUE(state.grounded && foot() < 0.01 && state.position.x < -1);
    }
}

TEST_P(BuiltInModes, ALadderThatIsTurnedAndLeansIsFollowed) {
    settings.abilities.climbSpeed = 2;
    floor();
    const Quat turn = rotationAbout({0, 1, 0}, 0.7) * rotationAbout({0, 0, 1}, -0.3);
    const Vec3 along = rotate(turn, {0, 1, 0});
    const SurfaceId id = *world.add(Box{{0.1, 3, 0.5}}, {.pose = {along * 3, turn}, .sensor = true});
    ASSERT_TRUE(setMovementVolume(world, id, MovementVolumeDef{.kind = VolumeKind::ladder}));
    spawn(-std::cos(0.7), 0, std::sin(0.7));
    head(-0.7);
    runUntilMode(1, ModeId::climbing);
    EXPECT_TRUE(isNear(travel(1), along * 2, 1e-9));
    run(3);
    EXPECT_EQ(state.mode, ModeId::climbing);
    EXPECT_NEAR(foot(), 6 * along.y, 2 * dt);
}

TEST_P(BuiltInModes, AJumpOrALaunchLetsGoOfALadder) {
    ladder();
    for (const bool jumps : {true, false}) {
        spawn(-1);
        head(0);
        run(1.2);
        input.jump = jumps;
        if (!jumps) input.launch = {-4, 0, 0};
        EXPECT_EQ(step().jumped, jumps);
        runUntil(2, [&] {
            EXPECT_EQ(state.mode, ModeId::walking);
            return state.grounded;
        });
    }
}

TEST_P(BuiltInModes, FlyingStopsAtWallsAndNoclipDoesNot) {
    floor();
    block({10, 0, -20}, {11, 30, 20});
    spawn(0);
    input = {.rise = 1, .fly = true};
    EXPECT_EQ(travel(0.5), Vec3{});
    settings.abilities.flySpeed = 5;
    EXPECT_NEAR(travel(2).y, 5 * (2 - 1.0 / 8), 1e-3);
    input.rise = 0;
    head(0);
    run(3);
    EXPECT_EQ(state.mode, ModeId::flying);
    EXPECT_NEAR(state.position.x, 10 - reach(), 2e-3);
    checksEveryStep = false;
    input.noclip = true;
    EXPECT_NEAR(travel(2).x, 5 * (2 - 1.0 / 8), 1e-3);
    EXPECT_EQ(state.mode, ModeId::noclip);
    input = {};
    runUntil(3, [&] { return state.grounded; });
}

TEST_P(BuiltInModes, AMantleTakesTheTimeOfItsWay) {
    settings.abilities.mantleHeight = 1.2;
    floor();
    block({0, 0, -5}, {20, 1.7, 5});
    spawn(-0.5);
    head(0.3);
    input.jump = true;
    runUntilMode(1, ModeId::mantling);
    const double way = 1.7 - foot() + 1.25 * reach();
    EXPECT_NEAR(runUntil(2, [&] { return state.grounded; }), way / 3, dt + 0.01);
    EXPECT_NEAR(foot(), 1.7, 2e-3);
}

TEST_P(BuiltInModes, NoMantleIsTooHighOrUnderARoofOrUpStairs) {
    settings.abilities.mantleHeight = 1.2;
    floor();
    block({-20, 0, -25}, {-3, 2.1, 0});
    block({-20, 0, 0}, {-3, 1.5, 25});
    block({-20, 3, 0}, {-3, 4, 25});
    stairs(20, 0.2, 0.25);
    for (const auto& [z, bearing] : {std::pair{-5.0, math::pi}, {5.0, math::pi}, {0.0, 0.0}}) {
        spawn(-2, 0, z);
        head(bearing);
        for (int jumps = 0; jumps < 2; ++jumps) {
            input.jump = true;
            EXPECT_THAT(modesWithin(1), ElementsAre()) << z;
        }
    }
}

TEST_P(BuiltInModes, AWallRunLastsItsTimeAndSinksByItsGravity) {
    settings.moveSpeed = 6;
    settings.abilities.wallRunTime = 1;
    block({-5, -20, 0.45}, {40, 20, 2});
    place(0, 5);
    head(0);
    const Vec3 way = travel(1);
    EXPECT_EQ(state.mode, ModeId::wallRunning);
    EXPECT_NEAR(way.x, 6, 1e-6);
    EXPECT_NEAR(way.y, -0.981 / 2, 1e-6);
    EXPECT_THAT(modesWithin(1), ElementsAre(ModeId::walking));
}

TEST_P(BuiltInModes, WallJumpsClimbBetweenTwoWallsButNotUpOne) {
    settings.jumpHeight = 1;
    settings.abilities.wallJumpSpeed = 2.5;
    block({1, -20, -5}, {2, 20, 5});
    const SurfaceId second = block({-2, -20, -5}, {-1, 20, 5});
    const auto jumpsWithin = [&](double seconds) {
        int jumps = 0;
        input.jump = true;
        run(seconds, [&](const MoverReport& report) {
            jumps += report.jumped ? 1 : 0;
            input.jump = true;
        });
        return jumps;
    };
    place(0.59, 0);
    input.jump = true;
    step();
    EXPECT_NEAR(state.velocity().x, -2.5, 1e-6);
    EXPECT_EQ(jumpsWithin(1.4), 3);
    EXPECT_GT(foot(), 3);

    ASSERT_TRUE(world.remove(second));
    place(0.59, 0);
    head(0);
    EXPECT_EQ(jumpsWithin(1), 1);
}

TEST_P(BuiltInModes, ASlideOnTheLevelGoesAsFarAsFrictionLets) {
    settings.moveSpeed = 6;
    settings.abilities.slideStartSpeed = 4;
    floor();
    block({2, 1.4, -5}, {4, 2, 5});
    spawn(-1);
    head(0);
    run(1.0 / 6);
    input.crouch = true;
    step();
    ASSERT_EQ(state.mode, ModeId::sliding);
    runUntilMode(3, ModeId::walking);
    EXPECT_NEAR(state.position.x, (36 - 4) / (2 * 0.3 * 9.81), 8 * dt);
    EXPECT_THAT(modesWithin(1), ElementsAre());
}

TEST_P(BuiltInModes, ASlideGainsSpeedDownhillAndAJumpKeepsIt) {
    settings.moveSpeed = 5;
    settings.abilities.slideStartSpeed = 4;
    const double angle = degrees(30);
    profile({{-2, 2 * std::tan(angle)}, {60, -60 * std::tan(angle)}});
    place(0, 0.1);
    run(0.5);
    head(0);
    step();
    input.crouch = true;
    runGrounded(2);
    const double speed = 5 + 2 * 9.81 * (std::sin(angle) - 0.3 * std::cos(angle)) * std::cos(angle);
    EXPECT_NEAR(state.velocity().x, speed, 1e-3);
    input.jump = true;
    EXPECT_TRUE(step().jumped);
    EXPECT_NEAR(state.velocity().x, speed, 1e-3);
}

TEST(Abilities, BadOnesAreRefusedByName) {
    EXPECT_TRUE(refuses(Mover::create({.abilities = {.swimSpeed = -1}}), "swimSpeed"));
    EXPECT_TRUE(refuses(Mover::create({.abilities = {.mantleSpeed = 0}}), "mantleSpeed"));
    EXPECT_TRUE(refuses(Mover::create({.feel = {.slopeLaunch = 2}}), "slopeLaunch"));
    EXPECT_TRUE(refuses(Mover::create({.gravity = 0, .jumpHeight = 1}), "jumpHeight"));
    EXPECT_TRUE(refuses(Mover::create({.maxDrop = -1}), "maxDrop"));
}

}  // namespace
}  // namespace surefoot
