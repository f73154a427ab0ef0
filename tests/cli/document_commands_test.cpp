#include "support/matchers.hpp"
#include "support/program.hpp"

namespace surefoot {
namespace {

using testing::HasSubstr;

TEST(Fmt, PrintsCanonicalTextOrSavesOverItsInput) {
    const ScratchFolder folder;
    const std::string canonical = R"({"formatVersion":1,"nodes":[{"id":"node-1","type":"scene"}]})"
                                  "\n";
    folder.write("a.json", "{\"nodes\": [{\"type\": \"scene\"}],\r\n \"formatVersion\": 1.0}");
    EXPECT_EQ(runShell(folder, "cat a.json | surefoot fmt -").out, canonical);
    EXPECT_EQ(runShell(folder, "surefoot fmt a.json --out a.json").status, 0);
    EXPECT_EQ(folder.read("a.json"), canonical);
}

TEST(Fmt, FailsTrulyWhenItsOutputDoes) {
    const ScratchFolder folder;
    folder.write("a.json",
                 R"({"formatVersion":1,"nodes":[{"type":"g","name":")" + std::string(2'000'000, 'x') + "\"}]}");
    folder.write("out.json", "earlier");
    EXPECT_THAT(runShell(folder, "{ surefoot fmt a.json; echo status $? >&2; } | true").err,
                HasSubstr("standard output: cannot be written: Broken pipe\nstatus 1"));
    EXPECT_EQ(runShell(folder, "surefoot fmt a.json >/dev/full").status, 1);
    EXPECT_EQ(runShell(folder, "surefoot fmt a.json >&-").status, 1);
    EXPECT_EQ(runShell(folder, "ulimit -f 100; surefoot fmt a.json --out out.json").status, 1);
    EXPECT_EQ(folder.read("out.json"), "earlier");
    EXPECT_THAT(folder.names(), testing::ElementsAre("a.json", "out.json"));
}

TEST(Check, NamesFilePlaceAndField) {
    const ScratchFolder folder;
    folder.write("a.json", "{\"formatVersion\":1,\n\"nodes\":[{\"type\":7}]}");
    const ProgramOutcome outcome = runShell(folder, "surefoot check a.json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(outcome.err, "surefoot: a.json:2:18: document.nodes[0].type: must be a string, but is a number\n");
    EXPECT_THAT(runShell(folder, "surefoot check a.json --max-bytes 9").err, HasSubstr("limit of 9 bytes"));
    EXPECT_EQ(runShell(folder, "surefoot check a.json --max-bytes -1").status, 2);
}

TEST(Check, WarnsWithoutSteeringTheTerminal) {
    const ScratchFolder folder;
    folder.write("a.json", R"({"formatVersion":1,"nodes":[],"\u001b[2J":0})");
    const ProgramOutcome outcome = runShell(folder, "surefoot check a.json");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("document.\\x1b[2J: unknown key"));
    EXPECT_EQ(runShell(folder, "surefoot check --strict a.json").status, 3);
}

}  // namespace
}  // namespace surefoot
