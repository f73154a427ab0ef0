#pragma once

#include "replay/block_file.hpp"
#include "surefoot/replay/recording.hpp"

namespace surefoot::replay {

/// The settings that affect results, as a recording stores them.
[[nodiscard]] json::Value storedSettings(SimulationDef settings);

/// Opens the file and writes the blocks that come before the steps.
[[nodiscard]] Result<BlockWriter> writeOpening(const std::string& path, const Recording& recording,
                                               OutputFile::IfStopped ifStopped);

/// Whether the inputs and key snapshots come into memory, or stay in the file.
enum class Reading { whole, asStream };
/// Its errors name the file.
[[nodiscard]] Result<Recording> readRecording(BlockFile file, size_t maxBytes, Reading reading);

/// The simulation at state 0. Recorders and players both start here, so they cannot start apart.
[[nodiscard]] Result<Simulation> startSimulation(const Recording& recording, const PrepareSimulation& prepare,
                                                 const WarningSink& warnings);
/// Applies `input` as it reads back from its line, where -0 is 0, and returns it in that form.
[[nodiscard]] Result<TimedInput> applyAsRecorded(Simulation& simulation, const Input& input);

}  // namespace surefoot::replay
