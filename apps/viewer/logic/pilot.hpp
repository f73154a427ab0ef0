#pragma once

#include <optional>
#include <vector>

#include "logic/controls.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/simulation/input.hpp"

namespace surefoot::viewer {

/// Turns the wishes of frames into the inputs of steps. A tap between two steps is not lost.
class Pilot {
public:
    /// `heading` is the camera's yaw. The hero faces that way if it `strafes`, and otherwise the way that it walks.
    void listen(const Wish& wish, double heading, bool strafes);
    /// Appends only what changes the character on `hero`, which keeps recordings short.
    void steer(Node hero, std::vector<Input>& inputs);
    /// Call it when the hero has been through steps that this did not steer.
    void forget();

private:
    void steerWalk(const auto& character, std::vector<Input>& inputs) const;
    void steerModes(const SweptCharacter& character, std::vector<Input>& inputs) const;

    Wish wish_;
    double heading_ = 0;
    bool strafes_ = false, jumpPressed_ = false, jumpReleased_ = false, dropPressed_ = false;
    bool flyToggled_ = false, noclipToggled_ = false;
    std::optional<bool> crouchSent_;
};

}  // namespace surefoot::viewer
