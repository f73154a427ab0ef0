#include <algorithm>
#include <cmath>

#include "geometry/kernels/cast_kernels.hpp"

#define SUREFOOT_KERNEL SUREFOOT_INLINE

namespace surefoot::detail {
namespace scalar_casts {

using Floats = float;
using Ints = int32_t;
using Mask = bool;
constexpr uint32_t width = 1;

SUREFOOT_KERNEL Floats splat(float value) { return value; }
SUREFOOT_KERNEL Floats load(const float* from) { return *from; }
SUREFOOT_KERNEL Floats min(Floats a, Floats b) { return a < b ? a : b; }
SUREFOOT_KERNEL Floats max(Floats a, Floats b) { return a > b ? a : b; }
SUREFOOT_KERNEL Floats abs(Floats value) { return std::abs(value); }
SUREFOOT_KERNEL Floats sqrt(Floats value) { return std::sqrt(value); }
SUREFOOT_KERNEL Floats timesSignOf(Floats value, Floats sign) { return std::signbit(sign) ? -value : value; }
SUREFOOT_KERNEL Floats select(Mask mask, Floats yes, Floats no) { return mask ? yes : no; }
SUREFOOT_KERNEL Mask either(Mask a, Mask b) { return a || b; }
SUREFOOT_KERNEL bool isAll(Mask mask) { return mask; }
SUREFOOT_KERNEL Ints splatInt(int32_t value) { return value; }
SUREFOOT_KERNEL Ints loadInts(const int32_t* from) { return *from; }
SUREFOOT_KERNEL Ints bitsOf(Floats value) { return std::bit_cast<Ints>(value); }
SUREFOOT_KERNEL Ints lesser(Ints a, Ints b) { return a < b ? a : b; }
SUREFOOT_KERNEL Ints greater(Ints a, Ints b) { return a > b ? a : b; }
SUREFOOT_KERNEL Ints onesWhere(Mask mask) { return mask ? -1 : 0; }
SUREFOOT_KERNEL Mask isAbove(Ints a, Ints b) { return a > b; }
SUREFOOT_KERNEL int32_t leastOf(Ints value) { return value; }

#include "geometry/kernels/cast_kernel_body.hpp"

}  // namespace scalar_casts

const CastKernels& scalarCastKernels() { return *scalar_casts::castKernelTable(); }

}  // namespace surefoot::detail

#undef SUREFOOT_KERNEL
