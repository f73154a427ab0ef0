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
/// Whether findings of this kind are places with no way back.
[[nodiscard]] inline bool isRegion(FindingKind kind) {
    return kind == FindingKind::trap || kind == FindingKind::oneWay;
}
[[nodiscard]] Bounds extentOf(const Finding& finding);
/// "edge spans 12 by 3 m", "about 4 m²" or what became of a mark. It holds users' text.
[[nodiscard]] std::string sizeText(const Finding& finding);
/// For the finding with that index among all that are numbered.
[[nodiscard]] std::string inputFileName(const Finding& finding, size_t index);
/// `word` as a POSIX shell needs it: in quotes, unless it is plain.
[[nodiscard]] std::string shellWord(std::string_view word);

}  // namespace surefoot::audit
