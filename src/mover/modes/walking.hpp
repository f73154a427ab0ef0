#pragma once

#include "surefoot/mover/motor.hpp"

namespace surefoot::detail {

/// Walking, jumping and falling: the mode that takes every step that no other has taken.
void walk(Motor& motor, const MoverInput& input);

}  // namespace surefoot::detail
