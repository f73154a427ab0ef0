#include "support/blocks.hpp"
#include "surefoot/audit/report.hpp"
#include "surefoot/simulation/character_file.hpp"
#include "surefoot/simulation/open_scene.hpp"
#include "targets/common.hpp"

namespace surefoot::fuzz {
namespace {

/// It has the nodes that the kept marks name.
Level markedRoom() {
    Level level{{{"Room"}}};
    addRoom(level, {0, 0, 0}, {9, 3, 2});
    double x = 3;
    for (const char* name : {"Key", "Portal", "Lift"}) {
        level.parts.push_back({name});
        addBlock(level, {x, 0, 0}, {x + 1, 0.1, 1});
        x += 2;
    }
    return level;
}

}  // namespace

bool runCharacter(std::string_view bytes) {
    const Result<SweptCharacterDef> character = loadCharacter(scratchFile("character.json", bytes), ignoreWarning);
    if (!accepted(character)) return false;
    const std::string text = promised(characterText(*character), "a character that is read can be saved");
    const SweptCharacterDef again =
        promised(loadCharacter(scratchFile("character.json", text)), "a character that is saved can be read");
    promise(again.mover == character->mover && again.push == character->push && again.modes == character->modes,
            "a character reads back as it was");
    Scene scene = promised(sceneOfLevel(markedRoom(), HeroDef{.spawn = Vec3{1, 1, 1}, .character = *character}),
                           "a character that is read can be put in a level");
    scene.setWarningSink(ignoreWarning);
    Result<Simulation> simulation = Simulation::create(std::move(scene));
    if (accepted(simulation)) promise(simulation->step(), "a level runs with it");
    return true;
}

std::vector<std::string> characterSeeds() {
    return {fixture("tests/simulation/character-version-1.json"), stageText()};
}

bool runMarks(std::string_view bytes) {
    const Result<AuditMarks> marks = loadMarks(scratchFile("marks.json", bytes));
    if (!accepted(marks)) return false;
    promise(validate(*marks), "the marks that are read are valid");
    // Long steps and few places keep it quick.
    Simulation simulation = *Simulation::create(*sceneOfLevel(markedRoom(), HeroDef{Vec3{1, 1, 1}, 4}), {.dt = 0.25});
    simulation.scene().setWarningSink(ignoreWarning);
    const uint64_t before = simulation.checksum();
    const Result<AuditReport> report = auditLevel(simulation, {.maxPlaces = 8, .marks = *marks});
    promise(simulation.checksum() == before, "an audit leaves the simulation as it was");
    if (!accepted(report)) return true;
    promised(loadFindings(scratchFile("findings.json", auditJson(*report))), "an audit's findings can be read");
    promise(auditHtml(*report, {}).find("<script") == std::string::npos, "names stay text");
    return true;
}

std::vector<std::string> marksSeeds() { return {fixture("tests/audit/marks-version-1.json")}; }

bool runFindings(std::string_view bytes) {
    const Result<SavedFindings> saved = loadFindings(scratchFile("findings.json", bytes));
    if (!accepted(saved)) return false;
    for (const SavedFinding& finding : saved->findings) {
        promise(finding.stepBeforeFault(saved->dt) <= finding.faultStep, "a finding opens before its fault");
    }
    AuditReport empty;
    promise(acceptFindings(empty, saved->findings).size() == saved->findings.size(), "nothing matches no finding");
    return true;
}

std::vector<std::string> findingsSeeds() {
    return {fixture("tests/audit/version-1.json"), fixture("tests/audit/version-2.json")};
}

}  // namespace surefoot::fuzz
