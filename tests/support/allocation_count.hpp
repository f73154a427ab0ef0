#pragma once

// Replaces `new`, so only one file of a test program may include it.

#include <cstdlib>
#include <new>

/// How often this thread has called `new`.
inline thread_local size_t allocationCount = 0;

// Not inlined, or the compiler sees `free` given what `new` made.
[[gnu::noinline]] void* operator new(size_t size) {
    ++allocationCount;
    if (void* memory = std::malloc(size)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(size); }
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }
