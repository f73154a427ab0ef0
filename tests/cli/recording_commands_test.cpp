#include <format>

#include "support/matchers.hpp"
#include "support/program.hpp"
#include "surefoot/replay/recording.hpp"

namespace surefoot {
namespace {

using testing::HasSubstr;

class RecordingCommands : public testing::Test {
protected:
    RecordingCommands() {
        folder.write("s.json",
                     R"({"formatVersion":1,"nodes":[{"id":"hero","type":"group","transformAuthority":"kinematic",
            "components":[{"type":"character-controller"}]}]})");
        folder.write("walk.jsonl", R"({"step":3,"node":"hero","move":[1,0]})");
    }

    ProgramOutcome shell(const std::string& line) { return runShell(folder, line); }

    /// Starts an endless run that records to r.sfr, and sends it `signal` once `growing` holds some blocks.
    int statusAfterSignal(const std::string& signal, const std::string& growing) {
        return shell(
                   "surefoot run s.json --steps 99999999999 --record r.sfr --save out.json & for try in $(seq 2000); "
                   "do "
                   "[ \"$(cat " +
                   growing + " | wc -c)\" -gt 5000 ] && break; sleep 0.01; done; kill -" + signal + " $!; wait $!")
            .status;
    }

    ScratchFolder folder;
};

TEST_F(RecordingCommands, ReplayGivesTheRunsTraceFromAnyStep) {
    const std::string run = "surefoot run s.json --inputs walk.jsonl --steps 700 --dt 0.02 --trace -";
    const std::string trace = shell(run).out;
    EXPECT_EQ(shell(run + " --record r.sfr --rollback-check 2").out, trace);
    EXPECT_EQ(shell("cat r.sfr | surefoot replay - --trace -").out, trace);
    for (const std::string trust : {"", " --trust-snapshots"}) {
        const ProgramOutcome outcome = shell("surefoot replay r.sfr --from 650 --trace -" + trust);
        EXPECT_EQ(outcome.status, 0) << outcome;
        EXPECT_EQ(outcome.out, trace.substr(trace.find("{\"step\":650,")));
    }
    EXPECT_THAT(shell("surefoot replay r.sfr --from 701").err, HasSubstr("r.sfr: --from: is past the last step, 700"));
}

TEST_F(RecordingCommands, DiffNamesTheFirstDifference) {
    ASSERT_EQ(shell("surefoot run s.json --dt 0.5 --trace a.jsonl --record a.sfr && "
                    "surefoot run s.json --dt 0.5 --trace b.jsonl --record b.sfr --inputs walk.jsonl")
                  .status,
              0);
    for (const std::string kind : {".sfr", ".jsonl"}) {
        EXPECT_EQ(shell(std::format("surefoot diff a{0} - < a{0}", kind)).status, 0);
        const ProgramOutcome outcome = shell(std::format("surefoot diff a{0} b{0}", kind));
        EXPECT_EQ(outcome.status, 3);
        EXPECT_EQ(outcome.out, "step 4: node \"hero\", position.z: 0 against -0.5\n");
    }
    EXPECT_THAT(shell("surefoot diff a.sfr a.jsonl").err, HasSubstr("a.jsonl: is not a recording"));
}

TEST_F(RecordingCommands, ReplayReportsADivergenceAndRefusesDamage) {
    ASSERT_EQ(shell("surefoot run s.json --record r.sfr").status, 0);
    Recording recording = loadRecording(folder.path("r.sfr")).value();
    recording.checksums[77] ^= 1;
    ASSERT_TRUE(saveRecording(folder.path("r.sfr"), recording));
    const ProgramOutcome diverged = shell("surefoot replay r.sfr");
    EXPECT_EQ(diverged.status, 3);
    EXPECT_THAT(diverged.err, HasSubstr("at step 77"));

    folder.write("r.sfr", folder.read("r.sfr").replace(500, 4, "oops"));
    const ProgramOutcome refused = shell("surefoot replay r.sfr --trace t.jsonl");
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, HasSubstr("r.sfr: the recording is damaged"));
    EXPECT_THAT(folder.names(), testing::Not(testing::Contains("t.jsonl")));
}

TEST_F(RecordingCommands, ReplaySaysWhenTheChecksumsAreAnotherReleases) {
    const ProgramOutcome outcome =
        shell("surefoot replay '" SUREFOOT_SOURCE_DIR "/tests/replay/version-1.sfr' --from 150 --trace -");
    EXPECT_THAT(outcome.status, testing::AnyOf(0, 3));
    EXPECT_THAT(outcome.err, HasSubstr("its checksums come from the simulation of release 0.0.0"));
    EXPECT_THAT(outcome.out, testing::StartsWith("{\"step\":150,"));
}

TEST_F(RecordingCommands, ReplayDoesNotBlameTheRunForChecksumsThatAnotherReleaseComputedOtherwise) {
    ASSERT_EQ(shell("surefoot run s.json --steps 5 --record r.sfr").status, 0);
    Recording recording = *loadRecording(folder.path("r.sfr"));
    recording.release = "1.0.0";
    const auto verdictWithWrong = [&](size_t step) {
        recording.checksums[step] ^= 1;
        saveRecording(folder.path("r.sfr"), recording).orAbort();
        const ProgramOutcome outcome = shell("surefoot replay r.sfr");
        EXPECT_EQ(outcome.status, 3);
        return outcome.err;
    };
    EXPECT_THAT(verdictWithWrong(4), HasSubstr("diverges from the recorded checksums at step 4"));
    EXPECT_THAT(verdictWithWrong(0), HasSubstr("replayed to step 5, but could not be checked"));
}

TEST_F(RecordingCommands, PosesShowARunThatNoLongerRepeats) {
    ASSERT_EQ(shell("surefoot run s.json --inputs walk.jsonl --steps 7 --dt 0.5 --record r.sfr --record-poses").status,
              0);
    EXPECT_EQ(shell("surefoot replay r.sfr --follow-poses").status, 0);
    Recording recording = *loadRecording(folder.path("r.sfr"));
    recording.settings.dt = 0.25;
    recording.inputs.push_back({5, {"nobody", input::Jump{}}});
    saveRecording(folder.path("r.sfr"), recording).orAbort();
    EXPECT_EQ(shell("surefoot replay r.sfr").status, 1);
    const ProgramOutcome followed = shell("surefoot replay r.sfr --follow-poses --from 7 --trace -");
    EXPECT_EQ(followed.status, 3);
    EXPECT_THAT(followed.out, HasSubstr(R"("position":[0,0,-2])"));
    EXPECT_THAT(followed.err, HasSubstr("a recorded input is skipped"));

    EXPECT_EQ(shell("surefoot run s.json --record-poses").status, 2);
    EXPECT_THAT(shell("surefoot run s.json --record - | surefoot replay - --follow-poses").err,
                HasSubstr("needs a recording that was made with --record-poses"));
}

TEST_F(RecordingCommands, ARefusedInputLeavesNoRecording) {
    folder.write("walk.jsonl", R"({"step":300,"node":"nobody","jump":true})");
    EXPECT_EQ(shell("surefoot run s.json --inputs walk.jsonl --record r.sfr").status, 1);
    EXPECT_THAT(folder.names(), testing::ElementsAre("s.json", "walk.jsonl"));
}

TEST_F(RecordingCommands, AKilledRunReplaysAndSaysSo) {
    ASSERT_EQ(statusAfterSignal("KILL", "r.sfr"), 137);
    const ProgramOutcome outcome = shell("surefoot replay r.sfr");
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.err, testing::ContainsRegex("incomplete.*last whole block, at step [1-9]"));
}

TEST_F(RecordingCommands, AStoppedRunKeepsEarlierFilesAndLeavesNoLitter) {
    folder.write("r.sfr", "earlier");
    folder.write("out.json", "earlier");
    ASSERT_EQ(statusAfterSignal("TERM", "r.sfr.partial"), 143);
    EXPECT_EQ(folder.read("r.sfr") + folder.read("out.json"), "earlierearlier");
    EXPECT_THAT(folder.names(), testing::ElementsAre("out.json", "r.sfr", "r.sfr.partial", "s.json", "walk.jsonl"));
    EXPECT_EQ(shell("surefoot replay r.sfr.partial").status, 0);
}

}  // namespace
}  // namespace surefoot
