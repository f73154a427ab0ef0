#pragma once

#include <cstring>
#include <utility>

#include "call.hpp"
#include "layouts.hpp"

// Reads and writes the caller's structs, which may come from an older or a newer header.

namespace surefoot::c {

/// No struct is smaller or will be larger. The limits catch the size of a pointer, and one that was never set.
inline constexpr uint32_t leastStructSize = 16, mostStructSize = 4096;

/// The bits of each word of a struct that must be 0: all but the lowest of a flag, and all that are reserved.
template <class Struct>
inline constexpr auto forbiddenBits = [] {
    std::array<uint32_t, sizeof(Struct) / 4> words{};
    for (const Field& field : Layout<Struct>::fields) {
        const uint32_t bits = field.isReserved() ? 0xff : field.type == "flag" ? 0xfe : 0;
        for (size_t at = field.offset; at < field.offset + field.size; ++at) words[at / 4] |= bits << (at % 4 * 8);
    }
    return words;
}();

/// It reads only the few words that hold flags, so whole arrays can be checked in each step.
template <class Struct>
bool hasGoodFlags(const Struct& value) {
    const auto bitsOf = [&]<size_t word>() {
        uint32_t bits = 0;
        if constexpr (forbiddenBits<Struct>[word] != 0)
            std::memcpy(&bits, reinterpret_cast<const std::byte*>(&value) + 4 * word, 4);
        return bits & forbiddenBits<Struct>[word];
    };
    return [&]<size_t... words>(std::index_sequence<words...>) {
        return (bitsOf.template operator()<words>() | ...) == 0;
    }(std::make_index_sequence<sizeof(Struct) / 4>());
}

/// Names the first field that `hasGoodFlags` objects to.
sf_status refuseFlags(std::string_view name, const void* value, std::span<const Field> fields);

template <class Struct>
sf_status requireGoodFlags(std::string_view name, const Struct& value) {
    return hasGoodFlags(value) ? ok : refuseFlags(name, &value, Layout<Struct>::fields);
}

sf_status refuseSize(std::string_view name, uint32_t size, std::string_view type);

/// Refuses a size that no header could have given the struct.
template <class Struct>
sf_status requireSize(std::string_view name, uint32_t size) {
    const bool isPossible = size >= leastStructSize && size <= mostStructSize && size % alignof(Struct) == 0;
    return isPossible ? ok : refuseSize(name, size, "the struct's sizeof");
}

template <class Struct>
sf_status requireStruct(std::string_view name, const Struct* given, uint32_t size) {
    SF_TRY(requirePointer(name, given));
    return requireSize<Struct>(name, size);
}

/// The `size` that a struct starts with. The struct may be shorter than ours, so it is not reached as a member.
inline uint32_t sizeFieldOf(const void* given) {
    uint32_t size = 0;
    std::memcpy(&size, given, sizeof size);
    return size;
}

/// For a struct that starts with its size.
template <class Struct>
sf_status requireStruct(std::string_view name, const Struct* given) {
    SF_TRY(requirePointer(name, given));
    return requireSize<Struct>(name, sizeFieldOf(given));
}

/// Refuses fields beyond ours that are not 0.
sf_status requireNothingNewer(std::string_view name, const void* given, size_t size, size_t knownSize);

/// `value` holds the defaults, and keeps those of the fields that the caller lacks.
template <class Struct>
sf_status readStruct(std::string_view name, const Struct* given, uint32_t size, Struct& value) {
    SF_TRY(requireStruct(name, given, size));
    if (size > sizeof value) SF_TRY(requireNothingNewer(name, given, size, sizeof value));
    // A copy of a known size is several times quicker.
    if (size >= sizeof value)
        std::memcpy(&value, static_cast<const void*>(given), sizeof value);
    else
        std::memcpy(&value, static_cast<const void*>(given), size);
    return requireGoodFlags(name, value);
}

template <class Struct>
sf_status readStruct(std::string_view name, const Struct* given, Struct& value) {
    SF_TRY(requirePointer(name, given));
    return readStruct(name, given, sizeFieldOf(given), value);
}

/// The element of an array whose structs are `size` bytes apart.
template <class Struct>
Struct* elementAt(Struct* array, size_t index, size_t size) {
    using Byte = std::conditional_t<std::is_const_v<Struct>, const std::byte, std::byte>;
    return reinterpret_cast<Struct*>(reinterpret_cast<Byte*>(array) + index * size);
}

/// Calls `read(name, element)` for each of an array of structs that start with their size.
template <class Struct, class Read>
sf_status readEach(std::string_view name, const Struct* array, uint32_t count, const Read& read) {
    if (count == 0) return ok;
    SF_TRY(requireStruct(name, array));
    const uint32_t size = sizeFieldOf(array);
    SF_TRY(requireArray(name, array, count, size));
    for (uint32_t i = 0; i < count; ++i) {
        const Struct* element = elementAt(array, i, size);
        if (sizeFieldOf(element) != size)
            return refuseSize(elementName(name, i), sizeFieldOf(element), "that of the first");
        // The element's name is worth making only for a message.
        if (read(name, element) != ok) return read(elementName(name, i), element);
    }
    return ok;
}

/// Fills a struct that `requireStruct` has passed, with zeros in the fields that we lack.
template <class Struct>
sf_status writeStruct(Struct* result, uint32_t size, Struct value) {
    if constexpr (requires { value.size; }) value.size = size;
    auto* bytes = reinterpret_cast<std::byte*>(result);
    std::memcpy(bytes, &value, std::min<size_t>(size, sizeof value));
    if (size > sizeof value) std::memset(bytes + sizeof value, 0, size - sizeof value);
    return ok;
}

template <class Struct>
sf_status giveStruct(std::string_view name, Struct* result, uint32_t size, const Struct& value) {
    SF_TRY(requireStruct(name, result, size));
    return writeStruct(result, size, value);
}

/// For a struct whose size the caller has set.
template <class Struct>
sf_status giveStruct(std::string_view name, Struct* result, const Struct& value) {
    SF_TRY(requirePointer(name, result));
    return giveStruct(name, result, sizeFieldOf(result), value);
}

}  // namespace surefoot::c
