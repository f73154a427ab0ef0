#include "surefoot/motion/plane_character.hpp"

#include "motion/stage.hpp"

namespace surefoot {
namespace {

using Plane = Stage;

TEST_F(Plane, WalksAlongItsHeadingUntilStopped) {
    const auto hero = node.add<PlaneCharacter>({.moveSpeed = 10}).value();
    ASSERT_TRUE(hero.setMoveIntent(3, 4));
    EXPECT_EQ(hero.intentForward(), 0.6);
    EXPECT_EQ(hero.intentRight(), 0.8);
    run(4);
    EXPECT_TRUE(isNear(node.position(), {8, 0, -6}, 1e-12));
    ASSERT_TRUE(hero.turn(2.5 * math::pi) && hero.setMoveIntent(0.5, 0));
    run(4);
    hero.stop();
    run(4);
    EXPECT_TRUE(isNear(node.position(), {3, 0, -6}, 1e-12));
    EXPECT_EQ(hero.yaw(), 2.5 * math::pi);
    EXPECT_NEAR(node.rotation().w, -std::sqrt(0.5), 1e-12);
    ASSERT_TRUE(hero.setMoveIntent(1e300, 0));
    EXPECT_EQ(hero.intentForward(), 1);
}

TEST_F(Plane, JumpsOnlyFromTheGroundAndResumesAfterASave) {
    const auto hero = node.add<PlaneCharacter>({.gravity = -4, .jumpSpeed = 3, .maxFallSpeed = 1.5}).value();
    EXPECT_FALSE(hero.jump());
    run(1);
    EXPECT_TRUE(hero.jump());
    EXPECT_FALSE(hero.jump());
    ASSERT_TRUE(hero.setMoveIntent(1, 0));
    run(1);
    saveAndLoad();
    for (const double height : {0.75, 0.75, 0.5, 0.125, 0.0}) {
        EXPECT_FALSE(node.get<PlaneCharacter>()->grounded());
        run(1);
        EXPECT_EQ(node.position(), (Vec3{0, height, -0.25}));
    }
    ASSERT_TRUE(node.get<PlaneCharacter>()->grounded() && node.get<PlaneCharacter>()->setJumpSpeed(0));
    EXPECT_FALSE(node.get<PlaneCharacter>()->jump());
}

TEST_F(Plane, HoversWithoutGravityUntilGrounded) {
    ASSERT_TRUE(node.setPosition({1, 5, 1}));
    const auto hero = node.add<PlaneCharacter>({.gravity = 0, .groundHeight = 2}).value();
    run(8);
    EXPECT_EQ(node.position().y, 5);
    EXPECT_FALSE(hero.jump());
    hero.ground();
    EXPECT_EQ(node.position(), (Vec3{1, 2, 1}));
    EXPECT_TRUE(hero.jump());
}

TEST_F(Plane, WorksInItsParentsFrame) {
    const Node deck =
        scene.createRoot({.position = {0, 3, 0}, .rotation = rotationAbout({0, 1, 0}, math::pi / 2)}).value();
    ASSERT_TRUE(node.setParent(deck) && node.add<PlaneCharacter>()->setMoveIntent(1, 0));
    run(4);
    EXPECT_TRUE(isNear(node.worldPose().position, {-1, 3, 0}, 1e-12));
}

TEST_F(Plane, NeedsAuthorityOnlyWhenActiveAndInASystem) {
    const auto hero = node.add<PlaneCharacter>().value();
    run(1);
    const uint32_t version = node.version();
    run(2);
    node.setAuthority(Authority::manual);
    run(2);
    EXPECT_THAT(warnings, testing::IsEmpty());
    ASSERT_TRUE(hero.setMoveIntent(1, 0));
    run(2);
    EXPECT_EQ(warnings.size(), 1U);
    node.setAuthority(Authority::kinematic);
    node.setEnabled(false);
    run(2);
    EXPECT_EQ(node.version(), version);
    node.setAuthority(Authority::manual);
    EXPECT_TRUE(hero.step(1));
    EXPECT_EQ(node.position().z, -1);
}

TEST_F(Plane, WritesAllOrNothing) {
    ASSERT_TRUE(node.setPosition({0, 9, 0}));
    const auto hero = node.add<PlaneCharacter>({.yaw = 1, .moveSpeed = 1e308, .gravity = -0.01}).value();
    ASSERT_TRUE(hero.setMoveIntent(1, 0));
    EXPECT_FALSE(hero.step(10));
    EXPECT_EQ(node.pose(), (Pose{{0, 9, 0}}));
    EXPECT_EQ(hero.verticalVelocity(), 0);
    EXPECT_EQ(hero.skippedSteps(), 1U);
}

TEST_F(Plane, RefusesBadValuesAndKeepsItsIntentThroughAnUpdate) {
    const auto hero = node.add<PlaneCharacter>().value();
    EXPECT_TRUE(refuses(hero.setMoveSpeed(-1), "moveSpeed"));
    EXPECT_TRUE(refuses(hero.setGroundHeight(infinity), "groundHeight"));
    EXPECT_TRUE(refuses(hero.setGravity(NAN), "gravity"));
    EXPECT_TRUE(refuses(hero.turn(NAN), "yaw"));
    EXPECT_TRUE(refuses(hero.setMoveIntent(0, NAN), "right"));
    ASSERT_TRUE(hero.setMoveIntent(1, 0));
    EXPECT_TRUE(succeeds(update("character-controller", R"({"moveSpeed":2})")));
    EXPECT_EQ(hero.intentForward(), 1);
    EXPECT_EQ(payloadOf("character-controller"), R"({"yaw":0,"moveSpeed":2,"gravity":-9.81,"groundHeight":0,)"
                                                 R"("jumpSpeed":4,"verticalVelocity":0,"grounded":false})");
}

}  // namespace
}  // namespace surefoot
