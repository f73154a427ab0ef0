#include <algorithm>

#include "audit/wording.hpp"
#include "base/checks.hpp"
#include "json/messages.hpp"
#include "json/without_copies.hpp"
#include "surefoot/audit/report.hpp"
#include "surefoot/base/files.hpp"

namespace surefoot {
namespace {

constexpr int findingsVersion = 1;

json::Value pointValue(const Vec3& point) { return json::Value::array({point.x, point.y, point.z}); }

json::Value findingValue(const Finding& finding, const std::string& inputs) {
    const Bounds extent = audit::extentOf(finding);
    json::Value value =
        json::Value::object({{"kind", kindName(finding.kind)},
                             {"position", pointValue(finding.position)},
                             {"inputs", inputs},
                             {"steps", finding.steps},
                             {"node", finding.nodeId},
                             {"name", finding.nodeName},
                             {"site", pointValue(finding.site)},
                             {"extent", json::Value::array({pointValue(extent.low), pointValue(extent.high)})}});
    if (finding.kind != FindingKind::fall) value.append("area", finding.area);
    if (finding.accepted) value.append("accepted", true);
    return value;
}

/// One item a line, so that the file can be edited and compared.
void appendList(std::string& text, std::string_view key, const json::Value& list) {
    text.append(",\n\"").append(key).append("\":[");
    for (const json::Value& item : list.items()) {
        text += &item == list.items().data() ? "\n " : ",\n ";
        json::appendValue(text, item);
    }
    text += list.size() == 0 ? "]" : "\n]";
}

Result<Vec3> pointIn(const json::Value& object, const char* key) {
    const std::span<const json::Value> numbers = object[key].items();
    if (numbers.size() != 3 || !std::ranges::all_of(numbers, &json::Value::isNumber)) {
        return Error{key, "must be an array of 3 numbers"};
    }
    return Vec3{numbers[0].number(), numbers[1].number(), numbers[2].number()};
}

Result<SavedFinding> savedFindingFrom(const json::Value& value) {
    constexpr FindingKind kinds[] = {FindingKind::fall, FindingKind::trap, FindingKind::oneWay};
    const FindingKind* kind = std::ranges::find(kinds, value["kind"].string(), kindName);
    if (kind == std::end(kinds)) return Error{"kind", R"(must be "fall", "trap" or "one-way")"};
    if (value.find("inputs") != nullptr && !value["inputs"].isString()) return Error{"inputs", "must be a string"};
    const double steps = value["steps"].number();
    const bool counts = value["steps"].isNumber() && steps >= 0 && steps <= 0x1p53 && steps == std::floor(steps);
    if (value.find("steps") != nullptr && !counts) return Error{"steps", "must be a whole number from 0 on"};

    const Result<Vec3> site = pointIn(value, value.find("site") != nullptr ? "site" : "position");
    SUREFOOT_TRY(site);
    const Result<Vec3> position = value.find("position") != nullptr ? pointIn(value, "position") : site;
    SUREFOOT_TRY(position);
    return SavedFinding{*kind, *position, *site, std::string(value["inputs"].string()), static_cast<uint64_t>(steps)};
}

Status readFindingList(const json::Value& file, const std::string& key, std::string_view text,
                       std::vector<SavedFinding>& list) {
    if (!file[key].isArray()) return json::placed({key, "must be an array"}, text, file);
    for (const json::Value& value : file[key].items()) {
        Result<SavedFinding> one = savedFindingFrom(value);
        if (!one) return json::placed(one.error().within(key + '[' + std::to_string(list.size()) + ']'), text, value);
        list.push_back(*std::move(one));
    }
    return {};
}

Result<SavedFindings> parseFindings(std::string_view text) {
    const Result<json::Value> file = json::parse(text);
    SUREFOOT_TRY(file);
    SUREFOOT_TRY(json::requireVersion(*file, findingsVersion, text));
    SavedFindings saved{std::string((*file)["character"].string())};
    SUREFOOT_TRY(readFindingList(*file, "findings", text, saved.findings));
    if (file->find("unconfirmed") != nullptr) {
        SUREFOOT_TRY(readFindingList(*file, "unconfirmed", text, saved.unconfirmed));
    }
    return saved;
}

}  // namespace

std::string auditJson(const AuditReport& report) {
    std::string text = json::toText(json::Value::object({{"formatVersion", findingsVersion},
                                                         {"character", report.node},
                                                         {"spawn", pointValue(report.spawn)},
                                                         {"seed", report.seed},
                                                         {"complete", report.end == AuditEnd::complete},
                                                         {"coverage", report.coverage()},
                                                         {"floorArea", report.floorArea},
                                                         {"reachedArea", report.reachedArea}}));
    text.pop_back();
    const std::vector<std::string> names = inputFileNames(report);
    auto name = names.begin();
    json::Value findings, unconfirmed, unreached;
    for (const Finding& finding : report.findings) findings.push(findingValue(finding, *name++));
    for (const Finding& finding : report.unconfirmed) unconfirmed.push(findingValue(finding, *name++));
    for (const UnreachedFloor& floor : report.unreached) {
        unreached.push(json::Value::object({{"position", pointValue(floor.position)},
                                            {"area", floor.area},
                                            {"node", floor.nodeId},
                                            {"name", floor.nodeName}}));
    }
    appendList(text, "findings", findings);
    appendList(text, "unconfirmed", unconfirmed);
    appendList(text, "unreached", unreached);
    return text + "}\n";
}

Result<SavedFindings> loadFindings(const std::string& path) {
    const Result<std::string> text = readTextFile(path);
    SUREFOOT_TRY(text);
    Result<SavedFindings> saved = parseFindings(*text);
    if (!saved) return saved.error().inFile(inputName(path));
    return saved;
}

}  // namespace surefoot
