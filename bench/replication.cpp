#include "harness.hpp"
#include "support/net_match.hpp"
#include "surefoot/geometry/shared_shape.hpp"
#include "surefoot/math/trigonometry.hpp"
#include "workloads.hpp"

namespace surefoot::bench {
namespace {

/// Players who run over steep hills 7 km from the origin. Each turns and nods in every tick, and now and then strafes,
/// stops or jumps.
class HillMatch : public NetMatch {
public:
    static constexpr double corner = 5000, width = 100;

    HillMatch(uint64_t count, double spread, const LinkQuality& link) {
        constexpr uint32_t cells = 50;
        TriangleMesh ground = hills(cells, width / cells);
        for (Vec3& vertex : ground.vertices) vertex = onGround(vertex.x + width / 2, vertex.z + width / 2);
        world.add(ground).value();
        MoverSettings settings = runner;
        settings.feel = Feel::shooter();
        mover = *Mover::create(settings);
        for (uint64_t id = 1; id <= count; ++id) {
            const double x = random.between(-spread, spread), z = random.between(-spread, spread);
            join(id, onGround(width / 2 + x, width / 2 + z) + Vec3{0, 1.5, 0}, link);
        }
        control = [this, spread](Player& player) { return wander(player, spread); };
    }

    Random random{1};

private:
    struct Habit {
        PlayerControls controls;
        double turnRate = 0;
    };

    static Vec3 onGround(double x, double z) {
        return {corner + x, 4 * math::sin(x / 4) * math::cos(z / 4), corner + z};
    }

    PlayerControls wander(const Player& player, double spread) {
        auto& [controls, turnRate] = habits_[player.id];
        if (turnRate == 0 || random.chance(1.0 / 45)) {
            turnRate = random.between(-2, 2);
            controls.forward = random.chance(0.95) ? 1 : 0;
            controls.right = static_cast<double>(random.below(3)) - 1;
        }
        const Vec3 inward = onGround(width / 2, width / 2) - player.client.state().mover.position;
        if (std::max(std::abs(inward.x), std::abs(inward.z)) > spread) {
            turnRate = 4 * std::remainder(math::atan2(-inward.x, -inward.z) - controls.yaw, 2 * math::pi);
            controls.forward = 1;
        }
        controls.yaw += turnRate * stepSeconds;
        controls.pitch = 0.3 * math::sin(now * 1.5 + static_cast<double>(player.id));
        controls.jump = random.chance(1.0 / 240);
        return controls;
    }

    std::map<uint64_t, Habit> habits_;
};

constexpr int settlingTicks = 120;

struct Showing {
    double bytesEach = 0, kilobits = 0;
    std::vector<double> errors;
};

/// Every tenth client compares all that it shows, in each frame, with where the server had it at that time.
Showing watchHundredPlayers(const LinkQuality& link) {
    constexpr int ticks = 600;
    constexpr uint64_t count = 100;
    HillMatch match(count, 40, link);
    std::vector<std::vector<Vec3>> truth(1);
    std::vector<Replica> shown;
    Showing showing;
    for (int tick = -settlingTicks; tick < ticks; ++tick) {
        match.run(1);
        truth.emplace_back(1);
        for (auto& [id, player] : match.players) truth.back().push_back(player.state.mover.position);
        for (auto& [id, player] : match.players) {
            if (tick < 0) player.down.sentBytes = player.down.sentPackets = 0;
            if (tick < 0 || id % 10 != 0) continue;
            const auto [seen, fraction] = player.client.viewTime();
            player.client.interpolated(shown);
            for (const Replica& other : shown) {
                const Vec3 real = lerp(truth[seen][other.id], truth[seen + 1][other.id], fraction);
                showing.errors.push_back(100 * length(other.pose.position - real));
            }
            showing.errors.insert(showing.errors.end(), count - 1 - shown.size(), infinity);
        }
    }
    for (const auto& [id, player] : match.players) {
        const auto bytes = static_cast<double>(player.down.sentBytes);
        showing.bytesEach = std::max(showing.bytesEach, bytes / static_cast<double>(player.down.sentPackets * count));
        showing.kilobits = std::max(showing.kilobits, bytes * 8e-3 / (ticks * stepSeconds));
    }
    return showing;
}

void measureBandwidth(Report& report) {
    const Showing steady = watchHundredPlayers({.delay = poorLink.delay}), poor = watchHundredPlayers(poorLink);
    report.atMost("100 players: to the dearest client", steady.bytesEach, "B a player an update", 8);
    report.figure("100 players: at 30 updates a second", steady.kilobits, "kbit/s");
    report.atMost("100 players: furthest from the truth", quantile(steady.errors, 1), "cm", 1);
    report.atMost("100 players, poor link: to the dearest client", poor.bytesEach, "B a player an update", 8);
    report.atMost("100 players, poor link: 99% are shown within", quantile(poor.errors, 0.99), "cm", 1);
    report.figure("100 players, poor link: furthest from the truth", quantile(poor.errors, 1), "cm");
}

void measureCorrections(Report& report) {
    constexpr int ticks = 36000;
    HillMatch match(1, 40, poorLink);
    match.run(ticks);
    const NetMatch::Player& player = match.players.at(1);
    report.atMost("a lone player, poor link: corrected", 100.0 * player.corrections / ticks, "% of ticks", 1);
    report.figure("a lone player, poor link: sends",
                  static_cast<double>(player.up.sentBytes) * 8e-3 / (ticks * stepSeconds), "kbit/s");
}

/// Each player shoots ten times a second, at a spot anywhere on or beside another as it is drawn, so that many only
/// graze. The yaw of a shot is that tick's heading too.
class ShootingMatch : public HillMatch {
public:
    ShootingMatch() : HillMatch(8, 15, poorLink) {
        control = [this, wander = control](Player& player) { return shoot(player, wander(player)); };
        beforeStep = [this](Player& player, const PlayerTurn& turn) { judge(player, turn); };
    }

    void stepServer() override {
        std::vector<HitShape> capsules;
        capsules.reserve(players.size());
        for (const auto& [id, player] : players) {
            capsules.push_back(
                {capsule_, {.id = SurfaceId{100 + id}, .pose = {player.state.mover.position}, .owner = id}});
        }
        history_.record(server.tick(), world, capsules).orAbort();
        HillMatch::stepServer();
    }

    int hitsOnScreen = 0, hitsOnServer = 0;
    bool holdsFire = true;

private:
    PlayerControls shoot(const Player& player, PlayerControls controls) {
        player.client.interpolated(shown_);
        if (holdsFire || shown_.empty() || !random.chance(1.0 / 6)) return controls;
        const MoverState& own = player.client.state().mover;
        const Vec3 spot{random.between(-0.5, 0.5), random.between(-1, 1), random.between(-0.5, 0.5)};
        const Vec3 way = shown_[random.below(shown_.size())].pose.position + spot - mover.eye(own);
        controls.yaw = math::atan2(-way.x, -way.z);
        controls.pitch = math::atan2(way.y, length({way.x, 0, way.z}));

        Ray ray{mover.eye(own), PlayerCommand(controls).aim(own)};
        if (const auto wall = *castRay(world, ray)) ray.maxDistance = wall->distance;
        for (const Replica& other : shown_) {
            const auto hit = *castRayAt(ray, *capsule_, other.pose);
            if (!hit) continue;
            ray.maxDistance = hit->distance;
            controls.pressed = static_cast<uint16_t>(other.id);
        }
        hitsOnScreen += controls.pressed != 0 ? 1 : 0;
        return controls;
    }

    void judge(const Player& player, const PlayerTurn& turn) {
        const uint64_t victim = turn.command.controls().pressed;
        if (victim == 0) return;
        const Ray ray{mover.eye(player.state.mover), turn.command.aim(player.state.mover)};
        const auto hit = *history_.castRay(world, ray, turn.seen, {.ignoreOwners = {&player.id, 1}});
        hitsOnServer += hit && hit->owner == victim ? 1 : 0;
    }

    std::shared_ptr<const Shape> capsule_ = shareShape(Capsule{runner.radius, runner.halfHeight});
    SurfaceHistory history_ = *SurfaceHistory::create();
    std::vector<Replica> shown_;
};

void measureShots(Report& report) {
    ShootingMatch match;
    match.run(settlingTicks);
    match.holdsFire = false;
    match.run(36000);
    match.holdsFire = true;
    match.run(settlingTicks);
    report.figure("8 players, poor link: shots that hit on screen", match.hitsOnScreen, "shots");
    report.atLeast("8 players, poor link: those that hit on the server",
                   100.0 * match.hitsOnServer / match.hitsOnScreen, "%", 99);
}

/// The match is played once, and then a new server is timed alone on the same packets, as on a machine of its own.
void measureServerTick(Report& report) {
    constexpr int ticks = settlingTicks + 300;
    std::vector<std::vector<std::pair<uint64_t, std::vector<std::byte>>>> arrivals;
    std::vector<double> amongClients, alone;
    size_t bytesFirst = 0, bytesAgain = 0;
    {
        HillMatch match(256, 40, poorLink);
        // Clients at different distances acknowledge different updates, and so share less of the work.
        for (auto& [id, player] : match.players)
            player.up.quality.delay = player.down.quality.delay = match.random.between(0.03, 0.12);
        match.onPacket = [&](uint64_t id, const auto& packet) { arrivals.back().emplace_back(id, packet); };
        for (int tick = 0; tick < ticks; ++tick) {
            arrivals.emplace_back();
            const double seconds = cpuSeconds([&] { match.serve(); });
            if (tick >= settlingTicks) amongClients.push_back(1e3 * seconds);
            match.runClients();
        }
        for (const auto& [id, player] : match.players) bytesFirst += player.down.sentBytes;
    }
    HillMatch match(256, 40, poorLink);
    for (int tick = 0; tick < ticks; ++tick) {
        const double seconds = cpuSeconds([&] {
            for (const auto& [id, packet] : arrivals[tick]) match.server.receive(id, packet).orAbort();
            match.stepServer();
            match.server.finishTick([&](uint64_t /*player*/, auto packet) { bytesAgain += packet.size(); });
        });
        if (tick >= settlingTicks) alone.push_back(1e3 * seconds);
    }
    report.atMost("256 clients, all in view: a server's tick, median", quantile(alone, 0.5), "ms",
                  1e3 * stepSeconds / 4);
    report.figure("256 clients: 99% of ticks take at most", quantile(alone, 0.99), "ms");
    report.figure("256 clients: median, on the core of all clients and links", quantile(amongClients, 0.5), "ms");
    report.atMost("256 clients: the two runs' updates differ by",
                  std::abs(static_cast<double>(bytesFirst) - static_cast<double>(bytesAgain)), "B", 0);
}

void measureReplication(Report& report) {
    measureBandwidth(report);
    measureCorrections(report);
    measureShots(report);
    measureServerTick(report);
}

const Benchmark replication("replication", "a server and its clients, on simulated links", measureReplication);

}  // namespace
}  // namespace surefoot::bench
