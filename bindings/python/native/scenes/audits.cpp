// The audit.

#include <atomic>

#include "session.hpp"
#include "surefoot/audit/report.hpp"

namespace surefoot::python {

/// Another thread of Python's reads and writes this while the audit runs.
struct AuditWatch {
    std::atomic<double> share;
    std::atomic<uint64_t> places, stop;
};
static_assert(sizeof(AuditWatch) == 24);

/// Either may be empty.
struct AuditPaths {
    const char *marks, *accepted;
};

namespace {

MarkRegion regionFrom(const json::Value& mark) {
    const json::Value& region = mark["region"];
    if (region.isString()) return {.node = std::string(region.string())};
    return {.box = {vectorFrom(region["low"]), vectorFrom(region["high"])}};
}

AuditMarks marksFrom(const json::Value& list) {
    AuditMarks marks;
    for (const json::Value& mark : list.items()) {
        const auto text = [&](std::string_view key) { return std::string(mark[key].string()); };
        const std::string kind = text("kind");
        if (kind == "reach") marks.reach.push_back({text("name"), regionFrom(mark), text("after")});
        if (kind == "avoid") marks.avoid.push_back({text("name"), regionFrom(mark)});
        if (kind == "teleporter") marks.teleporters.push_back({regionFrom(mark), vectorFrom(mark["to"])});
        if (kind == "jumpPad") marks.jumpPads.push_back({regionFrom(mark), vectorFrom(mark["velocity"])});
        if (kind == "lift")
            marks.lifts.push_back(
                {text("node"), vectorFrom(mark["travel"]), mark["seconds"].number(), mark["wait"].number()});
    }
    return marks;
}

json::Value findingToJson(const Finding& finding, Reply& reply) {
    return json::Value::object({{"kind", kindName(finding.kind)},
                                {"description", finding.describe()},
                                {"position", toJson(finding.position)},
                                {"site", toJson(finding.site)},
                                {"area", finding.area},
                                {"node", finding.nodeId},
                                {"node_name", finding.nodeName},
                                {"mark", finding.mark},
                                {"after", finding.after},
                                {"accepted", finding.accepted},
                                {"inputs", finding.inputs},
                                {"steps", finding.steps},
                                {"fault_step", finding.faultStep},
                                {"path", reply.attach(finding.path)},
                                {"spots", reply.attach(finding.spots)}});
}

json::Value floorToJson(const UnreachedFloor& floor) {
    return json::Value::array({toJson(floor.position), floor.area, floor.nodeId, floor.nodeName, floor.roof});
}

/// The page and the JSON file speak of the files that `AuditReport.save` writes.
json::Value reportToJson(const AuditReport& report, const std::string& title, Reply& reply) {
    static constexpr std::array ends{"complete", "out_of_time", "out_of_places", "cancelled"};
    AuditPageOptions page{.title = title,
                          .runCommand = {"surefoot", "run", "scene.json"},
                          .playCommand = {"surefoot", "play", "scene.json"},
                          .findingsFile = "findings.json"};
    if (report.dt != SimulationDef().dt) {
        page.runCommand.push_back("--dt=" + json::toText(report.dt));
        page.playCommand.push_back(page.runCommand.back());
    }
    const auto finding = [&](const Finding& each) { return findingToJson(each, reply); };
    return json::Value::object({{"node", report.node},
                                {"spawn", toJson(report.spawn)},
                                {"end", ends.at(static_cast<size_t>(report.end))},
                                {"fault_count", report.faultCount()},
                                {"findings", listOf(report.findings, finding)},
                                {"unconfirmed", listOf(report.unconfirmed, finding)},
                                {"unreached", listOf(report.unreached, floorToJson)},
                                {"coverage", report.coverage()},
                                {"floor_area", report.floorArea},
                                {"reached_area", report.reachedArea},
                                {"played_seconds", report.playedSeconds},
                                {"notes", listOf(report.notes)},
                                {"input_files", listOf(inputFileNames(report))},
                                {"json", auditJson(report, {.scene = "scene.json"})},
                                {"html", auditHtml(report, page)}});
}

}  // namespace

/// The session is one that has not stepped.
SUREFOOT_PYTHON_API const ReplyView* auditSession(Session* session, const AuditPaths* paths, const char* optionsText,
                                                  uint64_t seed, AuditWatch* watch) {
    return respond(session, [&](Reply& reply, Simulation& simulation) -> Status {
        const Result<json::Value> parsed = json::parse(optionsText);
        SUREFOOT_PYTHON_TRY(parsed);
        const json::Value& given = *parsed;
        const Result<AuditMarks> marks = *paths->marks != '\0' ? loadMarks(paths->marks) : marksFrom(given["marks"]);
        SUREFOOT_PYTHON_TRY(marks);
        const Result<SavedFindings> accepted =
            *paths->accepted != '\0' ? loadFindings(paths->accepted) : SavedFindings();
        SUREFOOT_PYTHON_TRY(accepted);

        // JSON has no infinity.
        const auto limit = [&](std::string_view key) { return given[key].isNull() ? infinity : given[key].number(); };
        const std::unique_ptr<Executor> threads = makeThreadPool(static_cast<size_t>(given["threads"].number()));
        const AuditOptions options{.node = std::string(given["node"].string()),
                                   .seed = seed,
                                   .crouch = given["crouch"].boolean(),
                                   .largestTrap = given["largest_trap"].number(),
                                   .timeBudget = limit("time_budget"),
                                   .maxPlaces = static_cast<size_t>(given["max_places"].number()),
                                   .executor = threads.get(),
                                   .onProgress =
                                       [&](const AuditProgress& progress) {
                                           watch->share = progress.share;
                                           watch->places = progress.places;
                                           return watch->stop == 0;
                                       },
                                   .dropThrough = given["drop_through"].boolean(),
                                   .marks = *marks};
        Result<AuditReport> report = auditLevel(simulation, options);
        SUREFOOT_PYTHON_TRY(report);
        const std::vector<SavedFinding> mended = acceptFindings(*report, accepted->findings);
        reply.value = reportToJson(*report, std::string(given["title"].string()), reply);
        reply.value.append("mended", listOf(mended, [](const SavedFinding& each) {
                               return json::Value::array({kindName(each.kind), toJson(each.site)});
                           }));
        return {};
    });
}

}  // namespace surefoot::python
