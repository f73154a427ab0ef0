#include <algorithm>

#include "audit/wording.hpp"
#include "base/checks.hpp"
#include "json/messages.hpp"
#include "json/without_copies.hpp"
#include "surefoot/audit/report.hpp"
#include "surefoot/base/files.hpp"

namespace surefoot {
namespace {

constexpr int findingsVersion = 2;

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
    value.append("faultStep", finding.faultStep);
    if (audit::isRegion(finding.kind)) value.append("area", finding.area);
    if (!finding.mark.empty()) value.append("mark", finding.mark);
    if (!finding.after.empty()) value.append("after", finding.after);
    if (finding.accepted) value.append("accepted", true);
    return value;
}

json::Value optionsValue(const AuditReport& report, const AuditSource& source) {
    json::Value words = json::Value::array();
    for (const std::string& word : source.levelOptions) words.push(word);
    return json::Value::object({{"scene", source.scene},
                                {"levelOptions", words},
                                {"marks", source.marks},
                                {"dt", report.dt},
                                {"crouch", report.crouch},
                                {"dropThrough", report.dropThrough},
                                {"largestTrap", report.largestTrap}});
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

Status readSavedText(const json::Value& object, const char* key, std::string& text) {
    if (object.find(key) != nullptr && !object[key].isString()) return Error{key, "must be a string"};
    text = object[key].string();
    return {};
}

Status readSavedCount(const json::Value& object, const char* key, uint64_t& count) {
    const double number = object[key].number();
    const bool counts = object[key].isNumber() && number >= 0 && number <= 0x1p53 && number == std::floor(number);
    if (object.find(key) != nullptr && !counts) return Error{key, "must be a whole number from 0 on"};
    count = static_cast<uint64_t>(number);
    return {};
}

Result<SavedFinding> savedFindingFrom(const json::Value& value) {
    using enum FindingKind;
    constexpr FindingKind kinds[] = {fall, trap, oneWay, skip, missed};
    const FindingKind* kind = std::ranges::find(kinds, value["kind"].string(), kindName);
    if (kind == std::end(kinds)) return Error{"kind", R"(must be "fall", "trap", "one-way", "skip" or "missed")"};
    SavedFinding saved{*kind};
    SUREFOOT_TRY(readSavedText(value, "inputs", saved.inputFile));
    SUREFOOT_TRY(readSavedText(value, "mark", saved.mark));
    SUREFOOT_TRY(readSavedCount(value, "steps", saved.steps));
    SUREFOOT_TRY(readSavedCount(value, "faultStep", saved.faultStep));

    const Result<Vec3> site = pointIn(value, value.find("site") != nullptr ? "site" : "position");
    SUREFOOT_TRY(site);
    const Result<Vec3> position = value.find("position") != nullptr ? pointIn(value, "position") : site;
    SUREFOOT_TRY(position);
    saved.position = *position;
    saved.site = *site;
    return saved;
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

Status readSavedOptions(const json::Value& options, SavedFindings& saved) {
    if (!options.isObject()) return json::wrongKind(options, "an object");
    SUREFOOT_TRY(readSavedText(options, "scene", saved.source.scene));
    SUREFOOT_TRY(readSavedText(options, "marks", saved.source.marks));
    if (const json::Value* words = options.find("levelOptions")) {
        if (!words->isArray() || !std::ranges::all_of(words->items(), &json::Value::isString)) {
            return Error{"levelOptions", "must be an array of strings"};
        }
        for (const json::Value& word : words->items()) saved.source.levelOptions.emplace_back(word.string());
    }
    if (const json::Value* dt = options.find("dt")) {
        if (!dt->isNumber()) return json::wrongKind(*dt, "a number").within("dt");
        saved.dt = dt->number();
        return requirePositive("dt", saved.dt);
    }
    return {};
}

Result<SavedFindings> parseFindings(std::string_view text) {
    const Result<json::Value> file = json::parse(text);
    SUREFOOT_TRY(file);
    const json::Value* version = file->find("formatVersion");
    if (version != nullptr && !version->isNumber()) {
        return json::placed(json::wrongKind(*version, "1 or 2").within("formatVersion"), text, *version);
    }
    if (version != nullptr && version->number() != 1 && version->number() != findingsVersion) {
        return json::placed({"formatVersion", "must be 1 or 2; a later release may have written this"}, text, *version);
    }
    SavedFindings saved{std::string((*file)["character"].string())};
    if (const json::Value* options = file->find("options")) {
        const Status read = readSavedOptions(*options, saved);
        if (!read) return json::placed(read.error().within("options"), text, *options);
    }
    SUREFOOT_TRY(readFindingList(*file, "findings", text, saved.findings));
    if (file->find("unconfirmed") != nullptr) {
        SUREFOOT_TRY(readFindingList(*file, "unconfirmed", text, saved.unconfirmed));
    }
    return saved;
}

}  // namespace

std::string auditJson(const AuditReport& report) { return auditJson(report, {}); }

std::string auditJson(const AuditReport& report, const AuditSource& source) {
    std::string text = json::toText(json::Value::object({{"formatVersion", findingsVersion},
                                                         {"character", report.node},
                                                         {"spawn", pointValue(report.spawn)},
                                                         {"seed", report.seed},
                                                         {"complete", report.end == AuditEnd::complete},
                                                         {"coverage", report.coverage()},
                                                         {"floorArea", report.floorArea},
                                                         {"reachedArea", report.reachedArea},
                                                         {"roofArea", report.roofArea}}));
    text.pop_back();
    text += ",\n\"options\":" + json::toText(optionsValue(report, source));
    const std::vector<std::string> names = inputFileNames(report);
    auto name = names.begin();
    json::Value findings, unconfirmed, unreached, notes;
    for (const std::string& note : report.notes) notes.push(note);
    for (const Finding& finding : report.findings) findings.push(findingValue(finding, *name++));
    for (const Finding& finding : report.unconfirmed) unconfirmed.push(findingValue(finding, *name++));
    for (const UnreachedFloor& floor : report.unreached) {
        unreached.push(json::Value::object({{"position", pointValue(floor.position)},
                                            {"area", floor.area},
                                            {"node", floor.nodeId},
                                            {"name", floor.nodeName},
                                            {"roof", floor.roof}}));
    }
    appendList(text, "findings", findings);
    appendList(text, "unconfirmed", unconfirmed);
    appendList(text, "unreached", unreached);
    appendList(text, "notes", notes);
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
