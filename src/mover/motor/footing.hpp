#pragma once

#include "mover/motor/step_context.hpp"

namespace surefoot::detail {

enum class Footing : uint8_t { ground, tooSteep, tooHigh };

/// Whether a walker that sub-steps `distance` from where it stands may stand where a ground cast has touched.
/// It may ask the neighbourhood more, which ends the life of `touch.triangle`.
Footing judgeFooting(StepContext& context, const GroundHit& touch, double distance);
/// The same for a character that comes from the air, or does not know what it stands on.
bool isLandable(StepContext& context, const GroundHit& touch);

/// Makes a surface the character's ground. `surface` is null for a `GeometrySource`.
void standOn(StepContext& context, const Surface* surface, SurfaceId id, const Vec3& normal);
/// Leaves the ground with its vertical speed, and with its horizontal speed if the feel says so.
void leaveGround(const MoverSettings& settings, MoverState& state);
/// Reports a change of footing that a move has caused, with all that follows from it.
void fallOff(StepContext& context);

}  // namespace surefoot::detail
