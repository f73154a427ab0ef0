#pragma once

#include "support/matchers.hpp"
#include "support/net_match.hpp"

namespace surefoot {

/// On a wide floor at y = 0.
class FlatMatch : public NetMatch {
public:
    explicit FlatMatch(const NetServerDef& def = {}) : NetMatch(def) {
        world.add(Box{{900, 0.5, 900}}, {.pose = {{0, -0.5, 0}}}).value();
    }

    Player& enter(uint64_t id, const LinkQuality& link = {}, double x = 0) { return join(id, {x, 0.91, 0}, link); }
    /// Each command differs from the last, so that a guess is a correction.
    void runInCircles() {
        control = [](Player& player) {
            return PlayerControls{.forward = 1,
                                  .yaw = 0.02 * static_cast<double>(player.client.tick() + 50 * player.id)};
        };
    }
};

inline std::map<uint64_t, Replica> shownTo(const NetMatch::Player& player) {
    std::vector<Replica> replicas;
    player.client.interpolated(replicas);
    std::map<uint64_t, Replica> byId;
    for (const Replica& replica : replicas) byId[replica.id] = replica;
    return byId;
}

inline double ticksOf(const PastTime& time) { return static_cast<double>(time.tick) + time.fraction; }

inline constexpr auto standStill = [](PlayerState&, const PlayerCommand&, const PredictedStep&) {};

}  // namespace surefoot
