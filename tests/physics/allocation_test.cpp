#include "physics/rig.hpp"
#include "support/allocation_count.hpp"

namespace surefoot {
namespace {

TEST(Allocation, NoneInASteadyStep) {
    Rig rig({.allowSleep = false});
    rig.addFloor();
    rig.addStatic({}, {.shape = shareShape(Box{{9, 2, 9}}), .sensor = true});
    rig.addCrate({0, 1, 5}, {.type = BodyType::kinematicVelocity, .angularVelocity = {0, 1, 0}});
    const RigidBody crate = rig.addCrate({0, 0.5, 0}, {.ccdMode = CcdMode::swept, .reportEvents = true});
    rig.addCrate({0, 1.5, 0});
    const RigidBody hero = rig.addCharacter({1, 0.91, 0});
    rig.kinds.reserve(1000);
    const auto run = [&] {
        const size_t before = allocationCount;
        for (int i = 0; i < 30; ++i) {
            rig.walk(hero, {0, 0, i % 2 == 0 ? 0.05 : -0.05});
            crate.applyForce({0.1, 0, 0}).orAbort();
            rig.step();
        }
        return allocationCount - before;
    };
    EXPECT_GT(run(), 0U);
    EXPECT_EQ(run(), 0U);
}

}  // namespace
}  // namespace surefoot
