#pragma once

#include <functional>
#include <memory>

#include "surefoot/geometry/surface_history.hpp"
#include "surefoot/net/replica.hpp"

namespace surefoot {

/// What only the server needs to know.
struct NetServerDef {
    NetSettings shared;
    uint64_t tick = 0;  ///< The first, at most 2^40. With a `Simulation`, its `stepNumber`.
    /// The most bytes in an update, from 200 to 65,536. The player's own state and one replica go even if they are
    /// more.
    uint32_t packetBytes = 1200;
    double interestRadius = infinity;  ///< A replica enters a player's view at this many metres, and leaves a tenth on.
    /// How far into the past a shot may reach, from 0 to 1,000. Keep it below the `HistorySettings::ticks` that you
    /// use.
    uint32_t maxRewindTicks = 40;
    /// If set, it multiplies a replica's priority for one player, and 0 hides the replica from that player. It is asked
    /// in each update for each replica in range, and must not use the server.
    std::function<double(uint64_t player, const Replica& replica)> interest;
};

/// How a replica competes for room in updates.
struct ReplicaOptions {
    double priority = 1;  ///< From 0.001 to 1,000. When not all fit, one with twice as much goes about twice as often.
    bool everywhere = false;  ///< Its distance from a player neither hides it nor lowers its priority.
};

/// What a player does in the present tick.
struct PlayerTurn {
    PlayerCommand command;
    /// The moment at which the player saw the others, for `SurfaceHistory` or `LagCompensator`. It is never in the
    /// future, before the server's first tick or more than `maxRewindTicks` ago.
    PastTime seen;
    /// No command came in time. It is the last one less its presses, and after half a second just its look and crouch.
    bool guessed = false;
};

/// The server's end of a multiplayer game: bytes in and bytes out, over links that may lose, repeat and reorder them.
/// It moves nothing itself. In each tick, step each player by its `turn`, tell it the results, and call `finishTick`.
/// Use it from one thread at a time.
class NetServer {
public:
    /// Refuses a bad setting by name.
    static Result<NetServer> create(NetServerDef def = {});
    ~NetServer();
    NetServer(NetServer&& other) noexcept;
    NetServer& operator=(NetServer&& other) noexcept;

    /// At any tick. Refuses an id that is 0 or has joined, and a state that `validate` refuses.
    Status join(uint64_t player, const PlayerState& state);
    /// Also hides the replica with that id. Returns whether there was such a player.
    bool leave(uint64_t player);

    /// Takes a packet of a `NetClient`, whatever its bytes. Refuses an unknown player, and a packet that is damaged, or
    /// of another version, match or settings. Of two commands for one tick the first counts.
    Status receive(uint64_t player, std::span<const std::byte> packet);
    /// There is one for each tick, however many commands a client sends. Refuses an unknown player.
    [[nodiscard]] Result<PlayerTurn> turn(uint64_t player) const;

    /// The player's state after this tick's step. Refuses an unknown player, and a state that `validate` refuses.
    Status setState(uint64_t player, const PlayerState& state);
    /// Adds or changes a replica, which stays so until it is shown again or hidden. Refuses, by field, an id of 0, a
    /// number that is not finite, a place beyond 1e9 m, a bad priority and more than `maxReplicas`.
    Status show(const Replica& replica, const ReplicaOptions& options = {});
    /// Returns whether there was such a replica.
    bool hide(uint64_t id);

    /// Goes on to the next tick, and calls `send` for each player whose update is due. `send` must not use the server,
    /// and the packet lasts only until it returns.
    void finishTick(FunctionRef<void(uint64_t player, std::span<const std::byte> packet)> send);
    [[nodiscard]] uint64_t tick() const;

private:
    struct Parts;
    explicit NetServer(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace surefoot
