#include "support/matchers.hpp"
#include "surefoot/replay/player.hpp"

namespace surefoot {
namespace {

// The kept file has every component, and claims a release that no simulation will ever be. So nothing here depends on
// the last bits of the mover or the solver, and later releases must pass as they are.

Recording keptRecording() { return loadRecording(SUREFOOT_SOURCE_DIR "/tests/replay/version-1.sfr").value(); }

TEST(RecordingVersion1, ReplaysItsSceneAndInputs) {
    std::vector<std::string> warnings;
    const PlayerDef def{.warnings = [&](std::string_view text) { warnings.emplace_back(text); },
                        .trustSnapshots = true};
    Player player = Player::create(keptRecording(), def).value();
    EXPECT_TRUE(player.recording().finished && player.fromAnotherRelease());
    EXPECT_EQ(player.recording().lastStep(), 150U);
    ASSERT_TRUE(succeeds(player.seek(150)));
    EXPECT_THAT(warnings, testing::Contains(testing::HasSubstr("key snapshot: it is from release 0.0.0")));

    const Scene& scene = player.simulation().scene();
    EXPECT_TRUE(isNear(scene.find("hero").position(), {0, 0.91, -4}, 0.05));
    EXPECT_TRUE(isNear(scene.find("walker").position(), {14, 0, 0}, 1e-9));
    EXPECT_TRUE(isNear(scene.find("lift").position(), {-4, 1, -4}, 1e-9));
    EXPECT_NEAR(scene.find("ball").position().y, 0.25, 0.05);
    EXPECT_FALSE(scene.find("comet"));
}

TEST(RecordingVersion1, SeeksToTheSameBitsWithEveryComponent) {
    Player player = Player::create(keptRecording(), {.snapshotInterval = 7}).value();
    std::vector<uint64_t> checksums{player.simulation().checksum()};
    while (player.step()) checksums.push_back(player.simulation().checksum());
    ASSERT_EQ(checksums.size(), 151U);
    for (size_t step = 150; step > 4; step -= 4) {
        ASSERT_TRUE(succeeds(player.seek(step)));
        ASSERT_EQ(player.simulation().checksum(), checksums[step]) << step;
    }
}

}  // namespace
}  // namespace surefoot
