#pragma once

#include "surefoot/net/replica.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot {

/// How a client's copy of a level relates to the server's.
struct PredictedLevelDef {
    uint64_t tick = 0;  ///< The server's tick at which the scene was as it is now.
    /// The ids of nodes whose bodies the client cannot foresee, such as a door that players open. They `follow` the
    /// server, as dynamic bodies do.
    std::vector<std::string> followed;
    /// If players are solid, their radius in metres. Each replica that has a `halfHeight` then blocks the player.
    double characterRadius = 0;
};

/// A client's copy of a server's `Simulation`, for predicting its own player in. It runs the platforms ahead, remembers
/// where they were for 256 ticks, and steps a character among them just as the server will.
class PredictedLevel {
public:
    /// Takes a simulation of the server's scene, with the same `dt` and whatever systems of yours move its platforms.
    /// It removes the swept characters' nodes. Refuses a bad radius, and an id in `followed` that names no body.
    static Result<PredictedLevel> create(Simulation simulation, const PredictedLevelDef& def = {});
    ~PredictedLevel();
    PredictedLevel(PredictedLevel&& other) noexcept;
    PredictedLevel& operator=(PredictedLevel&& other) noexcept;

    /// The step from `tick` to the next, for a state `withStableIds`. The report names this copy's own surfaces.
    /// Refuses a tick that is before the first or no longer remembered. It runs on by at most 256 ticks in a call, and
    /// refuses a tick that this does not reach.
    Result<MoverReport> step(const Mover& mover, MoverState& state, const MoverInput& input, uint64_t tick);
    /// Puts each dynamic or followed body, and each solid player, where `NetClient::latest` has it. A body that has had
    /// a replica and has none now blocks nothing until it has one again.
    void follow(std::span<const Replica> replicas);

    /// As it stands after the furthest step, for drawing and for rays. Spawn and remove what the server does, under the
    /// same node ids, but leave the stepping to `step`.
    [[nodiscard]] Simulation& simulation() const;

private:
    class Parts;
    explicit PredictedLevel(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace surefoot
