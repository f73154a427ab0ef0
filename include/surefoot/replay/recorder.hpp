#pragma once

#include <memory>

#include "surefoot/replay/recording.hpp"

namespace surefoot {

/// How to make a recording.
struct RecorderDef {
    SimulationDef settings;  ///< Of the simulation that it runs.
    PrepareSimulation prepare;
    uint64_t blockSteps = 60;    ///< Steps between writes to the file, and so the most that a crash loses.
    uint64_t keyInterval = 600;  ///< Steps between key snapshots; 0 for none.
};

/// Runs a simulation and writes it to a file as it goes, in memory that does not grow.
///
/// If the process is killed, what was written replays. It is at the path or, if an earlier file was there, at the path
/// with ".partial" added. Destroyed without `finish`, a recorder leaves no file and keeps any earlier one.
class Recorder {
public:
    /// Makes its simulation from the saved text of `scene`, exactly as a player will, so find nodes again by id.
    [[nodiscard]] static Result<Recorder> start(const std::string& path, const Scene& scene,
                                                const RecorderDef& def = {});
    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    ~Recorder();

    /// Change it only through `apply` and `step`: anything else is missing from the replay.
    [[nodiscard]] Simulation& simulation() const;
    /// As `Simulation::apply`. A refused input is not recorded, nor is one that no step follows.
    Status apply(const Input& input);
    /// As `Simulation::step`. It also fails if the file cannot be written.
    Status step();
    /// Completes the file and puts it in its place.
    Status finish();

private:
    struct Parts;
    explicit Recorder(std::unique_ptr<Parts> parts);

    std::unique_ptr<Parts> parts_;
};

}  // namespace surefoot
