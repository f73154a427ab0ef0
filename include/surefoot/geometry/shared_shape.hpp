#pragma once

#include <memory>

#include "surefoot/geometry/shape.hpp"

namespace surefoot {

/// For colliders and surfaces to share. The tree of a mesh or height field is built when it is first needed, and then
/// serves every instance in every world for as long as the shape lives, snapshots included.
[[nodiscard]] std::shared_ptr<const Shape> shareShape(Shape shape);

/// The same, but builds the tree now, so that adding the shape to a world is quick. Call it on any thread. It changes
/// no result. Refuses what `validate` refuses, and a mesh or height field that is too large for any world.
[[nodiscard]] Result<std::shared_ptr<const Shape>> prepareShape(Shape shape);

}  // namespace surefoot
