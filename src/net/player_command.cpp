#include "surefoot/net/player_command.hpp"

#include <algorithm>
#include <array>

#include "base/float_mode.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

static_assert(sizeof(PlayerCommand) == 12);

/// From bit 0. Packets keep this order.
constexpr std::array commandFlags{&PlayerControls::jump, &PlayerControls::jumpReleased, &PlayerControls::crouch,
                                  &PlayerControls::sprint, &PlayerControls::dropThrough};

template <class Whole>
Whole roundedShare(double share) {
    const double clamped = std::isfinite(share) ? std::clamp(share, -1.0, 1.0) : 0;
    return static_cast<Whole>(std::lround(clamped * std::numeric_limits<Whole>::max()));
}

/// The lowest whole number has no opposite, and would be a little faster than an honest stick.
template <class Whole>
double shareOf(Whole whole) {
    return std::max(-1.0, static_cast<double>(whole) / std::numeric_limits<Whole>::max());
}

constexpr double commandYawStep = math::pi / 32768;

}  // namespace

PlayerCommand::PlayerCommand(const PlayerControls& controls) : held_(controls.held), pressed_(controls.pressed) {
    const StandardFloatMode floatMode;
    forward_ = roundedShare<int8_t>(controls.forward);
    right_ = roundedShare<int8_t>(controls.right);
    rise_ = roundedShare<int8_t>(controls.rise);
    pitch_ = roundedShare<int16_t>(controls.pitch / (math::pi / 2));
    if (std::isfinite(controls.yaw))
        yaw_ = static_cast<int16_t>(std::lround(std::fmod(controls.yaw, 2 * math::pi) / commandYawStep));
    for (size_t i = 0; i < commandFlags.size(); ++i)
        flags_ |= static_cast<uint8_t>(controls.*commandFlags[i] ? 1U << i : 0);
}

PlayerControls PlayerCommand::controls() const {
    const StandardFloatMode floatMode;
    PlayerControls controls{.forward = shareOf(forward_),
                            .right = shareOf(right_),
                            .rise = shareOf(rise_),
                            .yaw = yaw_ * commandYawStep,
                            .pitch = shareOf(pitch_) * (math::pi / 2),
                            .held = held_,
                            .pressed = pressed_};
    for (size_t i = 0; i < commandFlags.size(); ++i) controls.*commandFlags[i] = ((flags_ >> i) & 1) != 0;
    return controls;
}

MoverInput PlayerCommand::moverInput() const {
    const PlayerControls given = controls();
    return {.forward = given.forward,
            .right = given.right,
            .yaw = given.yaw,
            .jump = given.jump,
            .jumpReleased = given.jumpReleased,
            .crouch = given.crouch,
            .buttons = held_ | uint32_t{pressed_} << 16,
            .dropThrough = given.dropThrough,
            .rise = given.rise,
            .sprint = given.sprint};
}

Vec3 PlayerCommand::aim(const MoverState& state) const {
    const StandardFloatMode floatMode;
    const PlayerControls given = controls();
    const math::SinCos yaw = math::sinCos(given.yaw), pitch = math::sinCos(given.pitch);
    return rotate(state.frame, {-yaw.sin * pitch.cos, pitch.sin, -yaw.cos * pitch.cos});
}

}  // namespace surefoot
