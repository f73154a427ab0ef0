#pragma once

#include <array>

#include "surefoot/math/vector.hpp"

namespace surefoot {

/// A symmetric 3 x 3 matrix, column-major, in kg m².
using InertiaTensor = std::array<double, 9>;

/// How a body's mass is spread, in the body's own frame.
struct MassProperties {
    double mass = 0;  ///< Kilograms.
    Vec3 centerOfMass;
    InertiaTensor inertiaTensor{};  ///< About the centre of mass. In a 2D world only element 8 counts.
};

}  // namespace surefoot
