#include "net/packets.hpp"

#include "base/checks.hpp"
#include "base/random.hpp"
#include "surefoot/mover/byte_forms.hpp"

namespace surefoot::detail {
namespace {

constexpr uint8_t packetVersion = 1;
/// Seconds for which a silent player is taken to carry on. After that it would only run off a cliff.
constexpr double longestGuess = 0.5;
constexpr uint64_t lastStamp = lastNetTick * stampsInATick;

enum class Sender : uint8_t { client, server };

using CommandWords = std::array<uint16_t, sizeof(TimedCommand) / 2>;

uint32_t matchCheck(const NetSettings& settings, Sender sender) {
    uint64_t hash = static_cast<uint64_t>(sender);
    for (const uint64_t word :
         {std::bit_cast<uint64_t>(settings.dt), uint64_t{settings.updateInterval},
          std::bit_cast<uint64_t>(settings.resolution), uint64_t{settings.maxReplicas}, settings.match})
        hash = mixBits(hash + word);
    return static_cast<uint32_t>(hash);
}

void writeEnvelope(ByteWriter& out, const NetSettings& settings, Sender sender) {
    out.write(packetVersion);
    out.write(matchCheck(settings, sender));
}

Status readEnvelope(ByteReader& in, const NetSettings& settings, Sender sender) {
    const auto version = in.read<uint8_t>();
    if (in.ok() && version != packetVersion) return outOfRange("version", "1 for this release to read it", version);
    const auto check = in.read<uint32_t>();
    if (!in.ok()) return damagedPacket();
    if (check == matchCheck(settings, sender)) return {};
    return Error{"match", "is another one, or the sender has other settings"};
}

Status requirePacketTick(std::string_view field, uint64_t tick) {
    return tick <= lastNetTick ? Status() : outOfRange(field, "at most 2^40", static_cast<double>(tick));
}

}  // namespace

Error damagedPacket() { return {"", "the packet is cut short or damaged"}; }

Status validateShared(const NetSettings& settings) {
    SUREFOOT_TRY(requireWithin("shared.dt", settings.dt, 0.001, 1));
    SUREFOOT_TRY(requireWithin("shared.updateInterval", settings.updateInterval, 1, 16));
    SUREFOOT_TRY(requireWithin("shared.resolution", settings.resolution, 1e-5, 1));
    return requireWithin("shared.maxReplicas", settings.maxReplicas, 1, 65536);
}

TimedCommand guessedCommand(const TimedCommand& last, uint64_t ticksSince, const NetSettings& settings) {
    PlayerControls controls = last.command.controls();
    controls.jump = false;
    controls.pressed = 0;
    if (static_cast<double>(ticksSince) * settings.dt > longestGuess)
        controls = {.yaw = controls.yaw, .pitch = controls.pitch, .crouch = controls.crouch};
    return {PlayerCommand(controls), last.viewDelay};
}

void writeCommandPacket(ByteWriter& out, const CommandPacket& packet, const NetSettings& settings) {
    writeEnvelope(out, settings, Sender::client);
    out.writeVarint(packet.stamp);
    out.writeVarint(packet.acknowledged.newest);
    out.write(packet.acknowledged.earlier);
    out.writeVarint(packet.firstTick);
    out.write(static_cast<uint8_t>(packet.count));
    CommandWords before{};
    for (const TimedCommand& command : std::span(packet.commands).first(packet.count)) {
        const auto words = std::bit_cast<CommandWords>(command);
        uint32_t changed = 0;
        for (size_t i = 0; i < words.size(); ++i) changed |= words[i] != before[i] ? 1U << i : 0;
        out.write(static_cast<uint8_t>(changed));
        for (size_t i = 0; i < words.size(); ++i) {
            if (words[i] != before[i]) out.write(words[i]);
        }
        before = words;
    }
}

Result<CommandPacket> readCommandPacket(std::span<const std::byte> bytes, const NetSettings& settings) {
    ByteReader in(bytes);
    SUREFOOT_TRY(readEnvelope(in, settings, Sender::client));
    CommandPacket packet;
    packet.stamp = in.readVarint();
    packet.acknowledged.newest = in.readVarint();
    packet.acknowledged.earlier = in.read<uint32_t>();
    packet.firstTick = in.readVarint();
    packet.count = in.read<uint8_t>();
    if (packet.stamp > lastStamp) return outOfRange("stamp", "at most 2^43", static_cast<double>(packet.stamp));
    SUREFOOT_TRY(requirePacketTick("acknowledged", packet.acknowledged.newest));
    SUREFOOT_TRY(requirePacketTick("tick", packet.firstTick));
    if (packet.count > mostCommands)
        return outOfRange("commands", "at most 32 in number", static_cast<double>(packet.count));
    CommandWords words{};
    for (TimedCommand& command : std::span(packet.commands).first(packet.count)) {
        const auto changed = in.read<uint8_t>();
        if (changed >> words.size() != 0) in.fail();
        for (size_t i = 0; i < words.size(); ++i) {
            if (((changed >> i) & 1) != 0) words[i] = in.read<uint16_t>();
        }
        command = std::bit_cast<TimedCommand>(words);
    }
    if (!in.finished()) return damagedPacket();
    return packet;
}

void writeUpdateHeader(ByteWriter& out, const UpdateHeader& header, const NetSettings& settings) {
    writeEnvelope(out, settings, Sender::server);
    out.writeVarint(header.tick);
    out.writeVarint(header.transit ? zigzag(*header.transit) + 1 : 0);
    writeMoverState(out, header.state.mover);
    std::span<const std::byte> game = header.state.game;
    while (!game.empty() && game.back() == std::byte{0}) game = game.first(game.size() - 1);
    out.writeBlock(game);
}

Result<UpdateHeader> readUpdateHeader(ByteReader& in, const NetSettings& settings) {
    SUREFOOT_TRY(readEnvelope(in, settings, Sender::server));
    UpdateHeader header;
    header.tick = in.readVarint();
    const uint64_t transit = in.readVarint();
    if (!in.ok()) return damagedPacket();
    SUREFOOT_TRY(requirePacketTick("tick", header.tick));
    if (header.tick == 0) return outOfRange("tick", "above 0", 0);
    if (transit > 2 * lastStamp + 1) return Error{"transit", "is longer than any clock can run"};
    if (transit != 0) header.transit = unzigzag(transit - 1);

    const Result<MoverState> mover = readMoverState(in);
    if (!mover) return mover.error().within("state");
    header.state.mover = *mover;
    const std::span<const std::byte> game = in.readBlock();
    if (!in.ok()) return damagedPacket();
    if (game.size() > header.state.game.size())
        return outOfRange("state.game", "at most 128 bytes long", static_cast<double>(game.size()));
    std::ranges::copy(game, header.state.game.begin());
    return header;
}

}  // namespace surefoot::detail
