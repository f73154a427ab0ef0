#pragma once

#include <span>

#include "surefoot/geometry/shape.hpp"

namespace surefoot {

/// The closed surface around finite `points`, counter-clockwise from outside. Its vertices are the corners among
/// `points`, unchanged; a point that stands out by no more than rounding could explain is no corner. A flat cloud gives
/// both sides of its outline, and one in a line gives nothing.
[[nodiscard]] TriangleMesh convexHull(std::span<const Vec3> points);

}  // namespace surefoot
