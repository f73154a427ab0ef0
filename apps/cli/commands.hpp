#pragma once

#include "command_line.hpp"

/// Returns the error of a failed `Status` or `Result` from the calling function.
#define SUREFOOT_CLI_TRY(expression)                                                             \
    do {                                                                                         \
        if (const auto& triedOutcome = (expression); !triedOutcome) return triedOutcome.error(); \
    } while (false)

// Each command has a file of its own, and a line in `main`.
namespace surefoot::cli {

void addRunCommand(CommandLine& line);
void addFmtCommand(CommandLine& line);
void addCheckCommand(CommandLine& line);
void addImportCommand(CommandLine& line);
void addAuditCommand(CommandLine& line);
void addReplayCommand(CommandLine& line);
void addDiffCommand(CommandLine& line);
/// It hands the program's own `arguments` on to the viewer.
void addPlayCommand(CommandLine& line, char** arguments);

}  // namespace surefoot::cli
