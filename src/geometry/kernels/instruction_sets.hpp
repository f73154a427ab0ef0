// Which instruction sets the kernels are compiled for, and which of them this processor has. It must come before
// Highway's headers, whose own way of choosing would need its library.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

// CMake sets this. A build by other means gets Highway if its headers are in reach.
#ifndef SUREFOOT_HIGHWAY
#if __has_include(<hwy/highway.h>)
#define SUREFOOT_HIGHWAY 1
#else
#define SUREFOOT_HIGHWAY 0
#endif
#endif

#if defined(__x86_64__) || defined(__i386__) || (defined(_M_X64) && !defined(_M_ARM64EC)) || defined(_M_IX86)
#define SUREFOOT_X86
#elif !defined(HWY_COMPILE_ONLY_STATIC)
// Elsewhere the vectors that the compiler may assume are as good as any.
#define HWY_COMPILE_ONLY_STATIC
#endif

// Highway's assertions report through its library.
#ifndef HWY_IS_DEBUG_BUILD
#define HWY_IS_DEBUG_BUILD 0
#endif

// Packs have eight lanes, so wider and scalable vectors would gain nothing.
#ifndef HWY_DISABLED_TARGETS
// Better targets have lower bits. They go by range, since older releases of Highway lack some of their names.
#define SUREFOOT_BEYOND_NEON (HWY_NEON - (2LL << HWY_HIGHEST_TARGET_BIT_X86))
#define HWY_DISABLED_TARGETS ((HWY_AVX2 - 1) | HWY_SSSE3 | SUREFOOT_BEYOND_NEON | HWY_RVV)
#endif

namespace surefoot::detail {

/// Each stands for all that Highway's target of that name lets the compiler use.
struct InstructionSets {
    bool sse4 = false;
    bool avx2 = false;
};

/// What both the processor and the operating system support.
InstructionSets supportedInstructionSets();

/// The tables of kernels that can run here, widest first. Choosing allocates nothing, as the first cast may do it.
template <class Table>
class UsableTables {
public:
    using Getter = const Table* (*)();

    /// A set that was not compiled is null.
    UsableTables(Getter avx2, Getter sse4, Getter baseline) {
        const InstructionSets supported = supportedInstructionSets();
        if (supported.avx2 && avx2 != nullptr && avx2 != baseline) tables_[count_++] = avx2();
        if (supported.sse4 && sse4 != nullptr && sse4 != baseline) tables_[count_++] = sse4();
        tables_[count_++] = baseline();
    }

    [[nodiscard]] const Table& widest() const { return *tables_[0]; }
    [[nodiscard]] std::vector<const Table*> all() const { return {tables_.data(), tables_.data() + count_}; }

private:
    std::array<const Table*, 3> tables_{};
    size_t count_ = 0;
};

}  // namespace surefoot::detail
