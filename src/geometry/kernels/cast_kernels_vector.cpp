// Highway compiles this file once for each instruction set.
#include <algorithm>

#include "geometry/kernels/cast_kernels.hpp"
#include "geometry/kernels/instruction_sets.hpp"

#if SUREFOOT_HIGHWAY
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/kernels/cast_kernels_vector.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#undef SUREFOOT_KERNEL
#define SUREFOOT_KERNEL HWY_INLINE

HWY_BEFORE_NAMESPACE();
namespace surefoot::detail::vector_casts::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, packSize>;
using Floats = hn::Vec<Tag>;
using IntTag = hn::RebindToSigned<Tag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<Tag>;
constexpr uint32_t width = hn::MaxLanes(Tag());

SUREFOOT_KERNEL Floats splat(float value) { return hn::Set(Tag(), value); }
SUREFOOT_KERNEL Floats load(const float* from) { return hn::Load(Tag(), from); }
SUREFOOT_KERNEL Floats min(Floats a, Floats b) { return hn::Min(a, b); }
SUREFOOT_KERNEL Floats max(Floats a, Floats b) { return hn::Max(a, b); }
SUREFOOT_KERNEL Floats abs(Floats value) { return hn::Abs(value); }
SUREFOOT_KERNEL Floats sqrt(Floats value) { return hn::Sqrt(value); }
SUREFOOT_KERNEL Floats timesSignOf(Floats value, Floats sign) {
    return hn::Xor(value, hn::And(sign, hn::SignBit(Tag())));
}
SUREFOOT_KERNEL Floats select(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask, yes, no); }
SUREFOOT_KERNEL Mask either(Mask a, Mask b) { return hn::Or(a, b); }
SUREFOOT_KERNEL bool isAll(Mask mask) { return hn::AllTrue(Tag(), mask); }
SUREFOOT_KERNEL Ints splatInt(int32_t value) { return hn::Set(IntTag(), value); }
SUREFOOT_KERNEL Ints loadInts(const int32_t* from) { return hn::Load(IntTag(), from); }
SUREFOOT_KERNEL Ints bitsOf(Floats value) { return hn::BitCast(IntTag(), value); }
SUREFOOT_KERNEL Ints lesser(Ints a, Ints b) { return hn::Min(a, b); }
SUREFOOT_KERNEL Ints greater(Ints a, Ints b) { return hn::Max(a, b); }
SUREFOOT_KERNEL Ints onesWhere(Mask mask) { return hn::BitCast(IntTag(), hn::VecFromMask(Tag(), mask)); }
SUREFOOT_KERNEL Mask isAbove(Ints a, Ints b) { return hn::RebindMask(Tag(), hn::Gt(a, b)); }
SUREFOOT_KERNEL int32_t leastOf(Ints value) { return hn::GetLane(hn::MinOfLanes(IntTag(), value)); }

#include "geometry/kernels/cast_kernel_body.hpp"

}  // namespace surefoot::detail::vector_casts::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if !SUREFOOT_HIGHWAY || HWY_ONCE
namespace surefoot::detail {
namespace {

UsableTables<CastKernels> usableCastKernels() {
#if SUREFOOT_HIGHWAY
    using namespace vector_casts;
    return {HWY_CHOOSE_AVX2(castKernelTable), HWY_CHOOSE_SSE4(castKernelTable), &HWY_STATIC_DISPATCH(castKernelTable)};
#else
    return {nullptr, nullptr, [] { return &scalarCastKernels(); }};
#endif
}

}  // namespace

const CastKernels& vectorCastKernels() {
    static const CastKernels* const widest = &usableCastKernels().widest();
    return *widest;
}

std::vector<const CastKernels*> allVectorCastKernels() { return usableCastKernels().all(); }

}  // namespace surefoot::detail
#endif
