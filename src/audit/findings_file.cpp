#include <algorithm>

#include "audit/wording.hpp"
#include "base/checks.hpp"
#include "surefoot/audit/report.hpp"
#include "surefoot/base/files.hpp"
#include "surefoot/json/text.hpp"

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

Result<AcceptedFinding> acceptedFrom(const json::Value& value) {
    constexpr FindingKind kinds[] = {FindingKind::fall, FindingKind::trap, FindingKind::oneWay};
    const FindingKind* kind = std::ranges::find(kinds, value["kind"].string(), kindName);
    if (kind == std::end(kinds)) return Error{"kind", R"(must be "fall", "trap" or "one-way")"};
    const char* key = value.find("site") != nullptr ? "site" : "position";
    const std::span<const json::Value> numbers = value[key].items();
    if (numbers.size() != 3 || !std::ranges::all_of(numbers, &json::Value::isNumber)) {
        return Error{key, "must be an array of 3 numbers"};
    }
    return AcceptedFinding{*kind, {numbers[0].number(), numbers[1].number(), numbers[2].number()}};
}

Result<std::vector<AcceptedFinding>> parseAccepted(std::string_view text) {
    const Result<json::Value> file = json::parse(text);
    SUREFOOT_TRY(file);
    if (const json::Value* version = file->find("formatVersion"); version && version->number() != findingsVersion) {
        return json::placed({"formatVersion", "must be 1; a later release may have written this"}, text, *version);
    }
    const json::Value& findings = (*file)["findings"];
    if (!findings.isArray()) return json::placed({"findings", "must be an array"}, text, *file);
    std::vector<AcceptedFinding> accepted;
    for (const json::Value& value : findings.items()) {
        const Result<AcceptedFinding> one = acceptedFrom(value);
        if (!one)
            return json::placed(one.error().within("findings[" + std::to_string(accepted.size()) + ']'), text, value);
        accepted.push_back(*one);
    }
    return accepted;
}

}  // namespace

size_t AuditReport::faultCount() const {
    return static_cast<size_t>(std::ranges::count_if(
        findings, [](const Finding& finding) { return finding.kind != FindingKind::oneWay && !finding.accepted; }));
}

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

Result<std::vector<AcceptedFinding>> loadAcceptedFindings(const std::string& path) {
    const Result<std::string> text = readTextFile(path);
    SUREFOOT_TRY(text);
    Result<std::vector<AcceptedFinding>> accepted = parseAccepted(*text);
    if (!accepted) return accepted.error().inFile(inputName(path));
    return accepted;
}

std::vector<AcceptedFinding> acceptFindings(AuditReport& report, std::span<const AcceptedFinding> accepted) {
    std::vector<AcceptedFinding> unmatched;
    for (const AcceptedFinding& known : accepted) {
        const auto isNear = [&](const Vec3& spot) { return length(spot - known.site) <= 4 * report.character.radius; };
        bool matched = false;
        for (Finding& finding : report.findings) {
            if (finding.kind != known.kind) continue;
            if (!isNear(finding.site) && std::ranges::none_of(finding.spots, isNear)) continue;
            finding.accepted = matched = true;
        }
        if (!matched) unmatched.push_back(known);
    }
    return unmatched;
}

}  // namespace surefoot
