#include <algorithm>

#include "mover/modes/built_in.hpp"
#include "mover/modes/mode_tools.hpp"

namespace surefoot::detail {
namespace {

/// In m/s. A jump pushes off at this speed, which is also what keeps it from taking hold again in the same flight.
constexpr double ladderPushOff = 2;

/// A ladder's volume, seen as a slab.
struct Ladder {
    Vec3 along;   ///< Up its length, and of length 1.
    Vec3 normal;  ///< Level, and through its thinnest side, either way.
    Vec3 centre, velocity;
    double top = 0, bottom = 0;  ///< Above the feet.
    double halfThickness = 0;
};

/// `margin` is how far from the skin it may be.
std::optional<Ladder> findLadder(const Motor& motor, double margin) {
    const Vec3 axis{0, motor.halfHeight(), 0}, &position = motor.state().position;
    // As far down as the feet, so that one who stands over its top touches it.
    auto volume = motor.findVolume(VolumeKind::ladder, {feetOf(motor), position + axis, skinRadius(motor) + margin});
    if (!volume) return std::nullopt;
    auto& axes = volume->halfAxes;
    const auto steepness = [](const Vec3& each) { return std::abs(normalized(each).y); };
    std::swap(axes[0], *std::ranges::max_element(axes, {}, steepness));
    const Vec3& thin = lengthSquared(axes[1]) <= lengthSquared(axes[2]) ? axes[1] : axes[2];
    const double middle = volume->centre.y - feetOf(motor).y, half = std::abs(axes[0].y);
    return Ladder{normalized(axes[0].y < 0 ? -axes[0] : axes[0]),
                  normalized(levelPart(thin)),
                  volume->centre,
                  volume->velocity,
                  middle + half,
                  middle - half,
                  length(thin)};
}

/// How far the capsule's axis is from the ladder's middle, towards `outward`, at the height of `point`.
double offsetFrom(const Ladder& ladder, const Vec3& point, const Vec3& outward) {
    const Vec3 middle = ladder.centre + ladder.along * ((point.y - ladder.centre.y) / ladder.along.y);
    return dot(point - middle, outward);
}

/// The side of the ladder on which the character takes hold, if it does.
std::optional<Vec3> sideToHold(const Motor& motor, const Ladder& ladder, const Vec3& intent) {
    const MoverState& state = motor.state();
    const double step = motor.settings().stepHeight, reach = skinRadius(motor);
    const double heading = dot(normalized(intent), ladder.normal);
    if (std::abs(heading) < pressingCos) return std::nullopt;
    const Vec3 ahead = heading > 0 ? ladder.normal : -ladder.normal;
    if (state.grounded && ladder.bottom < -step - reach) {
        // From the top: it is about to walk out over the ladder, and there is no floor beyond.
        const double toGo = ladder.halfThickness + reach - offsetFrom(ladder, feetOf(motor), ahead);
        const Vec3 beyond = ahead * std::max(toGo, 0.0);
        if (!motor.probe(beyond) && !motor.findFloor(feetOf(motor) + beyond + Vec3{0, step, 0}, 2 * step + reach, 0))
            return ahead;
    }
    const bool facesIt = offsetFrom(ladder, state.position, ahead) < ladder.halfThickness;
    const bool isThrownClear = !state.grounded && dot(Vec3{state.momentum.x, 0, state.momentum.y} - ladder.velocity,
                                                      ahead) < -ladderPushOff / 2;
    if (!facesIt || isThrownClear || ladder.top < step + reach) return std::nullopt;
    // One who has just come up it stands behind it, with floor ahead and only the rails above.
    if (state.grounded && ladder.bottom < -step - reach && offsetFrom(ladder, state.position, ahead) > -reach / 2)
        return std::nullopt;
    return -ahead;
}

void jumpOffLadder(Motor& motor, MoverInput& input, const Ladder& ladder, const Vec3& outward) {
    setOwnVelocity(motor, {});
    motor.launch(ladder.velocity + outward * ladderPushOff + Vec3{0, motor.settings().takeOffSpeed(), 0});
    motor.report().jumped = true;
    input.jump = false;
}

}  // namespace

ModeId climb(Motor& motor, MoverInput& input) {
    MoverState& state = motor.state();
    const double speed = motor.settings().abilities.climbSpeed, reach = skinRadius(motor);
    const bool holds = state.mode == ModeId::climbing && state.modeVector != Vec3{};
    const Vec3 intent = motor.intent(input);
    if (input.launch != Vec3{} || (!holds && (intent == Vec3{} || input.jump))) return ModeId::walking;
    // Once it holds it may be a little further off, as it is when it has come over the top.
    const auto ladder = findLadder(motor, holds ? reach / 2 : 0);
    if (!ladder) return ModeId::walking;
    const auto side = holds ? (dot(state.modeVector, ladder->normal) > 0 ? ladder->normal : -ladder->normal)
                            : sideToHold(motor, *ladder, intent);
    if (!side) return ModeId::walking;
    const Vec3 outward = *side;
    // More speed than climbing gives has come from a launch, which knocks it off.
    if (holds && length(motor.velocity() - ladder->velocity) > 2 * speed) return ModeId::walking;
    if (input.jump) {
        jumpOffLadder(motor, input, *ladder, outward);
        return ModeId::walking;
    }

    const double effort = -dot(intent, outward);
    Vec3 velocity = ladder->along * (effort * speed) + (intent + outward * effort) * speed;
    if (effort > 0) {
        const double hips = motor.halfHeight() + reach;
        const double across =
            std::max(offsetFrom(*ladder, state.position, outward), 0.0) + ladder->halfThickness + reach;
        if (const auto ledge = motor.findLedge(-outward, across, hips)) {
            mantleOnto(motor, input, *ledge);
            return ModeId::mantling;
        }
        // With nothing to step onto it stops with its feet at the top.
        if (velocity.y * motor.dt() > ladder->top) velocity -= ladder->along * (effort * speed);
    } else if (const auto below =
                   effort < 0 ? motor.probe(ladder->along * (effort * speed * motor.dt())) : std::nullopt) {
        const bool isOverTop = ladder->bottom < -motor.settings().stepHeight - reach &&
                               offsetFrom(*ladder, feetOf(motor), outward) < ladder->halfThickness + reach;
        if (!isOverTop && motor.isWalkable(below->normal)) return ModeId::walking;
        if (isOverTop) velocity += outward * (-effort * speed);
    }
    if (state.crouched) motor.setCrouched(false);
    velocity += ladder->velocity;
    glide(motor, input, {velocity, velocity});
    state.modeVector = outward + Vec3{};
    return ModeId::climbing;
}

}  // namespace surefoot::detail
