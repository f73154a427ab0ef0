#pragma once

#include "surefoot/geometry/collision_world.hpp"

// What a surface must satisfy, whether a `CollisionWorld` is given it or a `GeometrySource` describes it.

namespace surefoot::detail {

/// A valid 3D shape.
Status requireSurfaceShape(const Shape* shape);

inline Status requireWithinWorld(const Bounds& bounds) {
    constexpr double limit = 1e9;
    if (contains(boundsAround({}, {limit, limit, limit}), bounds)) return {};
    return Error{"position", "puts part of the shape more than 1e9 m from the origin"};
}

/// Also brings its axes to length 1.
Status acceptMotion(SurfaceMotion& motion);

}  // namespace surefoot::detail
