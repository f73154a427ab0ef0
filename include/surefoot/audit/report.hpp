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

/// The findings and the coverage as JSON. A complete audit gives the same text for the same scene and seed.
[[nodiscard]] std::string auditJson(const AuditReport& report);

/// What the page says besides the report itself.
struct AuditPageOptions {
    std::string title;
    /// The words that start the command that reproduces a finding, such as {"surefoot", "run", "level.json"}.
    std::vector<std::string> runCommand;
    std::string inputFolder;  ///< Put before the name of each input file in those commands.
};
/// The POSIX shell command that reproduces `finding` from the input file called `fileName`.
[[nodiscard]] std::string reproduceCommand(const AuditPageOptions& page, const std::string& fileName,
                                           const Finding& finding);
/// One page with a map of each storey, which needs no other file and runs no script.
[[nodiscard]] std::string auditHtml(const AuditReport& report, const AuditPageOptions& page);

/// A finding as a file holds it.
struct SavedFinding {
    FindingKind kind = FindingKind::fall;
    Vec3 position, site;    ///< As in a `Finding`. Where the file has only one of them, it stands for both.
    std::string inputFile;  ///< As the file spells it, from its own folder. Empty if it names none.
    uint64_t steps = 0;     ///< How many steps to run those inputs for.
};
/// The parts of an `AuditReport` that can be read again.
struct SavedFindings {
    std::string node;  ///< The id of the character.
    std::vector<SavedFinding> findings, unconfirmed;
};
/// Reads a file that `auditJson` wrote, or one like it: each finding needs only `kind` and `position`.
[[nodiscard]] Result<SavedFindings> loadFindings(const std::string& path);
/// Marks the findings of the same kind that come within four radii of a site. Returns those of `accepted` that match
/// nothing, and so are probably mended.
std::vector<SavedFinding> acceptFindings(AuditReport& report, std::span<const SavedFinding> accepted);

}  // namespace surefoot
