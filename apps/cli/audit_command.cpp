#include <algorithm>
#include <chrono>
#include <filesystem>

#include "commands.hpp"
#include "level_arguments.hpp"
#include "messages.hpp"
#include "paths.hpp"
#include "surefoot/audit/report.hpp"
#include "surefoot/base/files.hpp"
#include "surefoot/json/text.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot::cli {
namespace {

struct AuditArguments {
    std::string scene, json, report, accept, marks;
    LevelArguments level;
    AuditOptions audit;
    bool noDropThrough = false, requireComplete = false;
    uint64_t threads = 0;
    uint64_t maxPlaces = AuditOptions().maxPlaces;
    uint64_t maxBytes = defaultSizeLimit;
    double dt = SimulationDef().dt;
};

std::string tenths(double value) { return json::toText(std::round(value * 10) / 10); }

/// Where the input files go: beside the JSON file, or else beside the page. Nowhere if neither is asked for.
std::optional<std::string> inputFolderOf(const AuditArguments& arguments) {
    const std::string& beside = arguments.json.empty() ? arguments.report : arguments.json;
    if (beside.empty()) return {};
    const std::string folder = folderOf(beside);
    // A stream has no folder of its own.
    return folder == "/dev/" || folder.ends_with("/fd/") ? "" : folder;
}

bool isLastingFile(const std::string& path) {
    std::error_code ignored;
    const bool isStream = path == "-" || path.starts_with("/dev/std") || folderOf(path).ends_with("/fd/");
    return !path.empty() && !isStream && !std::filesystem::is_fifo(path, ignored);
}

AuditSource sourceOf(const AuditArguments& arguments) {
    const std::string folder = inputFolderOf(arguments).value_or("");
    const auto kept = [&](const std::string& path) { return isLastingFile(path) ? pathFrom(folder, path) : ""; };
    return {kept(arguments.scene), arguments.level.wordsToKeep(folder), kept(arguments.marks)};
}

AuditPageOptions pageOf(const AuditArguments& arguments) {
    std::vector<std::string> run{"surefoot", "run", arguments.scene};
    for (const std::string& word : arguments.level.words()) run.push_back(word);
    if (arguments.dt != SimulationDef().dt) run.insert(run.end(), {"--dt", json::toText(arguments.dt)});
    const std::string name = inputName(arguments.scene);
    AuditPageOptions page{name.substr(name.rfind('/') + 1), run, inputFolderOf(arguments).value_or(""), run};
    page.playCommand[1] = "play";
    if (isLastingFile(arguments.json) && isLastingFile(arguments.scene)) {
        // The file remembers all the rest.
        page.findingsFile = arguments.json;
        page.playCommand.resize(2);
        for (const std::string& word : arguments.level.words()) {
            if (word.starts_with("--asset-folder=")) page.playCommand.push_back(word);
        }
    } else if (!arguments.audit.node.empty()) {
        page.playCommand.push_back("--node=" + arguments.audit.node);
    }
    return page;
}

/// Everything is written before anything is put in place, so that a failure changes no earlier file.
Status writeAuditFiles(const AuditArguments& arguments, const AuditReport& report) {
    std::vector<OutputFile> files;
    const auto write = [&](const std::string& path, const std::string& text) -> Status {
        Result<OutputFile> file = OutputFile::create(path);
        SUREFOOT_CLI_TRY(file);
        SUREFOOT_CLI_TRY(file->write(text));
        files.push_back(*std::move(file));
        return files.back().flush();
    };
    const auto commit = [&]() -> Status {
        for (OutputFile& file : files) SUREFOOT_CLI_TRY(file.commit());
        files.clear();
        return {};
    };
    if (!arguments.json.empty()) SUREFOOT_CLI_TRY(write(arguments.json, auditJson(report, sourceOf(arguments))));
    if (!arguments.report.empty()) SUREFOOT_CLI_TRY(write(arguments.report, auditHtml(report, pageOf(arguments))));
    const std::optional<std::string> folder = inputFolderOf(arguments);
    const std::vector<const Finding*> findings = report.numbered();
    const std::vector<std::string> names = inputFileNames(report);
    constexpr size_t mostOpenFiles = 200;
    for (size_t i = 0; folder && i < names.size(); ++i) {
        SUREFOOT_CLI_TRY(write(*folder + names[i], findings[i]->inputs));
        if (files.size() == mostOpenFiles) SUREFOOT_CLI_TRY(commit());
    }
    return commit();
}

/// A search that was cut short must not look like one that found nothing.
std::string verdictOf(const AuditReport& report) {
    const size_t faults = report.faultCount();
    if (report.end == AuditEnd::complete) return counted(faults, "fault");
    return faults == 0 ? "INCOMPLETE: the level may have faults" : "INCOMPLETE: at least " + counted(faults, "fault");
}

void printAudit(const AuditArguments& arguments, const AuditReport& report, double seconds) {
    const std::vector<const Finding*> findings = report.numbered();
    const std::vector<std::string> names = inputFileNames(report);
    const AuditPageOptions page = pageOf(arguments);
    for (size_t i = 0; i < names.size(); ++i) {
        const Finding& finding = *findings[i];
        const char* doubt = i < report.findings.size() ? "" : " (unconfirmed: something that moves may change this)";
        printNote(std::to_string(i + 1) + ". " + finding.describe() + doubt);
        if (!inputFolderOf(arguments)) continue;
        printNote("   " + playCommand(page, report, i));
        printNote("   " + reproduceCommand(page, names[i], finding));
    }
    if (!names.empty() && !inputFolderOf(arguments)) printNote("--json or --report writes inputs that reproduce each");
    for (const std::string& note : report.notes) printWarning(note);
    if (report.end == AuditEnd::outOfTime) {
        printWarning("the time budget of " + json::toText(arguments.audit.timeBudget) +
                     " s cut the search short, so there may be more; raise it with --time-budget");
    } else if (report.end != AuditEnd::complete) {
        printWarning("the search was cut short at " + counted(report.places, "place") +
                     "; check the level's scale, or raise --max-places");
    }
    const auto areas = static_cast<size_t>(std::ranges::count(report.unreached, false, &UnreachedFloor::roof));
    const std::string roofs = report.roofArea > 0 ? " and " + tenths(report.roofArea) + " m² of roofs" : "";
    printNote(verdictOf(report) + "; reached " + tenths(100 * report.coverage()) + "% of " + tenths(report.floorArea) +
              " m² of floor, leaving " + counted(areas, "area") + roofs + "; played for " +
              tenths(report.playedSeconds / 3600) + " h in " + tenths(seconds) + " s");
}

Result<AuditReport> exploreScene(const AuditArguments& arguments) {
    Result<AuditMarks> marks = arguments.marks.empty() ? AuditMarks() : loadMarks(arguments.marks);
    SUREFOOT_CLI_TRY(marks);
    Result<Scene> scene = arguments.level.open(arguments.scene, arguments.maxBytes);
    SUREFOOT_CLI_TRY(scene);
    Result<Simulation> simulation = Simulation::create(*std::move(scene), {.dt = arguments.dt});
    SUREFOOT_CLI_TRY(simulation);

    const std::unique_ptr<Executor> threads = makeThreadPool(arguments.threads);
    if (threads->concurrency() < arguments.threads) {
        return Error{"--threads", "is " + std::to_string(arguments.threads) + ", but the system lets only " +
                                      std::to_string(threads->concurrency()) + " run"};
    }
    ProgressLine line("exploring");
    AuditOptions options = arguments.audit;
    options.marks = *std::move(marks);
    options.dropThrough = !arguments.noDropThrough;
    options.maxPlaces = arguments.maxPlaces;
    options.executor = threads.get();
    options.onProgress = [&](const AuditProgress& progress) {
        line.update(progress.share, counted(progress.places, "place"));
        return true;
    };
    Result<AuditReport> report = auditLevel(*simulation, options);
    constexpr std::string_view ofMarks = "marks.";
    if (report || !report.error().field.starts_with(ofMarks)) return report;
    return Error{report.error().field.substr(ofMarks.size()), report.error().message, inputName(arguments.marks)};
}

/// What is wrong with these arguments together, or nothing.
std::string_view auditArgumentsClash(const AuditArguments& arguments) {
    if (wouldReplace(arguments.json, arguments.report) || (arguments.json == "-" && arguments.report == "-")) {
        return "--json and --report name the same file";
    }
    for (const std::string& output : {arguments.json, arguments.report}) {
        for (const std::string& input : {arguments.scene, arguments.accept, arguments.marks,
                                         arguments.level.surfacesFile(), arguments.level.characterFile()}) {
            if (wouldReplace(output, input)) return "--json or --report would replace an input file";
        }
    }
    return {};
}

Result<Exit> auditScene(const AuditArguments& arguments) {
    if (const std::string_view clash = auditArgumentsClash(arguments); !clash.empty()) {
        printError({"", std::string(clash)});
        return Exit::wrongUsage;
    }
    const Result<SavedFindings> accepted = arguments.accept.empty() ? SavedFindings() : loadFindings(arguments.accept);
    SUREFOOT_CLI_TRY(accepted);
    // A path that cannot be written should not cost a whole search.
    for (const std::string& output : {arguments.json, arguments.report}) {
        std::error_code ignored;
        if (!output.empty() && !std::filesystem::is_fifo(output, ignored)) SUREFOOT_CLI_TRY(OutputFile::create(output));
    }

    const auto start = std::chrono::steady_clock::now();
    Result<AuditReport> report = exploreScene(arguments);
    if (!report) return report.error().inFile(inputName(arguments.scene));
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    for (const SavedFinding& gone : acceptFindings(*report, accepted->findings)) {
        printNote("the accepted " + std::string(kindName(gone.kind)) + " at (" + coordinatesText(gone.site) +
                  (report->end == AuditEnd::complete ? ") was not found"
                                                     : ") was not found before the search was cut short"));
    }
    SUREFOOT_CLI_TRY(writeAuditFiles(arguments, *report));
    printAudit(arguments, *report, taken.count());
    const bool fallsShort = arguments.requireComplete && report->end != AuditEnd::complete;
    return report->faultCount() > 0 || fallsShort ? Exit::found : Exit::done;
}

}  // namespace

void addAuditCommand(CommandLine& line) {
    const auto arguments = std::make_shared<AuditArguments>();
    AuditOptions& audit = arguments->audit;
    Command command = line.add("audit", "Play a level for hours in seconds, and find its holes, traps and skips");
    command.argument("SCENE", arguments->scene, "A scene document, or a level (.obj, .gltf, .glb)");
    command.option("--node", "ID", audit.node, "The swept character to explore with, if not the first");
    command.option("--seed", "S", audit.seed, "Another seed tries other moves");
    command.option("--json", "FILE", arguments->json, "Write the findings, and beside them inputs that reproduce each");
    command.option("--report", "FILE.html", arguments->report, "Write a page with a map of each floor");
    command.option("--accept", "FILE", arguments->accept, "Tolerate the findings in this file, which --json wrote");
    command.option("--marks", "FILE", arguments->marks,
                   "Where players must and must not get to, and teleporters, jump pads and lifts");
    command.option("--time-budget", "SECONDS", audit.timeBudget, "Stop exploring after this long, and say so");
    command.option("--max-places", "N", arguments->maxPlaces, "Stop at this many places, of about 800 bytes each", 1,
                   UINT32_MAX / 2);
    command.flag("--require-complete", arguments->requireComplete, "Exit with 3 if the search is cut short");
    command.option("--largest-trap", "M2", audit.largestTrap, "A larger area with no way back is only one-way");
    command.flag("--crouch", audit.crouch, "Players can crouch");
    command.flag("--no-drop-through", arguments->noDropThrough, "Players cannot drop through one-way platforms");
    command.option("--threads", "N", arguments->threads, "Threads to use; all by default. Findings never vary", 0,
                   1024);
    command.option("--dt", "SECONDS", arguments->dt, "The length of a step");
    command.option("--max-bytes", "N", arguments->maxBytes, "Refuse a larger scene document", 1);
    arguments->level.declare(command);
    command.notes(
        "The exit status is 3 if there is a fall, a trap, a skip or a missed mark that is not accepted.\n"
        "Examples:\n"
        "  surefoot audit castle.glb --speed 5 --report castle.html\n"
        "  surefoot audit castle.glb --character knight.json --marks marks.json --require-complete\n"
        "  surefoot audit scene.json --accept known.json --json out/findings.json");
    command.onRun([arguments] { return auditScene(*arguments); });
}

}  // namespace surefoot::cli
