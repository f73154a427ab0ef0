#pragma once

#include <map>

#include "surefoot/base/executor.hpp"
#include "surefoot/character/character_system.hpp"
#include "surefoot/document/serializers.hpp"
#include "surefoot/scene/observer.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot::detail {

inline constexpr const char* charactersParticipant = "surefoot.characters";

/// In an order in which each part outlives those that use it.
struct SimulationParts {
    SimulationParts(Scene taken, const SimulationDef& def);
    ~SimulationParts() { *owner = nullptr; }

    std::shared_ptr<Simulation*> owner = std::make_shared<Simulation*>();
    std::unique_ptr<Executor> ownExecutor;
    Executor* executor;
    Scene scene;
    std::optional<PhysicsWorld> world;  ///< Always there, once the simulation has been created.
    CharacterSystem characters;
    Serializers serializers;
    Schedule schedule;

    double dt;
    uint64_t stepNumber = 0;
    double time = 0;
    FrameClock clock;
    PoseHistory poses;

    std::map<std::string, Simulation::CommandHandler, std::less<>> commands;
    // By name, so that the order in which they were added does not matter.
    std::map<std::string, TrackedData, std::less<>> tracked;
    std::map<std::string, SnapshotParticipant*, std::less<>> participants;

    Status refresh();
    /// For drawing. A character that has been teleported is not drawn on its way.
    void capturePoses();
};

}  // namespace surefoot::detail
