#include "support/simulations.hpp"

namespace surefoot {
namespace {

TEST(InputText, EveryKeyReadsInTheOrderOfApplicationAndIsWrittenBack) {
    const auto inputs = parseInputs(
        R"({"command":{"fire":[1]},"gravity":[0,-1,0],"resetSmoothing":true,"dolly":1,"orbit":[1,2],"look":0.1,)"
        R"("pitch":0.2,"rotateTo":{"rotation":[0,1,0,0]},"moveTo":{"position":[1,2,3],"duration":2},"sleep":false,)"
        R"("torque":[1,0,0],"forceAt":{"force":[1,0,0],"point":[0,1,0]},"force":[2,0,0],"angularImpulse":[3,0,0],)"
        R"("impulseAt":{"impulse":[1,0,0],"point":[0,2,0]},"impulse":[4,0,0],"angularVelocity":[5,0,0],)"
        R"("velocity":[6,0,0],"launch":[7,0,0],"translate":[8,0,0],"releaseJump":true,"jump":true,"crouch":false,)"
        R"("move":[0.30000000000000004,-1],"turn":1e-7,"yaw":3,"ground":true,"teleport":[9,0,0],"set":{"name":"x"},)"
        R"("attach":{"motion":{}},"detach":"motion","parent":"p","remove":true,"spawn":{"type":"group"},)"
        R"("weightless":true,"buttons":4294967295,"up":[0,0,1],"dropThrough":true,)"
        R"("rise":-0.5,"sprint":true,"fly":true,"noclip":false,"rootMotion":true,"node":"a \"b\"","step":7})");
    ASSERT_TRUE(succeeds(inputs));
    ASSERT_EQ(inputs->size(), std::variant_size_v<input::Action> - 1);
    for (size_t index = 0; index < inputs->size(); ++index) {
        const TimedInput& each = (*inputs)[index];
        EXPECT_EQ(each.input.action.index(), index + 1);
        std::string line;
        appendInputLine(line, each.step, each.input);
        const std::vector<TimedInput> again = *parseInputs(line);
        ASSERT_EQ(again.size(), 1U) << line;
        EXPECT_TRUE(again[0].step == 7 && again[0].input == each.input) << line;
    }
    EXPECT_TRUE(((*inputs)[10].input == Input{"a \"b\"", input::Move{0.30000000000000004, -1}}));
}

TEST(InputText, OfVersionOneStillReadsAndIsWrittenAlike) {
    const std::string kept = *readTextFile(SUREFOOT_SOURCE_DIR "/tests/simulation/version-1.jsonl");
    const Result<std::vector<TimedInput>> inputs = parseInputs(kept);
    ASSERT_TRUE(succeeds(inputs));
    std::string written = "{\"formatVersion\":1}\n";
    for (const TimedInput& each : *inputs) appendInputLine(written, each.step, each.input);
    ASSERT_EQ(written, kept);
    EXPECT_TRUE(((*inputs)[10].input == Input{"hero", input::Move{.forward = 1, .right = -0.5}}));
    EXPECT_TRUE(((*inputs)[29].input == Input{"camera", input::Orbit{.yaw = 0.5, .pitch = 0.25}}));
}

TEST(InputText, OfAnotherVersionIsRefusedBeforeItsKeysAre) {
    EXPECT_EQ(parseInputs(R"({"formatVersion":1,"step":0,"node":"a","jump":true})")->size(), 1U);
    EXPECT_TRUE(refuses(parseInputs(R"({"fly":true,"formatVersion":2})"), "column 29: formatVersion: must be 1"));
    EXPECT_TRUE(refuses(parseInputs(R"({"formatVersion":"1"})"), "formatVersion: must be 1"));
}

TEST(InputText, BlankLinesAreSkippedButCounted) {
    const auto inputs = *parseInputs("\n \t\r\n{\"step\":0,\"node\":\"a\",\"jump\":false}\r\n\n");
    ASSERT_EQ(inputs.size(), 1U);
    EXPECT_EQ(inputs[0].line, 3U);
    EXPECT_TRUE(std::holds_alternative<std::monostate>(inputs[0].input.action));
}

TEST(InputText, LinesFromTheEndOnAreIgnoredUnlessOutOfOrder) {
    EXPECT_TRUE(parseInputs(R"({"step":5,"bogus":1})", 5)->empty());
    EXPECT_TRUE(refuses(parseInputs("{\"step\":1e30}\n{\"step\":4}", 5), "out of order"));
}

TEST(InputText, RefusalsNameThePlaceAndTheField) {
    const auto second = [](const std::string& line) { return parseInputs("{\"step\":2}\n" + line); };
    EXPECT_TRUE(refuses(second(R"({"step":1})"), "line 2, column 9: step: 1 is out of order"));
    EXPECT_TRUE(refuses(second(R"({"step":2.5})"), "step: must be a whole number"));
    EXPECT_TRUE(refuses(second(R"({"node":"a"})"), "step: is missing"));
    EXPECT_TRUE(refuses(second(R"({"step":2,"node":3})"), "node: must be a string"));
    EXPECT_TRUE(refuses(second(R"({"step":2,"jmup":true})"), "nearest is \"jump\""));
    EXPECT_TRUE(refuses(second(R"({"step":2,"jump":1})"), "line 2, column 18: jump: must be true or false"));
    EXPECT_TRUE(refuses(second(R"({"step":2,"move":[1]})"), "move: must have 2 entries"));
    EXPECT_TRUE(refuses(second(R"({"step":2,"teleport":[1,null,3]})"), "teleport[1]: must be a number"));
    EXPECT_TRUE(refuses(second(R"({"step":2,"moveTo":{"duration":1}})"), "moveTo.position: is missing"));
    EXPECT_TRUE(refuses(second(R"({"step":2,"moveTo":{"time":1}})"), "\"time\" is not one of its keys"));
    EXPECT_TRUE(refuses(second("[1]"), "one JSON object a line"));
    EXPECT_TRUE(refuses(second("[\n{}]"), "JSON Lines"));
    EXPECT_TRUE(refuses(second(" {\n}"), "JSON Lines"));
    EXPECT_EQ(second(R"({"step":2,})").error().line, 2U);
}

}  // namespace
}  // namespace surefoot
