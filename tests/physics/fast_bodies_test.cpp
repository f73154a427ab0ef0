#include "physics/rig.hpp"

namespace surefoot {
namespace {

RigidBodyDef speculative(const Vec3& velocity, std::optional<double> distance) {
    return {.linearVelocity = velocity, .ccdMode = CcdMode::speculative, .ccdPredictionDistance = distance};
}

ColliderDef slippery(Shape shape) { return {.shape = shareShape(std::move(shape)), .friction = 0}; }

TEST(FastBodies, ASolidWallStopsWhatIsSweptOrPredictsFarEnoughAndWarnsOfTheRest) {
    const std::vector<std::pair<RigidBodyDef, bool>> shots{
        {{.linearVelocity = {200, 0, 0}}, false}, {{.linearVelocity = {200, 0, 0}, .ccdMode = CcdMode::swept}, true},
        {speculative({200, 0, 0}, 4), true},      {speculative({200, 0, 0}, 0.1), false},
        {speculative({200, 0, 0}, {}), false},    {speculative({55, 0, 0}, {}), true}};
    for (const auto& [def, stops] : shots) {
        Rig rig(weightless);
        rig.addStatic({}, solid(Box{{0.025, 5, 5}}));
        const RigidBody ball = rig.add({-8, 0, 0}, def, solid(Sphere{0.05}));
        rig.step(20);
        EXPECT_EQ(isNear(ball.pose().position, {-0.075, 0, 0}, 0.002), stops) << ball.pose().position.x;
        EXPECT_EQ(rig.warningsOf("passed through"), stops ? 0 : 1);
    }
}

TEST(FastBodies, NoneInAnyModePassesThroughAMeshFromEitherSide) {
    for (const CcdMode mode : {CcdMode::disabled, CcdMode::speculative, CcdMode::swept}) {
        for (const double side : {-1, 1}) {
            Rig rig(weightless);
            rig.addStatic({}, solid(squareMesh(5)));
            const RigidBody ball = rig.add({1, 8 * side, 0}, {.linearVelocity = {0, -200 * side, 0}, .ccdMode = mode},
                                           solid(Sphere{0.05}));
            rig.step(10);
            EXPECT_TRUE(isNear(ball.pose().position, {1, 0.05 * side, 0}, 0.002));
        }
    }
}

TEST(FastBodies, InLongStepsACrateRestsOrIsWarnedOf) {
    for (int i = 0; i < 20; ++i) {
        for (const bool onMesh : {false, true}) {
            Rig rig;
            onMesh ? rig.addStatic({}, solid(squareMesh(50))) : rig.addFloor();
            const RigidBody crate = rig.addCrate({0, 0.5 + 0.3 * i, 0});
            rig.step(30, 0.5);
            const bool rests = std::abs(crate.pose().position.y - 0.5) < 0.01;
            EXPECT_TRUE(rests || (!onMesh && rig.warningsOf("passed through") == 1)) << i << ' ' << onMesh;
        }
    }
}

TEST(Speculative, ABoxLandsFlatAndLosesNoTravelAlongTheFloor) {
    for (const Shape& floor : {Shape(Box{{90, 1e-3, 90}}), Shape(squareMesh(90))}) {
        Rig rig(weightless);
        rig.addStatic({}, slippery(floor));
        const RigidBody box = rig.add({0, 3.3, 5}, speculative({30, -90, 0}, 2), slippery(Box{{0.2, 0.1, 0.2}}));
        rig.step(10);
        EXPECT_TRUE(isNear(box.pose().position, {5, 0.1, 5}, 0.02));
        EXPECT_LT(length(box.angularVelocity()), 0.5);
    }
}

TEST(Speculative, ABallThatGlancesOffTheFloorStopsAtTheWallBeyond) {
    Rig rig(weightless);
    rig.addStatic({0, -0.01, 0}, slippery(Box{{9, 0.01, 9}}));
    rig.addStatic({2, 1, 0}, slippery(Box{{0.01, 1, 9}}));
    const RigidBody ball = rig.add({0, 0.5, 0}, speculative({200, -100, 0}, 5), slippery(Sphere{0.05}));
    rig.step(5);
    EXPECT_TRUE(isNear(ball.pose().position, {1.94, 0.05, 0}, 0.005));
}

TEST(Speculative, NothingBumpsIntoWhatItWouldMiss) {
    Rig rig(weightless);
    rig.addStatic({0, 0.6, 0}, solid(Box{}));
    const RigidBody bystander = rig.addCrate({3, -0.6, 0}, {.linearVelocity = {0, 0, 1}});
    const RigidBody ball = rig.add({-8, 0, 0}, speculative({200, 0, 0}, 50), solid(Sphere{0.05}));
    rig.step(10);
    EXPECT_EQ(ball.linearVelocity(), (Vec3{200, 0, 0}));
    EXPECT_EQ(bystander.linearVelocity(), (Vec3{0, 0, 1}));
}

TEST(Speculative, TwoBodiesMeetAndKeepTheirMomentum) {
    for (const bool bothPredict : {false, true}) {
        Rig rig(weightless);
        const RigidBody target =
            rig.add({}, bothPredict ? speculative({-60, 0, 0}, 5) : RigidBodyDef{}, solid(Sphere{0.05}));
        const RigidBody bullet = rig.add({-8, 0, 0}, speculative({200, 0, 0}, 5), solid(Sphere{0.05}));
        rig.step(10);
        for (const RigidBody& each : {target, bullet})
            EXPECT_NEAR(each.linearVelocity().x, bothPredict ? 70 : 100, 0.1);
    }
}

}  // namespace
}  // namespace surefoot
