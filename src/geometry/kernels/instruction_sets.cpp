#include "geometry/kernels/instruction_sets.hpp"

#include <array>
#include <cstdint>

#if defined(SUREFOOT_X86) && defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

namespace surefoot::detail {

#if defined(SUREFOOT_X86)
namespace {

struct CpuidLeaf {
    uint32_t eax = 0, ebx = 0, ecx = 0, edx = 0;
};

#if defined(_MSC_VER) && !defined(__clang__)
CpuidLeaf cpuidLeaf(uint32_t leaf) {
    std::array<int, 4> words{};
    __cpuidex(words.data(), static_cast<int>(leaf), 0);
    const auto word = [&](size_t index) { return static_cast<uint32_t>(words[index]); };
    return {word(0), word(1), word(2), word(3)};
}

uint32_t registersSavedBySystem() { return static_cast<uint32_t>(_xgetbv(0)); }
#else
CpuidLeaf cpuidLeaf(uint32_t leaf) {
    CpuidLeaf words;
    __asm__("cpuid" : "=a"(words.eax), "=b"(words.ebx), "=c"(words.ecx), "=d"(words.edx) : "a"(leaf), "c"(0));
    return words;
}

uint32_t registersSavedBySystem() {
    uint32_t low = 0, high = 0;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

}  // namespace

InstructionSets supportedInstructionSets() {
    // In ECX of leaf 1.
    constexpr uint32_t pclmul = 1U << 1, ssse3 = 1U << 9, fma = 1U << 12, sse41 = 1U << 19, sse42 = 1U << 20,
                       aes = 1U << 25, osxsave = 1U << 27, avx = 1U << 28, f16c = 1U << 29;
    // In EBX of leaf 7.
    constexpr uint32_t bmi = 1U << 3, avx2 = 1U << 5, bmi2 = 1U << 8;
    constexpr uint32_t xmmAndYmm = 6;
    const auto hasAll = [](uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; };

    const uint32_t basic = cpuidLeaf(1).ecx;
    InstructionSets sets;
    sets.sse4 = hasAll(basic, pclmul | ssse3 | sse41 | sse42 | aes);
    sets.avx2 = sets.sse4 && hasAll(basic, fma | osxsave | avx | f16c) && hasAll(registersSavedBySystem(), xmmAndYmm) &&
                cpuidLeaf(0).eax >= 7 && hasAll(cpuidLeaf(7).ebx, bmi | avx2 | bmi2);
    return sets;
}
#else
InstructionSets supportedInstructionSets() { return {}; }
#endif

}  // namespace surefoot::detail
