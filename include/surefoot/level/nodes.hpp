#pragma once

#include <string>

#include "surefoot/level/level.hpp"
#include "surefoot/scene/node.hpp"

namespace surefoot {

/// Appends to `parent` a node called `id`, with a child for each part, trigger and body. A body's colliders and joints
/// are its children. Each has its name, and `id` followed by "-1", "-2" and so on. Refuses an id in use and an invalid
/// mesh.
Result<Node> addLevel(Node parent, Level level, const std::string& id = "level");

}  // namespace surefoot
