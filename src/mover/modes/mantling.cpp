#include <algorithm>

#include "mover/modes/built_in.hpp"
#include "mover/modes/mode_tools.hpp"

namespace surefoot::detail {

std::optional<Ledge> ledgeAhead(const Motor& motor, const Vec3& intent, double height) {
    if (levelPart(intent) == Vec3{}) return std::nullopt;
    const auto wall = motor.findWall(armsReach(motor));
    if (!wall) return std::nullopt;
    const Vec3 inward = normalized(-levelPart(wall->normal));
    if (dot(normalized(levelPart(intent)), inward) < pressingCos) return std::nullopt;
    // Far enough for the axis to be well over the top.
    return motor.findLedge(inward, wall->distance + skinRadius(motor) + armsReach(motor), height);
}

void mantleOnto(Motor& motor, const MoverInput& input, const Ledge& ledge) {
    takeHold(motor);
    setOwnVelocity(motor, {});
    motor.state().modeVector = ledge.position - motor.state().position;
    MoverInput calm = input;
    calm.launch = {};
    if (continueMantle(motor, calm)) motor.launch(input.launch);
}

bool startMantle(Motor& motor, const MoverInput& input) {
    const MoverSettings& settings = motor.settings();
    if (motor.state().grounded || input.launch != Vec3{}) return false;
    const auto ledge = ledgeAhead(motor, motor.intent(input), settings.abilities.mantleHeight);
    if (!ledge) return false;
    const double rising = std::max(motor.velocity().y, 0.0);
    const bool clearsIt = rising * rising > -2 * settings.gravity * ledge->height;
    // One who comes down on a flight of stairs has a ledge ahead too.
    if (clearsIt || ledge->height <= settings.stepHeight || motor.probe({0, -settings.stepHeight, 0})) return false;
    mantleOnto(motor, input, *ledge);
    return true;
}

bool continueMantle(Motor& motor, const MoverInput& input) {
    MoverState& state = motor.state();
    // It holds no velocity of its own meanwhile, so any that it has is a launch's, which knocks it off.
    const bool isKnockedOff = input.launch != Vec3{} || motor.velocity() != Vec3{};
    const Vec3 way = std::exchange(state.modeVector, {});
    if (way == Vec3{} || isKnockedOff) return false;
    const double reach = skinRadius(motor);
    const auto top = motor.findFloor(feetOf(motor) + way + Vec3{0, reach, 0}, 3 * reach, armsReach(motor));

    const double stroke = motor.settings().abilities.mantleSpeed * motor.dt();
    const double up = std::clamp(way.y, 0.0, stroke), across = length(levelPart(way));
    const bool arrives = up == std::max(way.y, 0.0) && across <= stroke - up;
    const Vec3 move = Vec3{0, up, 0} + (arrives ? levelPart(way) : normalized(levelPart(way)) * (stroke - up));
    const Vec3 carried = top ? top->velocity * motor.dt() : Vec3{};
    motor.moveBy(Vec3{0, up, 0} + carried, {.lands = false});
    motor.moveBy(levelPart(move), {.lands = false});
    setOwnVelocity(motor, {});
    if (arrives) {
        // So that it stands still on a ledge that moves.
        if (top && motor.settings().feel.keepPlatformMomentum) state.momentum = {top->velocity.x, top->velocity.z};
        if (const auto floor = motor.probe({0, -reach, 0}))
            motor.moveBy({0, -floor->distance - motor.settings().skinWidth, 0});
    } else if (top) {
        state.modeVector = way - move;
    }
    return true;
}

}  // namespace surefoot::detail
