#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/audit/audit.hpp"

namespace surefoot {

/// "fall", "trap", "one-way", "skip" or "missed".
[[nodiscard]] std::string_view kindName(FindingKind kind);
/// What to call the input file of each finding, and then of each unconfirmed one: "fall-1.jsonl" and so on.
[[nodiscard]] std::vector<std::string> inputFileNames(const AuditReport& report);

/// The findings and the coverage as JSON. A complete audit gives the same text for the same scene and seed.
[[nodiscard]] std::string auditJson(const AuditReport& report);

/// The files and options from which the audited scene was made. Paths start at the folder of the findings' file.
struct AuditSource {
    std::string scene;                      ///< The path of the document or the level. Empty if it is not known.
    std::vector<std::string> levelOptions;  ///< As the program takes them, each in one word such as "--scale=0.01".
    std::string marks;                      ///< The path of the file of marks, if there was one.
};
/// The same, with a note of `source`, so that `surefoot play --findings` needs no other argument.
[[nodiscard]] std::string auditJson(const AuditReport& report, const AuditSource& source);

/// What the page says besides the report itself.
struct AuditPageOptions {
    std::string title;
    /// The words that start the command that reproduces a finding, such as {"surefoot", "run", "level.json"}.
    std::vector<std::string> runCommand;
    std::string inputFolder;  ///< Put before the name of each input file in those commands.
    /// The same as `runCommand` for the viewer, such as {"surefoot", "play", "level.json"}. Empty for no such command.
    std::vector<std::string> playCommand;
    std::string findingsFile;  ///< Where `auditJson` was saved, if it was. The viewer then reads that.
};
/// The POSIX shell command that reproduces `finding` from the input file called `fileName`.
[[nodiscard]] std::string reproduceCommand(const AuditPageOptions& page, const std::string& fileName,
                                           const Finding& finding);
/// The POSIX shell command that opens the viewer just before the fault of `report.numbered()[index]`.
[[nodiscard]] std::string playCommand(const AuditPageOptions& page, const AuditReport& report, size_t index);
/// One page with a map of each storey, which needs no other file and runs no script.
[[nodiscard]] std::string auditHtml(const AuditReport& report, const AuditPageOptions& page);

/// A finding as a file holds it.
struct SavedFinding {
    FindingKind kind = FindingKind::fall;
    Vec3 position, site;     ///< As in a `Finding`. Where the file has only one of them, it stands for both.
    std::string inputFile;   ///< As the file spells it, from its own folder. Empty if it names none.
    uint64_t steps = 0;      ///< How many steps to run those inputs for.
    std::string mark;        ///< As in a `Finding`, like the next.
    uint64_t faultStep = 0;  ///< 0 if the file has none.

    /// A second before `faultStep`, for steps of `dt` seconds.
    [[nodiscard]] uint64_t stepBeforeFault(double dt) const;
};
/// The parts of an `AuditReport` that can be read again.
struct SavedFindings {
    std::string node;  ///< The id of the character.
    std::vector<SavedFinding> findings, unconfirmed;
    AuditSource source;  ///< Empty in a file of version 1.
    double dt = 0;       ///< The audit's step in seconds; 0 in a file of version 1.
};
/// Reads a file that `auditJson` wrote, or one like it: each finding needs only `kind` and `position`.
[[nodiscard]] Result<SavedFindings> loadFindings(const std::string& path);
/// Marks the findings of the same kind that come within four radii of a site, or that are of the same mark. Returns
/// those of `accepted` that match nothing, and so are probably mended.
std::vector<SavedFinding> acceptFindings(AuditReport& report, std::span<const SavedFinding> accepted);

}  // namespace surefoot
