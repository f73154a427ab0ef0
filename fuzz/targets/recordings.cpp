#include <cstring>

#include "replay/recording_file.hpp"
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
        const std::string_view block = blocks.substr(0, blocks.find('\f', 4));
        file.write(static_cast<replay::BlockKind>(block[1] - '0'), block[2] - '0', block.substr(4)).orAbort();
        blocks.remove_prefix(block.size());
    }
    return *readFile(path);
}

bool playRecording(std::string_view file) {
    Result<Recording> recording = replay::readRecording(file, size_t{1} << 20);
    if (!accepted(recording)) return false;
    const uint64_t last = std::min<uint64_t>(recording->lastStep(), 4);
    Result<Player> player = Player::create(*std::move(recording), {.warnings = ignoreWarning, .snapshotInterval = 2});
    if (!accepted(player) || !accepted(player->seek(last))) return false;
    const uint64_t checksum = player->simulation().checksum();
    promise(player->seek(last / 3), "a player seeks back");
    promise(player->seek(last), "a player seeks forward again");
    promise(player->simulation().checksum() == checksum, "seeking returns to the same state");
    return true;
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
    return {small, packedRecording(small), recordingOf(stageText(), R"({"step":2,"node":"hero","move":[1,0]})"),
            fixture("tests/replay/version-1.sfr")};
}

}  // namespace surefoot::fuzz
