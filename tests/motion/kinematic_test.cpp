#include "motion/stage.hpp"
#include "surefoot/motion/kinematic_controller.hpp"
#include "surefoot/motion/motion.hpp"

namespace surefoot {
namespace {

using Moving = Stage;

TEST_F(Moving, MotionAcceleratesDampsAndIsLimited) {
    const auto motion = node.add<Motion>({.linearAcceleration = {16, 0, 0}, .damping = 4, .maxSpeed = 3.25}).value();
    for (const double speed : {2.0, 3.0, 3.25}) {
        run(1);
        EXPECT_DOUBLE_EQ(motion.linearVelocity().x, speed);
    }
    EXPECT_DOUBLE_EQ(node.position().x, 8.25 / 4);
}

TEST_F(Moving, MotionSpinsAboutTheParentsAxis) {
    const Quat tilt = rotationAbout({1, 0, 0}, 0.5);
    ASSERT_TRUE(node.setRotation(tilt) && node.add<Motion>({.angularVelocity = {0, 2, 0}}));
    run(4);
    EXPECT_TRUE(isNear(node.rotation(), rotationAbout({0, 1, 0}, 2) * tilt, 1e-12));
}

TEST_F(Moving, MotionSkipsAStepWithoutAnAnswer) {
    const auto motion = node.add<Motion>({.linearVelocity = {1, 0, 0}, .damping = -4}).value();
    run(1);
    EXPECT_EQ(motion.skippedSteps(), 1U);
    EXPECT_EQ(motion.linearVelocity().x, 1);
    EXPECT_EQ(node.position(), Vec3{});
}

TEST_F(Moving, ACommandStartsWhereTheNodeIsAndEndsExactly) {
    const auto mover = node.add<KinematicController>().value();
    const Quat goal = rotationAbout({0, 1, 0}, 2);
    ASSERT_TRUE(mover.moveTo({0.7, 0, 0}, 1) && mover.rotateTo(goal, 1) && node.setPosition({0.1, 0, 0}));
    run(5, 0.1);
    EXPECT_NEAR(node.position().x, 0.4, 1e-12);
    EXPECT_TRUE(isNear(node.rotation(), rotationAbout({0, 1, 0}, 1), 1e-12));
    saveAndLoad();
    run(5, 0.1);
    EXPECT_EQ(node.pose(), (Pose{{0.7, 0, 0}, goal}));
    EXPECT_EQ(payloadOf("kinematic-controller"), "{}");
}

TEST_F(Moving, CommandsReplaceAndCancelTheirOwnKind) {
    const auto mover = node.add<KinematicController>().value();
    ASSERT_TRUE(mover.rotateTo({0, 1, 0, 0}, 9) && mover.followPath({{{0, {}}, {9, {}}}}) &&
                mover.moveTo({4, 0, 0}, 1));
    run(1);
    mover.cancelMove();
    EXPECT_TRUE(mover.turning());
    mover.cancelTurn();
    const uint32_t version = node.version();
    run(1);
    EXPECT_EQ(node.version(), version);
    EXPECT_EQ(node.position().x, 1);
    ASSERT_TRUE(mover.moveTo({7, 0, 0}));
    run(1);
    EXPECT_EQ(node.position().x, 7);
}

TEST_F(Moving, ALiftWaitsAndLoopsAcrossASave) {
    ASSERT_TRUE(node.add<KinematicController>(
        {.path = {{.waypoints = {{0.5, {}}, {1.5, {0, 4, 0}}, {2, {0, 4, 0}}, {3, {}}}, .loop = true}}}));
    for (const double height : {0, 2, 4, 4, 2, 0, 0, 2, 4}) {
        run(2);
        EXPECT_EQ(node.position().y, height);
        saveAndLoad();
    }
}

TEST_F(Moving, APathStopsAtItsEnd) {
    const auto mover = node.add<KinematicController>().value();
    ASSERT_TRUE(mover.followPath({{{0, {}}, {1, {0.3, 0, 0}}}}));
    run(10, 0.1);
    EXPECT_EQ(node.position().x, 0.3);
    EXPECT_FALSE(mover.moving());
}

TEST_F(Moving, BadCommandsAreRefusedAndAnUpdateReplacesAPath) {
    const auto mover = node.add<KinematicController>().value();
    ASSERT_TRUE(mover.followPath({{{0, {}}, {1, {}}}}));
    EXPECT_TRUE(refuses(mover.moveTo({}, -1), "move.duration"));
    EXPECT_TRUE(refuses(mover.rotateTo({0, 0, 0, 0}), "turn.to: must not be zero"));
    EXPECT_TRUE(refuses(mover.followPath({{{1, {}}, {1, {}}}}), "path.waypoints[1].time"));
    EXPECT_TRUE(refuses(mover.followPath({}), "at least 2"));
    EXPECT_TRUE(mover.def().path);
    EXPECT_TRUE(succeeds(update("kinematic-controller", R"({"move":{"to":{"x":1,"y":0,"z":0}}})")));
    EXPECT_EQ(payloadOf("kinematic-controller"), R"({"move":{"to":{"x":1,"y":0,"z":0},"duration":0}})");
}

}  // namespace
}  // namespace surefoot
