#include "net/packets.hpp"

#include <fstream>

#include "net/flat_match.hpp"
#include "net/record_choice.hpp"
#include "net/rounded_replica.hpp"

namespace surefoot {
namespace {

using Bytes = std::vector<std::byte>;

Bytes firstUpdate(NetServer& server) {
    Bytes update;
    while (update.empty())
        server.finishTick([&](uint64_t /*player*/, auto packet) { update.assign(packet.begin(), packet.end()); });
    return update;
}

Bytes commandsFrom(uint64_t tick, const PlayerControls& controls) {
    Bytes bytes;
    ByteWriter out(bytes);
    detail::writeCommandPacket(out, {.firstTick = tick, .count = 1, .commands = {{{PlayerCommand(controls)}}}}, {});
    return bytes;
}

TEST(NetPackets, CarryNumbersOfEverySize) {
    Bytes bytes(500);
    detail::BitWriter out(bytes);
    size_t bits = 0;
    for (uint32_t power = 0; power < detail::widestNumber; ++power) {
        out.writeNumber((uint64_t{1} << power) - 1, power % 8);
        bits += detail::numberBits((uint64_t{1} << power) - 1, power % 8);
    }
    EXPECT_EQ(out.size(), bits);
    detail::BitReader in(bytes);
    for (uint32_t power = 0; power < detail::widestNumber; ++power)
        ASSERT_EQ(in.readNumber(power % 8), (uint64_t{1} << power) - 1);
    in.readNumber();
    EXPECT_FALSE(in.ok());
}

TEST(NetPackets, HoldTheLongestReplica) {
    const NetSettings finest{.resolution = 1e-5};
    Replica replica{UINT64_MAX, UINT32_MAX, UINT32_MAX, {Vec3{1, 1, 1} * 5.7e8, {0.5, -0.5, 0.5, 0.5}}, {}, 3, 3, 1e4};
    detail::RoundedReplica now = *detail::roundReplica(replica, finest), base;
    for (size_t axis = 0; axis < 3; ++axis) {
        base.position[axis] = -now.position[axis];
        base.stride[axis] = now.stride[axis] = 2 * base.position[axis];
    }
    base.id = now.id;
    base.stride[0] = -base.stride[0];
    Bytes bytes(detail::longestReplicaBytes + detail::BitWriter::slack);
    EXPECT_LE(writeReplica(bytes, now, nullptr, 0), 8 * detail::longestReplicaBytes);
    EXPECT_LE(writeReplica(bytes, now, &base, 63), 8 * detail::longestReplicaBytes);
    detail::BitReader in(bytes);
    EXPECT_EQ(readDelta(in, base, 63, finest), now);
}

TEST(NetPackets, KeepTheMostUrgentRecordsThatFit) {
    Random random(3);
    for (int round = 0; round < 500; ++round) {
        std::vector<detail::Record> records;
        const uint64_t widestGap = uint64_t{1} << random.below(10), room = 200 + random.below(3000);
        for (uint64_t slot = random.below(1U << random.below(14)); records.size() < 80;
             slot += 1 + random.below(widestGap)) {
            records.push_back({.bodyBits = static_cast<uint16_t>(random.below(60)),
                               .slot = static_cast<uint16_t>(slot),
                               .headBits = 1,
                               .rank = static_cast<uint8_t>(17 * random.below(16))});
        }
        const std::vector<detail::Record> all = records;
        const std::span<const detail::Record> kept = keepMostUrgent(records, room);
        size_t bits = 0;
        uint32_t nextSlot = 0;
        for (const detail::Record& record : kept)
            bits += detail::numberBits(record.slot - std::exchange(nextSlot, record.slot + 1U)) + 1 + record.bodyBits;
        ASSERT_LE(bits, room);
        ASSERT_TRUE(kept.size() == all.size() || bits + 120 > room * 3 / 4) << bits << " of " << room;
        const auto isAboveLowest = [lowest = std::ranges::min(kept, {}, &detail::Record::rank).rank](
                                       const auto& record) { return record.rank > lowest; };
        ASSERT_EQ(std::ranges::count_if(kept, isAboveLowest), std::ranges::count_if(all, isAboveLowest));
    }
}

TEST(NetPackets, AreRefusedWhenCutOrOfAnotherVersionOrMatch) {
    NetServer server = *NetServer::create();
    server.join(1, {}).orAbort();
    server.show({.id = 2, .pose = {{1, 2, 3}}}).orAbort();
    NetClient client = *NetClient::create();
    Bytes update = firstUpdate(server), commands = commandsFrom(server.tick(), {.forward = 1});
    for (size_t size = 0; size < update.size(); ++size)
        ASSERT_FALSE(client.receive(std::span(update).first(size), standStill)) << size;
    for (size_t size = 0; size < commands.size(); ++size)
        ASSERT_FALSE(server.receive(1, std::span(commands).first(size))) << size;
    EXPECT_TRUE(refuses(NetClient::create({{.match = 1}})->receive(update, standStill), "match"));
    EXPECT_TRUE(refuses(NetClient::create({{.resolution = 0.01}})->receive(update, standStill), "other settings"));
    EXPECT_TRUE(refuses(server.receive(1, update), "match"));
    EXPECT_TRUE(refuses(server.receive(3, commands), "player: 3 has not joined"));
    update[0] = commands[0] = std::byte{2};
    EXPECT_TRUE(refuses(client.receive(update, standStill), "version: must be 1"));
    EXPECT_TRUE(refuses(server.receive(1, commands), "version: must be 1"));
    EXPECT_EQ(client.confirmedTick(), 0U);
    EXPECT_TRUE(server.turn(1)->guessed);
}

TEST(NetPackets, CannotRewriteACommandOrReachFarAhead) {
    NetServer server = *NetServer::create();
    server.join(1, {}).orAbort();
    server.receive(1, commandsFrom(64, {.right = 1})).orAbort();
    server.receive(1, commandsFrom(0, {.forward = 1})).orAbort();
    server.receive(1, commandsFrom(0, {.forward = -1})).orAbort();
    EXPECT_EQ(server.turn(1)->command, PlayerCommand({.forward = 1}));
    while (server.tick() < 64) firstUpdate(server);
    EXPECT_TRUE(server.turn(1)->guessed);
}

TEST(NetPackets, WithAFarTickAreHarmless) {
    NetServer stray = *NetServer::create({.tick = 200000});
    stray.join(1, {}).orAbort();
    stray.show({.id = 9}).orAbort();
    FlatMatch match;
    match.runInCircles();
    auto& player = match.enter(1);
    match.run(60);
    EXPECT_EQ(player.client.receive(firstUpdate(stray), standStill)->outcome, Reconciliation::Outcome::tooFar);
    player.agreements = player.guesses = 0;
    match.run(100);
    EXPECT_EQ(player.agreements, 50);
    EXPECT_EQ(player.guesses, 0);
    EXPECT_TRUE(shownTo(player).empty());
}

TEST(NetEnds, RefuseBadValuesByName) {
    EXPECT_TRUE(refuses(NetServer::create({.shared = {.updateInterval = 0}}), "shared.updateInterval"));
    EXPECT_TRUE(refuses(NetServer::create({.packetBytes = 20}), "packetBytes"));
    EXPECT_TRUE(refuses(NetClient::create({.spareTicks = NAN}), "spareTicks"));
    EXPECT_TRUE(refuses(NetClient::create()->update(-1, [] { return PlayerCommand(); }, standStill), "elapsed"));
    NetServer server = *NetServer::create({.shared = {.maxReplicas = 1}});
    server.join(1, {}).orAbort();
    EXPECT_TRUE(refuses(server.join(1, {}), "has joined already"));
    EXPECT_TRUE(refuses(server.setState(1, {.mover = {.eyeLag = NAN}}), "state.mover.eyeLag"));
    EXPECT_TRUE(refuses(server.show({}), "id"));
    EXPECT_TRUE(refuses(server.show({.id = 1, .pose = {{2e9, 0, 0}}}), "pose.position"));
    EXPECT_TRUE(refuses(server.show({.id = 1}, {.priority = 0}), "priority"));
    EXPECT_TRUE(succeeds(server.show({.id = 1})));
    EXPECT_TRUE(refuses(server.show({.id = 2}), "maxReplicas"));
    EXPECT_TRUE(server.leave(1));
    EXPECT_FALSE(server.leave(1));
    EXPECT_TRUE(succeeds(server.show({.id = 2})));
}

/// The file holds blocks: a client's packet, then three updates, of which the last two are deltas.
TEST(NetPackets, OfVersion1KeepTheirMeaning) {
    std::ifstream file(SUREFOOT_SOURCE_DIR "/tests/net/version-1.packets", std::ios::binary);
    const std::string text(std::istreambuf_iterator<char>(file), {});
    ByteReader in(std::as_bytes(std::span(text)));

    NetServer server = *NetServer::create({.tick = 1000});
    server.join(1, {}).orAbort();
    for (int i = 0; i < 10; ++i) firstUpdate(server);
    ASSERT_TRUE(succeeds(server.receive(1, in.readBlock())));
    EXPECT_EQ(server.turn(1)->command, PlayerCommand({1, -0.5, 0.25, 2, -1, true, false, true, false, true, 5, 6}));
    EXPECT_EQ(ticksOf(server.turn(1)->seen), 1020 - 7.25);

    NetClient client = *NetClient::create();
    for (int i = 0; i < 3; ++i) ASSERT_TRUE(succeeds(client.receive(in.readBlock(), standStill)));
    EXPECT_TRUE(in.finished());
    EXPECT_EQ(client.confirmedTick(), 1006U);
    EXPECT_EQ(client.state().mover, (MoverState{.position = {0.1, 2, -3}, .grounded = true}));
    EXPECT_EQ(client.state().gameAs<double>(), 0.7);
    std::vector<Replica> replicas;
    client.latest(replicas);
    ASSERT_EQ(replicas.size(), 1U);
    const Replica& kept = replicas[0];
    EXPECT_EQ(std::tuple(kept.id, kept.type, kept.data, kept.mode), std::tuple(77U, 3U, 6U, ModeId::sliding));
    EXPECT_EQ(kept.pose.position, (Vec3{5000 + 36 / 16.0, -6, 0.5}));
    EXPECT_TRUE(isNear(kept.velocity, {11 / 16.0 * 60, -60, 0}, 1e-9));
    EXPECT_TRUE(isNear(kept.pose.rotation, rotationAbout({1, 0, 0}, 0.6), 1e-4));
    EXPECT_TRUE(isNear(Vec3{kept.yaw, kept.pitch, kept.halfHeight}, {-3, 0.6, 0.25}, 0.005));
    EXPECT_TRUE(kept.crouched && !kept.grounded);
}

}  // namespace
}  // namespace surefoot
