#pragma once

#include "replay/step_blocks.hpp"
#include "surefoot/replay/recorder.hpp"
#include "surefoot/simulation/snapshot.hpp"

namespace surefoot::detail {

/// All of a `Recorder`. A `Rollback` gives it states some time after its simulation has passed them.
struct RecorderParts {
    RecorderParts(Simulation started, replay::BlockWriter opened, const RecorderDef& def);
    RecorderParts(const RecorderParts&) = delete;
    RecorderParts& operator=(const RecorderParts&) = delete;
    /// Writes the steps that no block holds yet, if it can.
    ~RecorderParts();  // NOLINT(bugprone-exception-escape): only allocation throws, and that is caught

    Simulation simulation;
    std::optional<replay::BlockWriter> file;  ///< Until it is discarded.
    uint64_t blockSteps, keyInterval;
    bool withPoses;
    replay::StepsWriter steps;
    std::vector<Input> inputsOfThisStep;
    Snapshot start, key;
    Status failure;  ///< Once the file has failed, nothing more is added to it.

    [[nodiscard]] Status requireInStep() const;
    /// Adds the state that `inputsOfThisStep` led to. `state` holds it, or is null if the simulation is in it now.
    Status addState(uint64_t checksum, const replay::Poses& poses, const Snapshot* state);
    Status addPresentState();

private:
    Status writeWhatIsDue(const Snapshot* state);
};

}  // namespace surefoot::detail
