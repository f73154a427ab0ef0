// step6.cpp: a server and two clients. You are player 1, and player 2 stands and watches.
#include <cstdio>
#include <map>
#include <surefoot/net/client.hpp>
#include <surefoot/net/server.hpp>

#include "game.hpp"
#include "link.hpp"

std::map<uint64_t, Link> toServer, toClient;  // By player.

struct Server {
    Game game;
    NetServer net = NetServer::create({.shared = {.dt = dt}}).value();
    std::map<uint64_t, PlayerState> players;

    void join(uint64_t id) {
        players[id] = {.mover = {.position = start}};
        net.join(id, players[id]).orAbort();
    }

    void tick(uint64_t now) {
        for (auto& player : players) {
            const uint64_t id = player.first;
            PlayerState& state = player.second;
            // A packet that is refused changes nothing, so there is nothing to do about it.
            toServer[id].deliver(now, [&](const auto& packet) { static_cast<void>(net.receive(id, packet)); });
            const PlayerCommand command = net.turn(id).value().command;
            game.step(state.mover, command, net.tick());
            net.setState(id, state).orAbort();                                           // For its own client.
            net.show(characterReplica(id, game.mover, state.mover, command)).orAbort();  // For the others.
        }
        net.finishTick([&](uint64_t id, std::span<const std::byte> packet) { toClient[id].send(packet, now); });
    }
};

struct Client {
    explicit Client(uint64_t player) : id(player) {}

    uint64_t id;
    Game game;
    NetClient net = NetClient::create({.shared = {.dt = dt}}).value();
    int corrections = 0;

    void frame(uint64_t now, const PlayerCommand& wanted) {
        const auto rules = [&](PlayerState& state, const PlayerCommand& command, const PredictedStep& step) {
            game.step(state.mover, command, step.tick);
        };
        toClient[id].deliver(now, [&](const auto& packet) {
            const Result<Reconciliation> heard = net.receive(packet, rules);
            if (heard && heard->outcome == Reconciliation::Outcome::corrected) ++corrections;
        });
        net.update(dt, [&] { return wanted; }, rules).value();
        if (const auto packet = net.packet(); !packet.empty()) toServer[id].send(packet, now);
    }
};

int main() {
    Server server;
    Client you(1), watcher(2);
    server.join(you.id);
    server.join(watcher.id);

    uint64_t now = 0;
    const auto tick = [&](const PlayerCommand& command) {
        you.frame(now, command);
        watcher.frame(now, {});
        server.tick(now++);
    };
    while (!you.net.playing()) tick({});  // A client first times the way to the server and back.

    play(tick, [&] {
        const MoverState& truth = server.players[you.id].mover;
        std::printf("You see z = %.1f, and the server has %.1f.", you.net.visualPosition().z, truth.position.z);
        std::vector<Replica> others;
        watcher.net.interpolated(others);
        for (const Replica& other : others) std::printf(" The watcher sees %.1f.", other.pose.position.z);
        std::printf(" Corrections: %d.\n", you.corrections);
        if (truth.ground == island) std::puts("The server says that you have won!");
    });
}
