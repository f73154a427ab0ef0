#pragma once

#include <array>

#include "surefoot/geometry/shape.hpp"

namespace surefoot {

/// The corners of one triangle of what `triangulate` gives for a triangle mesh or a height field.
[[nodiscard]] std::array<Vec3, 3> triangleOf(const Shape& shape, size_t index);

}  // namespace surefoot
