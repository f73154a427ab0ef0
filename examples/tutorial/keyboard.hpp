// keyboard.hpp: turns keys into commands.
#pragma once

#include <iostream>
#include <sstream>
#include <string>
#include <surefoot/math/trigonometry.hpp>
#include <surefoot/net/player_command.hpp>

#include "level.hpp"

constexpr uint16_t glideButton = 1;  // One of the 16 bits of PlayerControls::held.
constexpr int ticksInAWord = 30;

class Keyboard {
public:
    // Call it once in each tick, with the keys that are down.
    PlayerCommand read(const std::string& keys) {
        const auto down = [&](char key) { return keys.find(key) != std::string::npos; };
        const auto axis = [&](char plus, char minus) { return (down(plus) ? 1.0 : 0.0) - (down(minus) ? 1.0 : 0.0); };
        yaw_ += axis('q', 'e') * math::pi / 2 * dt;
        const PlayerControls controls{.forward = axis('w', 's'),
                                      .right = axis('d', 'a'),
                                      .yaw = yaw_,
                                      .pitch = -0.4,
                                      .jump = down('j') && !jumpWasDown_,
                                      .jumpReleased = !down('j'),
                                      .held = down('g') ? glideButton : uint16_t{0}};
        jumpWasDown_ = down('j');
        return PlayerCommand(controls);
    }

private:
    double yaw_ = 0;
    bool jumpWasDown_ = false;
};

// Stands in for a window's loop. It calls `tick` with each command, and `show` after each line that is typed.
inline void play(FunctionRef<void(const PlayerCommand&)> tick, FunctionRef<void()> show) {
    Keyboard keyboard;
    for (std::string line; std::getline(std::cin, line); show()) {
        std::istringstream words(line);
        for (std::string keys; words >> keys;) {
            for (int i = 0; i < ticksInAWord; ++i) tick(keyboard.read(keys));
        }
    }
}
