#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/audit/audit.hpp"

namespace surefoot {

/// "fall", "trap" or "one-way".
[[nodiscard]] std::string_view kindName(FindingKind kind);
/// What to call the input file of each finding, and then of each unconfirmed one: "fall-1.jsonl" and so on.
[[nodiscard]] std::vector<std::string> inputFileNames(const AuditReport& report);
/// One line for people: what it is, where, and on which node.
[[nodiscard]] std::string describe(const Finding& finding);

/// The findings and the coverage as JSON. A complete audit gives the same text for the same scene and seed.
[[nodiscard]] std::string auditJson(const AuditReport& report);

/// What the page says besides the report itself.
struct AuditPageDef {
    std::string title;
    /// The start of the command that reproduces a finding, such as "surefoot run level.json".
    std::string runCommand;
    std::string inputFolder;  ///< Put before the name of each input file in those commands.
};
/// The shell command that reproduces `finding` from the input file called `fileName`.
[[nodiscard]] std::string reproduceCommand(const AuditPageDef& page, const std::string& fileName,
                                           const Finding& finding);
/// One page with a map of each storey, which needs no other file and runs no script.
[[nodiscard]] std::string auditHtml(const AuditReport& report, const AuditPageDef& page);
/// `word` as a POSIX shell needs it: in quotes, unless it is plain.
[[nodiscard]] std::string shellWord(std::string_view word);

/// A finding that is known and tolerated.
struct AcceptedFinding {
    FindingKind kind = FindingKind::fall;
    Vec3 site;
};
/// Reads a file that `auditJson` wrote, or one like it: each finding needs only `kind` and `position`.
[[nodiscard]] Result<std::vector<AcceptedFinding>> loadAcceptedFindings(const std::string& path);
/// Marks the findings of the same kind that come within four radii of a site. Returns those of `accepted` that match
/// nothing, and so are probably mended.
std::vector<AcceptedFinding> acceptFindings(AuditReport& report, std::span<const AcceptedFinding> accepted);

}  // namespace surefoot
