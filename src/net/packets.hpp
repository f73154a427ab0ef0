#pragma once

#include <optional>

#include "net/bit_stream.hpp"
#include "surefoot/base/bytes.hpp"
#include "surefoot/net/replica.hpp"

// The two kinds of packet. docs/multiplayer.md lays them out.

namespace surefoot::detail {

/// Ticks are at most this, so that a double holds them with their fractions.
inline constexpr uint64_t lastNetTick = uint64_t{1} << 40;
/// A delta's base is fewer than this many ticks older.
inline constexpr uint32_t baseAgeBits = 6, baseTicks = 1U << baseAgeBits;
/// A client acknowledges its newest update, and those of this many ticks before.
inline constexpr uint32_t acknowledgedTicks = 32;
inline constexpr size_t mostCommands = 32;
/// Into how many parts a tick is cut, for the time of sending and for the time of the view.
inline constexpr int64_t stampsInATick = 8, viewStepsInATick = 64;

Status validateShared(const NetSettings& settings);

struct TimedCommand {
    PlayerCommand command;
    uint16_t viewDelay = 0;  ///< From the time of the player's view to the command's tick, in view steps.
};

/// What a player is taken to do `ticksSince` its last command, at both ends.
[[nodiscard]] TimedCommand guessedCommand(const TimedCommand& last, uint64_t ticksSince, const NetSettings& settings);

struct Acknowledgement {
    uint64_t newest = 0;   ///< The tick of an update; 0 for none.
    uint32_t earlier = 0;  ///< Bit 0 is for the tick before that.
};

/// From a client.
struct CommandPacket {
    uint64_t stamp = 0;  ///< When it was sent, on the client's own steady clock.
    Acknowledgement acknowledged;
    uint64_t firstTick = 0;
    size_t count = 0;
    std::array<TimedCommand, mostCommands> commands;
};

void writeCommandPacket(ByteWriter& out, const CommandPacket& packet, const NetSettings& settings);
Result<CommandPacket> readCommandPacket(std::span<const std::byte> bytes, const NetSettings& settings);

/// The start of a packet from the server. The records of replicas follow it.
struct UpdateHeader {
    uint64_t tick = 0;
    /// Of the slowest packet since the last update: the server's tick when it came, less its stamp, in stamps.
    std::optional<int64_t> transit;
    PlayerState state;
};

void writeUpdateHeader(ByteWriter& out, const UpdateHeader& header, const NetSettings& settings);
Result<UpdateHeader> readUpdateHeader(ByteReader& in, const NetSettings& settings);
[[nodiscard]] Error damagedPacket();

/// A record starts with as many 0 bits as its kind's number, and then, but for the last kind, a 1.
enum class RecordKind : uint8_t {
    usualDelta,  ///< Against a base of the age that the packet names.
    delta,       ///< The age follows.
    whole,
    gone,
};

inline RecordKind readKind(BitReader& in) {
    uint8_t zeros = 0;
    while (zeros < 3 && !in.readFlag()) ++zeros;
    return static_cast<RecordKind>(zeros);
}

}  // namespace surefoot::detail
