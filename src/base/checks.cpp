#include "base/checks.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace surefoot {

std::string numberText(double value) {
    if (std::isnan(value)) return "not a number";
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value).ptr};
}

Error outOfRange(std::string_view field, std::string_view rule, double value) {
    return {std::string(field), std::string("must be ").append(rule).append(", but is ").append(numberText(value))};
}

Status requireFinite(std::string_view field, double value) {
    if (std::isfinite(value)) return {};
    return outOfRange(field, "finite", value);
}

Status requirePositive(std::string_view field, double value) {
    if (value <= 0) return outOfRange(field, "greater than 0", value);
    return requireFinite(field, value);
}

Status requireNonNegative(std::string_view field, double value) {
    if (value < 0) return outOfRange(field, "at least 0", value);
    return requireFinite(field, value);
}

Status requireWithin(std::string_view field, double value, double low, double high) {
    if (value >= low && value <= high) return {};
    return outOfRange(field, "from " + numberText(low) + " to " + numberText(high), value);
}

Status requireLimit(std::string_view field, double value) {
    if (value >= 0) return {};
    return outOfRange(field, "at least 0", value);
}

}  // namespace surefoot
