#pragma once

#include "support/blocks.hpp"
#include "support/matchers.hpp"
#include "surefoot/audit/report.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/simulation/input.hpp"
#include "surefoot/simulation/open_scene.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot {

inline Scene sceneWithHero(const Level& level, const Vec3& spawn, const MoverSettings& settings = {.moveSpeed = 5}) {
    Scene scene = *sceneOfLevel(level, HeroDef{spawn});
    scene.find("hero").get<SweptCharacter>()->configure({.mover = settings}).orAbort();
    return scene;
}

inline AuditReport auditOf(Scene scene, const AuditOptions& options = {}) {
    Simulation simulation = *Simulation::create(std::move(scene));
    return *auditLevel(simulation, options);
}

/// Where the hero is, in the world, after a finding's inputs have been run in a fresh simulation.
inline Vec3 endOf(Scene scene, const Finding& finding) {
    Simulation simulation = *Simulation::create(std::move(scene));
    const std::vector<TimedInput> inputs = *parseInputs(finding.inputs);
    for (auto next = inputs.begin(); simulation.stepNumber() < finding.steps; simulation.step().orAbort()) {
        for (; next != inputs.end() && next->step == simulation.stepNumber(); ++next) {
            simulation.apply(next->input).orAbort();
        }
    }
    return simulation.scene().find("hero").worldPose().position;
}

/// Such as "fall trap", with a question mark after each that is unconfirmed.
inline std::string kindsOf(const AuditReport& report) {
    std::string kinds;
    const std::vector<const Finding*> all = report.numbered();
    for (size_t i = 0; i < all.size(); ++i) {
        kinds.append(i == 0 ? "" : " ").append(kindName(all[i]->kind));
        if (i >= report.findings.size()) kinds += '?';
    }
    return kinds;
}

/// Adds a box as a part of its own.
inline void addNamedBlock(Level& level, const std::string& name, const Vec3& low, const Vec3& high) {
    level.parts.push_back({name});
    addBlock(level, low, high);
}

inline void addSensor(Level& level, const std::string& name, const Bounds& bounds,
                      std::optional<VolumeKind> kind = {}) {
    const Box box{(bounds.high - bounds.low) / 2};
    level.triggers.push_back(
        {name, triangulate(box), {.shape = shareShape(box), .offset = {centreOf(bounds)}, .sensor = true}});
    if (kind) level.triggers.back().volume = {*kind};
}

/// A room 10 m square, with a pit from (6, 6) that is `width` square.
inline Level roomWithPit(double width, double depth) {
    Level level;
    addRoom(level, {0, 0, 0}, {10, 4, 10}, {{6, 0, 6}, {6 + width, 0, 6 + width}});
    addRoom(level, {6, -depth, 6}, {6 + width, 0, 6 + width});
    return level;
}

}  // namespace surefoot
