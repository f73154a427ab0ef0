#pragma once

#include <bit>
#include <cstring>
#include <string_view>

#include "surefoot/mover/mover.hpp"
#include "surefoot/net/player_command.hpp"

// What a `NetServer` and a `NetClient` have in common.

namespace surefoot {

/// A server and its clients must have the same settings. Each refuses the other's packets if they do not.
struct NetSettings {
    double dt = 1.0 / 60;           ///< Seconds in a tick, from 0.001 to 1.
    uint32_t updateInterval = 2;    ///< Each client gets an update once in this many ticks, from 1 to 16.
    double resolution = 1.0 / 128;  ///< The metres to which replicas' positions are rounded, from 0.00001 to 1.
    uint32_t maxReplicas = 4096;    ///< How many there may be at once, from 1 to 65,536.
    uint64_t match = 0;  ///< Yours. Change it with the map or the rules, so that packets of another match are refused.
};

/// An id that follows from a name alone, and is never 0. Give it to a surface, a replica or a player, and every
/// machine will agree on it, whatever else each has added or removed.
[[nodiscard]] uint64_t stableId(std::string_view name);

/// All that a player's own client predicts, and that the server sends it exactly.
struct PlayerState {
    MoverState mover;
    /// The state of your rules, such as stamina or ammunition. Zeros at its end are not sent.
    std::array<std::byte, 128> game{};

    /// `Game` is plain data without padding. The bytes come from the server, so use numbers in it, not `bool`s.
    template <class Game>
    [[nodiscard]] Game gameAs() const {
        static_assert(sizeof(Game) <= sizeof game);
        std::array<std::byte, sizeof(Game)> bytes;
        std::memcpy(bytes.data(), game.data(), bytes.size());
        return std::bit_cast<Game>(bytes);
    }
    template <class Game>
    void setGame(const Game& value) {
        static_assert(std::is_trivially_copyable_v<Game> && sizeof(Game) <= sizeof game);
        std::memcpy(game.data(), &value, sizeof value);
    }

    friend bool operator==(const PlayerState&, const PlayerState&) = default;
};

/// What clients are shown of a character or a body.
struct Replica {
    uint64_t id = 0;    ///< Yours, and not 0. A player is not sent the replica that has its own id.
    uint32_t type = 0;  ///< Yours, such as which model to draw.
    uint32_t data = 0;  ///< Yours, such as health or an animation. It costs nothing while it stays the same.
    Pose pose;          ///< A character's rotation is its `MoverState::frame`, which leaves the yaw out.
    Vec3 velocity;      ///< In m/s. A client works it out; the server does not read it.

    // For characters.

    double yaw = 0;  ///< This and `pitch` are rounded to 1/1,024 of a turn, and shown from -pi to pi.
    double pitch = 0;
    double halfHeight = 0;  ///< Of its capsule as it is now, in metres.
    ModeId mode = ModeId::walking;
    bool grounded = false;
    bool crouched = false;
};

/// The replica of a character that has just taken a step with `command`.
[[nodiscard]] Replica characterReplica(uint64_t id, const Mover& mover, const MoverState& state,
                                       const PlayerCommand& command);

}  // namespace surefoot
