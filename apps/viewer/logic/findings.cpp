#include "logic/findings.hpp"

#include <algorithm>

#include "commands.hpp"
#include "paths.hpp"
#include "surefoot/audit/report.hpp"
#include "surefoot/base/files.hpp"

namespace surefoot::viewer {
namespace {

Status adoptAuditOptions(const SavedFindings& saved, cli::PlayArguments& arguments) {
    const std::string folder = cli::folderOf(arguments.findings);
    if (arguments.node.empty()) arguments.node = saved.node;
    if (saved.dt > 0 && arguments.dt == cli::PlayArguments().dt) arguments.dt = saved.dt;
    if (arguments.scene.empty() && !saved.source.scene.empty()) {
        arguments.scene = cli::pathThrough(folder, saved.source.scene);
        if (cli::wouldReplace(arguments.screenshot, arguments.scene)) {
            return Error{"options.scene", "is the file that --screenshot would replace"};
        }
    }
    if (arguments.scene.empty() && !arguments.level.words().empty()) {
        return Error{"", "does not say which level it is of, so name that too"};
    }
    // The level may have been imported since.
    if (!isLevelFile(arguments.scene)) return {};
    const Status adopted = arguments.level.adopt(saved.source.levelOptions, folder);
    return adopted ? adopted : adopted.error().within("options.levelOptions");
}

}  // namespace

Result<std::vector<ListedFinding>> openFindings(cli::PlayArguments& arguments) {
    constexpr uint64_t mostSteps = 10'000'000;
    const std::string& path = arguments.findings;
    const Result<SavedFindings> saved = loadFindings(path);
    SUREFOOT_CLI_TRY(saved);
    if (const Status adopted = adoptAuditOptions(*saved, arguments); !adopted)
        return adopted.error().inFile(inputName(path));
    std::vector<ListedFinding> list;
    for (const std::vector<SavedFinding>* group : {&saved->findings, &saved->unconfirmed}) {
        for (const SavedFinding& each : *group) {
            if (each.inputFile.empty() || each.steps > mostSteps) {
                const std::string need = R"(needs "inputs", and "steps" of at most )" + std::to_string(mostSteps);
                return Error{"finding " + std::to_string(list.size() + 1), need, inputName(path)};
            }
            const std::string where =
                each.mark.empty() ? " at " + cli::coordinatesText(each.position) : ": " + each.mark;
            list.push_back({std::string(kindName(each.kind)) + where, cli::folderOf(path) + each.inputFile, each.steps,
                            each.position, std::min(each.stepBeforeFault(arguments.dt), each.steps)});
        }
    }
    return list;
}

}  // namespace surefoot::viewer
