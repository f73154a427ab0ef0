// Highway compiles this file once for each instruction set.
#include "geometry/kernels/instruction_sets.hpp"
#include "geometry/kernels/kernels.hpp"
#include "geometry/kernels/pack_list.hpp"

#if SUREFOOT_HIGHWAY
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/kernels/kernels_vector.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

#undef SUREFOOT_KERNEL
#define SUREFOOT_KERNEL HWY_INLINE

HWY_BEFORE_NAMESPACE();
namespace surefoot::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, packSize>;
using Floats = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
constexpr uint32_t width = hn::MaxLanes(Tag());

SUREFOOT_KERNEL Floats splat(float value) { return hn::Set(Tag(), value); }
SUREFOOT_KERNEL Floats load(const float* from) { return hn::Load(Tag(), from); }
SUREFOOT_KERNEL void store(Floats value, float* to) { hn::Store(value, Tag(), to); }
SUREFOOT_KERNEL Floats operator-(Floats value) { return hn::Neg(value); }
SUREFOOT_KERNEL Floats min(Floats a, Floats b) { return hn::Min(a, b); }
SUREFOOT_KERNEL Floats max(Floats a, Floats b) { return hn::Max(a, b); }
SUREFOOT_KERNEL Floats abs(Floats value) { return hn::Abs(value); }
SUREFOOT_KERNEL Floats sqrt(Floats value) { return hn::Sqrt(value); }
SUREFOOT_KERNEL Floats select(Mask mask, Floats yes, Floats no) { return hn::IfThenElse(mask, yes, no); }
SUREFOOT_KERNEL Mask both(Mask a, Mask b) { return hn::And(a, b); }
SUREFOOT_KERNEL Mask butNot(Mask a, Mask b) { return hn::AndNot(b, a); }
SUREFOOT_KERNEL uint32_t bitsOf(Mask mask) {
    std::array<uint8_t, 8> bits{};
    hn::StoreMaskBits(Tag(), mask, bits.data());
    return bits[0];
}
SUREFOOT_KERNEL float leastOf(Floats value) { return hn::GetLane(hn::MinOfLanes(Tag(), value)); }
SUREFOOT_KERNEL float greatestOf(Floats value) { return hn::GetLane(hn::MaxOfLanes(Tag(), value)); }
SUREFOOT_KERNEL float laneOf(Floats value, size_t lane) {
    alignas(32) Lanes lanes;
    store(value, lanes.data());
    return lanes[lane];
}

#include "geometry/kernels/kernel_body.hpp"

}  // namespace surefoot::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if !SUREFOOT_HIGHWAY || HWY_ONCE
namespace surefoot::detail {
namespace {

UsableTables<Kernels> usableKernels() {
#if SUREFOOT_HIGHWAY
    return {HWY_CHOOSE_AVX2(kernelTable), HWY_CHOOSE_SSE4(kernelTable), &HWY_STATIC_DISPATCH(kernelTable)};
#else
    return {nullptr, nullptr, [] { return &scalarKernels(); }};
#endif
}

}  // namespace

const Kernels& vectorKernels() {
    static const Kernels* const widest = &usableKernels().widest();
    return *widest;
}

std::vector<const Kernels*> allVectorKernels() { return usableKernels().all(); }

}  // namespace surefoot::detail
#endif
