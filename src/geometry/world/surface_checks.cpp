#include "geometry/world/surface_checks.hpp"

#include "base/checks.hpp"
#include "geometry/world/surface.hpp"

namespace surefoot::detail {

Status requireSurfaceShape(const Shape* shape) {
    if (shape == nullptr) return Error{"shape", "is missing"};
    if (const Status valid = validate(*shape); !valid) return valid.error().within("shape");
    if (!is3d(*shape)) return Error{"shape", "is a " + std::string(typeName(*shape)) + ", which is not a 3D shape"};
    return {};
}

Status acceptMotion(SurfaceMotion& motion) {
    constexpr double limit = 1e12;
    SUREFOOT_TRY(requireWithin("linearVelocity", length(motion.linearVelocity), 0, limit));
    SUREFOOT_TRY(requireWithin("angularVelocity", length(motion.angularVelocity), 0, limit));
    SUREFOOT_TRY(requireWithin("inverseMass", motion.inverseMass, 0, limit));
    SUREFOOT_TRY(requireWithin("centre", length(motion.centre), 0, limit));
    for (const double moment : {motion.inverseInertia.x, motion.inverseInertia.y, motion.inverseInertia.z})
        SUREFOOT_TRY(requireNonNegative("inverseInertia", moment));
    SUREFOOT_TRY(requireFinite("inertiaAxes", motion.inertiaAxes));
    motion.inertiaAxes = withUnitRotation({{}, motion.inertiaAxes}).rotation;
    return {};
}

}  // namespace surefoot::detail
