#include "surefoot/replay/comparison.hpp"

#include <algorithm>

#include "base/checks.hpp"
#include "replay/recording_file.hpp"
#include "replay/trace_comparison.hpp"
#include "surefoot/base/hash.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot {

/// One of two recordings, with the name that its errors carry.
struct detail::ComparedRun {
    Player player;
    std::string name;

    static Result<ComparedRun> open(Recording recording, PlayerDef def, const std::string& name) {
        if (!recording.finished) {
            warn(def.warnings,
                 name + ": the recording is unfinished, and ends at step " + std::to_string(recording.lastStep()));
        }
        def.snapshotInterval = 0;
        def.followPoses = false;
        Result<Player> player = Player::create(std::move(recording), std::move(def));
        if (!player) return player.error().inFile(name);
        return ComparedRun{std::move(*player), name};
    }
    [[nodiscard]] Status named(const Status& status) const { return status ? status : status.error().inFile(name); }
    [[nodiscard]] const Recording& recording() const { return player.recording(); }
    Status restoreKey(const KeySnapshot& key) { return player.restoreKey(key); }
};

namespace {

using detail::ComparedRun;
using StepDifferences = std::vector<StepDifference>;

Result<std::optional<Difference>> differenceOfStates(const ComparedRun& a, const ComparedRun& b) {
    Snapshot first, second;
    SUREFOOT_TRY(a.player.simulation().save(first));
    SUREFOOT_TRY(b.player.simulation().save(second));
    return firstDifference(first, second);
}

std::optional<Difference> differenceOfSettings(const Recording& a, const Recording& b) {
    const json::Value first = replay::storedSettings(a.settings), second = replay::storedSettings(b.settings);
    for (const json::Member& setting : first.members()) {
        const json::Value& other = second[setting.key()];
        if (setting.value != other)
            return Difference{"", std::string(setting.key()), toText(setting.value), toText(other)};
    }
    return std::nullopt;
}

/// Adds what differs at the first key snapshots that both have from the divergence on.
Status nameFromKeys(ComparedRun& a, ComparedRun& b, StepDifferences& found) {
    for (const KeySnapshot& key : a.recording().keySnapshots) {
        const auto other = std::ranges::find(b.recording().keySnapshots, key.step, &KeySnapshot::step);
        if (key.step < found.front().step || other == b.recording().keySnapshots.end()) continue;
        if (!a.restoreKey(key) || !b.restoreKey(*other)) break;
        const auto difference = differenceOfStates(a, b);
        SUREFOOT_TRY(difference);
        if (*difference) found.push_back({key.step, **difference});
        break;
    }
    return {};
}

Result<StepDifferences> compareRuns(ComparedRun& a, ComparedRun& b) {
    if (const auto setting = differenceOfSettings(a.recording(), b.recording())) return StepDifferences{{0, *setting}};
    StepDifferences found;
    for (uint64_t step = 0;; ++step) {
        if (a.player.simulation().checksum() != b.player.simulation().checksum()) {
            const auto difference = differenceOfStates(a, b);
            SUREFOOT_TRY(difference);
            found.push_back({step, difference->value_or(Difference{"", "checksum"})});
            return found;
        }
        const uint64_t first = a.recording().checksums[step], second = b.recording().checksums[step];
        if (found.empty() && first != second) {
            found.push_back({step, {"", "recorded checksum", checksumText(first), checksumText(second)}});
        }
        if (a.player.atEnd() || b.player.atEnd()) break;
        SUREFOOT_TRY(a.named(a.player.step()));
        SUREFOOT_TRY(b.named(b.player.step()));
    }
    if (!found.empty()) {
        SUREFOOT_TRY(nameFromKeys(a, b, found));
    } else if (a.player.atEnd() != b.player.atEnd()) {
        found.push_back(replay::stateInOnlyOne(a.player.simulation().stepNumber() + 1, b.player.atEnd()));
    }
    return found;
}

Result<StepDifferences> compareNamed(Recording first, const std::string& firstName, Recording second,
                                     const std::string& secondName, const PlayerDef& def) {
    if (first.release != second.release) {
        warn(def.warnings, "the recorded checksums come from the simulations of different releases, " + first.release +
                               " and " + second.release);
    }
    Result<ComparedRun> a = ComparedRun::open(std::move(first), def, firstName);
    SUREFOOT_TRY(a);
    Result<ComparedRun> b = ComparedRun::open(std::move(second), def, secondName);
    SUREFOOT_TRY(b);
    return compareRuns(*a, *b);
}

Result<replay::OpenedFile> openToCompare(const std::string& path) {
    Result<InputFile> file = InputFile::open(path);
    SUREFOOT_TRY(file);
    std::string head;
    SUREFOOT_TRY(file->read(4096, head));
    return replay::OpenedFile{std::move(*file), std::move(head)};
}

Result<Recording> readToCompare(replay::OpenedFile& opened, size_t maxBytes) {
    Result<replay::BlockFile> file = replay::BlockFile::open(std::move(opened.file), std::move(opened.bytes), maxBytes);
    SUREFOOT_TRY(file);
    return replay::readRecording(std::move(*file), maxBytes, replay::Reading::asStream);
}

}  // namespace

Result<StepDifferences> compareRecordings(Recording first, Recording second, const PlayerDef& def) {
    return compareNamed(std::move(first), "the first recording", std::move(second), "the second recording", def);
}

Result<StepDifferences> compareFiles(const std::string& first, const std::string& second, const PlayerDef& def,
                                     size_t maxBytes) {
    Result<replay::OpenedFile> a = openToCompare(first);
    SUREFOOT_TRY(a);
    Result<replay::OpenedFile> b = openToCompare(second);
    SUREFOOT_TRY(b);
    const bool aIsRecording = a->bytes.starts_with(replay::recordingSignature);
    if (aIsRecording != b->bytes.starts_with(replay::recordingSignature)) {
        return Error{"",
                     "is not a recording, as the other file is; to compare it with a trace, replay that one to a trace",
                     (aIsRecording ? b : a)->file.name()};
    }
    if (!aIsRecording) return compareTraces(std::move(*a), std::move(*b), maxBytes);
    Result<Recording> recordingA = readToCompare(*a, maxBytes);
    SUREFOOT_TRY(recordingA);
    Result<Recording> recordingB = readToCompare(*b, maxBytes);
    SUREFOOT_TRY(recordingB);
    return compareNamed(std::move(*recordingA), inputName(first), std::move(*recordingB), inputName(second), def);
}

}  // namespace surefoot
