#pragma once

#include <vector>

#include "surefoot/simulation/input.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot::course {

/// A walled square track with stairs, ramps, baffles and pillars, and `runners` characters that pass through each
/// other.
[[nodiscard]] Scene demonstrationCourse(size_t runners);
/// The same track with a solid crowd, around ramps, ledges, lifts, a turntable, crates and a character called "hero".
[[nodiscard]] Scene playground();

/// Appends the inputs that keep each character tagged "runner" on its lap. They depend only on the present state, so a
/// crowd carries on after a rewind or a load.
void steerRunners(const Simulation& simulation, std::vector<Input>& inputs);

}  // namespace surefoot::course
