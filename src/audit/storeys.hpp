#pragma once

#include "audit/floor_survey.hpp"

namespace surefoot::audit {

/// Divides the tiles, as `surveyFloor` orders them, into storeys, and draws the walls of each. A level is divided only
/// where one floor would hide another, so that hills stay on one map. There is always at least one storey.
[[nodiscard]] std::vector<Storey> storeysOf(const Course& course, std::span<const Solid> solids,
                                            std::span<const FloorTile> tiles);

/// The index of the storey that a floor at `height` belongs to.
[[nodiscard]] size_t storeyAt(std::span<const Storey> storeys, double height);

}  // namespace surefoot::audit
