#include "physics/rig.hpp"

namespace surefoot {
namespace {

constexpr double ballRadius = 0.5;

ColliderDef resisting(Shape shape, double rolling, double spinning = 0) {
    return {.shape = shareShape(std::move(shape)),
            .material = Material{.rollingFriction = rolling, .spinningFriction = spinning}};
}

TEST(RollingFriction, ABallStopsWhereTheLargerOfTheTwoValuesSays) {
    for (const double dt : {1.0 / 30, 1.0 / 144}) {
        Rig rig;
        rig.addStatic({}, resisting(squareMesh(50), 0.02));
        const RigidBodyDef rolling{.linearVelocity = {2, 0, 0}, .angularVelocity = {0, 0, -2 / ballRadius}};
        const RigidBody plain = rig.add({0, ballRadius, 0}, rolling, solid(Sphere{ballRadius}));
        const RigidBody soft = rig.add({0, ballRadius, 5}, rolling, resisting(Sphere{ballRadius}, 0.05));
        rig.step(static_cast<int>(9 / dt), dt);
        const auto distance = [](double friction) {
            return 4 / (2 * (5.0 / 7) * earthGravity * friction / ballRadius);
        };
        EXPECT_NEAR(plain.pose().position.x, distance(0.02), 0.08);
        EXPECT_NEAR(soft.pose().position.x, distance(0.05), 0.08);
        EXPECT_TRUE(plain.sleeping() && soft.sleeping());
    }
}

TEST(RollingFriction, HoldsABallOnAGentleSlopeOnly) {
    for (const double slope : {0.08, 0.12}) {
        Rig rig({.gravity = {slope * earthGravity, -earthGravity, 0}});
        rig.addFloor();
        const RigidBody ball = rig.add({0, ballRadius, 0}, {}, resisting(Sphere{ballRadius}, 0.1 * ballRadius));
        rig.step(180);
        EXPECT_NEAR(ball.linearVelocity().x, std::max(0.0, slope - 0.1) * earthGravity * 3 * 5 / 7, 0.02);
        EXPECT_EQ(ball.sleeping(), slope < 0.1);
    }
}

TEST(RollingFriction, ActsInTwoDimensions) {
    Rig rig({.dimension = Dimension::two});
    rig.addStatic({}, solid(Polyline{{{-50, 0}, {50, 0}}}));
    const RigidBody disc = rig.add({0, ballRadius, 0}, {.linearVelocity = {2, 0, 0}, .angularVelocity = {0, 0, -4}},
                                   resisting(Circle{ballRadius}, 0.05));
    rig.step(60);
    EXPECT_NEAR(disc.linearVelocity().x, 2 - (2.0 / 3) * earthGravity * 0.05 / ballRadius, 0.02);
}

TEST(SpinningFriction, GrowsWithTheLoadEvenOnADynamicBody) {
    for (const double load : {0, 3}) {
        Rig rig;
        rig.addFloor();
        rig.add({0, 0.1, 0}, {.mass = 50}, solid(Box{{2, 0.1, 2}}));
        const RigidBody top = rig.add({0, 0.2 + ballRadius, 0}, {.angularVelocity = {0, 10, 0}, .mass = 1},
                                      resisting(Sphere{ballRadius}, 0, 0.01));
        for (int step = 0; step < 60; ++step) {
            top.applyForce({0, -load * earthGravity, 0}).orAbort();
            rig.step();
        }
        const double inertia = 0.4 * ballRadius * ballRadius;
        EXPECT_NEAR(top.angularVelocity().y, 10 - 0.01 * (1 + load) * earthGravity / inertia, 0.1);
    }
}

}  // namespace
}  // namespace surefoot
