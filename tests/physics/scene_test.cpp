#include "physics/rig.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

const Quat quarterTurn = rotationAbout({0, 1, 0}, math::pi / 2);

Pose surfacePose(const Rig& rig, Node collider) {
    return rig.world.surfaces().find(SurfaceId{collider.handle().bits()})->pose;
}

TEST(Registration, RefusalsNameTheNodeAndTheField) {
    const auto refusal = [](const RigidBodyDef& def, ColliderDef collider, const Vec3& position = {}) {
        Scene scene;
        const Node node = *scene.createRoot({.id = "culprit", .position = position});
        node.add<RigidBody>(def).value();
        node.add<Collider>(std::move(collider)).value();
        return PhysicsWorld::create(scene);
    };
    EXPECT_TRUE(refuses(refusal({.space = BodySpace::screen}, solid(Box{})), "node \"culprit\": space"));
    EXPECT_TRUE(refuses(refusal({}, solid(Circle{})), "shape: is a circle"));
    EXPECT_TRUE(refuses(refusal({.mass = 1}, solid(squareMesh(1))), "cannot be dynamic"));
    EXPECT_TRUE(refuses(refusal({}, solid(Box{}), {1e15, 0, 0}), "position"));
    EXPECT_TRUE(refuses(refusal({.type = BodyType::fixed}, solid(Sphere{1e30})), "shape"));
    EXPECT_TRUE(refuses(refusal({.mass = 1e-40}, solid(Box{})), "mass"));
}

TEST(Registration, ABodyRefusedInAStepIsWarnedOfAndLeftOut) {
    Rig rig;
    const RigidBody bad = rig.add({}, {}, solid(Circle{}));
    const RigidBody good = rig.addCrate({5, 0, 0});
    rig.step(3);
    EXPECT_EQ(rig.warningsOf("not simulated"), 1);
    EXPECT_LT(good.host().position().y, 0);
    ASSERT_TRUE(succeeds(bad.host().get<Collider>()->configure(solid(Sphere{}))));
    EXPECT_TRUE(bad.simulated());
}

TEST(Registration, ARefusedChangeChangesNothing) {
    Rig rig;
    const RigidBody level = rig.addStatic({}, solid(squareMesh(5)));
    const Collider collider = *level.host().get<Collider>();
    EXPECT_TRUE(refuses(level.setType(BodyType::dynamic), "shape"));
    EXPECT_TRUE(refuses(collider.configure(solid(Circle{})), "shape"));
    EXPECT_TRUE(refuses(collider.configure({.shape = shareShape(Box{}), .friction = -1}), "friction"));
    EXPECT_EQ(level.type(), BodyType::fixed);
    EXPECT_EQ(typeName(*collider.def().shape), "triangle-mesh");
    EXPECT_TRUE(rig.world.castRay({{1, 1, 0}, {0, -1, 0}}).value());
}

TEST(Registration, WarnsOnceOfEachDoubtfulThing) {
    Rig rig;
    for (int i = 0; i < 2; ++i) {
        rig.addStatic({2e5, 0, 0}, {.shape = shareShape(Box{})});
        rig.add({0, 5.0 * i, 0}, {}, solid(Sphere{0.001}));
        ASSERT_TRUE(succeeds(rig.addCrate({3, 5.0 * i, 0}).host().setScale({2, 2, 2})));
        ASSERT_TRUE(succeeds(rig.root.createChild()->add<Collider>(solid(Box{}))));
    }
    rig.step();
    for (const char* text : {"100 km", "under 1 cm", "1000 times", "scaled", "no rigid-body"}) {
        EXPECT_EQ(rig.warningsOf(text), 1) << text;
    }
}

TEST(Registration, ASceneOutlivesItsWorldAndTakesOnlyOne) {
    Scene scene;
    const Node node = *scene.createRoot();
    const RigidBody body = *node.add<RigidBody>({.mass = 1});
    for (int round = 0; round < 2; ++round) {
        EXPECT_TRUE(refuses(body.wake(), "no physics world"));
        const Result<PhysicsWorld> world = PhysicsWorld::create(scene);
        EXPECT_TRUE(succeeds(body.wake()));
        EXPECT_TRUE(refuses(PhysicsWorld::create(scene), "already"));
    }
}

TEST(Parents, BodiesAndChildCollidersHonourThem) {
    Rig rig(weightless);
    const Node frame = *rig.root.createChild({.position = {10, 0, 0}, .rotation = quarterTurn});
    const RigidBody body = rig.add({1, 0, 0}, {.linearVelocity = {0, 0, -1}}, solid(Box{}), frame);
    const Node between = *body.host().createChild({.position = {1, 0, 0}, .rotation = quarterTurn});
    const Node limb = *between.createChild({.position = {1, 0, 0}});
    ASSERT_TRUE(succeeds(limb.add<Collider>({.shape = shareShape(Sphere{}), .offset = {{0, 2, 0}}})));
    EXPECT_TRUE(isNear(surfacePose(rig, limb).position, {9, 2, -2}, 1e-12));
    rig.step(60);
    EXPECT_TRUE(isNear(body.pose().position, {10, 0, -2}, 1e-4));
    EXPECT_TRUE(isNear(body.host().position(), {2, 0, 0}, 1e-4));
    EXPECT_TRUE(isNear(surfacePose(rig, limb).position, {9, 2, -3}, 1e-4));
}

TEST(Parents, ADynamicChildStaysInTheWorldWhileItsParentMoves) {
    Rig rig(weightless);
    const RigidBody child = rig.addCrate({0, 5, 0});
    const RigidBody parent = rig.addCrate({}, {.linearVelocity = {1, 0, 0}, .angularVelocity = {0, 0, 1}});
    ASSERT_TRUE(succeeds(child.host().setParent(parent.host())));
    rig.step(90);
    EXPECT_TRUE(child.sleeping());
    EXPECT_TRUE(isNear(child.host().worldPose().position, {0, 5, 0}, 1e-6));
}

TEST(Parents, StaticBodiesAndCollidersFollowWhatMovesThem) {
    Rig rig;
    const Node group = *rig.root.createChild();
    const RigidBody wall = rig.add({1, 0, 0}, {.type = BodyType::fixed}, solid(Box{}), group);
    const Node door = *wall.host().createChild({.authority = Authority::animation});
    ASSERT_TRUE(succeeds(door.add<Collider>(solid(Box{}))));
    rig.step();
    ASSERT_TRUE(succeeds(group.setPosition({0, 2, 0})));
    EXPECT_EQ(surfacePose(rig, wall.host()).position, (Vec3{1, 2, 0}));

    group.setAuthority(Authority::kinematic);
    rig.step();
    rig.scene.nodeStates().write(group.handle(), {{0, 4, 0}});
    rig.scene.nodeStates().write(door.handle(), {{0, 0, 3}});
    rig.step();
    EXPECT_EQ(surfacePose(rig, door).position, (Vec3{1, 4, 3}));
}

TEST(Parents, AColliderGoesToTheNearestBody) {
    Rig rig;
    const RigidBody first = rig.addCrate({});
    const RigidBody second = rig.addCrate({9, 0, 0});
    const Node limb = *first.host().createChild({.position = {0, 2, 0}});
    const Collider collider = *limb.add<Collider>(solid(Box{}));
    EXPECT_EQ(first.massProperties().mass, 2);
    ASSERT_TRUE(succeeds(limb.setParent(second.host())));
    EXPECT_EQ(collider.body()->host(), second.host());
    EXPECT_EQ(first.massProperties().mass, 1);
    ASSERT_TRUE(succeeds(limb.add<RigidBody>()));
    EXPECT_EQ(collider.body()->host(), limb);
    EXPECT_EQ(second.massProperties().mass, 1);
    limb.remove<RigidBody>();
    EXPECT_EQ(second.massProperties().mass, 2);
    ASSERT_TRUE(succeeds(limb.setParent(rig.root)));
    EXPECT_FALSE(collider.body());
    EXPECT_EQ(rig.world.surfaces().surfaceCount(), 2U);
}

TEST(Parents, AColliderMovedAndRemovedInOneGoLeavesItsOldBody) {
    Rig rig;
    const RigidBody body = rig.addCrate({});
    const Node limb = *body.host().createChild();
    ASSERT_TRUE(succeeds(limb.add<Collider>(solid(Box{}))));
    rig.step();
    ASSERT_TRUE(succeeds(limb.setParent(rig.root)));
    limb.destroy();
    rig.step();
    EXPECT_EQ(body.massProperties().mass, 1);
}

TEST(BodyAuthority, ARefusedBodyIsStillSimulated) {
    Rig rig;
    const RigidBody body = rig.addCrate({});
    body.host().setAuthority(Authority::manual);
    rig.step(10);
    body.host().setEnabled(false);
    rig.step(10);
    EXPECT_EQ(body.host().position(), Vec3{});
    EXPECT_LT(body.pose().position.y, -0.5);
    EXPECT_EQ(rig.warnings.size(), 1U);
}

TEST(BodyAuthority, SettingANodeTeleportsItsBody) {
    Rig rig;
    rig.addFloor();
    const RigidBody crate = rig.addCrate({0, 0.5, 0});
    rig.step(60);
    ASSERT_TRUE(succeeds(crate.host().setPosition({7, 3, 0})));
    rig.step(120);
    EXPECT_TRUE(isNear(crate.host().position(), {7, 0.5, 0}, 0.01));

    const RigidBody wall = rig.addCrate({5.99, 0.5, 0}, {.type = BodyType::kinematicPosition});
    rig.step();
    ASSERT_TRUE(succeeds(wall.teleport({{20, 0.5, 0}})));
    rig.step(5);
    EXPECT_EQ(wall.host().position().x, 20);
    EXPECT_NEAR(crate.host().position().x, 7, 0.01);
}

TEST(BodyAuthority, AStartingPoseOutranksTheNodeUntilItIsWritten) {
    Rig rig(weightless);
    const RigidBody placed = rig.addCrate({9, 9, 9}, {.position = Vec3{1, 2, 3}});
    const RigidBody turned = rig.addCrate({5, 0, 0}, {.type = BodyType::kinematicVelocity, .rotation = quarterTurn});
    const RigidBody fixed = rig.addCrate({}, {.type = BodyType::fixed, .position = Vec3{0, -7, 0}});
    EXPECT_TRUE(placed.simulated() && placed.def().position);
    rig.step();
    EXPECT_EQ(placed.host().position(), (Vec3{1, 2, 3}));
    EXPECT_EQ(turned.host().position(), (Vec3{5, 0, 0}));
    EXPECT_TRUE(isNear(turned.host().rotation(), quarterTurn, 1e-15));
    EXPECT_FALSE(placed.def().position || turned.def().rotation);
    EXPECT_EQ(fixed.def().position, fixed.pose().position);
    ASSERT_TRUE(succeeds(fixed.host().setPosition({0, -3, 0})));
    EXPECT_EQ(fixed.pose().position.y, -3);
    EXPECT_FALSE(fixed.def().position);
}

TEST(BodyAuthority, BlendingMixesTheNodeButNeverPullsTheBody) {
    Rig rig(weightless);
    const RigidBody body = rig.addCrate({}, {.physicsWeight = 3, .animationWeight = 1});
    body.host().setAuthority(Authority::blended);
    EXPECT_TRUE(refuses(rig.world.refresh(), "pose-target"));
    const PoseTarget target = *body.host().add<PoseTarget>({{8, 0, 0}, quarterTurn});
    rig.step(60);
    EXPECT_TRUE(isNear(body.host().position(), {2, 0, 0}, 1e-12));
    EXPECT_TRUE(isNear(body.host().rotation(), rotationAbout({0, 1, 0}, math::pi / 8), 1e-12));
    EXPECT_EQ(body.pose(), Pose{});

    ASSERT_TRUE(succeeds(body.configure({.physicsWeight = 0, .animationWeight = 5})));
    rig.step();
    EXPECT_EQ(body.host().pose(), target.pose());
    ASSERT_TRUE(succeeds(body.configure({.physicsWeight = 0})));
    rig.step(2);
    EXPECT_EQ(body.host().pose(), Pose{});
    EXPECT_EQ(rig.warningsOf("animationWeight"), 1);
}

TEST(BodyAuthority, ABlendedStaticBodyDoesNotCreepAfterItsNode) {
    Rig rig;
    const RigidBody post = rig.addCrate({}, {.type = BodyType::fixed, .animationWeight = 1});
    ASSERT_TRUE(succeeds(post.host().add<PoseTarget>({{2, 0, 0}})));
    post.host().setAuthority(Authority::blended);
    rig.step();
    post.host().setEnabled(false);
    rig.step();
    EXPECT_EQ(post.pose(), Pose{});
    EXPECT_EQ(post.host().position(), (Vec3{1, 0, 0}));
}

TEST(BodyAuthority, AnAnimatedBodyCanGoLimpAtItsTargetsSpeed) {
    Rig rig(weightless);
    const RigidBody body = rig.addCrate({}, {.type = BodyType::kinematicPosition});
    const PoseTarget target = *body.host().add<PoseTarget>();
    body.host().setAuthority(Authority::blended);
    const SystemId animation = rig.schedule.add(priority::animation, [&](const Step& step) {
        const double time = static_cast<double>(step.number) * step.dt;
        target.setPose({{2 * time, 0, 0}, rotationAbout({0, 1, 0}, time)}).orAbort();
    });
    rig.step(30);
    EXPECT_EQ(body.pose().position, target.pose().position);
    EXPECT_TRUE(isNear(target.previousPose().position, {2 * 29 * stepSeconds, 0, 0}, 1e-12));
    rig.schedule.remove(animation);
    ASSERT_TRUE(succeeds(body.configure({.type = BodyType::dynamic})));
    ASSERT_TRUE(succeeds(body.takeTargetVelocity(stepSeconds)));
    rig.step(30);
    EXPECT_TRUE(isNear(body.host().position(), {2, 0, 0}, 1e-4));
    EXPECT_TRUE(isNear(body.angularVelocity(), {0, 1, 0}, 1e-5));
}

TEST(BodyTypes, ChangeInPlace) {
    Rig rig;
    rig.addFloor();
    const RigidBody body = rig.addCrate({0, 3, 0}, {.type = BodyType::fixed});
    body.host().setAuthority(Authority::physics);
    const RigidBody rider = rig.addCrate({0, 4, 0});
    rig.step(60);
    ASSERT_TRUE(succeeds(body.setType(BodyType::dynamic)));
    rig.step(20);
    ASSERT_TRUE(succeeds(body.setType(BodyType::fixed)));
    const double caught = body.host().position().y;
    rig.step(90);
    EXPECT_NEAR(caught, 2.43, 0.01);
    EXPECT_EQ(body.host().position().y, caught);
    EXPECT_NEAR(rider.host().position().y, caught + 1, 0.003);
    ASSERT_TRUE(succeeds(body.setType(BodyType::kinematicVelocity)));
    ASSERT_TRUE(succeeds(body.setLinearVelocity({0, 1, 0})));
    rig.step(60);
    EXPECT_NEAR(rider.host().position().y, caught + 2, 0.003);
}

}  // namespace
}  // namespace surefoot
