#include "surefoot/audit/report.hpp"

#include <algorithm>

namespace surefoot {

std::vector<const Finding*> AuditReport::numbered() const {
    std::vector<const Finding*> all;
    for (const std::vector<Finding>* list : {&findings, &unconfirmed}) {
        for (const Finding& finding : *list) all.push_back(&finding);
    }
    return all;
}

size_t AuditReport::faultCount() const {
    return static_cast<size_t>(std::ranges::count_if(
        findings, [](const Finding& finding) { return finding.kind != FindingKind::oneWay && !finding.accepted; }));
}

uint64_t SavedFinding::stepBeforeFault(double dt) const {
    const double lead = dt > 0 ? std::round(1 / dt) : 0;
    return lead < static_cast<double>(faultStep) ? faultStep - static_cast<uint64_t>(lead) : 0;
}

std::vector<SavedFinding> acceptFindings(AuditReport& report, std::span<const SavedFinding> accepted) {
    std::vector<SavedFinding> unmatched;
    for (const SavedFinding& known : accepted) {
        const auto isNear = [&](const Vec3& spot) { return length(spot - known.site) <= 4 * report.character.radius; };
        bool matched = false;
        for (Finding& finding : report.findings) {
            if (finding.kind != known.kind) continue;
            const bool same = known.mark.empty() ? isNear(finding.site) || std::ranges::any_of(finding.spots, isNear)
                                                 : known.mark == finding.mark;
            if (!same) continue;
            finding.accepted = matched = true;
        }
        if (!matched) unmatched.push_back(known);
    }
    return unmatched;
}

}  // namespace surefoot
