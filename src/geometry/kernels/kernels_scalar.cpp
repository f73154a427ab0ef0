#include <cmath>

#include "geometry/kernels/kernels.hpp"
#include "geometry/kernels/pack_list.hpp"

#define SUREFOOT_KERNEL SUREFOOT_INLINE

namespace surefoot::detail {
namespace scalar {

using Floats = float;
using Mask = bool;
constexpr uint32_t width = 1;

SUREFOOT_KERNEL Floats splat(float value) { return value; }
SUREFOOT_KERNEL Floats load(const float* from) { return *from; }
SUREFOOT_KERNEL void store(Floats value, float* to) { *to = value; }
SUREFOOT_KERNEL Floats min(Floats a, Floats b) { return a < b ? a : b; }
SUREFOOT_KERNEL Floats max(Floats a, Floats b) { return a > b ? a : b; }
SUREFOOT_KERNEL Floats abs(Floats value) { return std::abs(value); }
SUREFOOT_KERNEL Floats sqrt(Floats value) { return std::sqrt(value); }
SUREFOOT_KERNEL Floats select(Mask mask, Floats yes, Floats no) { return mask ? yes : no; }
SUREFOOT_KERNEL Mask both(Mask a, Mask b) { return a && b; }
SUREFOOT_KERNEL Mask butNot(Mask a, Mask b) { return a && !b; }
SUREFOOT_KERNEL uint32_t bitsOf(Mask mask) { return mask ? 1 : 0; }
SUREFOOT_KERNEL float leastOf(Floats value) { return value; }
SUREFOOT_KERNEL float greatestOf(Floats value) { return value; }
SUREFOOT_KERNEL float laneOf(Floats value, size_t /*lane*/) { return value; }

#include "geometry/kernels/kernel_body.hpp"

}  // namespace scalar

const Kernels& scalarKernels() { return *scalar::kernelTable(); }

}  // namespace surefoot::detail

#undef SUREFOOT_KERNEL
