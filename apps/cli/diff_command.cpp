#include <cstdio>

#include "commands.hpp"
#include "messages.hpp"
#include "surefoot/replay/comparison.hpp"

namespace surefoot::cli {
namespace {

struct DiffArguments {
    std::string first, second;
    uint64_t maxBytes = defaultSizeLimit;
    bool trustSnapshots = false;
};

Result<Exit> printDifferences(const DiffArguments& arguments) {
    if (arguments.first == "-" && arguments.second == "-") {
        printError({"", "only one of A and B can be standard input"});
        return Exit::wrongUsage;
    }
    const auto found =
        compareFiles(arguments.first, arguments.second,
                     {.warnings = printWarning, .trustSnapshots = arguments.trustSnapshots}, arguments.maxBytes);
    SUREFOOT_CLI_TRY(found);
    if (found->empty()) std::puts("no difference");
    for (const StepDifference& each : *found) {
        std::printf("step %s: %s\n", std::to_string(each.step).c_str(), printable(each.difference.describe()).c_str());
    }
    return found->empty() ? Exit::done : Exit::found;
}

}  // namespace

void addDiffCommand(CommandLine& line) {
    const auto arguments = std::make_shared<DiffArguments>();
    Command command = line.add("diff", "Name the first step, node and field at which two runs differ");
    command.argument("A", arguments->first, "A recording or a trace");
    command.argument("B", arguments->second, "Another of the same kind");
    command.flag("--trust-snapshots", arguments->trustSnapshots,
                 "Use the recordings' snapshots to name a difference that their inputs do not explain");
    command.option("--max-bytes", "N", arguments->maxBytes, "Refuse a larger recording, or line of a trace", 1);
    command.notes("Exit status 3: they differ. Recordings show all of the state, and traces only what they list.");
    command.onRun([arguments] { return printDifferences(*arguments); });
}

}  // namespace surefoot::cli
