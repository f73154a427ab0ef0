#pragma once

#include <algorithm>
#include <cstdio>
#include <surefoot/base/bytes.hpp>
#include <surefoot/document/document.hpp>
#include <surefoot/math/trigonometry.hpp>
#include <surefoot/multiplayer/predicted_level.hpp>
#include <surefoot/net/client.hpp>
#include <utility>

#include "game.hpp"
#include "link.hpp"

/// A client without a screen, which runs about and shoots at whoever it sees.
class Bot {
public:
    Bot(uint16_t port, uint32_t seed) : link_(1, seed), server_(link_ ? link_.connect(port) : nullptr), random_(seed) {}

    void frame(double now, double elapsed) {
        using namespace surefoot;
        if (server_ == nullptr) return;
        const auto rules = [this](PlayerState& state, const PlayerCommand& command, const PredictedStep& step) {
            // It refuses only while it catches up with a far tick. The server then corrects the player.
            static_cast<void>(level_->step(mover_, state.mover, applyRules(state, command).input, step.tick));
        };
        const auto hear = [&](ENetPeer* /*peer*/, Link::Bytes packet) {
            if (!level_) return;
            const Result<Reconciliation> heard = net_.receive(packet, rules);
            ++updates;
            corrections += heard && heard->outcome == Reconciliation::Outcome::corrected ? 1 : 0;
        };
        link_.poll(now, {.connected = [](ENetPeer* /*peer*/) {},
                         .disconnected = [this](ENetPeer* /*peer*/) { server_ = nullptr; },
                         .message = [this](ENetPeer* /*peer*/, Link::Bytes bytes) { load(bytes); },
                         .packet = hear});
        if (!level_ || server_ == nullptr) return;

        net_.latest(latest_);
        level_->follow(latest_);
        net_.update(elapsed, [this] { return PlayerCommand(decide()); }, rules).value();
        if (const Link::Bytes packet = net_.packet(); !packet.empty()) link_.sendPacket(now, server_, packet);
        // A game would now draw these, its own player at `net_.visualPosition()`, and the level's platforms.
        net_.interpolated(drawn_);
    }

    void quit() {
        if (server_ != nullptr) link_.disconnect(std::exchange(server_, nullptr));
    }

    int updates = 0, corrections = 0, hitsOnScreen = 0, ticksOnPlatforms = 0;

private:
    void load(Link::Bytes welcome) {
        using namespace surefoot;
        ByteReader in(welcome);
        const uint64_t tick = in.readVarint();
        Result<Scene> scene = parseScene(std::string(in.readText()), builtInSerializers());
        auto simulation = scene ? Simulation::create(*std::move(scene), {.dt = netSettings.dt}) : scene.error();
        auto level = simulation ? PredictedLevel::create(*std::move(simulation), {.tick = tick}) : simulation.error();
        if (level) {
            level_ = *std::move(level);
        } else {
            std::fprintf(stderr, "The server's level is refused: %s\n", level.error().describe().c_str());
        }
    }

    double between(double low, double high) { return low + (high - low) * static_cast<double>(random_() % 1000) / 999; }

    /// Stands in for a person, who runs for a spot while facing another player.
    surefoot::PlayerControls decide() {
        using namespace surefoot;
        const MoverState& self = net_.state().mover;
        ticksOnPlatforms += self.riding ? 1 : 0;
        if (random_() % 120 == 0) goal_ = {between(-10, 10), 0, between(-6, 6)};
        const auto enemy = std::ranges::find(drawn_, soldierType, &Replica::type);
        const Vec3 error{between(-0.4, 0.4), between(-0.8, 0.8), between(-0.4, 0.4)};
        const Vec3 look = (enemy != drawn_.end() ? enemy->pose.position + error : goal_) - mover_.eye(self);
        const double yaw = math::atan2(-look.x, -look.z);
        const Vec3 way = rotate(rotationAbout({0, 1, 0}, -yaw), goal_ - self.position);
        PlayerControls controls{.forward = -way.z,
                                .right = way.x,
                                .yaw = yaw,
                                .pitch = math::atan2(look.y, length({look.x, 0, look.z})),
                                .jump = random_() % 200 == 0,
                                .sprint = true};
        if (enemy == drawn_.end() || net_.state().gameAs<Soldier>().reload > 0) return controls;

        Ray shot{mover_.eye(self), PlayerCommand(controls).aim(self)};
        if (const auto cover = *level_->simulation().world().castRay(shot)) shot.maxDistance = cover->distance;
        const auto hit = castRayAt(shot, Capsule{soldierSettings.radius, enemy->halfHeight}, enemy->pose);
        const bool hits = hit && hit->has_value();
        controls.pressed = hits ? fireButton | sawAHit : fireButton;
        hitsOnScreen += hits ? 1 : 0;
        return controls;
    }

    Link link_;
    ENetPeer* server_;
    std::mt19937 random_;
    surefoot::Mover mover_ = *surefoot::Mover::create(soldierSettings);
    surefoot::NetClient net_ = *surefoot::NetClient::create({.shared = netSettings});
    std::optional<surefoot::PredictedLevel> level_;
    std::vector<surefoot::Replica> latest_, drawn_;
    surefoot::Vec3 goal_;
};
