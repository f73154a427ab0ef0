#pragma once

#include "audit/floor_survey.hpp"
#include "audit/routes.hpp"
#include "surefoot/simulation/input.hpp"
#include "surefoot/simulation/simulation.hpp"
#include "surefoot/simulation/snapshot.hpp"

namespace surefoot::audit {

/// The audit's dealings with the simulation. It puts the simulation back as it was when it is destroyed.
///
/// The explorer steps the bare mover, which needs to know where everything is. So props (dynamic bodies and other solid
/// characters) are taken out while it works, and platforms are watched first.
class Stage {
public:
    explicit Stage(Simulation& simulation) : simulation_(simulation) {}
    ~Stage();
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    /// Chooses the character, finds the marks, takes the props out and watches the platforms.
    Status prepare(const AuditOptions& options);

    [[nodiscard]] const std::string& characterId() const { return id_; }
    [[nodiscard]] const MoverState& spawn() const { return spawn_; }
    [[nodiscard]] Course course(const AuditOptions& options) const;
    /// What the search cannot use, for the report.
    [[nodiscard]] std::vector<std::string> notes() const;
    /// What the character can touch, less the platforms that repeat.
    [[nodiscard]] std::vector<Solid> solids() const;
    /// False for `SurfaceId::none`.
    [[nodiscard]] Node nodeOf(SurfaceId surface) const;

    /// Writes the finding's inputs, and returns whether the simulation follows the route when it is given them.
    /// If the props are in the way, the inputs begin by removing them. The course is then no longer what was explored.
    Result<bool> rehearse(const Route& route, Finding& finding);

private:
    Status chooseCharacter(const std::string& id);
    /// Goes back to the start, with the lifts of the marks and without the props.
    Status rewind();
    /// Calls `visit` with each collider whose surface the character meets, and that surface.
    void forEachSurface(FunctionRef<void(const Collider&, const SurfaceDef&)> visit) const;
    [[nodiscard]] std::string inputsFor(const Route& route, bool withoutProps) const;
    Result<bool> follows(const Route& route, const std::string& inputs);

    Simulation& simulation_;
    Snapshot start_;
    std::string id_;
    uint64_t self_ = 0;
    Mover mover_;
    MoverState spawn_;
    double parentHeading_ = 0;
    std::vector<std::string> props_;
    std::vector<Input> lifts_;  ///< They set the lifts of the marks going.
    Zones zones_;
    Platforms platforms_;
};

}  // namespace surefoot::audit
