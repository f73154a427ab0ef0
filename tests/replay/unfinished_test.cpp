// What is left of a recording that is never finished.

#include <sys/resource.h>

#include <csignal>
#include <stdexcept>

#include "replay/recorded_run.hpp"
#include "surefoot/replay/rollback.hpp"

namespace surefoot {
namespace {

using testing::ElementsAre;

/// The last step of an unfinished recording, which must replay as recorded.
uint64_t stepsKeptIn(const std::string& path) {
    Player player = *Player::create(*openRecording(path));
    EXPECT_FALSE(player.recording().finished);
    EXPECT_TRUE(succeeds(player.seek(player.recording().lastStep())));
    EXPECT_EQ(player.firstMismatch(), std::nullopt);
    return player.recording().lastStep();
}

/// While it lasts, no file of this process grows beyond a size.
class SmallDisk {
public:
    explicit SmallDisk(rlim_t bytes) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit small{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
    }
    ~SmallDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    rlimit before_{};
    void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

TEST_F(Recordings, OutliveAnExceptionToTheLastStepAndReplaceNothing) {
    const auto crashAfter = [&](int steps) {
        Recorder recorder = *Recorder::start(path, scene);
        recorder.apply({"hero", input::Move{1, 0}}).orAbort();
        while (steps-- > 0) recorder.step().orAbort();
        throw std::runtime_error("a bug in the game");
    };
    for (const int steps : {77, 5, 130}) EXPECT_THROW(crashAfter(steps), std::runtime_error);
    EXPECT_EQ(stepsKeptIn(path), 77U);
    EXPECT_EQ(stepsKeptIn(path + ".partial"), 5U);
    EXPECT_EQ(stepsKeptIn(path + ".partial.2"), 130U);
}

TEST_F(Recordings, OutliveAFullDisk) {
    Status first, last, finished;
    uint64_t failedAt = 0;
    {
        Recorder recorder = *Recorder::start(path, scene);
        const SmallDisk disk(4000);
        while (first.ok()) first = recorder.step();
        failedAt = recorder.simulation().stepNumber();
        for (int step = 0; step < 100; ++step) last = recorder.step();
        EXPECT_EQ(recorder.simulation().stepNumber(), failedAt + 100);
        finished = recorder.finish();
    }
    for (const Status& outcome : {first, last, finished}) EXPECT_TRUE(refuses(outcome, "run.sfr: cannot be written"));
    EXPECT_GT(failedAt, 200U);
    EXPECT_EQ(stepsKeptIn(path), failedAt - 60);
}

TEST_F(Recordings, ThatFailDoNotStopARollbackGame) {
    std::vector<std::string> warnings;
    scene.setWarningSink([&](std::string_view text) { warnings.emplace_back(text); });
    Recorder recorder = *Recorder::start(path, scene);
    Rollback rollback = *Rollback::create(recorder);
    Status advanced;
    {
        const SmallDisk disk(4000);
        for (int step = 0; step < 900 && advanced.ok(); ++step) advanced = rollback.advance();
    }
    EXPECT_TRUE(succeeds(advanced));
    EXPECT_THAT(warnings, ElementsAre(testing::HasSubstr("the recording has stopped")));
    EXPECT_TRUE(refuses(recorder.finish(), "cannot be written"));
    EXPECT_GT(stepsKeptIn(path), 200U);
}

TEST_F(Recordings, HaveAPathToThemselves) {
    for (const char* unfinished : {"run.sfr", "run.sfr.partial"}) {
        Recorder first = *Recorder::start(path, scene);
        EXPECT_EQ(first.unfinishedPath(), folder.path(unfinished));
        EXPECT_TRUE(refuses(Recorder::start(folder.path("./run.sfr"), scene), "something else is still writing"));
        ASSERT_TRUE(first.step() && first.finish());
        EXPECT_EQ(loadRecording(path)->lastStep(), 1U);
        EXPECT_THAT(folder.names(), ElementsAre("run.sfr"));
    }
}

}  // namespace
}  // namespace surefoot
