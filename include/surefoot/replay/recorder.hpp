#pragma once

#include <memory>

#include "surefoot/replay/recording.hpp"

namespace surefoot {

namespace detail {
struct RecorderParts;
}

/// How to make a recording.
struct RecorderDef {
    SimulationDef settings;  ///< Of the simulation that it runs.
    PrepareSimulation prepare;
    uint64_t blockSteps = 60;    ///< Steps between writes to the file, and so the most that a crash loses.
    uint64_t keyInterval = 600;  ///< Steps between key snapshots; 0 for none.
    /// Also stores where each node was in each state, unless its authority is `manual`. See `PlayerDef::followPoses`.
    bool poses = false;
};

/// Runs a simulation and writes it to a file as it goes, in memory that does not grow.
///
/// What was recorded replays even if `finish` is never reached: after an exception, a full disk or a kill. It is then
/// at `unfinishedPath`, and any earlier file is untouched.
class Recorder {
public:
    /// Makes its simulation from the saved text of `scene`, exactly as a player will, so find nodes again by id.
    /// Refuses a path that another recorder is writing to.
    [[nodiscard]] static Result<Recorder> start(const std::string& path, const Scene& scene,
                                                const RecorderDef& def = {});
    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    ~Recorder();

    /// Change it only through `apply` and `step`: anything else is missing from the replay.
    [[nodiscard]] Simulation& simulation() const;
    /// As `Simulation::apply`. A refused input is not recorded, nor is one that no step follows.
    Status apply(const Input& input);
    /// As `Simulation::step`. Once the file cannot be written it always fails, but it has still stepped.
    Status step();
    /// Completes the file and puts it in its place.
    Status finish();
    /// Removes the file, unless it is finished, and records no more.
    void discard();
    /// Where the file is until it is finished: at the path or, if an earlier file is there, with ".partial" added.
    /// Empty after that, and for a device or a pipe.
    [[nodiscard]] std::string unfinishedPath() const;

private:
    friend class Rollback;
    explicit Recorder(std::unique_ptr<detail::RecorderParts> parts);

    std::unique_ptr<detail::RecorderParts> parts_;
};

}  // namespace surefoot
