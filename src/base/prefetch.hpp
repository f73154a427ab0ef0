#pragma once

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

namespace surefoot {

/// Starts to load the cache line that holds `address`.
#if defined(__GNUC__) || defined(__clang__)
[[gnu::always_inline]] inline void prefetchLine(const void* address) { __builtin_prefetch(address); }
#elif defined(_M_X64) || defined(_M_IX86)
inline void prefetchLine(const void* address) { _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0); }
#else
inline void prefetchLine(const void* /*address*/) {}
#endif

}  // namespace surefoot
