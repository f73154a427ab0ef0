#include "mover/modes/built_in.hpp"
#include "mover/modes/mode_tools.hpp"

namespace surefoot::detail {

void fly(Motor& motor, const MoverInput& input) {
    // In 1/s: quick enough to place a camera by, and slow enough not to jerk it.
    constexpr double response = 8;
    MoverState& state = motor.state();
    state.modeVector = {};
    if (input.crouch != state.crouched) motor.setCrouched(input.crouch);
    takeHold(motor);
    const Vec3 goal = intentWithRise(motor, input) * (motor.settings().abilities.flySpeed * sprintFactor(motor, input));
    const Easing velocity = easeTowards(velocityToTakeOver(motor, input) + input.launch, goal, response, motor.dt());
    if (!input.noclip) return glide(motor, input, velocity);

    setOwnVelocity(motor, velocity.end);
    motor.report().wantedVelocity = levelPart(velocity.mean);
    state.position += velocity.mean * motor.dt() + input.displacement;
    state.pressedBy = SurfaceId::none;
    state.pressNormal = {};
}

}  // namespace surefoot::detail
