#pragma once

#include "surefoot/scene/node.hpp"

namespace surefoot::course {

/// A place for each built-in mode, and a small planet, beyond the playground's south wall. Each has a node of the type
/// "place", where a visitor starts.
void addPark(Node root);

}  // namespace surefoot::course
