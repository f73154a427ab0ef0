#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "surefoot/base/files.hpp"
#include "surefoot/simulation/input.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot {

namespace detail {
struct StoredSteps;

/// What a recording has left in its file.
struct StoredPart {
    std::shared_ptr<const StoredSteps> file;
    uint64_t inputsEnd = 0;  ///< The inputs of earlier steps are there.
    uint64_t posesEnd = 0;   ///< Likewise the poses of earlier states.
};
}  // namespace detail

/// A stored snapshot, still compressed. It only makes seeking quicker.
struct KeySnapshot {
    uint64_t step = 0;
    size_t plainSize = 0;  ///< In bytes, once decompressed.
    std::string packed;    ///< Empty if `openRecording` left it in the file.
};

/// A run from its start. The scene, settings and inputs are enough to replay it, in this release or any later one.
struct Recording {
    std::string release;  ///< The `version` whose simulation gave the checksums and snapshots.
    /// Only the numbers that affect results are stored. Set the rest, such as serializers, modes and threads, before
    /// playing.
    SimulationDef settings;
    std::string scene;                ///< A document.
    std::vector<TimedInput> inputs;   ///< In step order, without those that `openRecording` left in the file.
    std::vector<uint64_t> checksums;  ///< Of each state, from 0.
    std::vector<KeySnapshot> keySnapshots;
    bool finished = true;       ///< False if its file was cut short, as when the recording process was killed.
    detail::StoredPart stored;  ///< For the library's own use.

    /// The number of the last state.
    [[nodiscard]] uint64_t lastStep() const { return checksums.empty() ? 0 : checksums.size() - 1; }
    /// Whether it was made with `RecorderDef::poses`.
    [[nodiscard]] bool hasPoses() const { return stored.posesEnd > 0; }
};

/// Adds your systems, commands and tracked data to a simulation that was just made from a recording's scene. Give the
/// same function when recording and when playing.
using PrepareSimulation = std::function<Status(Simulation& simulation)>;

/// A recording of no steps, to be continued with `Player::takeOver`. It holds what a document of `scene` would.
[[nodiscard]] Result<Recording> beginRecording(const Scene& scene, const SimulationDef& settings = {});

/// Checks every block before using any, and refuses a damaged file. One that is only cut short loads up to its last
/// whole block. `maxBytes` limits the file, and also its scene, inputs and checksums once decompressed.
[[nodiscard]] Result<Recording> loadRecording(const std::string& path, size_t maxBytes = defaultSizeLimit);
/// The same for a recording of any length. Inputs and key snapshots stay in the file, which is kept open, and a player
/// reads them a block at a time. `maxBytes` limits the file, its scene and checksums, and each block once decompressed.
[[nodiscard]] Result<Recording> openRecording(const std::string& path, size_t maxBytes = defaultSizeLimit);
/// Writes it without key snapshots, through an `OutputFile`.
Status saveRecording(const std::string& path, const Recording& recording);

}  // namespace surefoot
