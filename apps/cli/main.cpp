#include <cstdio>

#include "commands.hpp"
#include "messages.hpp"
#include "platform.hpp"
#include "process.hpp"

namespace surefoot::cli {
namespace {

Exit runProgram(int count, char** arguments) {
    readArgumentsAsUtf8(count, arguments);
    CommandLine line;
    addRunCommand(line);
    addFmtCommand(line);
    addCheckCommand(line);
    addImportCommand(line);
    addAuditCommand(line);
    addReplayCommand(line);
    addDiffCommand(line);
    addPlayCommand(line, arguments);
    const Exit status = line.run(count, arguments);
    if (status == Exit::refused || (std::fflush(stdout) == 0 && !std::ferror(stdout))) return status;
    printError({.message = "cannot be written", .file = "standard output"});
    return Exit::refused;
}

}  // namespace
}  // namespace surefoot::cli

int main(int count, char** arguments) {
    return surefoot::cli::runAsProcess([&] { return surefoot::cli::runProgram(count, arguments); });
}
