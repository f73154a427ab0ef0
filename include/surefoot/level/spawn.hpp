#pragma once

#include "surefoot/level/level.hpp"

namespace surefoot {

/// Where to centre `body` so that it stands clear of everything, just above open floor. It prefers wide, level floor
/// within walls to roofs, ledges and the insides of solids. The same level always gives the same place.
/// Refuses a level with no floor on which the capsule fits.
[[nodiscard]] Result<Vec3> findSpawn(const Level& level, const Capsule& body = {.radius = 0.4, .halfHeight = 0.5});

}  // namespace surefoot
