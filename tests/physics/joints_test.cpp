#include "physics/rig.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/physics/joint.hpp"

namespace surefoot {
namespace {

using enum JointType;

constexpr Vec3 alongX{1, 0, 0}, alongZ{0, 0, 1};

RigidBody addBob(Rig& rig, const Vec3& position, double mass = 2) {
    const bool flat = rig.world.settings().dimension == Dimension::two;
    return rig.add(position, {.mass = mass}, solid(flat ? Shape(Circle{0.1}) : Shape(Sphere{0.1})));
}

Joint join(RigidBody body, const JointDef& def) { return *body.host().add<Joint>(def); }

/// The mean time between three upward crossings of 0.
double periodOf(Rig& rig, double dt, const auto& measure) {
    std::vector<double> crossings;
    for (int step = 0; crossings.size() < 3 && step * dt < 20; ++step) {
        const double time = step * dt;
        const double before = measure();
        rig.step(1, dt);
        if (const double after = measure(); before < 0 && after >= 0)
            crossings.push_back(time + dt * before / (before - after));
    }
    return crossings.size() == 3 ? (crossings[2] - crossings[0]) / 2 : 0;
}

/// In each dimension, and at each number of steps a second.
class JointForms : public testing::TestWithParam<std::tuple<Dimension, int>> {
public:
    void run(double seconds) { rig.step(static_cast<int>(std::round(seconds / dt)), dt); }

    Rig rig{{.dimension = std::get<0>(GetParam())}};
    double dt = 1.0 / std::get<1>(GetParam());
};

TEST_P(JointForms, APendulumHasItsPeriod) {
    constexpr double arm = 2, swing = 0.1;
    const Vec3 start{arm * math::sin(swing), -arm * math::cos(swing), 0};
    for (const JointDef& def :
         {JointDef{.type = hinge, .anchor = -start, .axis = alongZ}, JointDef{.type = spherical, .anchor = -start},
          JointDef{.type = rope, .connectedAnchor = Vec3{}}}) {
        const RigidBody bob = addBob(rig, start);
        join(bob, def);
        const double spin = def.type == rope ? 0 : bob.massProperties().inertiaTensor[8] / 2;
        const double period = 2 * math::pi * std::sqrt((arm * arm + spin) / (earthGravity * arm));
        EXPECT_NEAR(periodOf(rig, dt, [&] { return bob.pose().position.x; }), period * (1 + swing * swing / 16), 0.005);
        EXPECT_NEAR(length(bob.pose().position), arm, 0.001);
        bob.host().destroy();
    }
}

TEST_P(JointForms, ASpringHasItsFrequencyDampingAndSag) {
    constexpr double mass = 2, stiffness = 20, damping = 1, sag = mass * earthGravity / stiffness;
    const RigidBody bob = addBob(rig, {0, -3, 0}, mass);
    const Joint joint =
        join(bob, {.type = spring, .connectedAnchor = Vec3{}, .stiffness = stiffness, .damping = damping});
    const double decay = damping / (2 * mass), period = 2 * math::pi / std::sqrt(stiffness / mass - decay * decay);
    EXPECT_NEAR(periodOf(rig, dt, [&] { return joint.position() - 3 - sag; }), period, 0.01 * period);
    run(period / 4);
    const double amplitude = sag * math::exp(-decay * static_cast<double>(rig.steps) * dt);
    EXPECT_NEAR(joint.position() - 3 - sag, amplitude, 0.05 * amplitude);
    run(30);
    EXPECT_NEAR(joint.position(), 3 + sag, 0.01);
    EXPECT_NEAR(joint.force(), mass * earthGravity, 0.2);
}

TEST_P(JointForms, AMotorReachesItsSpeedAsFastAsItsForceAllows) {
    const RigidBody wheel = addBob(rig, {}), lift = addBob(rig, {5, 0, 0}), clock = addBob(rig, {9, 0, 0});
    const double torque = 3 * wheel.massProperties().inertiaTensor[8];
    const Joint axle = join(wheel, {.type = hinge, .axis = alongZ, .motor = JointMotor{6, torque}});
    const Joint rail = join(lift, {.type = slider, .motor = JointMotor{2, 2 * (earthGravity + 1)}});
    // Far slower than what sleeps.
    const Joint hand = join(clock, {.type = hinge, .axis = alongZ, .motor = JointMotor{-0.01}});
    run(1);
    EXPECT_NEAR(wheel.angularVelocity().z, 3, 0.001);
    EXPECT_NEAR(axle.torque(), torque, 1e-3 * torque);
    EXPECT_NEAR(lift.linearVelocity().y, 1, 0.001);
    run(2);
    EXPECT_NEAR(wheel.angularVelocity().z, 6, 0.001);
    EXPECT_NEAR(lift.linearVelocity().y, 2, 0.001);
    EXPECT_NEAR(rail.position(), 4, 0.04);
    EXPECT_NEAR(rail.force(), 2 * earthGravity, 0.01);
    EXPECT_NEAR(hand.position(), -0.03, 1e-4);
}

TEST_P(JointForms, AMotorGoesToItsTargetAndSleepsThere) {
    const RigidBody arm = addBob(rig, {1, 0, 0}), lift = addBob(rig, {5, 0, 0});
    const Joint pivot = join(arm, {.type = hinge,
                                   .anchor = -alongX,
                                   .axis = alongZ,
                                   .lowerLimit = -0.5,
                                   .motor = JointMotor{.speed = 1, .target = 1.25}});
    const Joint rail = join(lift, {.type = slider, .motor = JointMotor{.speed = 2, .target = -3}});
    run(1);
    EXPECT_NEAR(pivot.position(), 1, 0.01);
    EXPECT_NEAR(rail.position(), -2, 0.001);
    run(2);
    EXPECT_NEAR(pivot.position(), 1.25, 0.001);
    EXPECT_NEAR(rail.position(), -3, 0.001);
    EXPECT_TRUE(arm.sleeping() && lift.sleeping());
}

TEST_P(JointForms, LimitsHold) {
    const Joint flap = join(addBob(rig, {1, 0, 0}),
                            {.type = hinge, .anchor = -alongX, .axis = alongZ, .lowerLimit = -0.9, .upperLimit = -0.2});
    const Joint drawer = join(addBob(rig, {5, 0, 0}), {.type = slider, .axis = {3, -4, 0}, .upperLimit = 0.5});
    const RigidBody limb = addBob(rig, {10, 0, 0}), weight = addBob(rig, {15, 0, 0});
    join(limb, {.type = spherical, .anchor = -alongX, .axis = alongX, .swingLimit = 0.5});
    const Joint tether = join(weight, {.type = rope, .length = 1.5});
    run(0.3);
    EXPECT_NEAR(weight.linearVelocity().y, -earthGravity * static_cast<double>(rig.steps) * dt, 1e-4);
    run(3);
    EXPECT_NEAR(flap.position(), -0.9, 0.005);
    EXPECT_NEAR(drawer.position(), 0.5, 0.002);
    EXPECT_TRUE(isNear(drawer.host().position(), {5.3, -0.4, 0}, 0.002));
    EXPECT_NEAR(limb.pose().position.y, -math::sin(0.5), 0.005);
    EXPECT_NEAR(tether.position(), 1.5, 0.002);
}

TEST_P(JointForms, ItBreaksAtItsLoadAndNotBelow) {
    constexpr double weight = 2 * earthGravity;
    double x = 0;
    for (const double margin : {1.01, 0.99}) {
        std::vector<Joint> joints;
        for (JointDef def : {JointDef{.type = fixed}, JointDef{.type = hinge, .axis = alongZ},
                             JointDef{.type = slider, .axis = alongX}, JointDef{.type = spherical}}) {
            def.breakForce = margin * weight;
            joints.push_back(join(addBob(rig, {x += 3, 0, 0}), def));
        }
        joints.push_back(
            join(addBob(rig, {x += 3, 0, 0}), {.anchor = {-0.2, 0, 0}, .breakTorque = margin * weight / 5}));
        run(1);
        for (const Joint& joint : joints) {
            EXPECT_EQ(joint.broken(), margin < 1);
            EXPECT_NEAR(joint.force(), weight, 0.005 * weight);
        }
        EXPECT_EQ(rig.counted(PhysicsEventKind::jointBroken), margin < 1 ? 5 : 0);
    }
}

INSTANTIATE_TEST_SUITE_P(Worlds, JointForms,
                         testing::Combine(testing::Values(Dimension::three, Dimension::two),
                                          testing::Values(30, 60, 144)));

TEST(Joints, AChainPartsAtItsMostLoadedLinkAndSaysSo) {
    Rig rig;
    std::vector<Joint> links;
    NodeId above;
    for (int index = 0; index < 4; ++index) {
        const RigidBody link = addBob(rig, {0, -1.0 * index, 0});
        links.push_back(join(link, {.type = spherical, .connected = above, .anchor = {0, 0.5, 0}, .breakForce = 50}));
        above = link.host().handle();
    }
    rig.step();
    ASSERT_EQ(rig.world.events().size(), 1U);
    EXPECT_EQ(rig.world.events()[0].kind, PhysicsEventKind::jointBroken);
    EXPECT_EQ(rig.world.events()[0].joint, links[0].host().handle());
    EXPECT_EQ(rig.world.events()[0].bodyA, links[0].host().handle());
    rig.step(30);
    EXPECT_EQ(std::ranges::count_if(links, &Joint::broken), 1);
}

TEST(Joints, AWeakOneDoesNotStopWhatBreaksIt) {
    Rig rig(weightless);
    const Joint nail = join(rig.addCrate({}, {.mass = 1}), {.breakForce = 100});
    const RigidBody truck = rig.addCrate({-3, 0, 0}, {.linearVelocity = {10, 0, 0}, .mass = 99});
    rig.step(30);
    EXPECT_TRUE(nail.broken());
    EXPECT_NEAR(truck.linearVelocity().x, 9.9, 0.01);
}

TEST(Joints, ASleepingDoorStaysOnItsHingeWhenItIsHit) {
    Rig rig(weightless);
    const RigidBody door = rig.add({}, {.mass = 10}, solid(Box{{0.7, 1, 0.1}}));
    const Joint joint = join(door, {.type = hinge, .anchor = {-0.7, 0, 0}});
    rig.step(60);
    ASSERT_TRUE(door.sleeping());
    rig.add({-0.3, 0, 2}, {.linearVelocity = {0, 0, -10}, .mass = 10}, solid(Sphere{0.3}));
    double widest = 0;
    for (int step = 0; step < 20; ++step) {
        rig.step();
        EXPECT_TRUE(isNear(door.pose() * Vec3{-0.7, 0, 0}, {-0.7, 0, 0}, 0.005)) << step;
        widest = std::max(widest, joint.position());
    }
    EXPECT_GT(widest, 0.3);
}

TEST(Joints, TheirBodiesCollideOnlyIfAsked) {
    for (const bool collide : {false, true}) {
        for (const bool onStatic : {false, true}) {
            Rig rig;
            rig.addFloor();
            const RigidBody base = rig.addCrate({0, 0.5, 0}, {.type = onStatic ? BodyType::fixed : BodyType::dynamic});
            const RigidBody top = rig.addCrate({0, 2, 0});
            join(top, {.type = slider, .connected = base.host().handle(), .collideConnected = collide});
            rig.step(90);
            EXPECT_NEAR(top.pose().position.y, collide ? 1.5 : 0.5, 0.01) << onStatic;
        }
    }
}

TEST(Joints, SurviveConfigureAndTeleportOfEitherBody) {
    Rig rig;
    const RigidBody hook = rig.add({}, {.type = BodyType::fixed}, {}), bob = addBob(rig, {0, -1, 0});
    const Joint joint = join(bob, {.connected = hook.host().handle(), .anchor = {0, 0.5, 0}});
    const auto expectHangingFrom = [&](const Vec3& top, double mass) {
        rig.step(90);
        EXPECT_TRUE(isNear(bob.pose().position, top - Vec3{0, 1, 0}, 0.002));
        EXPECT_NEAR(joint.force(), mass * earthGravity, 0.01 * mass);
        EXPECT_TRUE(bob.sleeping());
    };
    expectHangingFrom({}, 2);
    bob.configure({.mass = 50, .centerOfMass = Vec3{0, 0.05, 0}}).orAbort();
    expectHangingFrom({}, 50);
    bob.teleport({{0, -3, 0}}).orAbort();
    expectHangingFrom({}, 50);
    hook.teleport({{0, 7, 0}}).orAbort();
    expectHangingFrom({0, 7, 0}, 50);
    hook.setType(BodyType::kinematicVelocity).orAbort();
    hook.setLinearVelocity({3, 0, 0}).orAbort();
    rig.step(30);
    EXPECT_TRUE(isNear(bob.linearVelocity(), {3, 0, 0}, 0.01));
    EXPECT_TRUE(isNear(bob.pose().position, {1.5, 6, 0}, 0.002));
}

TEST(Joints, WakeWhatTheyLetGoOf) {
    for (int way = 0; way < 4; ++way) {
        Rig rig;
        const RigidBody hook = rig.add({0, 9, 0}, {.type = BodyType::fixed}, {}), bob = addBob(rig, {});
        const Joint joint = join(bob, {.type = rope, .connected = hook.host().handle()});
        rig.step(60);
        ASSERT_TRUE(bob.sleeping());
        JointDef def = joint.def();
        EXPECT_EQ(def.length, 9);
        def.broken = way == 2;
        def.length = 100;
        if (way == 0) bob.host().remove<Joint>();
        if (way == 1) hook.host().destroy();
        if (way >= 2) joint.configure(def).orAbort();
        rig.step(60);
        EXPECT_NEAR(bob.linearVelocity().y, -earthGravity, 0.001) << way;
        EXPECT_THAT(rig.warnings, testing::IsEmpty());
        if (way == 1) {
            EXPECT_TRUE(joint.def().broken && !joint.def().connected);
        }
    }
}

TEST(Joints, BadOnesAreRefusedByField) {
    const std::vector<std::pair<JointDef, const char*>> cases{
        {{.anchor = {infinity, 0, 0}}, "anchor"},
        {{.axis = {}}, "axis"},
        {{.length = 1}, "length: is allowed only for a rope or spring"},
        {{.type = rope, .length = -1}, "length"},
        {{.type = rope, .lowerLimit = 0}, "lowerLimit"},
        {{.type = hinge, .upperLimit = 90}, "upperLimit"},
        {{.type = slider, .lowerLimit = 1, .upperLimit = 1}, "upperLimit: must be above lowerLimit"},
        {{.type = hinge, .swingLimit = 1}, "swingLimit"},
        {{.type = spherical, .motor = JointMotor{}}, "motor"},
        {{.type = hinge, .motor = JointMotor{1, -1}}, "motor.maxForce"},
        {{.type = hinge, .upperLimit = 1, .motor = JointMotor{.target = 2}}, "motor.target"},
        {{.type = spring}, "stiffness"},
        {{.damping = 1}, "damping"},
        {{.breakForce = 0}, "breakForce"},
        {{.iterations = 0}, "iterations"}};
    for (const auto& [def, field] : cases) EXPECT_TRUE(refuses(Joint::make(def), field));

    Rig rig({.dimension = Dimension::two});
    const RigidBody bob = addBob(rig, {});
    const Joint joint = join(bob, {});
    EXPECT_TRUE(refuses(joint.configure({.type = hinge}), "axis.y: must be 0 in a 2d world"));
    EXPECT_TRUE(refuses(joint.configure({.connected = bob.host().handle()}), "connected: belongs to the joint's own"));
    EXPECT_TRUE(refuses(joint.configure({.connected = rig.root.handle()}), "connected: needs a rigid-body"));
    rig.root.createChild({.id = "loose"})->add<Joint>().value();
    EXPECT_TRUE(refuses(rig.world.refresh(), R"(node "loose": joint: needs a rigid-body)"));
    rig.step(2);
    EXPECT_EQ(rig.warningsOf("the joint is not simulated"), 1);
}

TEST(Joints, DoNotHoldACharacterButSayWhatDoes) {
    Rig rig;
    const RigidBody hero = rig.addCharacter({}), lantern = addBob(rig, {0, -3, 0});
    const Joint joint = join(lantern, {.type = rope, .connected = hero.host().handle()});
    rig.step();
    EXPECT_EQ(rig.warningsOf("use a kinematic body under it"), 1);
    const RigidBody hand = rig.add({}, {.type = BodyType::kinematicPosition}, {}, hero.host());
    joint.configure({.type = rope, .connected = hand.host().handle(), .length = 3}).orAbort();
    for (int step = 0; step < 60; ++step) {
        rig.walk(hero, {0, 0.05, 0});
        rig.step();
    }
    EXPECT_NEAR(joint.position(), 3, 0.2);
    EXPECT_GT(lantern.pose().position.y, -0.2);
}

}  // namespace
}  // namespace surefoot
