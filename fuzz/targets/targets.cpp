#include "targets/targets.hpp"

#include <fstream>

#include "support/scratch_folder.hpp"
#include "surefoot/document/document.hpp"
#include "targets/common.hpp"

namespace surefoot::fuzz {

std::span<const Target> targets() {
    static constexpr std::array all{Target{"document", runDocument, documentSeeds},
                                    Target{"inputs", runInputs},
                                    Target{"step", runSteps, stepSeeds},
                                    Target{"obj", runObj},
                                    Target{"gltf", runGltf},
                                    Target{"surfaces", runSurfaces, surfacesSeeds},
                                    Target{"character", runCharacter, characterSeeds},
                                    Target{"marks", runMarks, marksSeeds},
                                    Target{"findings", runFindings, findingsSeeds},
                                    Target{"recording", runRecording, recordingSeeds},
                                    Target{"snapshot", runSnapshot, snapshotSeeds},
                                    Target{"mover", runMoverBytes, moverSeeds},
                                    Target{"packets", runPackets, packetSeeds}};
    return all;
}

std::vector<Case> casesOf(const Target& target) {
    namespace fs = std::filesystem;
    std::vector<Case> cases;
    for (std::string& seed : target.madeSeeds ? target.madeSeeds() : std::vector<std::string>()) {
        cases.push_back({"good-made-" + std::to_string(cases.size()), std::move(seed)});
    }
    std::error_code absent;
    for (const auto& file : fs::directory_iterator(fs::path(SUREFOOT_SOURCE_DIR "/fuzz/cases") / target.name, absent)) {
        cases.push_back({file.path().filename(), *readFile(file.path())});
    }
    return cases;
}

std::string fixture(const std::string& path) { return *readFile(SUREFOOT_SOURCE_DIR "/" + path); }

std::string scratchPath(const std::string& name) {
    static const ScratchFolder folder;
    return folder.path(name);
}

std::string scratchFile(const std::string& name, std::string_view bytes) {
    std::string path = scratchPath(name);
    // Some file systems wait for the disk when a file is written over.
    std::filesystem::remove(path);
    promise((std::ofstream(path, std::ios::binary) << bytes << std::flush).good(), "the scratch file is written");
    return path;
}

const std::string& stageText() {
    static const std::string text = json::toText(*json::parse(fixture("fuzz/cases/document/good-stage.json")));
    return text;
}

Simulation stage() {
    return *Simulation::create(*parseScene(stageText(), builtInSerializers(), {.warnings = ignoreWarning}));
}

}  // namespace surefoot::fuzz
