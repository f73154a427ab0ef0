#pragma once

#include <surefoot.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/float_mode.hpp"
#include "surefoot/base/result.hpp"

// What every function of the C API is made of: checks of its arguments, and the way that it fails.

/// Returns from the calling function unless an `sf_status`, a `Status` or a `Result` is a success.
#define SF_TRY(expression)                                                                 \
    do {                                                                                   \
        if (surefoot::c::statusOf(expression) != SF_OK) return surefoot::c::lastFailure(); \
    } while (false)

/// Refuses a pointer that is null or misaligned.
#define SF_NEED(pointer) SF_TRY(surefoot::c::requirePointer(#pointer, pointer))
/// The same, but it may be null.
#define SF_MAY_HAVE(pointer) SF_TRY(surefoot::c::requireArray(#pointer, pointer, (pointer) != nullptr ? 1 : 0))
#define SF_NEED_ARRAY(pointer, count) SF_TRY(surefoot::c::requireArray(#pointer, pointer, count))
#define SF_NEED_FUNCTION(function) \
    if ((function) == nullptr) return surefoot::c::refuse(#function, "is null")

namespace surefoot::c {

inline constexpr sf_status ok = SF_OK;

/// Notes this thread's last error, with `field` in snake case, and returns `status`. It never allocates.
sf_status fail(sf_status status, std::string_view field, std::string_view message) noexcept;
/// What `fail` last returned on this thread.
sf_status lastFailure() noexcept;
inline sf_status refuse(std::string_view field, std::string_view message) noexcept {
    return fail(SF_INVALID_ARGUMENT, field, message);
}
/// "FIELD: must be RULE, but is VALUE".
sf_status refuseValue(std::string_view field, std::string_view rule, double value);
/// For inside a `catch`.
sf_status failByException() noexcept;
/// Throws again what a call made by a callback has caught, so that the call around the callback fails too.
[[noreturn]] void rethrowLastFailure();
/// Such as "states[7]".
[[nodiscard]] std::string elementName(std::string_view array, size_t index);

inline sf_status statusOf(sf_status status) { return status; }
template <class Outcome>
    requires requires(const Outcome& outcome) { outcome.error(); }
sf_status statusOf(const Outcome& outcome) {
    return outcome ? ok : refuse(outcome.error().field, outcome.error().message);
}

/// Runs the body of a function, so that no exception leaves it and the caller's float mode cannot trap.
template <class Body>
sf_status guarded(const Body& body) noexcept {
    const StandardFloatMode floatMode;
    try {
        return body();
    } catch (...) {
        return failByException();
    }
}

sf_status refusePointer(std::string_view name, const void* pointer, size_t alignment);

inline sf_status requireAligned(std::string_view name, const void* pointer, size_t alignment) {
    const bool isGood = pointer != nullptr && reinterpret_cast<uintptr_t>(pointer) % alignment == 0;
    return isGood ? ok : refusePointer(name, pointer, alignment);
}

template <class T>
sf_status requirePointer(std::string_view name, const T* pointer) {
    return requireAligned(name, static_cast<const void*>(pointer), alignof(T));
}

/// An empty array may be null.
template <class T>
sf_status requireArray(std::string_view name, const T* array, uint64_t count, size_t stride = sizeof(T)) {
    if (count == 0) return ok;
    if (count > PTRDIFF_MAX / stride) return refuse(name, "has more elements than memory can hold");
    return requirePointer(name, array);
}

inline sf_status requireAtMost(std::string_view name, uint32_t value, uint32_t most) {
    return value <= most ? ok : refuseValue(name, "at most " + std::to_string(most), value);
}

/// Sets an optional result.
template <class T, class Value>
sf_status give(T* result, const Value& value) {
    if (result != nullptr) *result = value;
    return ok;
}

/// Ends a call that gives a list of `length` elements.
sf_status finishList(size_t length, uint32_t capacity, uint32_t* count);

/// Gives a list by the rule in the header.
template <class T, class Items, class Convert>
sf_status giveList(const Items& items, T* list, uint32_t capacity, uint32_t* count, const Convert& convert) {
    for (size_t i = 0; i < std::min<size_t>(items.size(), capacity); ++i) list[i] = convert(items[i]);
    return finishList(items.size(), capacity, count);
}

inline std::span<const std::byte> bytesAt(const void* bytes, size_t count) {
    return {static_cast<const std::byte*>(bytes), count};
}

inline bool overlap(std::span<const std::byte> a, std::span<const std::byte> b) {
    const auto startOfA = reinterpret_cast<uintptr_t>(a.data()), startOfB = reinterpret_cast<uintptr_t>(b.data());
    return !a.empty() && !b.empty() && (startOfA - startOfB < b.size() || startOfB - startOfA < a.size());
}

}  // namespace surefoot::c
