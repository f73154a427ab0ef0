#pragma once

#include <string>

#include "support/matchers.hpp"
#include "surefoot/document/document.hpp"
#include "surefoot/simulation/input.hpp"
#include "surefoot/simulation/simulation.hpp"
#include "surefoot/simulation/snapshot.hpp"

namespace surefoot {

inline json::Value jsonOf(std::string_view text) { return *json::parse(text); }

/// Of a scene whose root has `children`, which are nodes in JSON with commas between. Warnings are dropped.
inline Simulation simulationOf(const std::string& children, const SimulationDef& def = {}) {
    const std::string text =
        R"({"formatVersion":1,"nodes":[{"id":"root","type":"scene","children":[)" + children + "]}]}";
    const Serializers& serializers = def.serializers != nullptr ? *def.serializers : builtInSerializers();
    return *Simulation::create(*parseScene(text, serializers, {.warnings = [](std::string_view) {}}), def);
}

/// A node in JSON. `components` are entries with commas between.
inline std::string nodeJson(const std::string& id, const Vec3& at, const std::string& authority,
                            const std::string& components) {
    const json::Value position = json::Value::object({{"x", at.x}, {"y", at.y}, {"z", at.z}});
    return R"({"id":")" + id + R"(","type":"group","transform":{"position":)" + json::toText(position) +
           R"(},"transformAuthority":")" + authority + R"(","components":[)" + components + "]}";
}

inline std::string walkerJson(const std::string& id) {
    return nodeJson(id, {}, "kinematic", R"({"type":"character-controller","data":{"grounded":true}})");
}

inline void takeSteps(Simulation& simulation, int count) {
    for (; count > 0; --count) simulation.step().orAbort();
}

inline Snapshot snapshotOf(const Simulation& simulation) {
    Snapshot snapshot;
    simulation.save(snapshot).orAbort();
    return snapshot;
}

/// Empty if there is none.
inline std::string differenceText(const Snapshot& first, const Snapshot& second) {
    const std::optional<Difference> difference = firstDifference(first, second);
    return difference ? difference->describe() : "";
}

/// Applies lines of inputs, whatever their steps, up to the first refusal.
inline Status applyLines(Simulation& simulation, std::string_view lines) {
    const Result<std::vector<TimedInput>> inputs = parseInputs(lines);
    if (!inputs) return inputs.error();
    for (const TimedInput& each : *inputs) {
        if (Status applied = simulation.apply(each.input); !applied) return applied;
    }
    return {};
}

}  // namespace surefoot
