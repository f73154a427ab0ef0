#include "json/messages.hpp"

namespace surefoot::json {

std::string_view describe(Kind kind) {
    constexpr std::array<std::string_view, 6> names{"null",     "a boolean", "a number",
                                                    "a string", "an array",  "an object"};
    return names[static_cast<size_t>(kind)];
}

Error wrongKind(const Value& value, std::string_view wanted) {
    return {"", "must be " + std::string(wanted) + ", but is " + std::string(describe(value.kind()))};
}

Error wrongCount(const Value& array, size_t count) {
    const bool mayBeSplit = array.size() > count && array.items().front().isNumber();
    return {"", "must have " + std::to_string(count) + " entries, but has " + std::to_string(array.size()) +
                    (mayBeSplit ? "; a decimal comma splits a number in two, so use a point" : "")};
}

Status requireVersion(const Value& object, int version, std::string_view text) {
    const Value* given = object.find("formatVersion");
    if (given == nullptr || given->number() == version) return {};
    if (!given->isNumber()) {
        return placed(wrongKind(*given, std::to_string(version)).within("formatVersion"), text, *given);
    }
    const std::string message = "must be " + std::to_string(version) + "; a later release may have written this";
    return placed({"formatVersion", message}, text, *given);
}

}  // namespace surefoot::json
