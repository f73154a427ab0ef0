#include "mover/course.hpp"

namespace surefoot {

using Depenetration = Course;

TEST_F(Depenetration, AnOverlappingStartTakesTheShortWayOut) {
    floor();
    block({0, 0, -9}, {2, 4, 9});
    place(-0.1, -0.3);
    step();
    EXPECT_TRUE(isNear(state.position, {-reach(), 0.5 + reach(), 0}, 2e-3));
}

TEST_F(Depenetration, ItLeavesASolidThatHasSwallowedIt) {
    floor();
    block({-4, 0, -9}, {3, 9, 9});
    place(0, 0.5);
    run(1);
    EXPECT_TRUE(isNear(state.position, {3 + reach(), 0.5 + reach(), 0}, 2e-3));
}

TEST_F(Depenetration, AnAxisThroughASheetEndsOnTheSideOfItsCentre) {
    profile({{-9, 0}, {9, 0}});
    place(0, -0.7);
    run(0.2);
    EXPECT_NEAR(foot(), 0, 1e-5);
}

TEST_F(Depenetration, ItClimbsOutOfACrackThatItCannotFit) {
    floor();
    block({0.2, 0, -9}, {3, 1, 9});
    block({-3, 0, -9}, {-0.2, 1, 9});
    place(0, 0);
    run(1);
    EXPECT_GT(foot(), 0.9);
    expectAtRest();
}

TEST_F(Depenetration, ItWalksAlongAPassageThatTakesPartOfItsSkin) {
    floor();
    block({-9, 0, 0.404}, {9, 4, 1});
    block({-9, 0, -1}, {9, 4, -0.404});
    spawn(0);
    head(0.3);
    runGrounded(1);
    EXPECT_NEAR(state.position.x, 3 * std::cos(0.3), 0.05);
}

TEST_F(Depenetration, UnusableValuesChangeNothing) {
    floor();
    spawn(0);
    const MoverState before = state;
    for (const MoverInput& bad :
         {MoverInput{.forward = NAN}, {.yaw = INFINITY}, {.launch = {1e300, 0, 0}, .jump = true}}) {
        input = bad;
        EXPECT_TRUE(step().skipped);
    }
    settings.moveSpeed = 1e30;
    input = {.forward = 1, .jump = true};
    EXPECT_TRUE(step().skipped);
    EXPECT_EQ(state, before);
}

TEST_F(Depenetration, AbsurdSizesAndBudgetsStillFinish) {
    floor();
    checksEveryStep = false;
    for (const double radius : {1e-30, 1e-6, 1e6}) {
        settings = {.radius = radius, .moveSpeed = 1e6, .skinWidth = radius / 4, .maxSlides = 1000000};
        place(0, 0);
        head(0);
        run(0.1);
        EXPECT_TRUE(isFinite(state.position));
    }
}

TEST(MoverSettings, AreRefusedByField) {
    EXPECT_TRUE(refuses(Mover::create({.radius = 0}), "radius"));
    EXPECT_TRUE(refuses(Mover::create({.slopeLimit = math::pi / 2}), "slopeLimit"));
    EXPECT_TRUE(refuses(Mover::create({.skinWidth = 0.4}), "skinWidth"));
    EXPECT_TRUE(refuses(Mover::create({.maxSlides = 0}), "maxSlides"));
    EXPECT_TRUE(refuses(Mover::create({.feel = {.jumpCut = 2}}), "jumpCut"));
    for (const Feel& feel : {Feel::shooter(), Feel::platformer(), Feel::heavy()}) {
        EXPECT_TRUE(succeeds(Mover::create({.feel = feel})));
    }
}

}  // namespace surefoot
