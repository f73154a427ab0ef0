#include "structs.hpp"

namespace surefoot::c {

sf_status refuseFlags(std::string_view name, const void* value, std::span<const Field> fields) {
    for (const Field& field : fields) {
        if (!field.isReserved() && field.type != "flag") continue;
        for (const std::byte each : bytesAt(value, field.offset + field.size).last(field.size)) {
            const auto number = std::to_integer<int>(each);
            if (number <= (field.isReserved() ? 0 : 1)) continue;
            return refuseValue(std::string(name).append(".").append(field.name), field.isReserved() ? "0" : "0 or 1",
                               number);
        }
    }
    return refuse(name, "was changed while it was being read");
}

sf_status refuseSize(std::string_view name, uint32_t size, std::string_view type) {
    return refuse(name, "has a size of " + std::to_string(size) + ", which is not " + std::string(type));
}

sf_status requireNothingNewer(std::string_view name, const void* given, size_t size, size_t knownSize) {
    const auto isZero = [](std::byte each) { return each == std::byte{0}; };
    if (std::ranges::all_of(bytesAt(given, size).subspan(knownSize), isZero)) return ok;
    return fail(SF_UNSUPPORTED, name, "sets a field that release " SUREFOOT_VERSION " of the library does not have");
}

}  // namespace surefoot::c
