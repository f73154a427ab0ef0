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

TEST(ImportCommand, SaysWhatItMadeOfAuthoredCollision) {
    const ScratchFolder folder;
    const std::string import = "surefoot import --out a.json '" SUREFOOT_SOURCE_DIR "/fuzz/cases/gltf/'";
    EXPECT_THAT(runShell(folder, import + "good-khr-physics.gltf").err,
                testing::AllOf(HasSubstr("in 3 nodes, 2 sensors, 3 bodies, 2 joints; collision groups \"net\" = 1, "),
                               HasSubstr("dropped 1 node with no collision (\"Bush\"), 1 feature that the warnings")));
    EXPECT_THAT(runShell(folder, "surefoot run a.json --steps 20 --rollback-check 2").err,
                HasSubstr("every rollback matched"));
    EXPECT_THAT(runShell(folder, import + "good-khr-physics.gltf --plain-meshes").err,
                HasSubstr("24 triangles in 2 nodes;"));

    folder.write("s.json", R"({"surfaces":[{"node":"Ladder","volume":"ladder"}]})");
    EXPECT_THAT(runShell(folder, import + "good-marked-names.gltf --names godot --surfaces s.json").err,
                HasSubstr("in 2 nodes, 1 sensor, 1 body;"));
    EXPECT_THAT(folder.read("a.json"), HasSubstr("movement-volume"));
    EXPECT_EQ(runShell(folder, import + "good-marked-names.gltf --surfaces a.json").status, 2);
}

TEST(ImportCommand, NamesCannotSteerTheTerminal) {
    const ScratchFolder folder;
    // U+009B, U+202E and an e with an acute accent.
    const std::string name = std::string{'\xC2', '\x9B', '\xE2', '\x80', '\xAE'} + "\xC3\xA9";
    folder.write("yard.obj", "g " + name + std::string(yardObj.substr(yardObj.find('\n'))));
    EXPECT_THAT(runShell(folder, "surefoot import yard.obj --out - --only x").err,
                HasSubstr("\"\\u009b\\u202e\xC3\xA9\""));
    EXPECT_THAT(runShell(folder, "surefoot check 'a\x9B.json'").err, HasSubstr("a\\x9b.json"));
}

TEST(ImportCommand, WritesToADescriptorThatIsOpenOnAFile) {
    const ScratchFolder folder;
    folder.write("yard.obj", yardObj);
    ASSERT_EQ(runShell(folder, "{ echo first >&3; surefoot import yard.obj --out /dev/fd/3; } 3>log").status, 0);
    EXPECT_EQ(folder.read("log"), "first\n" + runShell(folder, "surefoot import yard.obj --out -").out);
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
