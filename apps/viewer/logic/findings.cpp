#include "logic/findings.hpp"

#include "commands.hpp"
#include "level_arguments.hpp"
#include "surefoot/audit/report.hpp"
#include "surefoot/base/files.hpp"

namespace surefoot::viewer {

Result<FindingList> loadFindingList(const std::string& path) {
    constexpr uint64_t mostSteps = 10'000'000;
    const Result<SavedFindings> saved = loadFindings(path);
    SUREFOOT_CLI_TRY(saved);
    const std::string folder = path.substr(0, path.rfind('/') + 1);
    FindingList list{saved->node};
    for (const std::vector<SavedFinding>* group : {&saved->findings, &saved->unconfirmed}) {
        for (const SavedFinding& each : *group) {
            if (each.inputFile.empty() || each.steps > mostSteps) {
                const std::string need = R"(needs "inputs", and "steps" of at most )" + std::to_string(mostSteps);
                return Error{"finding " + std::to_string(list.findings.size() + 1), need, inputName(path)};
            }
            list.findings.push_back({std::string(kindName(each.kind)) + " at " + cli::coordinatesText(each.position),
                                     folder + each.inputFile, each.steps, each.position});
        }
    }
    return list;
}

}  // namespace surefoot::viewer
