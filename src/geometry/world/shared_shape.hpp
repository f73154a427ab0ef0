#pragma once

#include "geometry/bvh/packed_mesh.hpp"
#include "surefoot/geometry/shared_shape.hpp"

namespace surefoot::detail {

/// Whether it is a triangle mesh or a height field.
[[nodiscard]] bool isTriangles(const Shape& shape);

/// The triangles of a valid mesh or height field, packed in its own frame. They are built once for a shape that came
/// from `shareShape`, and on each call for any other.
[[nodiscard]] std::shared_ptr<const PackedMesh> packedTrianglesOf(const std::shared_ptr<const Shape>& shape);

/// Around the numbers in a 3D shape, so that an absurd one is refused before it is rounded to floats.
[[nodiscard]] Bounds roughBounds(const Shape& shape, const Pose& pose);

}  // namespace surefoot::detail
