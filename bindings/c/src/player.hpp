#pragma once

#include "surefoot/net/replica.hpp"
#include "values.hpp"

// The values that a server and a client have in common.

namespace surefoot::c {

inline PlayerCommand fromC(const sf_player_command& command) { return sameBytes<PlayerCommand>(command); }
inline sf_player_command toC(const PlayerCommand& command) { return sameBytes<sf_player_command>(command); }
sf_player_state toC(const PlayerState& state);
sf_replica toC(const Replica& replica);

sf_status readControls(const sf_controls* controls, PlayerCommand& command);
sf_status readPlayerState(const sf_player_state* given, PlayerState& state);
sf_status readReplica(const sf_replica* given, Replica& replica);

}  // namespace surefoot::c
