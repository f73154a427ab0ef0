#include "surefoot/net/server.hpp"

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "net/command_buffer.hpp"
#include "net/replica_feed.hpp"
#include "surefoot/mover/byte_forms.hpp"

namespace surefoot {
namespace {

struct JoinedPlayer {
    uint32_t phase = 0;  ///< In which tick of each interval its update goes.
    detail::ReplicaFeed feed;
    detail::UpdateHeader next;
    detail::CommandBuffer commands;
};

struct PlayerEntry {
    uint64_t id;
    std::unique_ptr<JoinedPlayer> player;
};

Error unknownPlayer(uint64_t player) { return {"player", std::to_string(player) + " has not joined"}; }

Status requirePlayerState(const PlayerState& state) {
    if (const Status valid = validate(state.mover); !valid) return valid.error().within("state.mover");
    return {};
}

}  // namespace

struct NetServer::Parts {
    explicit Parts(NetServerDef itsDef)
        : def(std::move(itsDef)), tick(def.tick), replicas(def.shared), playersInPhase(def.shared.updateInterval) {}

    auto placeOf(uint64_t player) { return std::ranges::lower_bound(players, player, {}, &PlayerEntry::id); }
    JoinedPlayer* find(uint64_t player) {
        const auto found = placeOf(player);
        return found != players.end() && found->id == player ? found->player.get() : nullptr;
    }

    void writeUpdate(uint64_t id, JoinedPlayer& player) {
        packet.clear();
        ByteWriter out(packet);
        player.next.tick = tick;
        writeUpdateHeader(out, player.next, def.shared);
        player.next.transit.reset();
        player.feed.write(packet, {tick, id, player.next.state.mover.position}, replicas, def, records);
    }

    NetServerDef def;
    uint64_t tick;
    std::vector<PlayerEntry> players;  ///< By rising id.
    detail::ReplicaTable replicas;
    std::vector<size_t> playersInPhase;

    std::vector<std::byte> packet;
    std::vector<detail::Record> records;
};

NetServer::NetServer(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
NetServer::~NetServer() = default;
NetServer::NetServer(NetServer&&) noexcept = default;
NetServer& NetServer::operator=(NetServer&&) noexcept = default;

Result<NetServer> NetServer::create(NetServerDef def) {
    SUREFOOT_TRY(detail::validateShared(def.shared));
    SUREFOOT_TRY(requireWithin("tick", static_cast<double>(def.tick), 0, detail::lastNetTick));
    SUREFOOT_TRY(requireWithin("packetBytes", def.packetBytes, 200, 65536));
    SUREFOOT_TRY(requireLimit("interestRadius", def.interestRadius));
    SUREFOOT_TRY(requireWithin("maxRewindTicks", def.maxRewindTicks, 0, 1000));
    return NetServer(std::make_unique<Parts>(std::move(def)));
}

Status NetServer::join(uint64_t player, const PlayerState& state) {
    if (player == 0) return Error{"player", "must not be 0"};
    if (parts_->find(player) != nullptr) return Error{"player", std::to_string(player) + " has joined already"};
    SUREFOOT_TRY(requirePlayerState(state));
    JoinedPlayer& joined =
        *parts_->players.insert(parts_->placeOf(player), {player, std::make_unique<JoinedPlayer>()})->player;
    joined.next.state = state;
    // Updates are spread over the interval, so that all ticks cost alike.
    const auto quietest = std::ranges::min_element(parts_->playersInPhase);
    joined.phase = static_cast<uint32_t>(quietest - parts_->playersInPhase.begin());
    ++*quietest;
    return {};
}

bool NetServer::leave(uint64_t player) {
    const JoinedPlayer* joined = parts_->find(player);
    if (joined == nullptr) return false;
    --parts_->playersInPhase[joined->phase];
    parts_->players.erase(parts_->placeOf(player));
    hide(player);
    return true;
}

Status NetServer::receive(uint64_t player, std::span<const std::byte> packet) {
    JoinedPlayer* joined = parts_->find(player);
    if (joined == nullptr) return unknownPlayer(player);
    const Result<detail::CommandPacket> read = detail::readCommandPacket(packet, parts_->def.shared);
    SUREFOOT_TRY(read);
    joined->commands.add(*read, parts_->tick);
    joined->feed.acknowledge(read->acknowledged);
    const int64_t transit =
        static_cast<int64_t>(parts_->tick) * detail::stampsInATick - static_cast<int64_t>(read->stamp);
    joined->next.transit = std::max(joined->next.transit.value_or(transit), transit);
    return {};
}

Result<PlayerTurn> NetServer::turn(uint64_t player) const {
    const JoinedPlayer* joined = parts_->find(player);
    if (joined == nullptr) return unknownPlayer(player);
    constexpr uint64_t steps = detail::viewStepsInATick;
    const uint64_t now = parts_->tick;
    const detail::TimedCommand timed = joined->commands.at(now, parts_->def.shared);
    const uint64_t reach = std::min<uint64_t>(parts_->def.maxRewindTicks, now - parts_->def.tick);
    const uint64_t seen = now * steps - std::min<uint64_t>(timed.viewDelay, reach * steps);
    return PlayerTurn{
        timed.command, {seen / steps, static_cast<double>(seen % steps) / steps}, !joined->commands.has(now)};
}

Status NetServer::setState(uint64_t player, const PlayerState& state) {
    JoinedPlayer* joined = parts_->find(player);
    if (joined == nullptr) return unknownPlayer(player);
    SUREFOOT_TRY(requirePlayerState(state));
    joined->next.state = state;
    return {};
}

Status NetServer::show(const Replica& replica, const ReplicaOptions& options) {
    const StandardFloatMode floatMode;
    return parts_->replicas.show(replica, options);
}

bool NetServer::hide(uint64_t id) { return parts_->replicas.hide(id); }

void NetServer::finishTick(FunctionRef<void(uint64_t, std::span<const std::byte>)> send) {
    Parts& parts = *parts_;
    parts.replicas.commit(++parts.tick);
    for (auto& [id, player] : parts.players) {
        player->commands.finish(parts.tick - 1);
        if (parts.tick % parts.def.shared.updateInterval != player->phase) continue;
        parts.writeUpdate(id, *player);
        send(id, parts.packet);
    }
}

uint64_t NetServer::tick() const { return parts_->tick; }

}  // namespace surefoot
