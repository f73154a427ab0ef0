#include <algorithm>

#include "support/busy_game.hpp"
#include "support/program.hpp"

namespace surefoot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class RunCommand : public testing::Test {
public:
    RunCommand() {
        saveScene(folder.path("scene.json"), busy::yard().scene(), builtInSerializers()).orAbort();
        folder.write("walk.jsonl",
                     "{\"step\":0,\"node\":\"walker\",\"move\":[0,1]}\n"
                     "{\"step\":2,\"node\":\"crate0\",\"remove\":true}\n"
                     "{\"step\":4,\"node\":\"walker\",\"jump\":true}\n"
                     "{\"step\":8,\"node\":\"ghost\",\"jump\":true}\n");
    }
    ProgramOutcome run(const std::string& more) const {
        return runShell(folder, "surefoot run scene.json --inputs walk.jsonl --dt 0.03125 " + more);
    }

    ScratchFolder folder;
};

TEST_F(RunCommand, TracesEachStateBeforeItsInputsAndSavesInMidJump) {
    const ProgramOutcome outcome = run("--steps 8 --trace - --save scene.json");
    ASSERT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr("ns a character-step"));
    std::vector<json::Value> states;
    for (size_t at = 0; at < outcome.out.size(); at = outcome.out.find('\n', at) + 1) {
        states.push_back(jsonOf(outcome.out.substr(at, outcome.out.find('\n', at) - at))["nodes"]);
    }
    ASSERT_EQ(states.size(), 9U);
    EXPECT_TRUE(states[2].find("crate0") != nullptr && states[3].find("crate0") == nullptr);
    EXPECT_TRUE(states[4]["walker"]["grounded"].boolean() && !states[5]["walker"]["grounded"].boolean());
    EXPECT_EQ(states[8]["walker"]["position"].items()[0].number(), 0.25);

    const ProgramOutcome resumed = runShell(folder, "surefoot run - --steps 0 --trace - < scene.json");
    EXPECT_EQ(jsonOf(resumed.out)["nodes"]["walker"], states[8]["walker"]);
}

TEST_F(RunCommand, ThreadsKernelsAndTheRollbackCheckLeaveTheTraceAsItIs) {
    const ProgramOutcome plain = run("--steps 8 --trace -");
    const ProgramOutcome checked = run("--steps 8 --trace - --threads 3 --simd scalar --rollback-check 3");
    ASSERT_EQ(checked.status, 0) << checked;
    EXPECT_THAT(checked.err, HasSubstr("every rollback matched"));
    EXPECT_EQ(checked.out, plain.out);
}

TEST_F(RunCommand, ARefusalInMidRunCreatesAndChangesNoFile) {
    folder.write("kept.json", "earlier");
    const ProgramOutcome outcome = run("--steps 9 --trace trace.jsonl --save kept.json");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("walk.jsonl:4: node: there is no node with the id \"ghost\""));
    EXPECT_THAT(folder.names(), ElementsAre("kept.json", "scene.json", "walk.jsonl"));
    EXPECT_EQ(folder.read("kept.json"), "earlier");
}

TEST_F(RunCommand, LimitsTheSizeOfTheSceneAndOfTheInputs) {
    const size_t size = folder.read("scene.json").size();
    const auto limitedTo = [&](size_t bytes) { return run("--steps 1 --max-bytes " + std::to_string(bytes)); };
    EXPECT_EQ(limitedTo(size).status, 0);
    EXPECT_THAT(limitedTo(size - 1).err, HasSubstr("scene.json: is larger than the limit"));
    folder.write("walk.jsonl", std::string(size + 1, '\n'));
    EXPECT_THAT(limitedTo(size).err, HasSubstr("walk.jsonl: is larger than the limit"));
}

TEST_F(RunCommand, ReadsInputsAsEditorsSaveThem) {
    const std::string clean = run("--steps 8 --trace -").out;
    std::string utf16 = "\xff\xfe";
    for (const char letter : folder.read("walk.jsonl")) {
        if (letter == '\n') utf16.append("\r\0\n\0\r\0", 6);
        (utf16 += letter) += '\0';
    }
    folder.write("walk.jsonl", utf16);
    EXPECT_EQ(run("--steps 8 --trace -").out, clean);
}

TEST_F(RunCommand, RefusesOutputsThatWouldReplaceEachOtherOrTheInputs) {
    const std::string scene = folder.read("scene.json");
    for (const char* options :
         {"--trace out --save ./out", "--trace ./scene.json", "--save walk.jsonl", "--steps -1"}) {
        EXPECT_EQ(run(options).status, 2) << options;
    }
    EXPECT_EQ(run("--steps 1 --trace missing/trace.jsonl").status, 1);
    EXPECT_EQ(folder.read("scene.json"), scene);
}

}  // namespace
}  // namespace surefoot
