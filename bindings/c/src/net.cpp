#include "object.hpp"
#include "player.hpp"
#include "surefoot/net/client.hpp"
#include "surefoot/net/server.hpp"

using namespace surefoot;
using namespace surefoot::c;

struct sf_server : Object<Tag::server> {
    std::optional<NetServer> core;
};

struct sf_client : Object<Tag::client> {
    std::optional<NetClient> core;
};

namespace {

sf_net_settings usualNetSettings() {
    const NetSettings shared;
    const NetServerDef server;
    const NetClientDef client;
    return {.size = sizeof(sf_net_settings),
            .update_interval = shared.updateInterval,
            .dt = shared.dt,
            .resolution = shared.resolution,
            .match = shared.match,
            .max_replicas = shared.maxReplicas,
            .packet_bytes = server.packetBytes,
            .first_tick = server.tick,
            .interest_radius = server.interestRadius,
            .max_rewind_ticks = server.maxRewindTicks,
            .spare_ticks = client.spareTicks,
            .spare_updates = client.spareUpdates,
            .fade_time = client.fadeTime,
            .snap_distance = client.snapDistance};
}

sf_status readNetSettings(const sf_net_settings* given, sf_net_settings& read, NetSettings& shared) {
    read = usualNetSettings();
    if (given != nullptr) SF_TRY(readStruct("settings", given, read));
    shared = {read.dt, read.update_interval, read.resolution, read.max_replicas, read.match};
    return ok;
}

/// A client's callbacks. What one leaves in a bad form is not taken, and the first such is reported at the end.
class ClientCallbacks {
public:
    ClientCallbacks(sf_player_rules_fn rules, void* user) : rules_(rules), user_(user) {}

    [[nodiscard]] auto asRules() {
        return [this](PlayerState& state, const PlayerCommand& command, const PredictedStep& step) {
            sf_player_state changed = toC(state);
            const sf_player_command given = toC(command);
            rules_(user_, &changed, &given, step.tick, step.replayed ? 1 : 0);
            changed.size = sizeof changed;
            note(readPlayerState(&changed, state));
        };
    }

    PlayerCommand ask(sf_control_fn control) {
        sf_controls controls{};
        control(user_, &controls);
        PlayerCommand command;
        note(readControls(&controls, command));
        return command;
    }

    [[nodiscard]] sf_status status() const { return fault_.empty() ? ok : refuse("", "a callback gave " + fault_); }

private:
    void note(sf_status status) {
        if (status != ok && fault_.empty()) fault_ = sf_last_error();
    }

    sf_player_rules_fn rules_;
    void* user_;
    std::string fault_;
};

}  // namespace

sf_status sf_net_settings_init(sf_net_settings* settings, uint32_t size) {
    return guarded([&] { return giveStruct("settings", settings, size, usualNetSettings()); });
}

sf_status sf_server_create(const sf_net_settings* settings, sf_interest_fn interest, void* user, sf_server** server) {
    return create("server", server, [&](sf_server& made) {
        sf_net_settings read;
        NetSettings shared;
        SF_TRY(readNetSettings(settings, read, shared));
        NetServerDef def{shared, read.first_tick, read.packet_bytes, read.interest_radius, read.max_rewind_ticks};
        if (interest != nullptr) {
            def.interest = [interest, user](uint64_t player, const Replica& replica) {
                const sf_replica described = toC(replica);
                return interest(user, player, &described);
            };
        }
        return keep(NetServer::create(std::move(def)), made.core);
    });
}

sf_status sf_server_destroy(sf_server* server) { return destroy("server", server); }

sf_status sf_server_join(sf_server* server, uint64_t player, const sf_player_state* state) {
    return guarded([&] {
        SF_CHANGE(server);
        PlayerState read;
        SF_TRY(readPlayerState(state, read));
        return statusOf(server->core->join(player, read));
    });
}

sf_status sf_server_leave(sf_server* server, uint64_t player) {
    return guarded([&] {
        SF_CHANGE(server);
        return server->core->leave(player) ? ok : refuse("player", "has not joined");
    });
}

sf_status sf_server_receive(sf_server* server, uint64_t player, const uint8_t* packet, uint32_t count) {
    return guarded([&] {
        SF_CHANGE(server);
        SF_NEED_ARRAY(packet, count);
        return statusOf(server->core->receive(player, bytesAt(packet, count)));
    });
}

sf_status sf_server_get_turn(const sf_server* server, uint64_t player, sf_turn* turn) {
    return guarded([&] {
        SF_USE(server);
        SF_NEED(turn);
        const Result<PlayerTurn> found = server->core->turn(player);
        SF_TRY(found);
        *turn = {toC(found->seen), toC(found->command), found->guessed};
        return ok;
    });
}

sf_status sf_server_set_state(sf_server* server, uint64_t player, const sf_player_state* state) {
    return guarded([&] {
        SF_CHANGE(server);
        PlayerState read;
        SF_TRY(readPlayerState(state, read));
        return statusOf(server->core->setState(player, read));
    });
}

sf_status sf_server_show(sf_server* server, const sf_replica* replica, double priority, uint32_t everywhere) {
    return guarded([&] {
        SF_CHANGE(server);
        Replica read;
        SF_TRY(readReplica(replica, read));
        SF_TRY(requireAtMost("everywhere", everywhere, 1));
        return statusOf(server->core->show(read, {priority, everywhere != 0}));
    });
}

sf_status sf_server_hide(sf_server* server, uint64_t id) {
    return guarded([&] {
        SF_CHANGE(server);
        return server->core->hide(id) ? ok : refuse("id", "names no replica");
    });
}

sf_status sf_server_finish_tick(sf_server* server, sf_send_fn send, void* user) {
    return guarded([&] {
        SF_CHANGE(server);
        SF_NEED_FUNCTION(send);
        server->core->finishTick([&](uint64_t player, std::span<const std::byte> packet) {
            send(user, player, reinterpret_cast<const uint8_t*>(packet.data()), static_cast<uint32_t>(packet.size()));
        });
        return ok;
    });
}

sf_status sf_server_get_tick(const sf_server* server, uint64_t* tick) {
    return guarded([&] {
        SF_USE(server);
        SF_NEED(tick);
        return give(tick, server->core->tick());
    });
}

sf_status sf_client_create(const sf_net_settings* settings, sf_client** client) {
    return create("client", client, [&](sf_client& made) {
        sf_net_settings read;
        NetSettings shared;
        SF_TRY(readNetSettings(settings, read, shared));
        return keep(
            NetClient::create({shared, read.spare_ticks, read.spare_updates, read.fade_time, read.snap_distance}),
            made.core);
    });
}

sf_status sf_client_destroy(sf_client* client) { return destroy("client", client); }

sf_status sf_client_receive(sf_client* client, const uint8_t* packet, uint32_t count, sf_player_rules_fn rules,
                            void* user, sf_reconciliation* result) {
    return guarded([&] {
        SF_CHANGE(client);
        SF_NEED_ARRAY(packet, count);
        SF_NEED_FUNCTION(rules);
        SF_MAY_HAVE(result);
        ClientCallbacks callbacks(rules, user);
        const Result<Reconciliation> outcome = client->core->receive(bytesAt(packet, count), callbacks.asRules());
        SF_TRY(outcome);
        give(result, toC(*outcome));
        return callbacks.status();
    });
}

sf_status sf_client_update(sf_client* client, double elapsed, sf_control_fn control, sf_player_rules_fn rules,
                           void* user, uint32_t* ticks) {
    return guarded([&] {
        SF_CHANGE(client);
        SF_NEED_FUNCTION(control);
        SF_NEED_FUNCTION(rules);
        SF_MAY_HAVE(ticks);
        ClientCallbacks callbacks(rules, user);
        const Result<uint32_t> taken =
            client->core->update(elapsed, [&] { return callbacks.ask(control); }, callbacks.asRules());
        SF_TRY(taken);
        give(ticks, *taken);
        return callbacks.status();
    });
}

sf_status sf_client_take_packet(sf_client* client, const uint8_t** packet, uint32_t* count) {
    return guarded([&] {
        SF_CHANGE(client);
        SF_NEED(packet);
        SF_NEED(count);
        const std::span<const std::byte> due = client->core->packet();
        *packet = reinterpret_cast<const uint8_t*>(due.data());
        return give(count, static_cast<uint32_t>(due.size()));
    });
}

sf_status sf_client_get_state(const sf_client* client, sf_player_state* state) {
    return guarded([&] {
        SF_USE(client);
        return giveStruct("state", state, toC(client->core->state()));
    });
}

sf_status sf_client_get_info(const sf_client* client, sf_client_info* info) {
    return guarded([&] {
        SF_USE(client);
        const NetClient& core = *client->core;
        return giveStruct("info", info,
                          {.playing = core.playing(),
                           .tick = core.tick(),
                           .confirmed_tick = core.confirmedTick(),
                           .fraction = core.fraction(),
                           .visual_position = toC(core.visualPosition()),
                           .view_time = toC(core.viewTime())});
    });
}

sf_status sf_client_get_replicas(const sf_client* client, uint32_t time, sf_replica* replicas, uint32_t replicaSize,
                                 uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        SF_USE(client);
        if (time > SF_REPLICAS_LATEST) return refuseValue("time", "an sf_replica_time", time);
        SF_TRY(requireSize<sf_replica>("replicas", replicaSize));
        SF_TRY(requireArray("replicas", replicas, capacity, replicaSize));
        SF_NEED(count);
        std::vector<Replica> seen;
        if (time == SF_REPLICAS_LATEST)
            client->core->latest(seen);
        else
            client->core->interpolated(seen);
        for (size_t i = 0; i < std::min<size_t>(seen.size(), capacity); ++i)
            writeStruct(elementAt(replicas, i, replicaSize), replicaSize, toC(seen[i]));
        return finishList(seen.size(), capacity, count);
    });
}
