#pragma once

#include <array>

#include "surefoot/math/trigonometry.hpp"

namespace surefoot::math {

/// The bits of `sinCos(angle)` and `sinCos(angle / 2)`, in little more than the time of one.
std::array<SinCos, 2> sinCosOfAngleAndHalf(double angle);

}  // namespace surefoot::math
