#include "support/matchers.hpp"
#include "support/program.hpp"

namespace surefoot {
namespace {

TEST(ProgressLine, ShowsInALongRunAtATerminal) {
    const ScratchFolder folder;
    if (runShell(folder, "script --version").status != 0) GTEST_SKIP() << "it needs util-linux's script";
    folder.write("scene.json", R"({"formatVersion":1,"nodes":[{"type":"scene"}]})");
    const ProgramOutcome outcome = runShell(folder, R"(
        script -qfc 'echo $$ > pid; exec timeout 60 surefoot run scene.json --steps 1000000000000' screen &
        until grep -qs '%' screen; do kill -0 $! || exit 1; sleep 0.1; done
        xargs kill < pid
        wait)");
    ASSERT_EQ(outcome.status, 0) << outcome << folder.read("screen");
    EXPECT_THAT(folder.read("screen"), testing::ContainsRegex("\rstepping \\[ +\\] +0%"));
}

}  // namespace
}  // namespace surefoot
