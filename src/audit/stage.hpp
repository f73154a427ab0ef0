#pragma once

#include "audit/floor_survey.hpp"
#include "audit/routes.hpp"
#include "surefoot/simulation/simulation.hpp"
#include "surefoot/simulation/snapshot.hpp"

namespace surefoot::audit {

/// The audit's dealings with the simulation. It puts the simulation back as it was when it is destroyed.
///
/// The explorer steps the bare mover, which needs a world that stands still. So props (dynamic bodies and other solid
/// characters) are taken out while it works, and platforms stay where they start.
class Stage {
public:
    explicit Stage(Simulation& simulation) : simulation_(simulation) {}
    ~Stage();
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    /// Chooses the character and takes the props out.
    Status prepare(const std::string& id);

    [[nodiscard]] const std::string& characterId() const { return id_; }
    [[nodiscard]] const MoverState& spawn() const { return spawn_; }
    [[nodiscard]] Course course() const;
    /// What the character can touch.
    [[nodiscard]] std::vector<Solid> solids() const;
    /// False for `SurfaceId::none`.
    [[nodiscard]] Node nodeOf(SurfaceId surface) const;

    // These run the simulation, so the course is no longer what was explored.

    /// Writes the finding's inputs, and returns whether the simulation follows the route when it is given them.
    /// If the props are in the way, the inputs begin by removing them.
    Result<bool> rehearse(const Route& route, Finding& finding);
    /// For each of `regions`, whether a platform moves in or near it within a minute.
    Result<std::vector<bool>> findVisited(std::span<const Bounds> regions);

private:
    Status removeProps();
    [[nodiscard]] std::string inputsFor(const Route& route, bool withoutProps) const;
    Result<bool> follows(const Route& route, const std::string& inputs);

    Simulation& simulation_;
    Snapshot start_;
    std::string id_;
    Mover mover_;
    MoverState spawn_;
    double parentHeading_ = 0;
    std::vector<std::string> props_;
};

}  // namespace surefoot::audit
