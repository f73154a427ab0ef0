#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "surefoot/json/text.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot::fuzz {

inline void promise(bool kept, const std::string& what) {
    if (!kept) throw std::logic_error("broken promise: " + what);
}

inline void promise(const Status& outcome, const std::string& what) {
    if (!outcome) promise(false, what + ", but " + outcome.error().describe());
}

/// The value of an outcome that must not be an error.
template <class T>
T promised(Result<T> outcome, const std::string& what) {
    if (!outcome) promise(outcome.error(), what);
    return *std::move(outcome);
}

/// Whether the outcome is a success. If not, it must say why.
bool accepted(const auto& outcome) {
    promise(outcome.ok() || !outcome.error().message.empty(), "a refusal gives a reason");
    return outcome.ok();
}

inline void ignoreWarning(std::string_view /*message*/) {}

/// A file of the repository.
[[nodiscard]] std::string fixture(const std::string& path);
/// A path in a folder that this process has to itself.
[[nodiscard]] std::string scratchPath(const std::string& name);
/// Writes a file there, without waiting for the disk, and returns its path.
std::string scratchFile(const std::string& name, std::string_view bytes);

/// A small document with a node of each kind that inputs apply to.
[[nodiscard]] const std::string& stageText();
[[nodiscard]] Simulation stage();

bool runDocument(std::string_view bytes);
std::vector<std::string> documentSeeds();
bool runInputs(std::string_view bytes);
bool runSteps(std::string_view bytes);
std::vector<std::string> stepSeeds();
bool runObj(std::string_view bytes);
bool runGltf(std::string_view bytes);
bool runSurfaces(std::string_view bytes);
std::vector<std::string> surfacesSeeds();
bool runCharacter(std::string_view bytes);
std::vector<std::string> characterSeeds();
bool runMarks(std::string_view bytes);
std::vector<std::string> marksSeeds();
bool runFindings(std::string_view bytes);
std::vector<std::string> findingsSeeds();
bool runRecording(std::string_view bytes);
std::vector<std::string> recordingSeeds();
bool runSnapshot(std::string_view bytes);
std::vector<std::string> snapshotSeeds();
bool runMoverBytes(std::string_view bytes);
std::vector<std::string> moverSeeds();
bool runPackets(std::string_view bytes);
std::vector<std::string> packetSeeds();

}  // namespace surefoot::fuzz
