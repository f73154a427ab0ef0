#pragma once

#include "audit/zones.hpp"
#include "surefoot/audit/marks.hpp"
#include "surefoot/simulation/input.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot::audit {

/// Finds valid marks in the scene: fills `zones`, and lists in `lifts` the inputs that set the lifts going. A node with
/// no collider stands for a ball of `pointRadius`. Refuses a name that no node has.
Status placeMarks(const Simulation& simulation, const AuditMarks& marks, double pointRadius, Zones& zones,
                  std::vector<Input>& lifts);

}  // namespace surefoot::audit
