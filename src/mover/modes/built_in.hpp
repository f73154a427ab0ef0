#pragma once

#include "mover/modes/walking.hpp"

// The built-in modes. Each is written on the public motor alone, as a mode of your own would be. Those that return a
// bool return whether they have taken the step.

namespace surefoot::detail {

/// Whether `walk` does all that these settings ask for.
bool onlyWalks(const MoverSettings& settings);

// For the stride, which may take a step only if `stepBuiltIn` would do no more than `walk` at a sprint or not.

/// False for settings that change every step on foot.
bool mayWalkPlainly(const MoverSettings& settings);
/// For a walker that takes no action in this step, and is near no volume if it `heedsVolumes`.
bool walksPlainly(const MoverSettings& settings, const MoverState& state, const MoverInput& input);
inline bool heedsVolumes(const MoverSettings& settings) {
    return settings.abilities.swimSpeed > 0 || settings.abilities.climbSpeed > 0;
}

/// Gives the step to the first mode that wants it, and returns which that was.
ModeId stepBuiltIn(Motor& motor, MoverInput& input);

void fly(Motor& motor, const MoverInput& input);
bool continueMantle(Motor& motor, const MoverInput& input);
bool startMantle(Motor& motor, const MoverInput& input);
/// These two give `mantling` at the top or the bank, and `walking` if they have not taken the step.
ModeId climb(Motor& motor, MoverInput& input);
ModeId swim(Motor& motor, MoverInput& input);
/// It may jump off a wall and leave the move to walking.
bool runOnWall(Motor& motor, MoverInput& input);
bool slideCrouched(Motor& motor, const MoverInput& input);
/// Walking, with all the settings that `walk` leaves out.
void walkWithExtras(Motor& motor, const MoverInput& input);

// Parts that one mode lends to another.

/// The top of the wall that `intent` presses at, if that is at most `height` above the feet.
std::optional<Ledge> ledgeAhead(const Motor& motor, const Vec3& intent, double height);
/// Takes the first step of pulling up onto it.
void mantleOnto(Motor& motor, const MoverInput& input, const Ledge& ledge);
/// `Motor::moveBy` on the ground, with `maxDrop` and `slopeLaunch`.
void moveOnFoot(Motor& motor, const Vec3& displacement);
/// In place of `planWalk`.
PlannedMove planArena(Motor& motor, const MoverInput& input, double moveSpeed);
/// Makes the move if it is along a face that is too steep to stand on.
bool surf(Motor& motor, const Vec3& displacement);
/// In place of `Motor::moveBy` on the ground, for a character with a `maxDrop`.
void moveShortOfDrops(Motor& motor, const Vec3& displacement);

}  // namespace surefoot::detail
