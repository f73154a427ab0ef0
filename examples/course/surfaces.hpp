#pragma once

#include "surefoot/scene/node.hpp"

namespace surefoot::course {

/// A row of ice, mud, conveyors, one-way shelves and an unwalkable ramp, along the playground's south side.
void addSurfaces(Node root);

}  // namespace surefoot::course
