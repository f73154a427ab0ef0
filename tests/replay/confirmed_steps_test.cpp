// A rollback game that records itself, and one whose simulation is moved.

#include "base/random.hpp"
#include "replay/recorded_run.hpp"
#include "support/simulations.hpp"
#include "surefoot/replay/rollback.hpp"
#include "surefoot/replay/rollback_check.hpp"

namespace surefoot {
namespace {

TEST_F(Recordings, OfARollbackGameHoldItsTrueInputsAndNoGuess) {
    const Recording truth = record();
    for (const uint64_t window : {1, 4, 50}) {
        std::vector<uint64_t> confirmed{truth.checksums[0]};
        const auto note = [&](uint64_t step, uint64_t checksum) {
            EXPECT_EQ(step, confirmed.size());
            confirmed.push_back(checksum);
        };
        Recorder recorder = *Recorder::start(path, scene, {.blockSteps = 7, .keyInterval = 10, .poses = true});
        Rollback rollback =
            *Rollback::create(recorder, {.window = window, .inputRefused = [](auto&&...) {}, .stepConfirmed = note});
        const std::vector<Input> guess{{"hero", input::Turn{1}}}, refused{{"nobody", input::Jump{}}};
        Random random(window);
        for (uint64_t step = 0, heard = 0; step < 40; ++step) {
            ASSERT_TRUE(rollback.setInputs(step, 0, guess) && rollback.setInputs(step, 1, refused) &&
                        rollback.advance());
            for (; heard <= step && (heard + window <= step + 1 || step == 39 || random.between(0, 1) < 0.3); ++heard) {
                ASSERT_TRUE(succeeds(rollback.setInputs(heard, 0, scriptAt(heard))));
            }
        }
        EXPECT_TRUE(refuses(rollback.confirm(41), "beyond the present step, 40"));
        ASSERT_TRUE(rollback.confirm(40) && recorder.finish());
        EXPECT_TRUE(refuses(rollback.setInputs(39, 0, guess), "too late"));
        EXPECT_EQ(confirmed, truth.checksums) << window;

        const auto unexpected = [](std::string_view text) { ADD_FAILURE() << text; };
        Player player = *Player::create(*loadRecording(path),
                                        {.warnings = unexpected, .trustSnapshots = true, .followPoses = true});
        EXPECT_EQ(player.recording().checksums, truth.checksums);
        EXPECT_EQ(player.recording().inputs.size(), truth.inputs.size());
        EXPECT_EQ(player.recording().keySnapshots.size(), 4U);
        for (const uint64_t step : {9, 19, 29, 39, 40}) {
            ASSERT_TRUE(succeeds(player.seek(step)));
            EXPECT_EQ(player.simulation().checksum(), truth.checksums[step]);
        }
    }
}

TEST(BorrowedSimulations, MayBeMovedOrEnded) {
    std::vector<Simulation> matches;
    matches.push_back(simulationOf(walkerJson("hero")));
    Rollback rollback = *Rollback::create(matches[0]);
    RollbackCheck check(matches[0], 2);
    matches.insert(matches.begin(), simulationOf(""));
    ASSERT_TRUE(succeeds(rollback.advance()));
    EXPECT_EQ(matches[0].stepNumber(), 0U);
    EXPECT_EQ(matches[1].stepNumber(), 1U);
    EXPECT_FALSE(*check.afterStep({}));

    matches[1] = simulationOf("");
    EXPECT_TRUE(refuses(rollback.advance(), "no longer exists"));
    EXPECT_TRUE(refuses(check.afterStep({}), "no longer exists"));
}

}  // namespace
}  // namespace surefoot
