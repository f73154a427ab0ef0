#include <filesystem>

#include "base/random.hpp"
#include "harness.hpp"
#include "process_memory.hpp"
#include "support/scratch_folder.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/physics/collider.hpp"
#include "surefoot/replay/player.hpp"
#include "surefoot/replay/recorder.hpp"

namespace surefoot::bench {
namespace {

constexpr size_t matchPlayers = 64;
constexpr uint64_t stepsInMinute = 3600, stepsInHour = 60 * stepsInMinute;

std::string matchPlayerId(size_t index) { return "player-" + std::to_string(index); }

Scene matchScene() {
    Scene scene;
    const Node root = *scene.createRoot({.id = "root"});
    const Node floor = *root.createChild({.position = {0, -0.5, 0}});
    floor.add<RigidBody>({.type = BodyType::fixed}).value();
    floor.add<Collider>({.shape = shareShape(Box{{2000, 0.5, 2000}})}).value();
    for (size_t index = 0; index < matchPlayers; ++index) {
        const Vec3 place{2.0 * static_cast<double>(index), 0.91, 0};
        root.createChild({.id = matchPlayerId(index), .position = place, .authority = Authority::kinematic})
            ->add<SweptCharacter>({.mover = {.radius = 0.3, .halfHeight = 0.6, .moveSpeed = 5}})
            .value();
    }
    return scene;
}

/// Each player sends a new heading, in single precision as a mouse gives it, and a move in every step. Returns the
/// file's bytes for each player and step.
double recordMatch(const std::string& path, uint64_t steps, bool poses) {
    Recorder recorder = *Recorder::start(path, matchScene(), {.poses = poses});
    Random random(1);
    std::vector<float> headings(matchPlayers);
    for (uint64_t step = 0; step < steps; ++step) {
        for (size_t index = 0; index < matchPlayers; ++index) {
            const std::string id = matchPlayerId(index);
            headings[index] += static_cast<float>(random.between(0.02, 0.03));
            recorder.apply({id, input::Yaw{headings[index]}}).orAbort();
            recorder.apply({id, input::Move{1, static_cast<double>(step / 60 % 2)}}).orAbort();
        }
        recorder.step().orAbort();
    }
    recorder.finish().orAbort();
    return static_cast<double>(std::filesystem::file_size(path)) / static_cast<double>(steps * matchPlayers);
}

/// Returns how many of the seeks did not give the recorded state.
double seekAbout(Player& player, std::vector<double>& seconds) {
    Random random(2);
    double wrong = 0;
    for (int seek = 0; seek < 20; ++seek) {
        const auto step = static_cast<uint64_t>(random.between(0, stepsInHour));
        seconds.push_back(cpuSeconds([&] { player.seek(step).orAbort(); }));
        if (player.simulation().checksum() != player.recording().checksums[step]) ++wrong;
    }
    return wrong + (player.firstMismatch() ? 1 : 0);
}

void measureRecording(Report& report) {
    const ScratchFolder folder;
    const std::string path = folder.path("hour.sfr");
    double bytes = 0;
    const double recording = cpuSeconds([&] { bytes = recordMatch(path, stepsInHour, false); });
    report.figure("an hour of 64 players: the file", static_cast<double>(std::filesystem::file_size(path)) / 1e6, "MB");
    report.figure("  for each player and step", bytes, "bytes");
    report.figure("  simulating and recording a step", recording / stepsInHour * 1e6, "us");

    resetPeakMemory();
    Recording opened;
    report.figure("  opening it", cpuSeconds([&] { opened = *openRecording(path); }), "s");
    Player trusting = *Player::create(opened, {.trustSnapshots = true}), wary = *Player::create(opened);
    std::vector<double> byKeys, byOwnSnapshots;
    double wrong = seekAbout(trusting, byKeys);
    report.figure("  the longest of 20 seeks by key snapshots", quantile(byKeys, 1), "s");
    report.figure("  replaying all of it", cpuSeconds([&] { wary.seek(stepsInHour).orAbort(); }), "s");
    wrong += seekAbout(wary, byOwnSnapshots);
    report.figure("  the longest of 20 seeks after that, without keys", quantile(byOwnSnapshots, 1), "s");
    report.atMost("  replays that left the recorded states", wrong, "", 0);
    report.atMost("  peak memory of the process in all those replays", processMemory("VmHWM:") / 1e6, "MB", 150);

    report.figure("five minutes with poses, for each player and step", recordMatch(path, 5 * stepsInMinute, true),
                  "bytes");
}

const Benchmark recordings("recording", "recording an hour's match, and replaying it from any step", measureRecording);

}  // namespace
}  // namespace surefoot::bench
