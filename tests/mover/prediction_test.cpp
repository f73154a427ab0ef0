#include "surefoot/mover/prediction.hpp"

#include "base/random.hpp"
#include "support/matchers.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/mover/byte_forms.hpp"

namespace surefoot {
namespace {

using Outcome = Reconciliation::Outcome;

class Prediction : public testing::Test {
protected:
    Prediction() { EXPECT_TRUE(world.add(Box{{200, 0.5, 200}}, {.pose = {{0, -0.5, 0}}})); }

    void advanceBoth(const MoverInput& input, const Vec3& serverOnly = {}) {
        client.advance(input, world, scratch);
        MoverInput real = input;
        real.displacement += serverOnly;
        MoverState next = server.back();
        mover.step(next, real, world, 1.0 / 60, scratch);
        server.push_back(next);
    }
    void walk(int ticks) {
        for (int i = 0; i < ticks; ++i) advanceBoth({.forward = 1});
    }
    Reconciliation deliver(uint64_t tick) { return *client.reconcile(tick, server[tick], world, scratch); }

    CollisionWorld world;
    MoverScratch scratch;
    Mover mover = *Mover::create({.moveSpeed = 5, .feel = Feel::platformer()});
    std::vector<MoverState> server{{.position = {0, 0.91, 0}}};
    PredictedCharacter client = *PredictedCharacter::create(mover, server[0], 0, {.historyTicks = 32});
};

TEST_F(Prediction, ReplaysOnlyWhenTheBitsDiffer) {
    walk(10);
    int steps = 0;
    const auto count = [&](uint64_t /*tick*/) { ++steps; };
    EXPECT_EQ(client.reconcile(4, server[4], world, scratch, count)->outcome, Outcome::agreed);
    EXPECT_EQ(steps, 0);
    server[5].momentum.x = -server[5].momentum.x;
    EXPECT_EQ(client.reconcile(5, server[5], world, scratch, count)->replayedTicks, 5U);
    EXPECT_EQ(steps, 5);
}

TEST_F(Prediction, ACorrectionIsHiddenAndThenFades) {
    advanceBoth({}, {0.5, 0, 0});
    walk(8);
    const Vec3 shown = client.visualPosition(), shownEarlier = client.visualPosition(0.3);
    const Reconciliation result = deliver(2);
    EXPECT_EQ(result.outcome, Outcome::corrected);
    EXPECT_TRUE(isNear(result.correction, {0.5, 0, 0}, 1e-4));
    EXPECT_EQ(client.state(), server.back());
    EXPECT_TRUE(isNear(client.visualPosition(), shown, 1e-12));
    EXPECT_TRUE(isNear(client.visualPosition(0.3), shownEarlier, 1e-12));
    EXPECT_EQ(deliver(3).outcome, Outcome::agreed);
    walk(6);
    EXPECT_NEAR(client.state().position.x - client.visualPosition().x, 0.5 * math::exp(-1), 1e-4);
    walk(90);
    EXPECT_EQ(client.visualPosition(), client.state().position);
}

TEST_F(Prediction, ATeleportIsShownAtOnce) {
    walk(5);
    server[3].position.x = 40;
    deliver(3);
    EXPECT_NEAR(client.visualPosition(0).x, 40, 1e-4);
    EXPECT_EQ(client.visualPosition(), client.state().position);
}

TEST_F(Prediction, CopesWithStatesInAnyOrder) {
    walk(40);
    EXPECT_EQ(deliver(7).outcome, Outcome::tooOld);
    EXPECT_EQ(client.inputAt(7), nullptr);
    EXPECT_EQ(deliver(8).outcome, Outcome::agreed);
    EXPECT_EQ(deliver(20).outcome, Outcome::agreed);
    EXPECT_EQ(client.inputAt(20)->forward, 1);
    EXPECT_EQ(client.reconcile(20, {}, world, scratch)->outcome, Outcome::stale);
    EXPECT_EQ(client.reconcile(15, {}, world, scratch)->outcome, Outcome::stale);
    EXPECT_EQ(deliver(40).outcome, Outcome::agreed);
    EXPECT_EQ(client.reconcile(45, server[1], world, scratch)->outcome, Outcome::ahead);
    EXPECT_EQ(client.tick(), 45U);
    EXPECT_EQ(client.state(), server[1]);
    EXPECT_EQ(client.inputAt(44), nullptr);
}

TEST_F(Prediction, OneStateWithAFarTickChangesNothing) {
    EXPECT_EQ(client.reconcile(200000, {}, world, scratch)->outcome, Outcome::tooFar);
    walk(5);
    EXPECT_EQ(deliver(3).outcome, Outcome::agreed);
    EXPECT_EQ(client.visualPosition(), server.back().position);
}

TEST_F(Prediction, AlwaysEndsWhereTheServerDoes) {
    Random random(1);
    uint64_t lastSurprise = 0;
    int corrections = 0;
    for (uint64_t tick = 1; tick <= 3000; ++tick) {
        const bool surprise = random.chance(0.03);
        if (surprise) lastSurprise = tick;
        advanceBoth({.forward = random.between(-1, 1),
                     .yaw = random.between(-3, 3),
                     .jump = random.chance(0.05),
                     .jumpReleased = random.chance(0.1),
                     .crouch = random.chance(0.3)},
                    {surprise ? 0.2 : 0, 0, 0});
        ASSERT_TRUE(succeeds(validate(server.back())));
        if (random.chance(0.5))
            corrections += deliver(tick - random.below(std::min<uint64_t>(tick, 40))).replayedTicks > 0;
        if (client.confirmedTick() < lastSurprise) continue;
        ASSERT_EQ(client.state(), server.back()) << tick;
    }
    EXPECT_GT(corrections, 30);
}

TEST_F(Prediction, ReplaysOnAPlatformWhereItWas) {
    const SurfaceId lift = *world.add(Box{{3, 0.5, 3}}, {.pose = {{0, -0.4, 0}}, .kind = SurfaceKind::moving});
    const auto placeWorld = [&](uint64_t tick) {
        const double time = static_cast<double>(tick) / 60;
        world.move(lift, {{time * time, time - 0.5, 0}}).orAbort();
    };
    for (uint64_t tick = 0; tick < 25; ++tick) {
        placeWorld(tick);
        advanceBoth({.right = 0.3}, {0, 0, tick == 9 ? 0.3 : 0});
    }
    EXPECT_EQ(client.reconcile(10, server[10], world, scratch, placeWorld)->replayedTicks, 15U);
    EXPECT_EQ(client.state(), server.back());
    EXPECT_EQ(client.state().ground, lift);
}

TEST_F(Prediction, ReplaysEachInputWithTheMoverItHad) {
    advanceBoth({}, {0.1, 0, 0});
    walk(5);
    mover = *Mover::create({.moveSpeed = 9});
    client.setMover(mover);
    walk(5);
    EXPECT_EQ(deliver(1).outcome, Outcome::corrected);
    EXPECT_EQ(client.state(), server.back());
}

TEST_F(Prediction, RefusesBadValuesAndChangesNothing) {
    walk(3);
    EXPECT_TRUE(refuses(client.reconcile(2, {.verticalVelocity = infinity}, world, scratch), "state.verticalVelocity"));
    EXPECT_TRUE(refuses(client.reconcile(UINT64_MAX, {}, world, scratch), "tick"));
    EXPECT_TRUE(refuses(PredictedCharacter::create(mover, {}, 0, {.dt = 0}), "dt"));
    EXPECT_TRUE(refuses(PredictedCharacter::create(mover, {}, 0, {.historyTicks = 0}), "historyTicks"));
    EXPECT_EQ(client.confirmedTick(), 0U);
    EXPECT_EQ(client.state(), server.back());
}

}  // namespace
}  // namespace surefoot
