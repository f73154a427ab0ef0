#pragma once

#include <string>
#include <string_view>

#include "surefoot/base/result.hpp"

/// Returns the error of a failed `Status` or `Result` from the calling function.
#define SUREFOOT_TRY(expression)                                                                 \
    do {                                                                                         \
        if (const auto& triedOutcome = (expression); !triedOutcome) return triedOutcome.error(); \
    } while (false)

namespace surefoot {

/// The shortest text that reads back as `value`, whatever the locale. For messages.
[[nodiscard]] std::string numberText(double value);
/// "FIELD: must be RULE, but is VALUE".
[[nodiscard]] Error outOfRange(std::string_view field, std::string_view rule, double value);

// Each of these refuses NaN, and all but the last refuse the infinities.

Status requireFinite(std::string_view field, double value);
Status requirePositive(std::string_view field, double value);
Status requireNonNegative(std::string_view field, double value);
/// Both ends are allowed.
Status requireWithin(std::string_view field, double value, double low, double high);
/// An upper limit: 0 or more, with infinity for none.
Status requireLimit(std::string_view field, double value);

/// For vectors, rotations and poses.
template <class Compound>
    requires requires(const Compound& value) { isFinite(value); }
Status requireFinite(std::string_view field, const Compound& value) {
    if (isFinite(value)) return {};
    return Error{std::string(field), "must hold only finite numbers"};
}

}  // namespace surefoot
