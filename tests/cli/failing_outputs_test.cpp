// Every command that writes, on a full disk, into a closed pipe, and under Ctrl-C.

#include <csignal>

#include "support/matchers.hpp"
#include "support/program.hpp"
#include "surefoot/replay/recording.hpp"

namespace surefoot {
namespace {

using testing::HasSubstr;

class FailingOutputs : public testing::Test {
protected:
    FailingOutputs() {
        // Each edge of this floor is a fall for the audit to write about.
        folder.write("level.obj", "v 0 0 0\nv 0 0 2\nv 2 0 2\nv 2 0 0\nf 1 2 3 4\n");
        const ProgramOutcome made = runShell(folder,
                                             "surefoot import level.obj --spawn 1,1,1 --speed 6 --out scene.json && "
                                             "surefoot run scene.json --steps 9 --record run.sfr && mkfifo pipe");
        EXPECT_EQ(made.status, 0) << made;
        folder.write("out", "earlier");
        names = folder.names();
    }

    ProgramOutcome expectNothingChanged(const std::string& line, int status) {
        SCOPED_TRACE(line);
        ProgramOutcome outcome = runShell(folder, line);
        EXPECT_EQ(outcome.status, status) << outcome;
        EXPECT_EQ(folder.read("out"), "earlier");
        EXPECT_EQ(folder.names(), names);
        return outcome;
    }

    /// Runs `command` in the foreground, and interrupts it once the shell line `wait` has ended.
    void expectCleanInterrupt(const std::string& command, const std::string& wait) {
        std::signal(SIGINT, SIG_DFL);  // The tests may have been started with it ignored.
        expectNothingChanged("{ " + wait + "; kill -INT $$; } & exec surefoot " + command, 128 + SIGINT);
    }

    ScratchFolder folder;
    std::vector<std::string> names;
    /// Each lacks only the name of its output.
    const std::vector<std::string> writers{"surefoot fmt scene.json --out ",
                                           "surefoot import level.obj --out ",
                                           "surefoot run scene.json --steps 9 --trace ",
                                           "surefoot run scene.json --steps 9 --save ",
                                           "surefoot run scene.json --steps 9 --record ",
                                           "surefoot replay run.sfr --trace ",
                                           "surefoot audit scene.json --time-budget 0.2 --report "};
};

TEST_F(FailingOutputs, AFullDiskKeepsEarlierFiles) {
    for (const std::string& writer : writers) {
        EXPECT_THAT(expectNothingChanged("ulimit -f 1; " + writer + "out", 1).err, HasSubstr("out: cannot be written"));
    }
    for (const char* line : {"surefoot run scene.json --steps 9 --trace out --save /dev/full",
                             "surefoot run scene.json --steps 9 --save out --trace /dev/full",
                             "surefoot audit scene.json --time-budget 0.2 --report out --json /dev/full"}) {
        EXPECT_THAT(expectNothingChanged(line, 1).err, HasSubstr("No space left"));
    }
}

TEST_F(FailingOutputs, AFullDiskKeepsWhatWasRecorded) {
    for (const char* line : {"ulimit -f 16; surefoot run scene.json --steps 9999 --record out",
                             "surefoot run scene.json --steps 99 --record out --save /dev/full"}) {
        const ProgramOutcome outcome = runShell(folder, line);
        EXPECT_EQ(outcome.status, 1) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr("what was recorded so far is kept in out.partial"));
        EXPECT_EQ(folder.read("out"), "earlier");
        EXPECT_THAT(runShell(folder, "surefoot replay out.partial && rm out.partial").err,
                    testing::ContainsRegex("replayed to step [1-9][0-9]+ as recorded"));
    }
    expectNothingChanged("surefoot run scene.json --record out --save no/folder", 1);
}

TEST_F(FailingOutputs, AClosedPipeIsAFailure) {
    const std::string closed = "exec 3<>pipe >pipe 3<&-; ";
    for (const std::string& writer : writers) {
        EXPECT_THAT(expectNothingChanged(closed + writer + "-", 1).err, HasSubstr("standard output: cannot be"));
    }
    expectNothingChanged(closed + "surefoot run scene.json --steps 9 --save out --trace -", 1);
    expectNothingChanged(closed + "surefoot check scene.json", 1);
    expectNothingChanged("surefoot run scene.json --steps 8 --record - | { " + closed + "surefoot diff run.sfr -; }",
                         1);
}

TEST_F(FailingOutputs, CtrlCKeepsEarlierFilesAndLeavesNoLitter) {
    Recording endless = loadRecording(folder.path("run.sfr")).value();
    endless.checksums.resize(2'000'000);
    ASSERT_TRUE(succeeds(saveRecording(folder.path("run.sfr"), endless)));

    const std::string untilWriting = "for try in $(seq 3000); do [ -s .surefoot-*-0 ] && break; sleep 0.01; done";
    expectCleanInterrupt("run scene.json --steps 99999999999 --trace out --save new.json", untilWriting);
    expectCleanInterrupt("replay run.sfr --trace out", untilWriting);
    expectCleanInterrupt("audit scene.json --time-budget 0.2 --json out --report pipe", untilWriting);
    // These two write in one go, so they are stopped as they read.
    expectCleanInterrupt("fmt pipe --out out", "exec 3>pipe");
    expectCleanInterrupt("import pipe --out out", "exec 3>pipe");
}

TEST_F(FailingOutputs, OnlyADocumentMayReplaceTheInput) {
    const std::string scene = folder.read("scene.json"), recording = folder.read("run.sfr");
    for (const char* line : {"surefoot replay run.sfr --trace ./run.sfr", "surefoot import out --out ./out",
                             "surefoot run level.obj --save ./level.obj", "surefoot run out --record ./out",
                             "surefoot audit out --json ./out", "surefoot audit scene.json --json a --report ./a"}) {
        expectNothingChanged(line, 2);
    }
    expectNothingChanged("ulimit -f 1; surefoot run scene.json --steps 9 --save scene.json", 1);
    expectNothingChanged("surefoot run scene.json --steps 0 --save scene.json", 0);
    EXPECT_EQ(folder.read("scene.json"), scene);
    EXPECT_EQ(folder.read("run.sfr"), recording);
}

}  // namespace
}  // namespace surefoot
