// An authoritative server and two predicting clients play ten seconds of a game, as fast as they can. They take turns
// in one process, but share nothing except UDP packets on 127.0.0.1.

#include <chrono>
#include <cstdio>
#include <exception>
#include <thread>

#include "client.hpp"
#include "server.hpp"

namespace {

/// Clients start this many ticks early, so that their inputs reach the server in time.
constexpr uint64_t clientLead = 10;
constexpr uint64_t mostFrames = finalTick + 5000;

struct Connection {
    explicit Connection(uint32_t player) : client(player), clientEnd(2 * player), serverEnd(2 * player + 1) {
        clientEnd.connectTo(serverEnd);
        serverEnd.connectTo(clientEnd);
    }

    Client client;
    Link clientEnd;
    Link serverEnd;
};

using Connections = std::array<Connection, playerCount>;

void playFrame(uint64_t frame, Server& server, Connections& connections) {
    for (size_t player = 0; player < playerCount; ++player) {
        auto& [client, clientEnd, serverEnd] = connections[player];
        while (const auto packet = clientEnd.receive()) client.receive(*packet);
        client.step();
        clientEnd.send(client.packet());
        while (const auto packet = serverEnd.receive()) server.receive(player, *packet);
    }
    if (frame >= clientLead) server.step();
    for (Connection& connection : connections) connection.serverEnd.send(server.packet());
}

bool playMatch() {
    Server server;
    Connections connections{Connection(0), Connection(1)};
    const auto finished = [](const Connection& connection) { return connection.client.finished(); };
    for (uint64_t frame = 0; frame < mostFrames && !std::ranges::all_of(connections, finished); ++frame) {
        playFrame(frame, server, connections);
        // On a busy machine even loopback packets can take a while.
        if (frame > finalTick) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }

    bool success = true;
    std::printf("server: guessed %d inputs that came too late\n", server.guessedInputs());
    for (const auto& [client, clientEnd, serverEnd] : connections) {
        const bool agrees = client.finished() && client.players() == server.players();
        std::printf("client: %d packets lost, %d predictions exact, %d corrected (by up to %.2f m); ends %s\n",
                    clientEnd.lostPackets() + serverEnd.lostPackets(), client.agreements, client.corrections,
                    client.largestCorrection, agrees ? "in agreement" : "IN DISAGREEMENT");
        success = success && agrees && client.corrections > 0 && client.agreements > client.corrections;
    }
    return success;
}

}  // namespace

int main() {
    try {
        return playMatch() ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "udp-prediction: %s\n", error.what());
        return 1;
    }
}
