#include "mover/modes/built_in.hpp"

#include "mover/modes/steering.hpp"

namespace surefoot::detail {

bool onlyWalks(const MoverSettings& settings) {
    const Feel& feel = settings.feel;
    return settings.abilities == Abilities{} && settings.maxDrop == infinity && !feel.crouchJump &&
           feel.sprintScale == 1 && feel.airDrag == 0 && feel.slopeLaunch == 0 && feel.airStepHeight == 0 &&
           feel.arenaAcceleration == 0;
}

bool mayWalkPlainly(const MoverSettings& settings) {
    return settings.maxDrop == infinity && settings.feel.slopeLaunch == 0 && settings.feel.arenaAcceleration == 0;
}

bool walksPlainly(const MoverSettings& settings, const MoverState& state, const MoverInput& input) {
    const Abilities& can = settings.abilities;
    if (input.fly || input.noclip || (bitsOfAny(state.modeVector) | bitsOfAny(state.wallRunSpent)) != 0) return false;
    // Water is looked for as if it stood.
    if (state.crouched && (can.slideStartSpeed > 0 || can.swimSpeed > 0)) return false;
    return state.grounded || (can.mantleHeight == 0 && can.wallRunTime == 0 && can.wallJumpSpeed == 0 &&
                              settings.feel.airDrag == 0 && settings.feel.airStepHeight == 0);
}

ModeId stepBuiltIn(Motor& motor, MoverInput& input) {
    const Abilities& can = motor.settings().abilities;
    MoverState& state = motor.state();
    // Walking drops through by itself, after it has crouched.
    if (input.dropThrough && !state.grounded) motor.dropThrough();
    if (can.flySpeed > 0 && (input.fly || input.noclip)) {
        fly(motor, input);
        return input.noclip ? ModeId::noclip : ModeId::flying;
    }
    if (state.mode == ModeId::mantling && continueMantle(motor, input)) return ModeId::mantling;
    if (const ModeId mode = can.climbSpeed > 0 ? climb(motor, input) : ModeId::walking; mode != ModeId::walking)
        return mode;
    state.modeVector = {};
    if (const ModeId mode = can.swimSpeed > 0 ? swim(motor, input) : ModeId::walking; mode != ModeId::walking)
        return mode;
    if (can.mantleHeight > 0 && startMantle(motor, input)) return ModeId::mantling;
    if ((can.wallRunTime > 0 || can.wallJumpSpeed > 0) && runOnWall(motor, input)) return ModeId::wallRunning;
    // A document does not hold the ground's slope, which these two need.
    if (state.grounded && state.ground == SurfaceId::none &&
        (can.slideStartSpeed > 0 || motor.settings().feel.slopeLaunch > 0))
        motor.moveBy({});
    if (can.slideStartSpeed > 0 && slideCrouched(motor, input)) return ModeId::sliding;
    walkWithExtras(motor, input);
    return ModeId::walking;
}

}  // namespace surefoot::detail
