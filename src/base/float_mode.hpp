#pragma once

#include <cstdint>

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#error "Surefoot's sources need exact arithmetic: compile them without -ffast-math or /fp:fast"
#endif

#if defined(__x86_64__) || defined(_M_X64) || defined(__SSE2_MATH__) || defined(_M_IX86)
#define SUREFOOT_SSE_FLOAT_MODE
#include <xmmintrin.h>
#elif defined(_M_ARM64) && !defined(__clang__)
#include <intrin.h>
#else
#include <cfenv>
#endif

namespace surefoot {

/// Rounds to nearest, keeps denormals and masks traps until the end of the scope. Games and audio libraries change
/// these modes, and each of them changes results.
class StandardFloatMode {
public:
    StandardFloatMode() : callers_(read()) {
        if (differs()) write((callers_ & ~controlBits) | standard);
    }
    ~StandardFloatMode() {
        if (differs()) write(callers_);
    }
    StandardFloatMode(const StandardFloatMode&) = delete;
    StandardFloatMode& operator=(const StandardFloatMode&) = delete;

private:
    [[nodiscard]] bool differs() const { return (callers_ & controlBits) != standard; }

#if defined(SUREFOOT_SSE_FLOAT_MODE)
    static constexpr uint64_t controlBits = 0xffc0, standard = 0x1f80;
    static uint64_t read() { return _mm_getcsr(); }
    static void write(uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
    static constexpr uint64_t controlBits = 0x1c09f00, standard = 0;
    static uint64_t read() {
        uint64_t mode = 0;
        asm volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }
    static void write(uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode)); }
#elif defined(_M_ARM64)
    static constexpr uint64_t controlBits = 0x1c09f00, standard = 0;
    static constexpr int fpcr = 0x5a20;
    static uint64_t read() { return static_cast<uint64_t>(_ReadStatusReg(fpcr)); }
    static void write(uint64_t mode) { _WriteStatusReg(fpcr, static_cast<int64_t>(mode)); }
#elif defined(__wasm__)
    // WebAssembly has only the standard mode.
    static constexpr uint64_t controlBits = 0, standard = 0;
    static uint64_t read() { return 0; }
    static void write(uint64_t /*mode*/) {}
#else
    // Standard C++ reaches only the rounding.
    static constexpr uint64_t controlBits = UINT64_MAX, standard = FE_TONEAREST;
    static uint64_t read() { return static_cast<uint64_t>(std::fegetround()); }
    static void write(uint64_t mode) { std::fesetround(static_cast<int>(mode)); }
#endif

    uint64_t callers_;
};

}  // namespace surefoot
