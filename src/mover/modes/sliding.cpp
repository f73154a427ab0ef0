#include <algorithm>

#include "mover/modes/built_in.hpp"
#include "mover/modes/mode_tools.hpp"

namespace surefoot::detail {
namespace {

/// In m/s²: how hard an intent to one side bends a slide. It is enough to aim it, and too little to turn a corner.
constexpr double slideSteering = 4;
/// A slide that is slowing down ends at this share of `slideStartSpeed`, so that it does not end as it begins.
constexpr double slideEndShare = 0.5;

}  // namespace

bool slideCrouched(Motor& motor, const MoverInput& input) {
    MoverState& state = motor.state();
    const MoverSettings& settings = motor.settings();
    const Abilities& can = settings.abilities;
    const bool leaves = input.jump || state.jumpBufferLeft > 0 || input.launch != Vec3{} || input.displacement.y > 0;
    if (!input.crouch || !state.grounded || state.wedged || leaves || input.rootMotion || input.dropThrough)
        return false;
    const Vec3 before = velocityToTakeOver(motor, input), heading = normalized(before);
    const double speed = length(before), dt = motor.dt();
    if (state.mode != ModeId::sliding) {
        // Walking while crouched starts none, however fast. Landing crouched does.
        const double crouchWalk = settings.moveSpeed * settings.feel.crouchSpeedScale;
        if (speed < can.slideStartSpeed || (state.crouched && speed < crouchWalk + can.slideStartSpeed * slideEndShare))
            return false;
    }

    // The level parts of gravity along the face, and of friction against the way that it goes.
    const Vec3 face = motor.isWalkable(state.groundFaceNormal) ? state.groundFaceNormal : Vec3{0, 1, 0};
    const double load = std::max(-settings.gravity, 0.0) * face.y, gradient = dot(heading, face) / face.y;
    const Vec3 pull = levelPart(face) * load;
    const SurfaceMaterial* ground = motor.groundMaterial();
    const double friction =
        can.slideFriction * (ground != nullptr ? ground->traction : 1) * load / std::sqrt(1 + gradient * gradient);
    if (speed < can.slideStartSpeed * slideEndShare && dot(pull, heading) <= friction) return false;

    const Vec3 pulled = before + pull * dt, intent = motor.intent(input);
    const Vec3 bent = pulled + (intent - heading * dot(intent, heading)) * (slideSteering * dt);
    const Vec3 after = normalized(bent) * std::max(length(pulled) - friction * dt, 0.0), mean = (before + after) * 0.5;
    if (!state.crouched) motor.setCrouched(true);
    setOwnVelocity(motor, after);
    motor.report().wantedVelocity = mean + levelPart(input.displacement) / dt;
    moveOnFoot(motor, mean * dt + input.displacement);
    motor.pushBodies(mean);
    return true;
}

}  // namespace surefoot::detail
