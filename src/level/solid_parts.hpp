#pragma once

#include "surefoot/level/level.hpp"

namespace surefoot::level {

/// The static ones, then those of bodies.
inline std::vector<const LevelPart*> solidPartsOf(const Level& level) {
    std::vector<const LevelPart*> solids;
    solids.reserve(level.parts.size());
    for (const LevelPart& part : level.parts) solids.push_back(&part);
    for (const LevelBody& body : level.bodies) {
        for (const LevelPart& part : body.parts) {
            if (!part.collider.sensor) solids.push_back(&part);
        }
    }
    return solids;
}

}  // namespace surefoot::level
