#pragma once

#include "surefoot/geometry/shape.hpp"

namespace surefoot {

/// No point of a valid shape is further than this from its origin.
[[nodiscard]] double reachOf(const Shape& shape);

/// A 3D shape whose section in the XY plane is the valid 2D shape given. Flat-sided ones are made deeper than any
/// overlap within the plane can be, so that the shortest way out of one is never along Z.
[[nodiscard]] Shape extruded(const Shape& shape);

}  // namespace surefoot
