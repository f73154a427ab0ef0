// Highway compiles this file once for each instruction set.
#include <algorithm>

#include "geometry/kernels/cast_kernels.hpp"

// Packs have eight lanes, so wider and scalable vectors would gain nothing.
#ifndef HWY_DISABLED_TARGETS
// Better targets have lower bits. They go by range, since older releases of Highway lack some of their names.
#define SUREFOOT_BEYOND_NEON (HWY_NEON - (2LL << HWY_HIGHEST_TARGET_BIT_X86))
#define HWY_DISABLED_TARGETS ((HWY_AVX2 - 1) | HWY_SSSE3 | SUREFOOT_BEYOND_NEON | HWY_RVV)
#endif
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

#if HWY_ONCE
namespace surefoot::detail {
namespace vector_casts {

HWY_EXPORT(castKernelTable);

}  // namespace vector_casts

const CastKernels& vectorCastKernels() {
    using namespace vector_casts;
    static const CastKernels* const widest = HWY_DYNAMIC_DISPATCH(castKernelTable)();
    return *widest;
}

std::vector<const CastKernels*> allVectorCastKernels() {
    using namespace vector_casts;
    std::vector<const CastKernels*> all;
    for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::ChosenTarget chosen;
        chosen.Update(target);
        all.push_back(HWY_DISPATCH_TABLE(castKernelTable)[chosen.GetIndex()]());
    }
    return all;
}

}  // namespace surefoot::detail
#endif
