#pragma once

#include "surefoot/character/character_system.hpp"

namespace surefoot::detail {

/// If the contact is with a dynamic body, gives that body the impulse of an inelastic collision with `pushMass`. It
/// cannot leave a body faster than the character, however light the body is.
void push(const PhysicsWorld& world, const CharacterContact& touch, const PushSettings& settings, double footY);

}  // namespace surefoot::detail
