#include <cstring>

#include "replay/recording_file.hpp"
#include "replay/step_blocks.hpp"
#include "surefoot/base/hash.hpp"
#include "surefoot/replay/player.hpp"
#include "targets/common.hpp"

namespace surefoot::fuzz {
namespace {

/// A recording with each of its hashes made right.
std::string resealedRecording(std::string file) {
    const auto hashOf = [&](size_t from, size_t size, uint64_t seed) {
        return hashBytes(std::as_bytes(std::span(std::string_view(file).substr(from, size))), seed);
    };
    enum Word : size_t { packedSize = 3, packedHash, headHash };
    std::array<uint64_t, 6> head{};
    size_t at = replay::recordingSignature.size() + sizeof replay::recordingVersion;
    for (uint64_t chain = hashOf(0, at, 0); at + sizeof head <= file.size(); chain = head[headHash]) {
        std::memcpy(head.data(), &file[at], sizeof head);
        head[packedHash] = hashOf(at + sizeof head, head[packedSize], 0);
        head[headHash] = hashBytes(std::as_bytes(std::span(head).first(headHash)), chain);
        std::memcpy(&file[at], head.data(), sizeof head);
        at += sizeof head + std::min<size_t>(head[packedSize], file.size());
    }
    return file;
}

/// The recording of blocks that are written in the clear, where a mutation can reach what they hold. Each is a form
/// feed, a digit for its kind, a digit for its step, a line end, and its content.
std::string packedRecording(std::string_view blocks) {
    const std::string path = scratchPath("packed.sfr");
    replay::BlockWriter file = *replay::BlockWriter::create(path, OutputFile::IfStopped::keep);
    while (blocks.size() >= 4) {
        size_t end = blocks.find('\f', 4);
        // Binary content may hold form feeds of its own.
        while (end < blocks.size() && blocks.substr(end).find('\n') != 3) end = blocks.find('\f', end + 1);
        const std::string_view block = blocks.substr(0, end);
        file.write(static_cast<replay::BlockKind>(block[1] - '0'), block[2] - '0', block.substr(4)).orAbort();
        blocks.remove_prefix(block.size());
    }
    return *readFile(path);
}

Result<Recording> recordingIn(std::string_view file, replay::Reading reading) {
    return replay::readRecording(replay::BlockFile(std::string(file)), size_t{1} << 20, reading);
}

/// Returns the checksum of the last state that it plays.
std::optional<uint64_t> playAbout(Result<Recording> recording) {
    if (!accepted(recording)) return {};
    const uint64_t last = std::min<uint64_t>(recording->lastStep(), 4);
    const PlayerDef def{.warnings = ignoreWarning, .snapshotInterval = 2, .followPoses = recording->hasPoses()};
    Result<Player> player = Player::create(*std::move(recording), def);
    if (!accepted(player) || !accepted(player->seek(last))) return {};
    const uint64_t checksum = player->simulation().checksum();
    promise(player->seek(last / 3), "a player seeks back");
    promise(player->seek(last), "a player seeks forward again");
    promise(player->simulation().checksum() == checksum, "seeking returns to the same state");
    return checksum;
}

bool playRecording(std::string_view file) {
    const std::optional<uint64_t> streamed = playAbout(recordingIn(file, replay::Reading::asStream));
    const std::optional<uint64_t> whole = playAbout(recordingIn(file, replay::Reading::whole));
    promise(!whole || whole == streamed, "a stream plays as the whole recording does");
    return whole.has_value();
}

/// Three steps of the stage, with inputs of each form and with poses, as a block in the clear.
std::string compactStepsSeed() {
    replay::InputEncoder inputs;
    replay::PoseEncoder poses;
    for (const double step : {0, 1, 2, 3}) {
        const std::vector<Input> given{{"hero", input::Yaw{step / 3}},
                                       {"hero", input::Crouch{step > 1}},
                                       {"hero", input::Jump{}},
                                       {"hero", input::Set{"name", "x"}}};
        if (step > 0) inputs.addStep(given);
        poses.addState(replay::Poses{{"hero", replay::roundedPose({{step * step, 1, 0}})}});
    }
    std::vector<std::byte> bytes(4 * sizeof(uint64_t));
    ByteWriter block(bytes);
    inputs.finish(block);
    poses.finish(block);
    return "\f63\n" + std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

}  // namespace

bool runRecording(std::string_view bytes) {
    if (bytes.starts_with('\f')) return playRecording(packedRecording(bytes));
    return playRecording(bytes) || playRecording(resealedRecording(std::string(bytes)));
}

std::vector<std::string> recordingSeeds() {
    json::Value settings = replay::storedSettings({});
    settings.set("release", "0");
    const auto recordingOf = [&](const std::string& scene, const std::string& inputs) {
        const std::string twoChecksums(2 * sizeof(uint64_t), ' ');
        return "\f10\n" + json::toText(settings) + "\n\f20\n" + scene + "\n\f31\n" + twoChecksums + "\f41\nkey\f33\n" +
               twoChecksums + inputs + "\n\f53\n";
    };
    const std::string small = recordingOf(R"({"formatVersion":1,"nodes":[{"id":"a","type":"scene"}]})",
                                          R"({"step":1,"node":"a","teleport":[1,2,3]})");
    return {small,
            packedRecording(small),
            recordingOf(stageText(), R"({"step":2,"node":"hero","move":[1,0]})"),
            "\f10\n" + json::toText(settings) + "\n\f20\n" + stageText() + compactStepsSeed() + "\f53\n",
            fixture("tests/replay/version-1.sfr"),
            fixture("tests/replay/version-2.sfr")};
}

}  // namespace surefoot::fuzz
