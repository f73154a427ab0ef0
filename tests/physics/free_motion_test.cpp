#include <cfenv>

#include "physics/rig.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

TEST(FreeMotion, FallsAsSummedSteps) {
    Rig rig;
    const RigidBody plain = rig.addCrate({0, 10, 0});
    const RigidBody rising = rig.addCrate({5, 0, 0}, {.gravityScale = -0.5, .mass = 900});
    rig.step(60);
    const double drop = earthGravity * stepSeconds * stepSeconds * 60 * 61 / 2;
    EXPECT_TRUE(isNear(plain.host().position(), {0, 10 - drop, 0}, 1e-4));
    EXPECT_TRUE(isNear(plain.linearVelocity(), {0, -earthGravity, 0}, 1e-4));
    EXPECT_TRUE(isNear(rising.host().position(), {5, drop / 2, 0}, 1e-4));
}

TEST(FreeMotion, FollowsTheFormulaWhenTheStepChanges) {
    Rig rig;
    const RigidBody body =
        rig.addCrate({}, {.angularVelocity = {0, 9, 0}, .linearDamping = 3, .angularDamping = 90, .mass = 6});
    Vec3 velocity;
    double spin = 9;
    for (const double dt : {1.0 / 60, 1.0 / 60, 1.0 / 20, 1.0 / 144}) {
        ASSERT_TRUE(succeeds(body.applyImpulse({6, 0, 0})));
        ASSERT_TRUE(succeeds(body.applyForce({0, 0, 60})));
        ASSERT_TRUE(succeeds(body.applyForce({0, 0, 60})));
        ASSERT_TRUE(succeeds(body.applyTorque({0, 30, 0})));
        rig.step(1, dt);
        velocity = (velocity + Vec3{1, -earthGravity * dt, 20 * dt}) / (1 + 3 * dt);
        spin = (spin + 30 * dt) / (1 + 90 * dt);
        EXPECT_TRUE(isNear(body.linearVelocity(), velocity, 1e-5));
        EXPECT_NEAR(body.angularVelocity().y, spin, 1e-5);
    }
}

TEST(FreeMotion, AForceLastsOneStep) {
    Rig rig(weightless);
    const RigidBody body = rig.addCrate({});
    ASSERT_TRUE(succeeds(body.applyForce({60, 0, 0})));
    rig.step(5);
    EXPECT_TRUE(isNear(body.linearVelocity(), {1, 0, 0}, 1e-6));
}

TEST(FreeMotion, AnOffCentreImpulseSpins) {
    Rig rig(weightless);
    const RigidBody body = rig.addCrate({10, 0, 0}, {.mass = 6});
    const Vec3 point{10, 0.5, 0};
    EXPECT_NEAR(body.inverseMassAt(point, {1, 0, 0}), 1.0 / 6 + 0.25, 1e-12);
    ASSERT_TRUE(succeeds(body.applyImpulse({12, 0, 0}, point)));
    EXPECT_TRUE(isNear(body.velocityAt(point), {5, 0, 0}, 1e-12));
    rig.step();
    EXPECT_TRUE(isNear(body.linearVelocity(), {2, 0, 0}, 1e-6));
    EXPECT_TRUE(isNear(body.angularVelocity(), {0, 0, -6}, 1e-6));
}

TEST(FreeMotion, HasNoEverydaySpeedLimitAndNoGyroscopicTerm) {
    Rig rig(weightless);
    const RigidBody body = rig.add({}, {}, solid(Box{{0.1, 0.5, 1}}));
    rig.step();
    ASSERT_TRUE(succeeds(body.setLinearVelocity({3000, 0, 0})));
    ASSERT_TRUE(succeeds(body.setAngularVelocity({100, 200, 50})));
    rig.step(10);
    EXPECT_EQ(body.linearVelocity(), (Vec3{3000, 0, 0}));
    EXPECT_EQ(body.angularVelocity(), (Vec3{100, 200, 50}));
}

TEST(FreeMotion, SleepsOnlyBelowTheStatedSpeed) {
    Rig rig(weightless);
    const RigidBody slow = rig.addCrate({}, {.linearVelocity = {0.008, 0, 0}});
    const RigidBody faster = rig.addCrate({0, 5, 0}, {.linearVelocity = {0.012, 0, 0}});
    rig.step(25);
    EXPECT_FALSE(slow.sleeping());
    rig.step(100);
    EXPECT_TRUE(slow.sleeping());
    EXPECT_EQ(slow.linearVelocity(), Vec3{});
    EXPECT_FALSE(faster.sleeping());

    Rig restless({.gravity = {}, .allowSleep = false});
    const RigidBody still = restless.addCrate({});
    restless.step(60);
    EXPECT_FALSE(still.sleeping());
}

TEST(FreeMotion, SleepsAndWakesOnCommand) {
    Rig rig;
    const RigidBody body = rig.addCrate({});
    ASSERT_TRUE(succeeds(body.sleep()));
    rig.step(5);
    EXPECT_TRUE(body.sleeping());
    EXPECT_EQ(body.host().version(), 0U);
    ASSERT_TRUE(succeeds(body.wake()));
    rig.step();
    EXPECT_LT(body.host().position().y, 0);
    ASSERT_TRUE(succeeds(body.sleep()));
    rig.step();
    ASSERT_TRUE(succeeds(rig.world.setGravity({6, 0, 0})));
    rig.step();
    EXPECT_TRUE(isNear(body.linearVelocity(), {0.1, 0, 0}, 1e-6));
}

TEST(FreeMotion, NothingThatIsNotFiniteGetsIn) {
    Rig rig;
    const RigidBody body = rig.addCrate({});
    const Vec3 bad{NAN, 0, 0};
    EXPECT_TRUE(refuses(body.setLinearVelocity(bad), "linearVelocity"));
    EXPECT_TRUE(refuses(body.setAngularVelocity(bad), "angularVelocity"));
    EXPECT_TRUE(refuses(body.applyForce(bad), "force"));
    EXPECT_TRUE(refuses(body.applyTorque(bad), "torque"));
    EXPECT_TRUE(refuses(body.applyImpulse({1, 0, 0}, bad), "point"));
    EXPECT_TRUE(refuses(body.teleport({bad}), "pose"));
    EXPECT_TRUE(refuses(body.configure({.gravityScale = infinity}), "gravityScale"));
    EXPECT_TRUE(refuses(rig.world.setGravity(bad), "gravity"));
    rig.step();
    EXPECT_TRUE(isNear(body.linearVelocity(), {0, -earthGravity * stepSeconds, 0}, 1e-6));
}

TEST(FreeMotion, ExtremeValuesSpoilNoOtherBody) {
    Rig rig;
    rig.addFloor();
    const RigidBody bystander = rig.addCrate({20, 0.5, 20});
    ColliderDef wild = solid(Sphere{1e-30});
    wild.friction = wild.restitution = 1e300;
    const std::vector bodies{
        rig.addCrate({0, 0.4, 0}, {.linearVelocity = {0, 1e300, 0}, .angularVelocity = {1e300, 1e300, 0}}),
        rig.addCrate({5, 1, 0}, {.linearDamping = 1e308, .angularDamping = 1e-320, .gravityScale = 1e300}),
        rig.addCrate({9.9999e8, 0, 0}, {.linearVelocity = {1e30, 0, 0}, .ccdMode = CcdMode::swept}),
        rig.add({-5, 0.01, 0}, {.linearVelocity = {1, -5, 0}, .mass = 1}, wild),
        rig.addCrate({-9, 0.5, 0}, {.type = BodyType::kinematicVelocity, .linearVelocity = {-1e300, 0, 0}}),
        rig.addCrate({0, 0.5, -9},
                     {.mass = 1e-14, .inertiaTensor = InertiaTensor{1e-300, 0, 0, 0, 1e-300, 0, 0, 0, 1e-300}})};
    ASSERT_TRUE(succeeds(bodies.back().applyImpulse({1e307, 0, 0})));
    rig.step(60);
    for (const RigidBody& body : bodies) EXPECT_TRUE(isFinite(body.host().pose()) && isFinite(body.linearVelocity()));
    EXPECT_GT(rig.world.skippedSteps(), 0U);
    EXPECT_TRUE(isNear(bystander.host().position(), {20, 0.5, 20}, 0.002));
    EXPECT_EQ(rig.warningsOf("1 km from the origin"), 1);
}

TEST(FreeMotion, IgnoresTheCallersRoundingMode) {
    const auto run = [](int mode) {
        Rig rig;
        rig.addFloor();
        const RigidBody body = rig.addCrate({0, 1, 0}, {.angularVelocity = {1, 2, 3}});
        std::fesetround(mode);
        rig.step(60);
        EXPECT_EQ(std::fegetround(), mode);
        std::fesetround(FE_TONEAREST);
        return body.host().pose();
    };
    EXPECT_EQ(run(FE_UPWARD), run(FE_TONEAREST));
}

TEST(FreeMotion, AKinematicBodyTravelsExactlyAndIsWritten) {
    Rig rig;
    const RigidBody lift = rig.addCrate(
        {1e6, 0, 0},
        {.type = BodyType::kinematicVelocity, .linearVelocity = {0.001, 0, 0}, .angularVelocity = {0, 1, 0}});
    rig.step(60);
    EXPECT_TRUE(isNear(lift.host().position(), {1e6 + 0.001, 0, 0}, 1e-8));
    EXPECT_TRUE(isNear(lift.host().rotation(), rotationAbout({0, 1, 0}, 1), 1e-14));
    EXPECT_TRUE(refuses(lift.applyImpulse({1, 0, 0}), "type"));
}

}  // namespace
}  // namespace surefoot
