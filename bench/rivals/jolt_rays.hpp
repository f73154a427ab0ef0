#pragma once

#include <functional>

#include "surefoot/geometry/queries.hpp"

namespace surefoot::bench {

/// A function that casts all of `rays` at `level` in Jolt, finds each hit's normal, and returns how many hit. The rays'
/// directions have length 1 and their distances are finite.
std::function<size_t()> joltRayCaster(const TriangleMesh& level, const std::vector<Ray>& rays);

}  // namespace surefoot::bench
