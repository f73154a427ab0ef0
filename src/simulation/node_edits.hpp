#pragma once

#include "simulation/parts.hpp"
#include "surefoot/simulation/input.hpp"

/// The inputs that are spelled as in documents. Each succeeds or changes nothing.
namespace surefoot::detail {

Status spawnNode(SimulationParts& parts, const std::string& id, const json::Value& spelled);
Status attachComponent(Simulation& simulation, SimulationParts& parts, Node node, const input::Attach& attach);
Status detachComponent(Node node, std::string_view type);
Status setField(SimulationParts& parts, Node node, const input::Set& set);

}  // namespace surefoot::detail
