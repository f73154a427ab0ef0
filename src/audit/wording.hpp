#pragma once

#include <string>
#include <string_view>

#include "surefoot/audit/audit.hpp"

namespace surefoot::audit {

/// `value` rounded to at most `decimals` places, whatever the locale.
[[nodiscard]] std::string decimal(double value, int decimals = 2);
/// "(1.5, 0.9, -2)".
[[nodiscard]] std::string pointText(const Vec3& point);
/// `text` as HTML that shows just that text, in an element or in a quoted attribute.
[[nodiscard]] std::string escaped(std::string_view text);
[[nodiscard]] Bounds extentOf(const Finding& finding);
/// "edge spans 12 by 3 m" or "about 4 m²".
[[nodiscard]] std::string sizeText(const Finding& finding);
/// `word` as a POSIX shell needs it: in quotes, unless it is plain.
[[nodiscard]] std::string shellWord(std::string_view word);

}  // namespace surefoot::audit
