#pragma once

#include "surefoot/scene/node.hpp"

// Things that hang on joints. Each stands on `base`, and extends along its X.
namespace surefoot::course {

/// It swings both ways in its frame, and closes itself.
void addDoor(Node parent, const Pose& base);
void addSeesaw(Node parent, const Pose& base);
/// Twenty planks between two towers, with a ramp up to each.
void addRopeBridge(Node parent, const Pose& base);

}  // namespace surefoot::course
