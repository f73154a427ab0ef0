#include "support/matchers.hpp"
#include "support/program.hpp"
#include "surefoot/version.hpp"

namespace surefoot {
namespace {

using testing::HasSubstr;

TEST(Usage, TellsItsVersionAndHelp) {
    const ScratchFolder folder;
    EXPECT_EQ(runShell(folder, "surefoot --version").out, "surefoot " + std::string(version()) + "\n");
    const ProgramOutcome help = runShell(folder, "surefoot --help");
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("Exit status"));
    EXPECT_EQ(runShell(folder, "surefoot --help >/dev/full").status, 1);
}

TEST(Usage, WrongUsageIsStatusTwo) {
    const ScratchFolder folder;
    for (const char* line : {"surefoot", "surefoot fly", "surefoot --fast"}) {
        const ProgramOutcome outcome = runShell(folder, line);
        EXPECT_EQ(outcome.status, 2) << line;
        EXPECT_EQ(outcome.out, "") << line;
        EXPECT_THAT(outcome.err, HasSubstr("--help")) << line;
    }
}

}  // namespace
}  // namespace surefoot
