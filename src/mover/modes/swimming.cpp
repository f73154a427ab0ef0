#include <algorithm>

#include "mover/modes/built_in.hpp"
#include "mover/modes/mode_tools.hpp"

namespace surefoot::detail {
namespace {

// As shares of its height. It starts to swim in deeper water than it stops in, so that a beach does not flicker.
constexpr double swimStopDepth = 0.6, swimStartDepth = 0.65, floatingDepth = 0.75;
/// In 1/s: how fast water takes a velocity that is not the swimmer's own. A dive from 3 m goes about 1 m under.
constexpr double waterDrag = 6;
/// In 1/s: the speed towards the surface for each metre to go. At a quarter of the drag it just does not bob.
constexpr double buoyancy = waterDrag / 4;
/// In metres. Nearer than this to where it floats, it can come to rest.
constexpr double floatingSlack = 2e-3;

std::optional<MotorVolume> waterAbove(const Motor& motor, double heightAboveFeet) {
    const Vec3 point = feetOf(motor) + Vec3{0, heightAboveFeet, 0};
    return motor.findVolume(VolumeKind::water, {point, point});
}

/// How far the surface is above the feet, given that it is above `wet`, or `most` if it is further. Halving serves
/// water of any shape, and volumes that are stacked.
double depthOfWater(const Motor& motor, double wet, double most) {
    constexpr int halvings = 14;
    if (waterAbove(motor, most)) return most;
    double dry = most;
    for (int i = 0; i < halvings; ++i) {
        const double middle = (wet + dry) / 2;
        (waterAbove(motor, middle) ? wet : dry) = middle;
    }
    return (wet + dry) / 2;
}

/// `below` is how far it is under the place where it would float.
double verticalStroke(const Motor& motor, double rise, double below) {
    const double speed = motor.settings().abilities.swimSpeed;
    if (rise < 0) return rise * speed;
    if (std::abs(below) < floatingSlack) return 0;
    // Being pulled down on to a beach would keep a slow swimmer from getting up it.
    if (below < 0 && motor.probe({0, -motor.settings().skinWidth, 0})) return 0;
    return std::min(below * buoyancy, std::max(rise, 0.5) * speed);
}

}  // namespace

ModeId swim(Motor& motor, MoverInput& input) {
    MoverState& state = motor.state();
    const MoverSettings& settings = motor.settings();
    // Of the standing capsule, so that crouching in a puddle is not swimming.
    const double height = 2 * (settings.halfHeight + skinRadius(motor));
    const double wet = height * (state.mode == ModeId::swimming ? swimStopDepth : swimStartDepth);
    const auto water = waterAbove(motor, wet);
    if (!water) return ModeId::walking;
    if (state.crouched) motor.setCrouched(false);

    const double afloat = height * floatingDepth;
    const double depth = depthOfWater(motor, wet, std::max(height, afloat + settings.abilities.swimSpeed / buoyancy));
    const Vec3 intent = intentWithRise(motor, input);
    const bool hasHeadOut = depth < height;
    if (hasHeadOut && intent.y >= 0) {
        if (const auto bank = ledgeAhead(motor, intent, depth + settings.abilities.climbOutHeight)) {
            mantleOnto(motor, input, *bank);
            return ModeId::mantling;
        }
    }

    takeHold(motor);
    Vec3 velocity = velocityToTakeOver(motor, input) + input.launch;
    if (input.jump && hasHeadOut && settings.takeOffSpeed() > 0) {
        velocity.y = std::max(velocity.y, settings.takeOffSpeed());
        motor.report().jumped = true;
    }
    // At the surface the wish to rise takes nothing from the stroke.
    Vec3 goal = (hasHeadOut && intent.y > 0 ? motor.intent(input) : intent) * settings.abilities.swimSpeed;
    goal.y = verticalStroke(motor, intent.y, depth - afloat);
    glide(motor, input, easeTowards(velocity, goal + water->velocity, waterDrag, motor.dt()));
    return ModeId::swimming;
}

}  // namespace surefoot::detail
