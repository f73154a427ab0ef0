#include "logic/pilot.hpp"

#include "surefoot/motion/plane_character.hpp"

namespace surefoot::viewer {

void Pilot::listen(const Wish& wish, double heading, bool strafes) {
    if (wish.jump != wish_.jump) {
        jumpPressed_ = jumpPressed_ || wish.jump;
        jumpReleased_ = !wish.jump;
    }
    dropPressed_ = dropPressed_ || wish.drop;
    flyToggled_ = flyToggled_ != (wish.fly && !wish_.fly);
    noclipToggled_ = noclipToggled_ != (wish.noclip && !wish_.noclip);
    wish_ = wish;
    heading_ = heading;
    strafes_ = strafes;
}

void Pilot::forget() {
    jumpPressed_ = jumpReleased_ = dropPressed_ = false;
    flyToggled_ = noclipToggled_ = false;
    crouchSent_.reset();
}

void Pilot::steerWalk(const auto& character, std::vector<Input>& inputs) const {
    const Node hero = character.host();
    const auto [right, forward] = wish_.move;
    if (strafes_ || wish_.move != Vec2{}) {
        const double heading = strafes_ ? heading_ : heading_ + std::atan2(-right, forward);
        const double yaw = heading - headingOf(poseOf(hero.parentMatrix()).rotation);
        if (yaw != character.yaw()) inputs.push_back({hero.id(), input::Yaw{yaw}});
    }
    const input::Move move = strafes_ ? input::Move{forward, right} : input::Move{std::hypot(forward, right), 0};
    if (std::hypot(move.forward - character.intentForward(), move.right - character.intentRight()) > 1e-9) {
        inputs.push_back({hero.id(), move});
    }
    if (jumpPressed_) inputs.push_back({hero.id(), input::Jump{}});
}

void Pilot::steerModes(const SweptCharacter& character, std::vector<Input>& inputs) const {
    const std::string& id = character.host().id();
    const MoverInput& sent = character.input();
    if (wish_.sprint != sent.sprint) inputs.push_back({id, input::Sprint{wish_.sprint}});
    if (flyToggled_) inputs.push_back({id, input::Fly{!sent.fly}});
    if (noclipToggled_) inputs.push_back({id, input::Noclip{!sent.noclip}});
    const bool floats = sent.fly || sent.noclip || character.moverState().mode == ModeId::swimming;
    const double rise = floats ? (wish_.jump ? 1.0 : 0.0) - (wish_.crouch ? 1.0 : 0.0) : 0;
    if (rise != sent.rise) inputs.push_back({id, input::Rise{rise}});
}

void Pilot::steer(Node hero, std::vector<Input>& inputs) {
    if (const auto swept = hero.get<SweptCharacter>()) {
        steerWalk(*swept, inputs);
        steerModes(*swept, inputs);
        if (jumpReleased_) inputs.push_back({hero.id(), input::ReleaseJump{}});
        if (crouchSent_ != wish_.crouch) inputs.push_back({hero.id(), input::Crouch{wish_.crouch}});
        const bool drops = dropPressed_ || wish_.drop;
        if (drops != swept->input().dropThrough) inputs.push_back({hero.id(), input::DropThrough{drops}});
    } else if (const auto plane = hero.get<PlaneCharacter>()) {
        steerWalk(*plane, inputs);
    }
    forget();
    crouchSent_ = wish_.crouch;
}

}  // namespace surefoot::viewer
