#include "net/flat_match.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

using testing::ElementsAre;
using testing::Key;

Replica tumbling(uint64_t id, double tick, double x = 0) {
    const double angle = 0.03 * tick + static_cast<double>(id);
    return {.id = id,
            .pose = {{x + 3 * math::sin(angle), 1, 3 * math::cos(angle)}, rotationAbout({0.6, 0, 0.8}, angle)}};
}

TEST(Replication, ShowsEveryFieldOfACharacterWithinItsRounding) {
    FlatMatch match;
    match.control = [](NetMatch::Player& player) {
        const uint64_t tick = player.client.tick();
        return PlayerControls{.forward = tick % 100 < 60 ? 1.0 : 0.0,
                              .yaw = 0.05 * static_cast<double>(tick),
                              .pitch = 0.4,
                              .jump = tick % 300 == 40,
                              .crouch = tick > 400};
    };
    const auto& watcher = match.enter(1);
    const auto& other = match.enter(2, {}, 7);
    std::vector<Vec3> truth{other.state.mover.position};
    for (int tick = 0; tick < 490; ++tick) {
        match.run(1);
        truth.push_back(other.state.mover.position);
        if (tick < 40) continue;
        const PastTime time = watcher.client.viewTime();
        const Replica shown = shownTo(watcher).at(2);
        ASSERT_TRUE(isNear(shown.pose.position, lerp(truth[time.tick], truth[time.tick + 1], time.fraction), 0.007))
            << tick;
        ASSERT_NEAR(std::remainder(shown.yaw - 0.05 * (ticksOf(time) - 1), 2 * math::pi), 0, 0.004);
    }
    EXPECT_THAT(shownTo(watcher), ElementsAre(Key(2U)));
    const Replica shown = shownTo(watcher).at(2);
    EXPECT_NEAR(shown.pitch, 0.4, 0.004);
    EXPECT_NEAR(shown.halfHeight, match.mover.halfHeight(other.state.mover), 0.004);
    EXPECT_TRUE(shown.crouched && shown.grounded);
}

TEST(Replication, ShowsBodiesAndSendsNothingOfThoseAtRest) {
    FlatMatch match;
    auto& player = match.enter(1);
    const auto bytesOfAnUpdate = [&] {
        match.run(100);
        player.down.sentBytes = 0;
        match.run(2);
        return player.down.sentBytes;
    };
    const size_t alone = bytesOfAnUpdate();
    for (int tick = 0; tick < 100; ++tick) {
        Replica body = tumbling(UINT64_MAX, static_cast<double>(match.server.tick() + 1), -9e8);
        body.type = 7;
        body.data = UINT32_MAX;
        match.server.show(body).orAbort();
        match.run(1);
        if (tick < 20) continue;
        const Replica shown = shownTo(player).at(UINT64_MAX);
        const Pose real = tumbling(UINT64_MAX, ticksOf(player.client.viewTime()), -9e8).pose;
        ASSERT_TRUE(isNear(shown.pose.position, real.position, 0.008));
        ASSERT_TRUE(isNear(shown.pose.rotation, real.rotation, 2e-4));
        ASSERT_EQ(std::pair(shown.type, shown.data), std::pair(7U, UINT32_MAX));
    }
    EXPECT_LE(bytesOfAnUpdate(), alone + 1);
    EXPECT_EQ(shownTo(player).at(UINT64_MAX).velocity, Vec3{});
}

TEST(Replication, NeverShowsATeleportHalfWay) {
    FlatMatch match;
    const auto& player = match.enter(1, poorLink);
    std::array<int, 2> seenAt{};
    for (int tick = 0; tick < 900; ++tick) {
        match.server.show(tumbling(5, tick, tick / 37 % 2 * 100)).orAbort();
        match.run(1);
        for (const auto& [id, shown] : shownTo(player)) {
            ASSERT_LT(std::abs(std::remainder(shown.pose.position.x, 100)), 4) << tick;
            ++seenAt.at(static_cast<size_t>(std::lround(shown.pose.position.x / 100)));
        }
    }
    EXPECT_GT(std::min(seenAt[0], seenAt[1]), 400);
}

TEST(Replication, FollowsInterest) {
    bool cloaked = true;
    FlatMatch match({.interestRadius = 50, .interest = [&](uint64_t player, const Replica& replica) {
                         return cloaked && player == 1 && replica.type == 1 ? 0.0 : 1.0;
                     }});
    const auto &first = match.enter(1, poorLink), &second = match.enter(2, poorLink, 500);
    match.server.show({.id = 10, .type = 1}, {.everywhere = true}).orAbort();
    for (const auto& [x, seen] : {std::pair{52.0, false}, {49.0, true}, {54.0, true}, {56.0, false}, {0.0, true}}) {
        match.server.show({.id = 11, .pose = {{x, 1, 0}}}).orAbort();
        match.run(60);
        EXPECT_EQ(shownTo(first).size(), seen ? 1U : 0U) << x;
    }
    EXPECT_THAT(shownTo(second), ElementsAre(Key(10U)));
    cloaked = false;
    match.run(60);
    EXPECT_THAT(shownTo(first), ElementsAre(Key(10U), Key(11U)));
}

TEST(Replication, SharesASmallBudgetByPriorityAndStarvesNone) {
    FlatMatch match({.packetBytes = 250});
    const auto& player = match.enter(1);
    std::map<uint64_t, Vec3> last;
    std::map<uint64_t, int> updates;
    std::vector<Replica> latest;
    for (int tick = 0; tick < 600; ++tick) {
        for (uint64_t id = 100; id < 180; ++id)
            match.server.show(tumbling(id, tick, id == 101 ? 100 : 0), {.priority = id == 179 ? 6.0 : 1.0}).orAbort();
        match.run(1);
        player.client.latest(latest);
        for (const Replica& each : latest)
            updates[each.id] += std::exchange(last[each.id], each.pose.position) != each.pose.position;
    }
    EXPECT_THAT(player.down.longestPacket, testing::AllOf(testing::Gt(235U), testing::Le(250U)));
    ASSERT_EQ(updates.size(), 80U);
    for (uint64_t id = 102; id < 179; ++id) EXPECT_NEAR(updates[id], updates[100], updates[100] / 4.0) << id;
    EXPECT_GT(updates[179], 2.5 * updates[100]);
    EXPECT_THAT(updates[101], testing::AllOf(testing::Gt(3), testing::Lt(updates[100] / 3)));
}

TEST(Replication, GoesOnWhenThePlayersOwnStateFillsTheBudget) {
    FlatMatch match({.packetBytes = 200});
    auto& player = match.enter(1);
    player.state.game.fill(std::byte{1});
    player.state.mover.modeState.fill(UINT32_MAX);
    for (uint64_t id = 5; id < 8; ++id) match.server.show({.id = id}).orAbort();
    match.run(40);
    EXPECT_GT(player.down.longestPacket, 200U);
    EXPECT_EQ(shownTo(player).size(), 3U);
}

TEST(Replication, EndsRightAfterAnyComingAndGoingOnAnAwfulLink) {
    for (uint64_t seed = 1; seed <= 6; ++seed) {
        Random random(seed);
        FlatMatch match({.shared = {.updateInterval = static_cast<uint32_t>(1 + seed % 3), .maxReplicas = 40},
                         .packetBytes = seed % 2 == 0 ? 220U : 1200U});
        const LinkQuality awful{.delay = seed == 6 ? 0.7 : 0.3, .jitter = 0.29, .loss = 0.3, .repeats = 0.2};
        const auto& watcher = match.enter(1, awful);
        std::map<uint64_t, Replica> truth;
        for (int tick = 0; tick < 400; ++tick) {
            const uint64_t id = 100 + random.below(30), player = 2 + random.below(3);
            if (random.chance(0.4)) {
                ASSERT_EQ(match.server.hide(id), truth.erase(id) == 1);
            }
            Replica changed = tumbling(100 + random.below(30), tick);
            changed.data = static_cast<uint32_t>(random.bits());
            match.server.show(truth[changed.id] = changed).orAbort();
            if (random.chance(0.05)) match.leave(player);
            if (random.chance(0.05) && !match.players.contains(player)) match.enter(player, awful);
            match.run(1);
        }
        match.run(400);
        for (const auto& [viewer, player] : match.players) {
            const auto shown = shownTo(player);
            ASSERT_EQ(shown.size(), truth.size() + match.players.size() - 1) << seed;
            for (const auto& [id, real] : truth) {
                ASSERT_TRUE(isNear(shown.at(id).pose.position, real.pose.position, 0.007));
                ASSERT_EQ(shown.at(id).data, real.data);
            }
        }
        EXPECT_TRUE(watcher.client.playing());
    }
}

}  // namespace
}  // namespace surefoot
