#pragma once

#include "surefoot/character/swept_character.hpp"

namespace surefoot::course {

/// The floor, the walls and the four sides of the track. It leaves 14 m free in each direction from the origin.
void addTrack(Node root);
/// Spreads runners along the track.
std::vector<SweptCharacter> addRunners(Node root, size_t count);

}  // namespace surefoot::course
