// Each limit of docs/limits.md that a file can pass gives a refusal that names it, in little memory and time.

#include "support/matchers.hpp"
#include "support/program.hpp"
#include "surefoot/replay/recording.hpp"

namespace surefoot {
namespace {

class Limits : public testing::Test {
protected:
    Limits() { folder.write("scene.json", R"({"formatVersion":1,"nodes":[{"id":"a","type":"g"}]})"); }

    void expectQuickRefusal(const std::string& arguments, const std::string& reason) const {
        // The address sanitizer reserves terabytes of addresses, so it is given its own kind of cap.
#ifdef SUREFOOT_SANITIZED
        const std::string caps = "ulimit -t 20; ASAN_OPTIONS=$ASAN_OPTIONS:hard_rss_limit_mb=400 ";
#else
        const std::string caps = "ulimit -t 2; ulimit -v 200000; ";
#endif
        const ProgramOutcome outcome = runShell(folder, caps + "surefoot " + arguments);
        EXPECT_EQ(outcome.status, 1) << arguments;
        EXPECT_THAT(outcome.err, testing::HasSubstr(reason));
    }

    static std::string repeated(const std::string& piece, size_t count) {
        std::string text;
        while (count-- > 0) text += piece;
        return text;
    }

    ScratchFolder folder;
};

TEST_F(Limits, OnTheSizeOfFiles) {
    std::filesystem::resize_file(folder.write("huge", ""), size_t{2} << 30);
    for (const char* arguments :
         {"check huge", "run huge", "run scene.json --inputs huge", "audit huge", "replay huge"}) {
        expectQuickRefusal(arguments, "huge: is larger than the limit of 536870912 bytes");
    }
    expectQuickRefusal("import huge --out -", "huge: is larger than the limit of 1073741824 bytes");
    for (const std::string command : {"check", "fmt", "run", "run scene.json --inputs", "audit", "replay"}) {
        expectQuickRefusal(command + " /dev/zero --max-bytes 1000000", "limit of 1000000 bytes");
    }
    expectQuickRefusal("diff /dev/zero /dev/zero --max-bytes 1000000", "1000000 bytes");
}

TEST_F(Limits, OnDepth) {
    folder.write("deep", repeated(R"({"a":[)", 300'000) + repeated("]}", 300'000));
    for (const char* arguments : {"check deep", "run scene.json --inputs deep", "import deep --out -"}) {
        expectQuickRefusal(arguments, "deeper than the limit of 1024");
    }
}

TEST_F(Limits, OnTheInputsOfOneLine) {
    std::string line = R"({"step":0,"node":")" + std::string(100'000, 'x') + R"(","set":{"name":"")";
    for (int key = 0; key < 30'000; ++key) line += ",\"k" + std::to_string(key) + "\":0";
    folder.write("wide.jsonl", line + "}}");
    expectQuickRefusal("run scene.json --inputs wide.jsonl", "wide.jsonl:1:1: holds more than the limit of 100 inputs");
}

TEST_F(Limits, OnWhatALevelClaims) {
    const auto claim = [&](size_t corners, size_t instances) {
        std::string roots = "0";
        for (size_t node = 1; node < instances; ++node) roots += "," + std::to_string(node);
        folder.write("a.gltf", R"({"asset":{"version":"2.0"},"scenes":[{"nodes":[)" + roots +
                                   R"(]}],"nodes":[{"mesh":0})" + repeated(R"(,{"mesh":0})", instances - 1) +
                                   R"(],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}],)" +
                                   R"("accessors":[{"componentType":5126,"type":"VEC3","count":)" +
                                   std::to_string(corners) + "}]}");
    };
    claim(3'000'000'000, 1);
    expectQuickRefusal("import a.gltf --out -", "limit of");
    claim(30'000, 1001);
    expectQuickRefusal("import a.gltf --out -", "limit of 10000000");
}

TEST_F(Limits, OnARecordingOnceDecompressed) {
    ASSERT_TRUE(
        succeeds(saveRecording(folder.path("a.sfr"), {.scene = std::string(4'000'000, ' '), .checksums = {0}})));
    expectQuickRefusal("replay a.sfr --max-bytes 10000", "limit of 10000 bytes once decompressed");
}

// Under the sanitizers the first takes a minute, and in the others no allocation can fail.
#ifndef SUREFOOT_SANITIZED
TEST_F(Limits, OnTheCornersOfConcaveFaces) {
    constexpr int corners = 100'000;
    std::string saw = "v 0 0 -1\n", face = "f 1";
    for (int corner = 2; corner <= corners; ++corner) {
        saw += "v " + std::to_string(corner) + " 0 " + std::to_string(corner % 2) + "\n";
        face += " " + std::to_string(corner);
    }
    folder.write("saw.obj", saw + face);
    const ProgramOutcome outcome = runShell(folder, "ulimit -t 20; surefoot import saw.obj --out -");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::HasSubstr("saw.obj:100001:1: the concave faces have too many corners"));
}

TEST_F(Limits, OfTheMachinesMemoryAreNamed) {
    folder.write("wide.json", R"({"formatVersion":1,"nodes":[],"x":[)" + repeated("[],", 10'000'000) + "0]}");
    expectQuickRefusal("fmt wide.json", "wide.json: does not fit in memory");
}

TEST_F(Limits, OfTheMachinesThreadsAreNamed) {
    expectQuickRefusal("run scene.json --threads 512", "threads: is 512, but the system lets only");
    expectQuickRefusal("audit scene.json --threads 512", "threads: is 512, but the system lets only");
}
#endif

}  // namespace
}  // namespace surefoot
