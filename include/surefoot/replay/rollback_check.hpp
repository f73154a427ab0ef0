#pragma once

#include <optional>
#include <span>
#include <vector>

#include "surefoot/simulation/input.hpp"
#include "surefoot/simulation/simulation.hpp"
#include "surefoot/simulation/snapshot.hpp"

namespace surefoot {

/// A state that came out differently the second time.
struct Divergence {
    uint64_t step = 0;       ///< The first such state.
    uint64_t rewoundTo = 0;  ///< Where the second run began.
    Difference difference;   ///< The first run, then the second.
};

/// A self-test for a game: after every step it goes back, simulates again and compares. It finds state that snapshots
/// do not hold, and systems that do not repeat.
class RollbackCheck {
public:
    /// Goes back `depth` steps, but never past the present state. It borrows `simulation`, which may be moved.
    RollbackCheck(Simulation& simulation, size_t depth);

    /// Call it after each step, with the inputs that were applied before that step. The simulation is left as the
    /// first run made it. Refuses if other than one step was taken since the last call.
    Result<std::optional<Divergence>> afterStep(std::span<const TimedInput> applied);

private:
    struct Frame {
        Snapshot state;
        uint64_t checksum = 0;
        std::vector<Input> inputs;
    };
    [[nodiscard]] Simulation& simulation() const { return **address_; }
    Frame& frame(uint64_t step);
    Status keepState();
    Result<std::optional<Divergence>> repeatFrom(uint64_t start);

    std::shared_ptr<Simulation* const> address_;
    size_t depth_;
    uint64_t first_, last_;
    std::vector<Frame> frames_;
};

}  // namespace surefoot
