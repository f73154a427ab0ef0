#include "surefoot/replay/comparison.hpp"

#include "replay/recorded_run.hpp"

namespace surefoot {
namespace {

std::string toldInOneLine(const Result<std::vector<StepDifference>>& found) {
    if (!found) return found.error().describe();
    std::string text;
    for (const auto& [step, at] : *found) {
        text += std::to_string(step) + " " + at.node + " " + at.field + " " + at.first + " " + at.second + ";";
    }
    return text;
}

TEST_F(Recordings, DifferByStepNodeFieldAndValues) {
    const Recording plain = record();
    EXPECT_EQ(toldInOneLine(compareRecordings(plain, plain)), "");
    const Recording faster = record([](Recorder& recorder) {
        if (recorder.simulation().stepNumber() != 7) return;
        recorder.apply({"hero", input::Set{"character-controller", json::Value::object({{"jumpSpeed", 5}})}}).orAbort();
    });
    EXPECT_EQ(toldInOneLine(compareRecordings(plain, faster)), "8 hero character-controller.jumpSpeed 4 5;");

    Recording other = plain;
    other.checksums.resize(31);
    EXPECT_EQ(toldInOneLine(compareRecordings(other, plain)), "31  state absent present;");
    other.settings.dt = 0.5;
    EXPECT_THAT(toldInOneLine(compareRecordings(other, plain)), testing::StartsWith("0  dt 0.5 0.01666"));
}

TEST_F(Recordings, DifferOutsideTheirInputs) {
    const Recording plain = record();
    const Recording meddled = record([](Recorder& recorder) {
        if (recorder.simulation().stepNumber() != 14) return;
        recorder.simulation().scene().find("hero").get<PlaneCharacter>()->setJumpSpeed(9).orAbort();
    });
    EXPECT_THAT(toldInOneLine(compareRecordings(plain, meddled)),
                testing::MatchesRegex("15  recorded checksum [^;]*;"));
    EXPECT_THAT(toldInOneLine(compareRecordings(plain, meddled, {.trustSnapshots = true})),
                testing::EndsWith(";20 hero character-controller.jumpSpeed 4 9;"));
}

class Traces : public testing::Test {
protected:
    static std::string state(int step, const std::string& checksum = "a", const std::string& y = "0") {
        return R"({"step":)" + std::to_string(step) + R"(,"checksum":")" + checksum +
               R"(","nodes":{"hero":{"position":[0,)" + y + R"(,0],"grounded":true}}})" + "\n";
    }
    std::string compare(const std::string& first, const std::string& second, size_t maxBytes = defaultSizeLimit) {
        return toldInOneLine(compareFiles(folder.write("a", first), folder.write("b", second), {}, maxBytes));
    }

    ScratchFolder folder;
};

TEST_F(Traces, DifferByStepNodeFieldAndValues) {
    std::string start;
    for (int step = 0; step < 2000; ++step) start += state(step);
    EXPECT_EQ(compare(start, start, 1000), "");
    EXPECT_EQ(compare(start + state(2000), start + state(2000, "b", "1e-300")), "2000 hero position.y 0 1e-300;");
    EXPECT_EQ(compare(state(0) + state(1), state(0, "b") + state(1, "b", "2")),
              R"(0  checksum "a" "b";1 hero position.y 0 2;)");
    EXPECT_EQ(compare(state(0), R"({"step":0,"nodes":{}})"), "0 hero exists present absent;");
}

TEST_F(Traces, AreComparedOverTheStepsThatBothHave) {
    EXPECT_EQ(compare(state(0) + state(1), state(1, "a", "5")), "1 hero position.y 0 5;");
    EXPECT_EQ(compare(state(0) + state(1), state(1)), "0  state present absent;");
    EXPECT_EQ(compare(state(0), state(0) + state(1)), "1  state absent present;");
}

TEST_F(Traces, MayBeSpelledInOtherWays) {
    const std::string respelled =
        R"({"nodes": {"hero": {"grounded": true, "position": [0.0, 0, 0]}}, "checksum": "a", "step": 0})";
    EXPECT_EQ(compare(state(0), "\xEF\xBB\xBF\r\n" + respelled + "\r\n\r\n"), "");
}

TEST_F(Traces, AreRefusedByLine) {
    using testing::HasSubstr;
    EXPECT_THAT(compare(state(0) + state(1), state(0) + "\n{\"step\":1,"),
                HasSubstr("b:3:11: the JSON ends too early"));
    EXPECT_THAT(compare(state(0), R"({"formatVersion":1,"nodes":[]})"), HasSubstr("b:1: is not a line of a trace"));
    EXPECT_THAT(compare(state(1) + state(1), state(1)), HasSubstr("a:2: step: must be later"));
    EXPECT_THAT(compare("", state(1)), HasSubstr("a: is empty"));
    EXPECT_THAT(compare(std::string(100'000, '1'), state(1), 1000), HasSubstr("a line larger than the limit"));
}

}  // namespace
}  // namespace surefoot
