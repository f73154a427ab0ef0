#include "surefoot/motion/rigs.hpp"

#include "motion/stage.hpp"

namespace surefoot {
namespace {

class Rigs : public Stage {
protected:
    Rigs() { node.setAuthority(Authority::constraint); }

    Node hero = scene.createRoot({.id = "hero", .position = {10, 0, 0}}).value();
};

TEST_F(Stage, ALookIsClampedAndWrittenOncePerChange) {
    const auto look = node.add<FirstPersonLook>({.maxPitch = 1}).value();
    ASSERT_TRUE(look.look(0.75) && look.look(0.75));
    EXPECT_EQ(look.pitchLimitHits(), 1U);
    const uint32_t version = node.version();
    run(3);
    EXPECT_EQ(node.version(), version + 1);
    EXPECT_TRUE(isNear(rotate(node.rotation(), {0, 0, -1}), {0, 0.8414709848078965, -0.5403023058681398}, 1e-12));
    EXPECT_TRUE(refuses(look.configure({.pitch = 2}), "pitch: must be from"));
    EXPECT_TRUE(refuses(look.configure({.minPitch = 1, .maxPitch = 0}), "minPitch"));
}

TEST_F(Rigs, OrbitThenAimAtANodeSavedById) {
    ASSERT_TRUE(node.add<LookAtConstraint>({.target = hero.handle()}));
    const auto rig = node.add<OrbitRig>({.maxPitch = math::pi / 6, .maxDistance = 2, .target = hero.handle()}).value();
    ASSERT_TRUE(rig.orbit(math::pi / 2, 1) && rig.dolly(5));
    EXPECT_EQ(rig.pitchLimitHits(), 1U);
    saveAndLoad();
    run(1);
    EXPECT_TRUE(isNear(node.position(), {10 + std::sqrt(3), 1, 0}, 1e-12));
    EXPECT_TRUE(isNear(rotate(node.rotation(), {0, 0, -2}), {-std::sqrt(3), -1, 0}, 1e-12));
    EXPECT_EQ(payloadOf("look-at-constraint"), R"({"up":{"x":0,"y":1,"z":0},"targetNode":"hero"})");
    scene.find("hero").destroy();
    EXPECT_EQ(payloadOf("look-at-constraint"), R"({"up":{"x":0,"y":1,"z":0}})");
}

TEST_F(Rigs, AllowForParentsAndPivots) {
    const Quat quarter = rotationAbout({0, 1, 0}, math::pi / 2);
    const Node parent = scene.createRoot({.position = {1, 2, 3}, .rotation = quarter}).value();
    ASSERT_TRUE(parent.setScale({2, 2, 2}) && node.setParent(parent) && node.setPivot({1, 0, 0}) &&
                node.setRotation(quarter));
    ASSERT_TRUE(hero.setRotation(quarter) && hero.setScale({5, 5, 5}));
    const auto rig =
        node.add<FollowRig>({.offset = {0, 1, 4}, .frame = FollowFrame::target, .target = hero.handle()}).value();
    run(1);
    EXPECT_TRUE(isNear(node.worldMatrix().column(3), {14, 1, 0}, 1e-12));
    ASSERT_TRUE(parent.setScale({1, 0, 1}));
    EXPECT_FALSE(rig.step(1));
    EXPECT_EQ(rig.skippedSteps(), 1U);
}

TEST_F(Rigs, ASpringFollowsItsClosedFormAtAnyStepRate) {
    const std::pair<FollowSpring, double> shareLeftAfterOneSecond[] = {
        {{4, 0}, std::cos(2)},        {{5, 2}, std::exp(-1) * (std::cos(2) + std::sin(2) / 2)},
        {{4, 4}, 3 * std::exp(-2)},   {{2, 3}, 2 * std::exp(-1) - std::exp(-2)},
        {{1e12, 1e12}, std::exp(-1)},
    };
    const auto rig = node.add<FollowRig>().value();
    for (const auto& [spring, share] : shareLeftAfterOneSecond) {
        for (const int rate : {1, 30, 144}) {
            ASSERT_TRUE(rig.configure({.spring = spring, .target = Vec3{}}) && node.setPosition({1, 0, 0}));
            rig.resetSmoothing();
            run(rate, 1.0 / rate);
            EXPECT_NEAR(node.position().x, share, 1e-9) << spring.stiffness << " at " << rate;
        }
    }
}

TEST_F(Rigs, AnAimTurnsNoFasterThanItsLimit) {
    const auto aim = node.add<LookAtConstraint>({.maxAngularSpeed = 1, .target = hero.handle()}).value();
    run(4);
    EXPECT_NEAR(headingOf(node.rotation()), -1, 1e-9);
    run(4);
    EXPECT_NEAR(headingOf(node.rotation()), -math::pi / 2, 1e-12);
    EXPECT_TRUE(succeeds(update("look-at-constraint", R"({"target":{"x":0,"y":5,"z":0}})")));
    run(1);
    EXPECT_EQ(aim.skippedSteps(), 1U);
}

TEST_F(Rigs, WithoutATargetNeverWarn) {
    node.setAuthority(Authority::manual);
    ASSERT_TRUE(node.add<OrbitRig>() && node.add<FollowRig>() && node.add<LookAtConstraint>());
    run(2);
    EXPECT_THAT(warnings, testing::IsEmpty());
    ASSERT_TRUE(node.get<OrbitRig>()->setTarget(Vec3{}));
    run(2);
    EXPECT_EQ(warnings.size(), 1U);
    EXPECT_EQ(node.position(), Vec3{});
}

TEST_F(Rigs, RefuseSettingsOutsideTheirLimits) {
    EXPECT_TRUE(refuses(node.add<OrbitRig>({.distance = 3, .maxDistance = 2}), "distance: must be from"));
    EXPECT_TRUE(refuses(node.add<OrbitRig>({.minDistance = 0}), "minDistance"));
    EXPECT_TRUE(refuses(node.add<FollowRig>({.spring = FollowSpring{0}}), "spring.stiffness"));
    EXPECT_TRUE(refuses(node.add<LookAtConstraint>({.up = {}}), "up"));
    EXPECT_TRUE(refuses(node.add<LookAtConstraint>({.target = Vec3{NAN, 0, 0}}), "target"));
}

}  // namespace
}  // namespace surefoot
