#include "logic/controls.hpp"

#include <algorithm>

namespace surefoot::viewer {
namespace {

constexpr double deadZone = 0.18, radiansPerPixel = 0.0025, radiansPerSecond = 2.6, slowShare = 0.35;

/// Sticks never rest at 0. What is left outside the dead zone starts again from 0, so that slow walks are possible.
Vec2 beyondDeadZone(const Vec2& stick) {
    const double reach = std::hypot(stick.x, stick.y);
    if (!(reach > deadZone)) return {};
    const double factor = (std::min(reach, 1.0) - deadZone) / (1 - deadZone) / reach;
    return {stick.x * factor, stick.y * factor};
}

Vec2 combined(const Vec2& keys, const Vec2& stick, double factor) {
    const Vec2 live = beyondDeadZone(stick);
    const Vec2 sum{keys.x + live.x, keys.y + live.y};
    factor /= std::max(std::hypot(sum.x, sum.y), 1.0);
    return {sum.x * factor, sum.y * factor};
}

}  // namespace

Wish wishOf(const Devices& devices, double elapsed) {
    const Vec2 turn = combined(devices.lookKeys, devices.lookStick, radiansPerSecond * elapsed);
    return {.move = combined(devices.moveKeys, devices.moveStick, devices.slow ? slowShare : 1),
            .look = {turn.x + devices.mouse.x * radiansPerPixel, turn.y + devices.mouse.y * radiansPerPixel},
            .zoom = std::pow(0.88, devices.wheel),
            .jump = devices.jump,
            .crouch = devices.crouch,
            .drop = devices.drop,
            .sprint = devices.sprint,
            .fly = devices.fly,
            .noclip = devices.noclip};
}

}  // namespace surefoot::viewer
