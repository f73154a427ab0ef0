#include "character/yard.hpp"
#include "surefoot/motion/plane_character.hpp"

namespace surefoot {

using Swept = Yard;
using testing::ElementsAre;
using testing::HasSubstr;
using EventKind = CharacterEventKind;

TEST_F(Swept, WalksByItsIntentAndNamesItsGround) {
    const SweptCharacter hero = addCharacter();
    EXPECT_FALSE(hero.groundBody());
    EXPECT_FALSE(hero.jump());
    ASSERT_TRUE(hero.turn(math::pi / 2));
    ASSERT_TRUE(hero.setMoveIntent(3, 4));
    run(60);
    EXPECT_TRUE(isNear(hero.host().position(), {-3 * 0.6, standingY, -3 * 0.8}, 1e-6));
    EXPECT_TRUE(isNear(hero.host().rotation(), rotationAbout({0, 1, 0}, math::pi / 2), 1e-12));
    EXPECT_EQ(hero.groundBody()->host(), floor);
    EXPECT_TRUE(hero.jump());
    EXPECT_FALSE(hero.groundBody());
}

TEST_F(Swept, SpeedsAndGravityReadBackAsSet) {
    const SweptCharacter hero = addCharacter();
    ASSERT_TRUE(hero.setMoveSpeed(7) && hero.setGravity(-2) && hero.setJumpSpeed(6));
    EXPECT_EQ((Vec3{hero.moveSpeed(), hero.gravity(), hero.jumpSpeed()}), (Vec3{7, -2, 6}));
}

TEST_F(Swept, SettersRefuseByFieldAndChangeNothing) {
    const SweptCharacter hero = addCharacter();
    const uint64_t before = simulation->checksum();
    EXPECT_TRUE(refuses(hero.setMoveSpeed(-1), "moveSpeed"));
    EXPECT_TRUE(refuses(hero.setYaw(NAN), "yaw"));
    EXPECT_TRUE(refuses(hero.translate({INFINITY, 0, 0}), "displacement"));
    EXPECT_TRUE(refuses(hero.launch({NAN, 0, 0}), "velocity"));
    EXPECT_TRUE(refuses(hero.configure({.mover = {.radius = 0.005}}), "skinWidth"));
    EXPECT_TRUE(refuses(hero.configure({.push = {.pushMass = 0}}), "pushMass"));
    EXPECT_EQ(simulation->checksum(), before);
}

TEST_F(Swept, AnIdleOneWritesNothingUntilItsFloorGoes) {
    const SweptCharacter hero = addCharacter();
    run(5);
    const uint32_t version = hero.host().version();
    run(20);
    EXPECT_FALSE(hero.active());
    EXPECT_EQ(hero.host().version(), version);
    floor.destroy();
    run(2);
    EXPECT_LT(hero.host().position().y, standingY);
}

TEST_F(Swept, WithoutAuthorityItWarnsOnceAndOnlyIfActive) {
    const SweptCharacter hero = addCharacter();
    run(5);
    hero.host().setAuthority(Authority::network);
    run(5);
    EXPECT_TRUE(warnings.empty());
    head(hero, 0);
    run(5);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("network")));
    EXPECT_EQ(hero.host().position().z, 0);
}

TEST_F(Swept, APlaneControllerOnTheSameNodeWins) {
    const SweptCharacter hero = addCharacter();
    hero.host().add<PlaneCharacter>({.groundHeight = 0.2}).value();
    run(60);
    EXPECT_EQ(hero.host().position().y, 0.2);
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("only the plane controller")));
}

TEST_F(Swept, TranslationIsSweptOnceAndTeleportingLosesFooting) {
    addBox({3, 1, 0}, {0.5, 1, 9}, {.type = BodyType::fixed});
    const SweptCharacter hero = addCharacter();
    run(2);
    ASSERT_TRUE(hero.translate({4, 0, 0}));
    ASSERT_TRUE(hero.translate({0, 0, 1}));
    run(3);
    EXPECT_TRUE(isNear(hero.host().position(), {2.09, standingY, 1}, 1e-3));
    EXPECT_GT(hero.slideCount(), 0U);
    ASSERT_TRUE(hero.jump());
    ASSERT_TRUE(hero.teleport({0, 5, 0}));
    EXPECT_EQ(hero.verticalVelocity(), 0);
    EXPECT_FALSE(hero.grounded());
}

TEST_F(Swept, AStepThatWouldOverflowIsCountedAndWritesNothing) {
    const SweptCharacter hero = addCharacterTo(root(), {0, 5, 0}, {.mover = {.gravity = -1e308}});
    run(3);
    EXPECT_EQ(hero.skippedSteps(), 3U);
    EXPECT_EQ(hero.host().position().y, 5);
}

TEST_F(Swept, EventsTellOfAJumpAndAStepInOrder) {
    addBox({6, 0.1, 0}, {2, 0.1, 2}, {.type = BodyType::fixed});
    addBox({0, 2.5, 0}, {2, 0.2, 2}, {.type = BodyType::fixed});
    const SweptCharacter hero = addCharacter();
    run(2);
    events.clear();
    hero.jump();
    head(hero, eastward);
    run(120);
    ASSERT_THAT(eventKinds(), ElementsAre(EventKind::jumped, EventKind::leftGround, EventKind::hitCeiling,
                                          EventKind::landed, EventKind::stepped));
    EXPECT_NEAR(events[3].amount, std::sqrt(2 * 9.81 * 0.48), 0.2);
    EXPECT_NEAR(events[4].amount, 0.2, 1e-3);
    EXPECT_EQ(hero.stepUpCount(), 1U);
}

TEST_F(Swept, CountsTheStepsThatRunOutOfSlides) {
    addBox({2, 1, 0}, {0.5, 1, 5}, {.type = BodyType::fixed});
    addBox({0, 1, -2}, {5, 1, 0.5}, {.type = BodyType::fixed});
    const SweptCharacter ample = addCharacter();
    const SweptCharacter stinted =
        addCharacterTo(root(), {0, standingY, 0}, {.mover = {.moveSpeed = 3, .maxSlides = 1}});
    for (const SweptCharacter& each : {ample, stinted}) head(each, eastward * 0.6);
    run(90);
    EXPECT_EQ(ample.budgetExhaustedSteps(), 0U);
    EXPECT_GT(stinted.budgetExhaustedSteps(), 0U);
}

TEST_F(Swept, UnderATiltedScaledParentItStaysUprightAndTakesItsHeading) {
    const Quat turn = rotationAbout({0, 1, 0}, eastward) * rotationAbout({1, 0, 0}, 0.3);
    const Node parent = *root().createChild({.position = {5, 2, 0}, .rotation = turn});
    ASSERT_TRUE(parent.setScale({2, 2, 2}));
    const SweptCharacter hero = addCharacterTo(parent, {});
    head(hero, 0);
    run(60);
    EXPECT_TRUE(isNear(hero.host().worldPose().position, {8, standingY, 0}, 1e-6));
    EXPECT_TRUE(isNear(hero.host().worldPose().rotation, rotationAbout({0, 1, 0}, eastward), 1e-9));
    hero.stop();
    run(2);
    const uint32_t version = hero.host().version();
    run(5);
    EXPECT_EQ(hero.host().version(), version);
}

TEST_F(Swept, ASaveInMidJumpResumesBitForBitWithItsFeel) {
    const SweptCharacter hero =
        addCharacterTo(root(), {0, standingY, 0}, {.mover = {.moveSpeed = 3, .feel = Feel::platformer()}});
    head(hero, 1);
    run(20);
    hero.jump();
    ASSERT_TRUE(hero.launch({2, 0, 0}));
    run(10);
    Simulation reloaded = *Simulation::create(*parseScene(savedText(), builtInSerializers()));
    const SweptCharacter twin = *reloaded.scene().findWith<SweptCharacter>().get<SweptCharacter>();
    EXPECT_EQ(twin.intentForward(), 0);
    hero.stop();
    for (int step = 0; step < 90; ++step) {
        run(1);
        takeSteps(reloaded, 1);
        ASSERT_EQ(twin.host().position(), hero.host().position()) << step;
    }
    EXPECT_TRUE(twin.grounded());
}

TEST_F(Swept, ADefaultPayloadHasNoAddedKeysAndOddFiltersKeepTheirSpelling) {
    const std::string payload =
        R"({"radius":0.4,"halfHeight":0.5,"yaw":0,"moveSpeed":1,"gravity":-9.81,"jumpSpeed":4,"stepHeight":0.3,)"
        R"("slopeLimit":0.7853981633974483,"skinWidth":0.01,"groundSnapDistance":0.1,"maxSlides":4,)"
        R"("collisionGroups":-1,"collisionMask":6.5,"verticalVelocity":0,"grounded":false})";
    simulation = simulationOf(
        nodeJson("hero", {}, "kinematic", R"({"type":"swept-character-controller","data":)" + payload + "}"));
    EXPECT_THAT(savedText(), HasSubstr(payload));
    EXPECT_EQ(simulation->scene().find("hero").get<SweptCharacter>()->mover().settings().filter,
              (CollisionFilter{UINT32_MAX, 6}));
}

TEST_F(Swept, CrouchingResizesItsColliderAndSavesTheStandingSize) {
    const SweptCharacter hero = addSolidCharacter(0, 0);
    const auto colliderHalfHeight = [&] {
        return std::get<Capsule>(*hero.host().get<Collider>()->def().shape).halfHeight;
    };
    hero.setCrouch(true);
    run(3);
    EXPECT_EQ(colliderHalfHeight(), 0.2);
    EXPECT_NEAR(hero.host().position().y, standingY - 0.3, 1e-6);
    EXPECT_THAT(savedText(), testing::AllOf(HasSubstr(R"("halfHeight":0.5,"yaw")"), HasSubstr(R"("crouched":true)")));
    hero.setCrouch(false);
    run(1);
    EXPECT_EQ(colliderHalfHeight(), 0.5);
}

TEST(CharacterSystem, WaitsForAWorldAndRefusesAFlatOne) {
    Scene scene;
    std::vector<std::string> warnings;
    scene.setWarningSink([&](std::string_view said) { warnings.emplace_back(said); });
    const Node hero = *scene.createRoot({.id = "hero", .authority = Authority::kinematic});
    hero.add<SweptCharacter>().value();
    Schedule schedule;
    CharacterSystem system;
    system.addSystems(schedule);
    for (int step = 0; step < 2; ++step) ASSERT_TRUE(schedule.run({scene}));
    EXPECT_THAT(warnings, ElementsAre(HasSubstr("needs a 3d world")));
    EXPECT_EQ(hero.position().y, 0);
    {
        PhysicsWorld flat = *PhysicsWorld::create(scene, {.dimension = Dimension::two});
        EXPECT_TRUE(refuses(system.bind(scene, &flat), "\"hero\""));
    }
    PhysicsWorld world = *PhysicsWorld::create(scene);
    ASSERT_TRUE(system.bind(scene, &world));
    ASSERT_TRUE(schedule.run({scene}));
    EXPECT_LT(hero.position().y, 0);
}

}  // namespace surefoot
