#pragma once

#include "mover/motor/step_context.hpp"

namespace surefoot::detail {

/// How deep a character may press into others.
inline double pushDepthOf(const MoverSettings& settings, const PushSettings& push) {
    return push.characterPush * settings.radius * tolerance::pushDepthShare;
}

/// Walks the character away from those that it overlaps, by its share of each overlap: the heavier gives way less. The
/// others take their shares in their own steps. What is left of the overlaps is allowed for the rest of the step.
void partFromCharacters(StepContext& context);

}  // namespace surefoot::detail
