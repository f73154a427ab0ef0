#pragma once

#include <array>

#include "surefoot/math/trigonometry.hpp"

namespace surefoot::math {

/// The bits of `sinCos(angle)` and `sinCos(angle / 2)`, in little more than the time of one.
std::array<SinCos, 2> sinCosOfAngleAndHalf(double angle);
/// The same for four angles at once, which is quicker again: first their own, and then those of their halves.
std::array<SinCos, 8> sinCosOfAnglesAndHalves(const std::array<double, 4>& angles);

}  // namespace surefoot::math
