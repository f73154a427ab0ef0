#pragma once

#include <string>

#include "surefoot/audit/audit.hpp"

namespace surefoot::audit {

/// The index of the storey on which the character stands when its centre is at `position`.
[[nodiscard]] size_t storeyOfCentre(const AuditReport& report, const Vec3& position);
/// The classes that give a finding its colour, on the map and in the list.
[[nodiscard]] std::string styleOf(const AuditReport& report, const Finding& finding);
/// One storey from above, with +X to the right and +Z down. All storeys of a report share one frame.
[[nodiscard]] std::string mapSvg(const AuditReport& report, size_t storey);

}  // namespace surefoot::audit
