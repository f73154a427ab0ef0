#pragma once

#include "mover/motor/step_context.hpp"

namespace surefoot::detail {

enum class Footing : uint8_t { ground, tooSteep, tooHigh };

/// Whether a walker that sub-steps `distance` from where it stands may stand where a ground cast has touched.
Footing judgeFooting(StepContext& context, const GroundHit& touch, double distance);
/// The same for a character that comes from the air, or does not know what it stands on.
bool isLandable(StepContext& context, const GroundHit& touch);

}  // namespace surefoot::detail
