#include "net/flat_match.hpp"

namespace surefoot {
namespace {

TEST(OwnPlayers, JoinInMidGameWithoutACorrectionAndKeepJustAhead) {
    for (const uint32_t interval : {1U, 2U, 5U}) {
        FlatMatch match({.shared = {.updateInterval = interval}, .tick = 5'000'000'000});
        match.runInCircles();
        match.run(50);
        const auto& player = match.enter(1, {.delay = 0.1});
        EXPECT_FALSE(player.client.playing());
        match.run(300);
        EXPECT_EQ(player.corrections, 0);
        EXPECT_GT(player.agreements, 250 / static_cast<int>(interval));
        // The way there takes 6 ticks.
        EXPECT_THAT(player.client.tick() - match.server.tick(), testing::AllOf(testing::Ge(7U), testing::Le(10U)));
    }
}

TEST(OwnPlayers, AreSeldomCorrectedOnAPoorLinkWhateverTheirClock) {
    FlatMatch match;
    match.runInCircles();
    LinkQuality link = poorLink;
    link.repeats = 0.1;
    match.enter(1, link).clockRate = 0.99;
    match.enter(2, link).clockRate = 1.01;
    match.enter(3, link).ticksInAFrame = 3;
    match.run(2400);
    for (const auto& [id, player] : match.players) {
        EXPECT_LT(player.corrections, id == 3 ? 48 : 24) << id;
        EXPECT_LT(player.client.tick() - match.server.tick(), 15U) << id;
    }
}

TEST(OwnPlayers, FollowALinkThatSlowsAndQuickens) {
    FlatMatch match;
    match.runInCircles();
    auto& player = match.enter(1);
    for (const double delay : {0.02, 0.3, 0.02}) {
        player.up.quality.delay = player.down.quality.delay = delay;
        match.run(800);
        player.corrections = 0;
        match.run(100);
        EXPECT_EQ(player.corrections, 0) << delay;
        EXPECT_NEAR(static_cast<double>(player.client.tick() - match.server.tick()), delay * 60 + 2.5, 1.6);
    }
}

TEST(OwnPlayers, AreCorrectedOnceByAShoveWithTheGamesOwnState) {
    struct Tiring : FlatMatch {
        void step(PlayerState& state, const PlayerCommand& command, uint64_t tick) override {
            const Vec3 before = state.mover.position;
            FlatMatch::step(state, state.gameAs<double>() < 12 ? command : PlayerCommand(), tick);
            state.setGame(state.gameAs<double>() + length(state.mover.position - before));
        }
    } match;
    match.runInCircles();
    auto& player = match.enter(1);
    match.run(100);
    player.state.mover.position.x += 0.5;
    player.state.setGame(player.state.gameAs<double>() + 1);
    Vec3 drawn = player.client.visualPosition();
    for (int tick = 0; tick < 200; ++tick) {
        match.run(1);
        ASSERT_LT(length(player.client.visualPosition() - std::exchange(drawn, player.client.visualPosition())), 0.17);
    }
    EXPECT_EQ(player.corrections, 1);
    EXPECT_GE(player.state.gameAs<double>(), 12);
    EXPECT_EQ(player.client.state(), player.state);
    EXPECT_EQ(drawn, player.state.mover.position);
}

TEST(OwnPlayers, GainNoTimeBySendingFaster) {
    FlatMatch match;
    match.control = [](NetMatch::Player& /*player*/) { return PlayerControls{.forward = 1}; };
    const auto& honest = match.enter(1);
    auto& hasty = match.enter(2);
    hasty.clockRate = 3;
    match.run(60);
    const double head = hasty.state.mover.position.z - honest.state.mover.position.z;
    match.run(600);
    EXPECT_LT(honest.state.mover.position.z, -50);
    EXPECT_GE(hasty.state.mover.position.z - honest.state.mover.position.z, head - 1e-3);
}

TEST(OwnPlayers, AreGuessedWithoutPressesThenStopAndComeBack) {
    FlatMatch match;
    match.control = [](NetMatch::Player& /*player*/) {
        return PlayerControls{.forward = 1, .jump = true, .held = 1, .pressed = 1};
    };
    auto& player = match.enter(1);
    match.run(60);
    player.up.quality.loss = player.down.quality.loss = 1;
    match.run(15);
    EXPECT_TRUE(match.server.turn(1)->guessed);
    EXPECT_EQ(match.server.turn(1)->command, PlayerCommand({.forward = 1, .held = 1}));
    match.run(400);
    EXPECT_EQ(match.server.turn(1)->command, PlayerCommand());
    EXPECT_EQ(player.client.tick(), player.client.confirmedTick() + 128);

    player.up.quality.loss = player.down.quality.loss = 0;
    match.run(60);
    player.corrections = player.guesses = 0;
    match.run(60);
    EXPECT_EQ(player.corrections + player.guesses, 0);
}

TEST(OwnPlayers, FillAStallWithTheServersGuess) {
    FlatMatch match;
    match.runInCircles();
    auto& player = match.enter(1);
    match.run(120);
    player.ticksInAFrame = 20;
    match.run(20);
    player.ticksInAFrame = 1;
    match.run(100);
    EXPECT_LE(player.corrections, 3);
}

TEST(OwnPlayers, RecoverWhenTheirClockHasLostTime) {
    FlatMatch match;
    match.runInCircles();
    auto& player = match.enter(1);
    match.run(200);
    const double delay = static_cast<double>(match.server.tick()) - ticksOf(player.client.viewTime());
    player.clockRate = 0;
    match.run(100);
    player.clockRate = 1;
    match.run(45);
    player.corrections = player.guesses = 0;
    EXPECT_LT(static_cast<double>(match.server.tick()) - ticksOf(player.client.viewTime()), delay + 10);
    match.run(60);
    EXPECT_EQ(player.corrections + player.guesses, 0);
}

TEST(OwnPlayers, SendAPacketATickAndMoveEvenlyHoweverFastTheirFrames) {
    FlatMatch match;
    auto& player = match.enter(1);
    const auto rules = [&](PlayerState& state, const PlayerCommand& command, const PredictedStep& step) {
        match.step(state, command, step.tick);
    };
    for (int frame = 0; frame < 1400; ++frame) {
        if (frame % 7 == 0) match.serve();
        if (frame == 700) player.up.sentPackets = 0;
        const double now = match.now + frame % 7 / 420.0, before = player.client.visualPosition().z;
        player.down.deliver(now, [&](const auto& packet) { player.client.receive(packet, rules).value(); });
        player.client.update(1.0 / 420, [] { return PlayerCommand({.forward = 1}); }, rules).value();
        if (const auto packet = player.client.packet(); !packet.empty()) player.up.send(now, packet);
        if (frame < 700) continue;
        ASSERT_NEAR(before - player.client.visualPosition().z, 5.0 / 420, 0.6 / 420) << frame;
    }
    EXPECT_NEAR(static_cast<double>(player.up.sentPackets), 100, 2);
}

TEST(OwnPlayers, FollowAServerThatStartsAgain) {
    FlatMatch match({.tick = 70000});
    match.runInCircles();
    auto& player = match.enter(1);
    match.server.show({.id = 8}).orAbort();
    match.run(60);
    match.server = *NetServer::create();
    match.server.join(1, player.state).orAbort();
    match.server.show({.id = 9}).orAbort();
    match.run(240);
    player.corrections = player.guesses = 0;
    match.run(60);
    EXPECT_EQ(player.corrections + player.guesses, 0);
    EXPECT_THAT(shownTo(player), testing::ElementsAre(testing::Key(9U)));
}

TEST(OwnPlayers, TellTheServerWhatMomentTheySaw) {
    FlatMatch match({.maxRewindTicks = 30});
    std::map<std::pair<uint64_t, uint64_t>, double> seen;
    match.control = [&](NetMatch::Player& player) {
        seen[{player.id, player.client.tick()}] = ticksOf(player.client.viewTime());
        return PlayerControls{};
    };
    match.enter(1, poorLink);
    match.enter(2, {.delay = 0.4});
    match.run(150);
    int checked = 0;
    match.beforeStep = [&](NetMatch::Player& player, const PlayerTurn& turn) {
        const uint64_t now = match.server.tick();
        if (turn.guessed) return;
        ASSERT_EQ(ticksOf(turn.seen), player.id == 1 ? seen.at({1, now}) : static_cast<double>(now - 30));
        ++checked;
    };
    match.run(100);
    EXPECT_GT(checked, 190);
}

}  // namespace
}  // namespace surefoot
