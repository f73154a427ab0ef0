#pragma once

#include "surefoot/base/bytes.hpp"
#include "surefoot/mover/state.hpp"

namespace surefoot {

/// `writeMoverState` and `writeMoverInput` append no more bytes than these. They may grow in later releases.
inline constexpr size_t maxMoverStateBytes = 512, maxMoverInputBytes = 128;

/// Each appends a compact form that starts with its version, and that reads back as exactly the same bits.
void writeMoverState(ByteWriter& out, const MoverState& state);
void writeMoverInput(ByteWriter& out, const MoverInput& input);

/// Each reads one form and leaves `in` just after it. The bytes may come from anyone: too few, an unknown version or
/// flag, and a value that `validate` refuses are all refused, and fail `in`.
Result<MoverState> readMoverState(ByteReader& in);
Result<MoverInput> readMoverInput(ByteReader& in);

/// Refuses, by field, a number that is not finite, a negative timer, and a normal or rotation not of length 1.
Status validate(const MoverState& state);
/// Refuses, by field, a number that is not finite. Whether a player may dash or launch is for the game to judge.
Status validate(const MoverInput& input);

}  // namespace surefoot
