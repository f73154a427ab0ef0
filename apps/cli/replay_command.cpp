#include "commands.hpp"
#include "messages.hpp"
#include "paths.hpp"
#include "surefoot/base/hash.hpp"
#include "surefoot/replay/player.hpp"
#include "surefoot/simulation/trace.hpp"
#include "surefoot/version.hpp"

namespace surefoot::cli {
namespace {

struct ReplayArguments {
    std::string recording, trace;
    uint64_t from = 0;
    uint64_t threads = 1;
    uint64_t maxBytes = defaultSizeLimit;
    bool trustSnapshots = false, followPoses = false;
};

Result<Player> openPlayer(const ReplayArguments& arguments) {
    Result<Recording> recording = openRecording(arguments.recording, arguments.maxBytes);
    SUREFOOT_CLI_TRY(recording);
    const std::string name = inputName(arguments.recording), end = std::to_string(recording->lastStep());
    if (!recording->finished) {
        printWarning(name + ": the recording is incomplete: it was truncated, or its process was stopped. " +
                     "It replays up to its last whole block, at step " + end);
    }
    if (arguments.from > recording->lastStep()) return Error{"--from", "is past the last step, " + end};
    if (arguments.followPoses && !recording->hasPoses()) {
        return Error{"--follow-poses", "needs a recording that was made with --record-poses"};
    }
    if (recording->release != version()) {
        printWarning(name + ": its checksums come from the simulation of release " + recording->release +
                     ", and this is " + std::string(version()) + "; replaying its scene and inputs");
    }
    recording->settings.threads = arguments.threads;
    return Player::create(std::move(*recording), {.warnings = printWarning,
                                                  .trustSnapshots = arguments.trustSnapshots,
                                                  .snapshotInterval = 0,
                                                  .followPoses = arguments.followPoses});
}

Status playToEnd(Player& player, const ReplayArguments& arguments, std::optional<OutputFile>& trace) {
    if (arguments.trustSnapshots) SUREFOOT_CLI_TRY(player.seek(arguments.from));
    ProgressLine progress("replaying");
    std::string line;
    while (true) {
        const uint64_t now = player.simulation().stepNumber();
        if (trace && now >= arguments.from) {
            line.clear();
            appendTraceLine(line, player.simulation());
            SUREFOOT_CLI_TRY(trace->write(line));
        }
        if (player.atEnd()) return trace ? trace->commit() : Status();
        SUREFOOT_CLI_TRY(player.step());
        progress.update(static_cast<double>(now) / static_cast<double>(player.recording().lastStep()));
    }
}

Exit reportVerdict(const Player& player, const std::string& name) {
    if (!player.firstMismatch()) {
        printNote(name + ": replayed to step " + std::to_string(player.recording().lastStep()) +
                  " as recorded, ending with checksum " + checksumText(player.simulation().checksum()));
        return Exit::done;
    }
    if (player.fromAnotherRelease() && player.firstMismatch() == 0) {
        printNote(name + ": replayed to step " + std::to_string(player.recording().lastStep()) +
                  ", but could not be checked: the checksums differ at step 0, before anything has been simulated.");
        printNote(
            "That is expected if components have gained fields since the release that recorded it. To compare "
            "the motion, give `surefoot diff` a trace from each release.");
        return Exit::found;
    }
    printNote(name + ": the replay diverges from the recorded checksums at step " +
              std::to_string(*player.firstMismatch()));
    printNote(
        player.fromAnotherRelease()
            ? "That is expected if the simulation has changed since the release that recorded it."
            : "The recorded run was changed outside its inputs, or has systems or components that this program lacks.");
    return Exit::found;
}

Result<Exit> replayRecording(const ReplayArguments& arguments) {
    if (wouldReplace(arguments.trace, arguments.recording)) {
        printError({"", "--trace would replace the recording"});
        return Exit::wrongUsage;
    }
    Result<Player> player = openPlayer(arguments);
    SUREFOOT_CLI_TRY(player);
    std::optional<OutputFile> trace;
    if (!arguments.trace.empty()) {
        Result<OutputFile> file = OutputFile::create(arguments.trace);
        SUREFOOT_CLI_TRY(file);
        trace = std::move(*file);
    }
    SUREFOOT_CLI_TRY(playToEnd(*player, arguments, trace));
    const Exit verdict = reportVerdict(*player, inputName(arguments.recording));
    if (verdict == Exit::found && player->recording().hasPoses()) {
        printNote(arguments.followPoses ? "Its nodes were kept to their recorded poses."
                                        : "It holds poses, so --follow-poses traces the run as it was.");
    }
    return verdict;
}

}  // namespace

void addReplayCommand(CommandLine& line) {
    const auto arguments = std::make_shared<ReplayArguments>();
    Command command = line.add("replay", "Simulate a recording again, and check every state against it");
    command.argument("RECORDING", arguments->recording, "A file from `surefoot run --record`");
    command.option("--from", "STEP", arguments->from, "The first state to trace");
    command.option("--trace", "FILE", arguments->trace, "Write each state as a line of JSON");
    command.flag("--trust-snapshots", arguments->trustSnapshots,
                 "Jump to --from by the file's snapshots; only for files that you trust");
    command.flag("--follow-poses", arguments->followPoses,
                 "Keep nodes to the recorded poses where this release moves them otherwise");
    command.option("--threads", "N", arguments->threads, "Threads to use; 0 for all processors. Results never vary", 0,
                   1024);
    command.option("--max-bytes", "N", arguments->maxBytes, "Refuse a recording that is, or unpacks, larger", 1);
    command.notes(
        "Exit status 3: a state differs from the recorded one.\n\nExample:\n  surefoot replay match.sfr --from 3600 "
        "--trace -");
    command.onRun([arguments]() -> Result<Exit> {
        Result<Exit> outcome = replayRecording(*arguments);
        if (!outcome) return outcome.error().inFile(inputName(arguments->recording));
        return outcome;
    });
}

}  // namespace surefoot::cli
