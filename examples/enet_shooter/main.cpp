// A dedicated server and bots that shoot at each other among lifts and crates, over ENet on the loopback address.
//
//   example-enet-shooter            a server and five bots play for 30 seconds, as fast as the processor allows
//   example-enet-shooter server     a server alone, for 30 real seconds; it prints its port
//   example-enet-shooter bot PORT   a bot that joins that server, for 10 real seconds

#include <charconv>
#include <chrono>
#include <list>
#include <thread>

#include "bot.hpp"
#include "server.hpp"

namespace {

constexpr int ticksInASecond = 60;

void printScore(const Bot& bot) {
    std::printf("bot: %d updates, %d corrections, %d ticks on platforms, %d hits on screen\n", bot.updates,
                bot.corrections, bot.ticksOnPlatforms, bot.hitsOnScreen);
}

void printScore(const Server& server) {
    std::printf("server: confirmed %d of %d hits, and refused %d packets\n", server.confirmedHits, server.claimedHits,
                server.refusedPackets);
}

void runInRealTime(int seconds, const std::function<void(double now)>& frame) {
    const auto start = std::chrono::steady_clock::now();
    for (int tick = 0; tick < seconds * ticksInASecond; ++tick) {
        std::this_thread::sleep_until(start + std::chrono::duration<double>(tick * netSettings.dt));
        frame(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
}

/// A bot joins every other second, and the first leaves half way.
bool playTogether(Server& server) {
    std::list<Bot> bots;
    for (int tick = 0; tick < 30 * ticksInASecond; ++tick) {
        const double now = tick * netSettings.dt;
        if (tick % (2 * ticksInASecond) == 0 && bots.size() < 5) bots.emplace_back(server.link.port(), 2 + tick);
        if (tick == 15 * ticksInASecond) bots.front().quit();
        server.tick(now);
        for (Bot& bot : bots) bot.frame(now, netSettings.dt);
    }
    bool wentWell = server.playerCount() == 4 && server.refusedPackets == 0 && server.claimedHits > 100 &&
                    server.confirmedHits > 0.9 * server.claimedHits;
    for (const Bot& bot : bots) {
        printScore(bot);
        wentWell = wentWell && bot.ticksOnPlatforms > 100 && bot.corrections < bot.updates / 10;
    }
    return wentWell;
}

int runServer(bool alone) {
    Server server;
    if (!server.link) {
        std::fputs("Could not open a socket on the loopback address.\n", stderr);
        return 1;
    }
    std::printf("port %d\n", server.link.port());
    std::fflush(stdout);
    if (alone) runInRealTime(30, [&](double now) { server.tick(now); });
    const bool wentWell = alone || playTogether(server);
    printScore(server);
    return wentWell ? 0 : 1;
}

int runBot(uint16_t port) {
    Bot bot(port, std::random_device()());
    double before = 0;
    runInRealTime(10, [&](double now) { bot.frame(now, now - std::exchange(before, now)); });
    bot.quit();
    printScore(bot);
    return bot.updates > 0 ? 0 : 1;
}

int runAs(const std::vector<std::string_view>& words) {
    if (words.empty() || (words.size() == 1 && words[0] == "server")) return runServer(!words.empty());
    if (uint16_t port = 0; words.size() == 2 && words[0] == "bot") {
        const char *first = std::to_address(words[1].begin()), *last = std::to_address(words[1].end());
        if (std::from_chars(first, last, port).ptr == last && port != 0) return runBot(port);
    }
    std::fputs("usage: example-enet-shooter [server | bot PORT]\n", stderr);
    return 2;
}

}  // namespace

int main(int argc, char** argv) {
    if (enet_initialize() != 0) return 1;
    const int status = runAs({argv + 1, argv + argc});
    enet_deinitialize();
    return status;
}
