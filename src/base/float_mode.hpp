#pragma once

#include <cstdint>

#if defined(__x86_64__)
#include <xmmintrin.h>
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

#if defined(__x86_64__)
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
#else
    static constexpr uint64_t controlBits = 0, standard = 0;
    static uint64_t read() { return 0; }
    static void write(uint64_t /*mode*/) {}
#endif

    uint64_t callers_;
};

}  // namespace surefoot
