#pragma once

#include "mover/motor/step_context.hpp"

namespace surefoot::detail {

/// A disc of one level triangle, with nothing else of the level within reach of a capsule that stands on it. A step
/// there has left the height as it was. Nothing in that sum depends on where in the disc it is done, so every further
/// step that stays inside would find the same.
struct OpenFloor {
    Vec3 centre;  ///< Of the capsule.
    double radius = 0;
    SurfaceId ground = SurfaceId::none;
    // What it was found for.
    uint64_t levelStamp = 0;
    uint64_t mover = 0;
    uint64_t self = 0;
    bool crouched = false;

    [[nodiscard]] bool holds(const Vec3& position) const {
        const double x = position.x - centre.x, z = position.z - centre.z;
        return x * x + z * z < radius * radius;
    }
};

/// The radius of such a disc round a character that stands on the face of `floor`; 0 if it is not worth having.
double radiusOfOpenFloor(const StepContext& context, const LevelScope& scope, const LevelHints& hints,
                         const TriangleRef& floor);

}  // namespace surefoot::detail
