#pragma once

#include <surefoot/net/replica.hpp>

// What the server and the bots share: the settings, and the rules that are predicted.

constexpr surefoot::NetSettings netSettings{.match = 1};
constexpr surefoot::MoverSettings soldierSettings{
    .radius = 0.3, .halfHeight = 0.6, .moveSpeed = 4, .feel = {.acceleration = 50, .braking = 50, .sprintScale = 1.6}};
constexpr uint32_t soldierType = 1;

/// Bits of `PlayerControls::pressed`. The second is only for the score at the end: the server never takes its word.
constexpr uint16_t fireButton = 1, sawAHit = 2;

/// The game's part of a `PlayerState`.
struct Soldier {
    double fatigue = 0;  ///< Seconds of sprinting that it has yet to recover from.
    double reload = 0;   ///< Seconds until it can fire.
};

struct Action {
    surefoot::MoverInput input;
    bool fires = false;
};

/// What a command comes to, given the player's state.
inline Action applyRules(surefoot::PlayerState& state, const surefoot::PlayerCommand& command) {
    auto soldier = state.gameAs<Soldier>();
    Action action{command.moverInput(), (command.controls().pressed & fireButton) != 0 && soldier.reload <= 0};
    action.input.sprint = action.input.sprint && soldier.fatigue < 2;
    soldier.fatigue = std::fmax(0, soldier.fatigue + (action.input.sprint ? netSettings.dt : -netSettings.dt / 2));
    soldier.reload = action.fires ? 0.2 : std::fmax(0, soldier.reload - netSettings.dt);
    state.setGame(soldier);
    return action;
}
