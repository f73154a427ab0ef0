#include "support/matchers.hpp"
#include "support/program.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot {
namespace {

using testing::HasSubstr;

constexpr std::string_view yardObj = "o Yard\nv 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\nf 1 1 2\n";

TEST(ImportCommand, WritesACanonicalSceneAndSaysWhatItDid) {
    const ScratchFolder folder;
    folder.write("yard.obj", yardObj);
    const ProgramOutcome outcome =
        runShell(folder, "surefoot import yard.obj --out a.json --scale 0.5 --spawn -1,2.5,3");
    ASSERT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.err,
                HasSubstr("2 triangles in 1 node; bounds (0, 0, 0) to (10, 0, 10) m; dropped 1 triangle of"));
    EXPECT_EQ(runShell(folder, "surefoot fmt a.json").out, folder.read("a.json"));

    const json::Value scene = *json::parse(folder.read("a.json"));
    const std::span<const json::Value> nodes = scene["nodes"].items()[0]["children"].items();
    ASSERT_EQ(nodes.size(), 2U);
    EXPECT_EQ(nodes[0]["children"].items()[0]["name"].string(), "Yard");
    EXPECT_THAT(json::toText(nodes[1]), HasSubstr(R"("position":{"x":-1,"y":2.5,"z":3})"));
    EXPECT_THAT(json::toText(nodes[1]), HasSubstr(R"("radius":0.4,"halfHeight":0.5)"));
    EXPECT_THAT(runShell(folder, "surefoot import - --out - < yard.obj").out,
                testing::AllOf(HasSubstr("Yard"), testing::Not(HasSubstr("hero"))));
}

TEST(ImportCommand, LeavesTheOutputAloneWhenItRefuses) {
    const ScratchFolder folder;
    folder.write("bad.obj", "v 0,5 0 0\n");
    folder.write("a.json", "earlier");
    const ProgramOutcome outcome = runShell(folder, "surefoot import bad.obj --out a.json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("bad.obj:1:3:"));
    for (const char* usage : {"", "--out bad.obj", "--out a.json --spawn 1,5,2,3", "--out a.json --scale 0"}) {
        EXPECT_EQ(runShell(folder, std::string("surefoot import bad.obj ") + usage).status, 2) << usage;
    }
    EXPECT_EQ(folder.read("a.json"), "earlier");
}

TEST(ImportCommand, RunTakesALevelAsItTakesItsImport) {
    const ScratchFolder folder;
    folder.write("yard.obj", yardObj);
    ASSERT_EQ(runShell(folder, "surefoot import yard.obj --out a.json --spawn auto").status, 0);
    const ProgramOutcome direct = runShell(folder, "surefoot run yard.obj --steps 30 --trace -");
    EXPECT_THAT(direct.out, HasSubstr(R"("grounded":true)"));
    EXPECT_THAT(direct.err, HasSubstr("starts on open floor at"));
    EXPECT_EQ(direct.out, runShell(folder, "surefoot run a.json --steps 30 --trace -").out);
    EXPECT_THAT(runShell(folder, "surefoot run a.json --scale 2").err, HasSubstr("applies only to a level"));
}

}  // namespace
}  // namespace surefoot
