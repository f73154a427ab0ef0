#include "logic/findings.hpp"

#include <algorithm>

#include "commands.hpp"
#include "level_arguments.hpp"
#include "surefoot/base/files.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot::viewer {
namespace {

Result<ListedFinding> readFinding(const json::Value& value, const std::string& folder) {
    for (const char* key : {"kind", "inputs"}) {
        if (value[key].string().empty()) return Error{key, "must be a string that is not empty"};
    }
    const double steps = value["steps"].number();
    if (!value["steps"].isNumber() || steps < 0 || steps > 1e7 || steps != std::floor(steps)) {
        return Error{"steps", "must be a whole number from 0 to 10000000"};
    }
    const std::span<const json::Value> at = value["position"].items();
    if (at.size() != 3 || !std::ranges::all_of(at, &json::Value::isNumber)) {
        return Error{"position", "must be three numbers"};
    }
    const Vec3 position{at[0].number(), at[1].number(), at[2].number()};
    return ListedFinding{std::string(value["kind"].string()) + " at " + cli::coordinatesText(position),
                         folder + std::string(value["inputs"].string()), static_cast<uint64_t>(steps), position};
}

Result<FindingList> parseFindingList(const std::string& text, const std::string& folder) {
    const Result<json::Value> file = json::parse(text);
    SUREFOOT_CLI_TRY(file);
    if (!(*file)["findings"].isArray()) return Error{"findings", "must be an array, as `audit --json` writes it"};
    if ((*file)["formatVersion"].number() > 1) return Error{"formatVersion", "is from a later release"};
    FindingList list{std::string((*file)["character"].string())};
    for (const std::string key : {"findings", "unconfirmed"}) {
        const std::span<const json::Value> items = (*file)[key].items();
        for (size_t i = 0; i < items.size(); ++i) {
            Result<ListedFinding> finding = readFinding(items[i], folder);
            if (!finding) {
                return json::placed(finding.error().within(key + '[' + std::to_string(i) + ']'), text, items[i]);
            }
            list.findings.push_back(*std::move(finding));
        }
    }
    return list;
}

}  // namespace

Result<FindingList> loadFindingList(const std::string& path) {
    const Result<std::string> text = readTextFile(path);
    SUREFOOT_CLI_TRY(text);
    Result<FindingList> list = parseFindingList(*text, path.substr(0, path.rfind('/') + 1));
    if (!list) return list.error().inFile(inputName(path));
    return list;
}

}  // namespace surefoot::viewer
