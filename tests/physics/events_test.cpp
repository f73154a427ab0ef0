#include "physics/rig.hpp"

namespace surefoot {
namespace {

using enum PhysicsEventKind;

ColliderDef sensorOf(Shape shape) { return {.shape = shareShape(std::move(shape)), .sensor = true}; }

TEST(Events, ComeOnlyForBodiesThatAsk) {
    Rig rig;
    rig.addFloor();
    rig.addCrate({0, 1, 0});
    rig.step(120);
    EXPECT_THAT(rig.kinds, testing::IsEmpty());
}

TEST(Events, AStartTellsWhoMetWhereAndHowHard) {
    Rig rig(weightless);
    const RigidBody floor = rig.addFloor();
    const RigidBody ball =
        rig.add({3, 0.82, 0}, {.linearVelocity = {0, -3, 0}, .mass = 2, .reportEvents = true}, solid(Sphere{}));
    while (rig.world.events().empty()) rig.step();
    ASSERT_EQ(rig.world.events().size(), 1U);
    const PhysicsEvent& event = rig.world.events()[0];
    EXPECT_EQ(event.kind, collisionStart);
    EXPECT_EQ(event.bodyA, floor.host().handle());
    EXPECT_EQ(event.colliderB, ball.host().handle());
    ASSERT_EQ(event.contacts.size(), 1U);
    EXPECT_TRUE(isNear(event.contacts[0].pointOnA, {3, 0, 0}, 1e-3));
    EXPECT_TRUE(isNear(event.contacts[0].normal, {0, 1, 0}, 1e-4));
    EXPECT_TRUE(isNear(event.relativeVelocity, {0, 3, 0}, 1e-5));
    EXPECT_NEAR(event.impulse, 6, 1e-3);
}

TEST(Events, FallingAsleepDoesNotEndAContact) {
    Rig rig;
    rig.addFloor();
    const RigidBody crate = rig.addCrate({0, 0.7, 0}, {.reportEvents = true});
    rig.step(120);
    EXPECT_EQ(rig.kinds.front(), collisionStart);
    EXPECT_EQ(rig.kinds.back(), sleep);
    EXPECT_GT(rig.counted(collisionStay), 20);
    EXPECT_EQ(rig.counted(collisionEnd), 0);

    rig.kinds.clear();
    ASSERT_TRUE(succeeds(crate.setLinearVelocity({0, 4, 0})));
    rig.step(5);
    EXPECT_THAT(rig.kinds, testing::ElementsAre(collisionStay, wake, collisionEnd));
}

TEST(Events, ARemovalEndsAContact) {
    Rig rig;
    ASSERT_TRUE(succeeds(rig.addFloor().configure({.type = BodyType::fixed, .reportEvents = true})));
    const Node crate = rig.addCrate({0, 0.5, 0}).host();
    rig.step(90);
    crate.destroy();
    rig.step();
    ASSERT_EQ(rig.world.events().size(), 1U);
    EXPECT_EQ(rig.world.events()[0].kind, collisionEnd);
    EXPECT_EQ(rig.world.events()[0].bodyB, crate.handle());
}

TEST(Events, ANearMissIsNoContact) {
    Rig rig(weightless);
    rig.addFloor();
    rig.addCrate({0, 0.515, 0}, {.linearVelocity = {1, 0, 0}, .reportEvents = true});
    rig.step(10);
    EXPECT_THAT(rig.kinds, testing::IsEmpty());
}

TEST(Events, EachColliderOfACompoundHasItsOwnContact) {
    Rig rig;
    rig.addFloor();
    const RigidBody table = rig.addCrate({0, 0.5, 0}, {.reportEvents = true});
    const Node leg = *table.host().createChild({.position = {2, 0, 0}});
    ASSERT_TRUE(succeeds(leg.add<Collider>(solid(Box{}))));
    rig.step();
    ASSERT_EQ(rig.world.events().size(), 2U);
    EXPECT_EQ(rig.world.events()[0].colliderB, table.host().handle());
    EXPECT_EQ(rig.world.events()[1].colliderB, leg.handle());
    EXPECT_EQ(rig.world.events()[1].bodyB, table.host().handle());
}

TEST(Sensors, FireOnTimeAndExertNoForce) {
    for (const Shape& shape : {Shape(Box{{2, 0.001, 2}}), Shape(squareMesh(2))}) {
        Rig rig(weightless);
        const RigidBody gate = rig.addStatic({}, sensorOf(shape));
        const RigidBody ball = rig.add({0, 0.615, 0}, {.linearVelocity = {0, -6, 0}}, solid(Sphere{}));
        rig.step();
        EXPECT_THAT(rig.kinds, testing::IsEmpty());
        rig.step();
        ASSERT_THAT(rig.kinds, testing::ElementsAre(triggerEnter));
        EXPECT_EQ(rig.world.events()[0].colliderA, gate.host().handle());
        EXPECT_EQ(rig.world.events()[0].bodyB, ball.host().handle());
        rig.step(20);
        EXPECT_THAT(rig.kinds, testing::ElementsAre(triggerEnter, triggerExit));
        EXPECT_EQ(ball.linearVelocity(), (Vec3{0, -6, 0}));
    }
}

TEST(Sensors, DetectEveryTypeAndKeepSleepers) {
    Rig rig(weightless);
    const RigidBody zone = rig.addStatic({}, sensorOf(Box{{20, 1, 1}}));
    double x = 0;
    for (const BodyType type :
         {BodyType::fixed, BodyType::dynamic, BodyType::kinematicPosition, BodyType::kinematicVelocity}) {
        rig.addCrate({x += 2, 0, 0}, {.type = type});
    }
    rig.addStatic({-2, 0, 0}, {.shape = shareShape(Box{}), .filter = {.mask = 0}});
    rig.addStatic({-4, 0, 0}, sensorOf(Sphere{}));
    rig.step(90);
    EXPECT_EQ(rig.counted(triggerEnter), 6);
    EXPECT_EQ(rig.counted(triggerExit), 0);
    zone.host().destroy();
    rig.step();
    EXPECT_EQ(rig.counted(triggerExit), 6);
}

TEST(Sensors, SeeASweptBodyThatJumpsOverThem) {
    Rig rig(weightless);
    rig.addStatic({}, sensorOf(Box{{0.05, 2, 2}}));
    rig.addStatic({0.5, 0, 0}, sensorOf(Box{{0.05, 2, 2}}));
    rig.add({-2, 0, 0}, {.linearVelocity = {200, 0, 0}, .ccdMode = CcdMode::swept}, solid(Sphere{0.05}));
    rig.step(3);
    EXPECT_THAT(rig.kinds, testing::ElementsAre(triggerEnter, triggerEnter, triggerExit, triggerExit));
}

TEST(Characters, FireSensorsWithNoSolver) {
    Rig rig;
    for (int i = 1; i <= 3; ++i) rig.addStatic({3.0 * i, 1, 0}, sensorOf(Box{}));
    const RigidBody hero = rig.addCharacter({0, 1, 0});
    EXPECT_EQ(rig.world.surfaces().find(SurfaceId{hero.host().handle().bits()})->kind, SurfaceKind::character);
    for (int i = 0; i < 80; ++i) {
        rig.walk(hero, {0.1, 0, 0});
        rig.step();
    }
    EXPECT_THAT(rig.kinds, testing::ElementsAre(triggerEnter, triggerExit, triggerEnter, triggerExit));
}

TEST(Characters, BlockACrateButDoNotShoveIt) {
    Rig rig(weightless);
    const RigidBody hero = rig.addCharacter({});
    const RigidBody thrown = rig.addCrate({-3, 0, 0}, {.linearVelocity = {4, 0, 0}});
    const RigidBody ahead = rig.addCrate({1.91, 0, 0});
    rig.step(60);
    EXPECT_NEAR(thrown.host().position().x, -0.9, 0.01);
    ASSERT_TRUE(succeeds(ahead.wake()));
    for (int i = 0; i < 10; ++i) {
        rig.walk(hero, {0.1, 0, 0});
        rig.step();
    }
    rig.step(5);
    EXPECT_EQ(ahead.linearVelocity(), Vec3{});
}

TEST(Characters, DoNotHoldBackCratesOnTheirPlatform) {
    const Vec3 velocity{4, 3, 0};
    Rig rig;
    rig.add({0, -0.5, 0}, {.type = BodyType::kinematicVelocity, .linearVelocity = velocity}, solid(Box{{9, 0.5, 9}}));
    const RigidBody beneath = rig.addCrate({0, 0.5, 0}, {.linearVelocity = velocity});
    const RigidBody behind = rig.addCrate({2.09, 0.5, 0}, {.linearVelocity = velocity});
    const RigidBody above = rig.addCharacter({0, 1.91, 0});
    const RigidBody beside = rig.addCharacter({3, 0.91, 0});
    rig.walk(beside, {}, velocity);
    for (int i = 0; i < 60; ++i) {
        rig.step();
        rig.walk(above, velocity * stepSeconds);
        rig.walk(beside, velocity * stepSeconds, velocity);
    }
    EXPECT_TRUE(isNear(beneath.host().position(), Vec3{0, 0.5, 0} + velocity, 0.005));
    EXPECT_TRUE(isNear(behind.host().position(), Vec3{2.09, 0.5, 0} + velocity, 0.005));
}

TEST(Characters, LeaveNoCrateHangingWhenTheyCrouchOrGo) {
    Rig rig;
    const RigidBody hero = rig.addCharacter({});
    const RigidBody hat = rig.addCrate({0, 1.4, 0}, {.inertiaTensor = InertiaTensor{}});
    rig.step(90);
    EXPECT_NEAR(hat.host().position().y, 1.4, 0.003);
    ASSERT_TRUE(succeeds(hero.host().get<Collider>()->configure(solid(Capsule{0.4, 0.1}))));
    rig.step(90);
    EXPECT_NEAR(hat.host().position().y, 1, 0.003);
    rig.walk(hero, {5, 0, 0});
    rig.step(30);
    EXPECT_LT(hat.host().position().y, 0);
}

}  // namespace
}  // namespace surefoot
