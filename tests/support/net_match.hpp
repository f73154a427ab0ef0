#pragma once

#include "support/lossy_link.hpp"
#include "surefoot/net/client.hpp"
#include "surefoot/net/server.hpp"

namespace surefoot {

/// A server and its clients on simulated links, in simulated time. By default each player just walks in `world`.
class NetMatch {
public:
    struct Player {
        uint64_t id;
        PlayerState state;  ///< The server's.
        NetClient client;
        LossyLink up, down;
        double clockRate = 1;  ///< Of the client's clock against the server's.
        int ticksInAFrame = 1;
        int corrections = 0, agreements = 0, guesses = 0;
    };

    explicit NetMatch(const NetServerDef& def = {}) : shared(def.shared), server(*NetServer::create(def)) {}
    virtual ~NetMatch() = default;

    Player& join(uint64_t id, const Vec3& position, const LinkQuality& link = {}) {
        const PlayerState state{.mover = {.position = position}};
        server.join(id, state).orAbort();
        Player player{id, state, *NetClient::create({shared}), {link, 2 * id}, {link, 2 * id + 1}};
        return players.emplace(id, std::move(player)).first->second;
    }
    void leave(uint64_t id) {
        server.leave(id);
        players.erase(id);
    }

    void run(int ticks) {
        for (; ticks > 0; --ticks) {
            serve();
            runClients();
        }
    }
    /// All that a server does in a tick.
    void serve() {
        now += shared.dt;
        for (auto& each : players) {
            each.second.up.deliver(now, [&](const auto& packet) {
                if (onPacket) onPacket(each.first, packet);
                server.receive(each.first, packet).orAbort();
            });
        }
        stepServer();
        server.finishTick(
            [&](uint64_t id, std::span<const std::byte> packet) { players.at(id).down.send(now, packet); });
    }
    void runClients() {
        for (auto& [id, player] : players) {
            if (server.tick() % static_cast<uint64_t>(player.ticksInAFrame) == 0) runFrame(player);
        }
    }

    /// The game's rules, which server and clients share.
    virtual void step(PlayerState& state, const PlayerCommand& command, uint64_t /*tick*/) {
        mover.step(state.mover, command.moverInput(), world, shared.dt, scratch);
    }
    virtual void stepServer() {
        for (auto& [id, player] : players) {
            const PlayerTurn turn = *server.turn(id);
            player.guesses += turn.guessed ? 1 : 0;
            if (beforeStep) beforeStep(player, turn);
            step(player.state, turn.command, server.tick());
            server.setState(id, player.state).orAbort();
            server.show(characterReplica(id, mover, player.state.mover, turn.command)).orAbort();
        }
    }

    NetSettings shared;
    NetServer server;
    std::map<uint64_t, Player> players;
    double now = 0;
    CollisionWorld world;
    Mover mover = *Mover::create({.radius = 0.3, .halfHeight = 0.6, .moveSpeed = 5, .feel = Feel::shooter()});
    MoverScratch scratch;
    std::function<PlayerControls(Player&)> control = [](Player& /*player*/) { return PlayerControls{}; };
    /// These two are called on the server only.
    std::function<void(Player&, const PlayerTurn&)> beforeStep;
    std::function<void(uint64_t player, const std::vector<std::byte>& packet)> onPacket;

private:
    void runFrame(Player& player) {
        // Clients' frames fall anywhere between the server's ticks.
        const double time = now + shared.dt * static_cast<double>(mixBits(player.id) % 100) / 100;
        const auto rules = [this](PlayerState& state, const PlayerCommand& command, const PredictedStep& which) {
            step(state, command, which.tick);
        };
        player.down.deliver(time, [&](const auto& packet) {
            const Reconciliation::Outcome outcome = player.client.receive(packet, rules)->outcome;
            player.corrections += outcome == Reconciliation::Outcome::corrected ? 1 : 0;
            player.agreements += outcome == Reconciliation::Outcome::agreed ? 1 : 0;
        });
        const double elapsed = shared.dt * player.clockRate * player.ticksInAFrame;
        player.client.update(elapsed, [&] { return PlayerCommand(control(player)); }, rules).value();
        if (const auto packet = player.client.packet(); !packet.empty()) player.up.send(time, packet);
    }
};

}  // namespace surefoot
