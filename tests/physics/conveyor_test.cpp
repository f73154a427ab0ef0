#include "physics/rig.hpp"

namespace surefoot {
namespace {

TEST(Conveyor, BringsABodyToItsSpeedByFrictionInTheCollidersFrame) {
    for (const BodyType type : {BodyType::fixed, BodyType::kinematicPosition}) {
        for (const int rate : {30, 60, 144}) {
            Rig rig;
            ColliderDef belt = solid(Box{{50, 0.5, 50}});
            belt.offset.rotation = normalized(Quat{0, 1, 0, 1});
            belt.surfaceMaterials = shareMaterials({{.velocity = {3, 0, 0}}});
            rig.add({0, -0.5, 0}, {.type = type}, belt);
            const RigidBody crate = rig.addCrate({0, 0.5, 0});
            rig.step(rate / 2, 1.0 / rate);
            EXPECT_TRUE(isNear(crate.linearVelocity(), {0, 0, -0.5 * earthGravity / 2}, 0.1));
            rig.step(rate, 1.0 / rate);
            EXPECT_TRUE(isNear(crate.linearVelocity(), {0, 0, -3}, 0.01));
        }
    }
}

TEST(Conveyor, SomeCellsCanBeABeltThatWakesWhatLiesOnItWhenItStarts) {
    Rig rig;
    ColliderDef land = solid(HeightField{2, 3, std::vector<double>(6), {20, 1, 20}});
    const Collider collider = *rig.addStatic({}, land).host().get<Collider>();
    const RigidBody crate = rig.addCrate({-5, 0.5, 0}), bystander = rig.addCrate({5, 0.5, 5});
    rig.step(60);
    ASSERT_TRUE(crate.sleeping());

    land.surfaceMaterials = shareMaterials({{}, {.velocity = {2, 0, 0}}}, {1, 0});
    collider.configure(land).orAbort();
    rig.step(60);
    EXPECT_TRUE(isNear(crate.linearVelocity(), {2, 0, 0}, 0.02));
    rig.step(300);
    EXPECT_NEAR(crate.host().position().x, 0.5, 0.6);
    EXPECT_TRUE(isNear(bystander.host().position(), {5, 0.5, 5}, 0.005));
}

}  // namespace
}  // namespace surefoot
