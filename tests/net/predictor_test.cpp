#include "surefoot/mover/predictor.hpp"

#include "support/matchers.hpp"
#include "surefoot/geometry/volumes.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "surefoot/net/replica.hpp"

namespace surefoot {
namespace {

using Outcome = Reconciliation::Outcome;

/// The server shoves the player once, and its states come 9 ticks late. The action runs along +X.
class OneShove : public testing::Test {
protected:
    struct Runner {
        MoverState mover;
        double stamina = 1;
    };

    SurfaceId block(const Vec3& low, const Vec3& high, bool sensor = false) {
        return *world.add(Box{(high - low) * 0.5}, {.pose = {(low + high) * 0.5}, .sensor = sensor});
    }
    void floor() { block({-200, -1, -200}, {200, 0, 200}); }

    /// `rules` make the input of a step from the player's, and may change the mover.
    void expectOneCorrection(ModeId mode, const Vec3& start, const std::function<void(Runner&, MoverInput&)>& rules,
                             uint64_t shoveTick = 30) {
        const auto step = [&](Runner& runner, const PlayerCommand& command, const PredictedStep& /*step*/) {
            MoverInput input = command.moverInput();
            rules(runner, input);
            Mover::create(settings)->step(runner.mover, input, world, 1.0 / 60, scratch);
        };
        std::vector<Runner> server{{.mover = {.position = start}}};
        auto client = *Predictor<Runner, PlayerCommand>::create(server[0]);
        int corrections = 0;
        for (uint64_t tick = 0; tick < 240; ++tick) {
            const double sway = 0.1 * math::sin(0.1 * static_cast<double>(tick));
            const PlayerCommand command({.forward = 1, .yaw = sway - math::pi / 2});
            Runner next = server.back();
            if (tick == shoveTick) {
                ASSERT_EQ(next.mover.mode, mode);
                next.mover.position.x -= 0.05;
                Mover::create(settings)->launch(next.mover, {2, 0, 0.5}).orAbort();
            }
            step(next, command, {tick});
            server.push_back(next);
            client.advance(command, step);
            if (tick >= 9)
                corrections += client.reconcile(tick - 8, server[tick - 8], step)->outcome != Outcome::agreed;
        }
        EXPECT_EQ(corrections, 1);
        EXPECT_EQ(client.state().mover, server.back().mover);
        EXPECT_EQ(client.state().stamina, server.back().stamina);
    }

    static void noRules(Runner& /*runner*/, MoverInput& /*input*/) {}

    CollisionWorld world;
    MoverScratch scratch;
    MoverSettings settings{.moveSpeed = 6, .feel = Feel::shooter()};
};

TEST_F(OneShove, WalkingWithStaminaMudAndAJumpPad) {
    block({-9, -1, -50}, {7, 0, 50});
    const SurfaceId mud = block({7, -1, -50}, {9, 0, 50}), pad = block({9, -1, -50}, {11, 0, 50});
    block({11, -1, -50}, {200, 0, 50});
    int launches = 0, tired = 0;
    settings.feel.sprintScale = 1.5;
    expectOneCorrection(ModeId::walking, {0, 0.91, 0}, [&](Runner& runner, MoverInput& input) {
        settings.moveSpeed = runner.mover.ground == mud ? 3 : 6;
        if (runner.mover.ground == pad) input.launch = {0, 9, 0};
        input.sprint = runner.stamina > 0;
        if (input.sprint) runner.stamina -= 0.003 * length(runner.mover.velocity());
        launches += runner.mover.ground == pad;
        tired += !input.sprint;
    });
    EXPECT_GT(launches, 0);
    EXPECT_GT(tired, 0);
}

TEST_F(OneShove, AirStrafingByTheGamesOwnRule) {
    floor();
    expectOneCorrection(ModeId::walking, {0, 0.91, 0}, [](Runner& runner, MoverInput& input) {
        const Vec3 side{math::cos(input.yaw), 0, -math::sin(input.yaw)};
        input = {.launch = side * std::max(0.0, 0.76 - dot(runner.mover.velocity(), side)), .jump = true};
    });
}

TEST_F(OneShove, Swimming) {
    settings.abilities.swimSpeed = 2;
    setMovementVolume(world, block({-50, -9, -50}, {50, 0, 50}, true), MovementVolumeDef{}).orAbort();
    expectOneCorrection(ModeId::swimming, {0, -2, 0}, noRules);
}

TEST_F(OneShove, Climbing) {
    settings.abilities.climbSpeed = 2;
    floor();
    block({0, 0, -5}, {20, 5, 5});
    setMovementVolume(world, block({-0.2, 0, -1}, {0, 5, 1}, true), MovementVolumeDef{VolumeKind::ladder}).orAbort();
    expectOneCorrection(ModeId::climbing, {-0.6, 0.91, 0}, noRules);
}

TEST_F(OneShove, FlyingAndNoclip) {
    settings.abilities.flySpeed = 4;
    block({6, -9, -9}, {7, 9, 9});
    expectOneCorrection(ModeId::flying, {}, [](Runner& /*runner*/, MoverInput& input) { input.fly = true; });
    expectOneCorrection(ModeId::noclip, {}, [](Runner& /*runner*/, MoverInput& input) { input.noclip = true; });
}

TEST_F(OneShove, Mantling) {
    settings.abilities = {.mantleHeight = 1.5, .mantleSpeed = 1};
    floor();
    block({0, 0, -5}, {40, 1.4, 5});
    expectOneCorrection(ModeId::mantling, {-0.5, 0.91, 0},
                        [](Runner& runner, MoverInput& input) { input.jump = runner.mover.position.x < 0; });
}

TEST_F(OneShove, WallRunning) {
    settings.abilities.wallRunTime = 2;
    settings.feel = {};
    block({-5, -40, 0.42}, {90, 20, 2});
    expectOneCorrection(ModeId::wallRunning, {0, 5, 0},
                        [](Runner& /*runner*/, MoverInput& input) { input.right = 0.2; });
}

TEST_F(OneShove, Sliding) {
    settings.abilities.slideStartSpeed = 4;
    floor();
    expectOneCorrection(ModeId::sliding, {0, 0.91, 0},
                        [](Runner& runner, MoverInput& input) { input.crouch = runner.mover.position.x > 1.5; });
}

class Counting : public testing::Test {
protected:
    void advance() { predictor.advance(1, add); }
    Outcome hear(uint64_t tick) { return predictor.reconcile(tick, static_cast<int64_t>(tick), add)->outcome; }

    static constexpr auto add = [](int64_t& sum, const int& term, const PredictedStep& /*step*/) { sum += term; };
    Predictor<int64_t, int> predictor = *Predictor<int64_t, int>::create(0);
};

TEST_F(Counting, TellsTheRulesWhichStepsAreReplayed) {
    std::vector<std::pair<uint64_t, bool>> steps;
    const auto note = [&](int64_t& sum, const int& term, const PredictedStep& step) {
        sum += term;
        steps.emplace_back(step.tick, step.replayed);
    };
    for (const int term : {1, 10, 100}) predictor.advance(term, note);
    EXPECT_EQ(predictor.reconcile(1, 5, note)->replayedTicks, 2U);
    EXPECT_EQ(predictor.state(), 115);
    EXPECT_EQ(steps, (decltype(steps){{0, false}, {1, false}, {2, false}, {1, true}, {2, true}}));
    EXPECT_EQ(predictor.commandAt(0), nullptr);
    EXPECT_EQ(*predictor.commandAt(2), 100);
}

TEST_F(Counting, AStateWithAFarTickIsHarmless) {
    for (uint64_t tick = 1; tick <= 600; ++tick) {
        if (tick % 10 == 1) {
            ASSERT_EQ(hear(200000 + tick), Outcome::tooFar);
        }
        advance();
        ASSERT_EQ(hear(tick), Outcome::agreed);
    }
    for (int repeat = 0; repeat < 5; ++repeat) EXPECT_EQ(hear(3), Outcome::stale);
    EXPECT_EQ(predictor.state(), 600);
}

TEST_F(Counting, FollowsAServerWhoseTickHasReallyJumped) {
    EXPECT_THAT((std::array{hear(9000), hear(9002), hear(9004)}),
                testing::ElementsAre(Outcome::tooFar, Outcome::tooFar, Outcome::ahead));
    EXPECT_EQ(predictor.state(), 9004);
    EXPECT_THAT((std::array{hear(2), hear(4), hear(6)}),
                testing::ElementsAre(Outcome::stale, Outcome::stale, Outcome::restarted));
    advance();
    EXPECT_EQ(hear(7), Outcome::agreed);
}

TEST(BytePredictors, RefuseBytesOfTheWrongSize) {
    const std::array<std::byte, 4> four{};
    const auto still = [](std::span<std::byte>, std::span<const std::byte>, const PredictedStep&) {};
    EXPECT_TRUE(refuses(BytePredictor::create({}, 1), "state.size"));
    EXPECT_TRUE(refuses(BytePredictor::create(four, 0), "commandSize"));
    BytePredictor predictor = *BytePredictor::create(four, 2);
    EXPECT_TRUE(refuses(predictor.advance(four, still), "command: must be 2 bytes long"));
    EXPECT_TRUE(refuses(predictor.reconcile(1, std::span(four).first(3), still), "state: must be 4 bytes long"));
    EXPECT_EQ(predictor.tick(), 0U);
}

}  // namespace
}  // namespace surefoot
