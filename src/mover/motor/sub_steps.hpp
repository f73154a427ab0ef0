#pragma once

#include "mover/motor/step_context.hpp"

// Each sub-step is at most `longestSubStep` long, horizontally and vertically.

namespace surefoot::detail {

/// Contacts that face up more than this are lifted over by a ground cast instead of slid along.
inline double liftableNormalY(const StepContext& context) {
    return std::max(context.walkableNormalY, tolerance::liftableNormalY);
}

/// The same on foot. A capsule too short to raise its bottom by the step height lifts over steeper contacts instead.
inline double steppableNormalY(const StepContext& context) {
    const double shortfall = context.stepHeight - 2 * context.halfHeight;
    if (shortfall <= 0) return liftableNormalY(context);
    return std::clamp(1 - shortfall / context.reach, tolerance::leastSteppableNormalY, liftableNormalY(context));
}

/// Into how many sub-steps `travel` cuts a move.
SUREFOOT_INLINE double subStepsOf(const StepContext& context, const Vec3& move) {
    double longest = context.longestSubStep();
    if (context.stepHeight > 2 * context.halfHeight) {
        // What a sub-step leaves for the ground cast to find must still be touched below the lower sphere's centre.
        const double normalY = steppableNormalY(context);
        longest = std::min(longest, context.reach * normalY * normalY);
    }
    const double extentSquared = std::max(move.x * move.x + move.z * move.z, move.y * move.y);
    return extentSquared <= longest * longest ? 1 : std::ceil(std::sqrt(extentSquared) / longest);
}

/// Where a character is expected to go in the next few sub-steps.
SUREFOOT_INLINE Vec3 leadOf(const StepContext& context, const Vec3& subStep) {
    constexpr double subStepsAhead = 8;
    return subStep * subStepsAhead + upBy(context.state.grounded ? 0 : -context.reach);
}

/// Whether the capsule, known to be clear at `clearY`, is also clear higher up at `position`; if not, what it meets.
std::optional<Encounter> obstacleOverhead(StepContext& context, const Vec3& position, double clearY);

/// Moves a grounded character horizontally, following the ground. It may leave the ground.
void groundSubStep(StepContext& context, const Vec3& move);
enum class CreaseMove : uint8_t {
    stood,
    unsupported,  ///< No crease or ground bears it there.
    blocked,      ///< It would only slide back.
};
/// The same along a crease. It changes the character only if that `stood`.
CreaseMove creaseSubStep(StepContext& context, const Vec3& move);
/// Moves an airborne character. It may land.
void airSubStep(StepContext& context, const Vec3& move);

/// Lands a character that is already as good as touching the ground, and returns whether it did.
bool landInPlace(StepContext& context);

/// Takes a whole step's movement in sub-steps.
void travel(StepContext& context, const Vec3& move);
/// The same for a character that never lands, and slides along everything alike.
void travelFreely(StepContext& context, const Vec3& move);

}  // namespace surefoot::detail
