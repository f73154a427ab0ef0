// The kept file is the scene and inputs of version-1.sfr, recorded again with poses. It too claims release 0.0.0.

#include "support/matchers.hpp"
#include "support/scratch_folder.hpp"
#include "surefoot/replay/player.hpp"

namespace surefoot {
namespace {

constexpr const char* keptVersion2 = SUREFOOT_SOURCE_DIR "/tests/replay/version-2.sfr";

TEST(RecordingVersion2, HoldsTheInputsOfVersion1) {
    const Recording first = *loadRecording(SUREFOOT_SOURCE_DIR "/tests/replay/version-1.sfr");
    const Recording second = *loadRecording(keptVersion2);
    EXPECT_TRUE(second.finished && second.hasPoses() && !first.hasPoses());
    EXPECT_EQ(second.lastStep(), 150U);
    EXPECT_TRUE(std::ranges::equal(first.inputs, second.inputs, [](const TimedInput& a, const TimedInput& b) {
        return a.step == b.step && a.input == b.input;
    }));
    EXPECT_TRUE(refuses(Player::create(first, {.followPoses = true}), "needs a recording that holds poses"));
}

TEST(RecordingVersion1, PlaysAsAStream) {
    const std::string path = SUREFOOT_SOURCE_DIR "/tests/replay/version-1.sfr";
    const PlayerDef def{.warnings = [](std::string_view) {}};
    Player whole = *Player::create(*loadRecording(path), def), streamed = *Player::create(*openRecording(path), def);
    ASSERT_TRUE(whole.seek(150) && streamed.seek(150));
    EXPECT_EQ(streamed.simulation().checksum(), whole.simulation().checksum());
}

/// Stands for a later release, in which bodies and characters move otherwise.
Status disturb(Simulation& simulation) {
    simulation.schedule().add(0, [](const Step& step) {
        const Node hero = step.scene.find("hero");
        hero.setPosition(hero.position() + Vec3{0.02, 0, 0}).orAbort();
    });
    return simulation.world().setGravity({0, -1, 0});
}

TEST(RecordingVersion2, ShowsTheRunAsItWasWhateverTheSimulationNowDoes) {
    const ScratchFolder folder;
    ASSERT_TRUE(succeeds(saveRecording(folder.path("copy.sfr"), *openRecording(keptVersion2))));
    const auto quiet = [](std::string_view) {};
    for (const Recording& recording : {*openRecording(keptVersion2), *loadRecording(folder.path("copy.sfr"))}) {
        Player astray = *Player::create(recording, {.prepare = disturb, .warnings = quiet});
        Player following = *Player::create(recording, {.prepare = disturb, .warnings = quiet, .followPoses = true});
        for (const uint64_t step : {150, 70, 150}) ASSERT_TRUE(astray.seek(step) && following.seek(step));
        const Scene& scene = following.simulation().scene();
        EXPECT_GT(astray.simulation().scene().find("hero").position().x, 1);
        EXPECT_TRUE(isNear(scene.find("hero").position(), {0, 0.91, -4}, 0.05));
        EXPECT_TRUE(isNear(scene.find("walker").position(), {14, 0, 0}, 3e-4));
        EXPECT_NEAR(scene.find("ball").position().y, 0.25, 0.05);
        EXPECT_FALSE(scene.find("comet"));
        EXPECT_TRUE(following.firstMismatch());
    }
}

}  // namespace
}  // namespace surefoot
