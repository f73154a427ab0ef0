#include "player.hpp"

#include "objects.hpp"

namespace surefoot::c {

sf_player_state toC(const PlayerState& state) {
    sf_player_state result{.size = sizeof(sf_player_state), .mover = toC(state.mover)};
    static_assert(sizeof result.game == sizeof state.game);
    std::memcpy(result.game, state.game.data(), sizeof result.game);
    return result;
}

sf_replica toC(const Replica& replica) {
    return {.size = sizeof(sf_replica),
            .mode = static_cast<uint8_t>(replica.mode),
            .grounded = replica.grounded,
            .crouched = replica.crouched,
            .id = replica.id,
            .type = replica.type,
            .data = replica.data,
            .pose = toC(replica.pose),
            .velocity = toC(replica.velocity),
            .yaw = replica.yaw,
            .pitch = replica.pitch,
            .half_height = replica.halfHeight};
}

sf_status readControls(const sf_controls* controls, PlayerCommand& command) {
    SF_NEED(controls);
    SF_TRY(requireGoodFlags("controls", *controls));
    command = PlayerCommand({.forward = controls->forward,
                             .right = controls->right,
                             .rise = controls->rise,
                             .yaw = controls->yaw,
                             .pitch = controls->pitch,
                             .jump = controls->jump != 0,
                             .jumpReleased = controls->jump_released != 0,
                             .crouch = controls->crouch != 0,
                             .sprint = controls->sprint != 0,
                             .dropThrough = controls->drop_through != 0,
                             .held = controls->held,
                             .pressed = controls->pressed});
    return ok;
}

sf_status readPlayerState(const sf_player_state* given, PlayerState& state) {
    sf_player_state value = toC(PlayerState{});
    SF_TRY(readStruct("state", given, value));
    SF_TRY(readState("state.mover", &value.mover, sizeof value.mover, state.mover));
    std::memcpy(state.game.data(), value.game, sizeof value.game);
    return ok;
}

sf_status readReplica(const sf_replica* given, Replica& replica) {
    sf_replica value = toC(Replica{});
    SF_TRY(readStruct("replica", given, value));
    replica = {.id = value.id,
               .type = value.type,
               .data = value.data,
               .pose = fromC(value.pose),
               .velocity = fromC(value.velocity),
               .yaw = value.yaw,
               .pitch = value.pitch,
               .halfHeight = value.half_height,
               .mode = static_cast<ModeId>(value.mode),
               .grounded = value.grounded != 0,
               .crouched = value.crouched != 0};
    return ok;
}

}  // namespace surefoot::c

using namespace surefoot;
using namespace surefoot::c;

sf_status sf_stable_id(const char* name, uint64_t* id) {
    return guarded([&] {
        SF_NEED(name);
        SF_NEED(id);
        return give(id, stableId(name));
    });
}

sf_status sf_player_command_from_controls(const sf_controls* controls, sf_player_command* command) {
    return guarded([&] {
        PlayerCommand rounded;
        SF_TRY(readControls(controls, rounded));
        SF_NEED(command);
        return give(command, toC(rounded));
    });
}

sf_status sf_player_command_to_controls(const sf_player_command* command, sf_controls* controls) {
    return guarded([&] {
        SF_NEED(command);
        SF_NEED(controls);
        const PlayerControls given = fromC(*command).controls();
        *controls = {.forward = given.forward,
                     .right = given.right,
                     .rise = given.rise,
                     .yaw = given.yaw,
                     .pitch = given.pitch,
                     .jump = given.jump,
                     .jump_released = given.jumpReleased,
                     .crouch = given.crouch,
                     .sprint = given.sprint,
                     .drop_through = given.dropThrough,
                     .held = given.held,
                     .pressed = given.pressed};
        return ok;
    });
}

sf_status sf_player_command_to_input(const sf_player_command* command, sf_input* input, uint32_t inputSize) {
    return guarded([&] {
        SF_NEED(command);
        return giveStruct("input", input, inputSize, toC(fromC(*command).moverInput()));
    });
}

sf_status sf_player_command_aim(const sf_player_command* command, const sf_state* state, uint32_t stateSize,
                                sf_vec3* direction) {
    return guarded([&] {
        SF_NEED(command);
        SF_READ_STATE(read, state, stateSize);
        SF_NEED(direction);
        return give(direction, toC(fromC(*command).aim(read)));
    });
}

sf_status sf_player_state_init(sf_player_state* state, uint32_t size) {
    return guarded([&] { return giveStruct("state", state, size, toC(PlayerState{})); });
}

sf_status sf_replica_init(sf_replica* replica, uint32_t size) {
    return guarded([&] { return giveStruct("replica", replica, size, toC(Replica{})); });
}

sf_status sf_replica_of_character(uint64_t id, const sf_mover* mover, const sf_state* state, uint32_t stateSize,
                                  const sf_player_command* command, sf_replica* replica) {
    return guarded([&] {
        SF_USE(mover);
        SF_READ_STATE(read, state, stateSize);
        SF_NEED(command);
        return giveStruct("replica", replica, toC(characterReplica(id, mover->core(), read, fromC(*command))));
    });
}
