#include "base/random.hpp"
#include "support/matchers.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/net/replica.hpp"

namespace surefoot {
namespace {

TEST(PlayerCommands, RoundOnceAndForAll) {
    const PlayerCommand command({.forward = 0.5,
                                 .right = -7,
                                 .rise = NAN,
                                 .yaw = 1 + 6 * math::pi,
                                 .pitch = 9,
                                 .jump = true,
                                 .sprint = true,
                                 .held = 3,
                                 .pressed = 1});
    EXPECT_NEAR(command.controls().yaw, 1, 5e-5);
    EXPECT_EQ(command.controls().pitch, math::pi / 2);
    EXPECT_EQ(command.moverInput(), (MoverInput{.forward = 64.0 / 127,
                                                .right = -1,
                                                .yaw = command.controls().yaw,
                                                .jump = true,
                                                .buttons = 0x10003,
                                                .sprint = true}));
    EXPECT_EQ(PlayerCommand({.forward = 1e300, .yaw = infinity}), PlayerCommand({.forward = 1}));
    Random random(1);
    for (int i = 0; i < 2000; ++i) {
        const PlayerCommand any(
            {.forward = random.between(-1, 1), .yaw = random.between(-9, 9), .pitch = random.between(-2, 2)});
        ASSERT_EQ(PlayerCommand(any.controls()), any);
    }
}

TEST(PlayerCommands, AimAlongTheLookFromTheCharactersUp) {
    EXPECT_TRUE(isNear(PlayerCommand({.yaw = math::pi / 2}).aim({}), {-1, 0, 0}, 1e-9));
    EXPECT_TRUE(isNear(PlayerCommand({.pitch = math::pi / 6}).aim({}), {0, 0.5, -std::sqrt(0.75)}, 1e-4));
    const MoverState onAWall{.frame = rotationAbout({0, 0, 1}, math::pi / 2)};
    EXPECT_TRUE(isNear(PlayerCommand({.pitch = 2}).aim(onAWall), {-1, 0, 0}, 1e-9));
}

TEST(PlayerCommands, OfAnyBytesNeitherFlyNorHoverNorSkipAStep) {
    CollisionWorld world;
    world.add(Box{{500, 0.5, 500}}, {.pose = {{0, -0.5, 0}}}).value();
    const Mover mover = *Mover::create({.moveSpeed = 5, .jumpSpeed = 4, .abilities = {.flySpeed = 9}});
    MoverScratch scratch;
    MoverState state{.position = {0, 0.91, 0}};
    Random random(2);
    int ticksInTheAir = 0;
    for (int tick = 0; tick < 5000; ++tick) {
        std::array<uint8_t, sizeof(PlayerCommand)> bytes{};
        for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(random.chance(0.3) ? 0x80 : random.bits());
        const Vec3 before = state.position;
        ASSERT_FALSE(
            mover.step(state, std::bit_cast<PlayerCommand>(bytes).moverInput(), world, 1.0 / 60, scratch).skipped);
        ASSERT_LE(std::hypot(state.position.x - before.x, state.position.z - before.z), 5.0 / 60 + 1e-6);
        ticksInTheAir = state.grounded || state.verticalVelocity > 3.5 ? 0 : ticksInTheAir + 1;
        ASSERT_LT(state.position.y, 0.92 + 16 / (2 * 9.81));
        ASSERT_LT(ticksInTheAir, 60);
    }
}

TEST(StableIds, AreTheSameInEveryRelease) {
    EXPECT_EQ(stableId("ferry"), 5652170025709443229U);
    EXPECT_NE(stableId(""), 0U);
    EXPECT_NE(stableId("lift-12"), stableId("lift-21"));
}

}  // namespace
}  // namespace surefoot
