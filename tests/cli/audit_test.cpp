#include <unistd.h>

#include "support/matchers.hpp"
#include "support/program.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot {
namespace {

/// A floor 8 m square with open edges, under a name that would break out of a careless page.
constexpr std::string_view raftObj =
    "o </title><img src=x onerror=\"document.write('owned')\">&amp;\n"
    "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4\n";
constexpr const char* auditRaft = "surefoot audit \"Bob's raft.obj\" --scale 2 --spawn 4,1,4 --speed 4 ";

class AuditCommand : public testing::Test {
protected:
    AuditCommand() { folder.write("Bob's raft.obj", raftObj); }
    ProgramOutcome audit(const std::string& more) const { return runShell(folder, auditRaft + more); }

    ScratchFolder folder;
};

TEST_F(AuditCommand, PrintsACommandThatReproducesEachFinding) {
    std::filesystem::create_directory(folder.path("out"));
    const ProgramOutcome outcome = audit("--json out/found.json");
    ASSERT_EQ(outcome.status, 3) << outcome;
    const json::Value file = *json::parse(folder.read("out/found.json"));
    ASSERT_EQ(file["findings"].size(), 1U);
    EXPECT_EQ(file["findings"].items()[0]["inputs"].string(), "fall-1.jsonl");

    const size_t start = outcome.err.find("surefoot run");
    ASSERT_NE(start, std::string::npos) << outcome;
    const std::string command = outcome.err.substr(start, outcome.err.find('\n', start) - start);
    const json::Value last = *json::parse(runShell(folder, command + " --trace - | tail -n 1").out);
    EXPECT_EQ(last["step"], file["findings"].items()[0]["steps"]);
    EXPECT_LT(last["nodes"]["hero"]["position"].items()[1].number(), -20);
}

TEST_F(AuditCommand, AcceptsKnownFindingsWhateverTheSeed) {
    ASSERT_EQ(audit("--json known.json").status, 3);
    EXPECT_EQ(audit("--accept known.json --seed 5").status, 0);
    folder.write("first.json", R"({"formatVersion":1,"findings":[
 {"kind":"fall","position":[8.2,0.85,3],"inputs":"fall-1.jsonl","steps":190,"site":[7.9,0.9,3]}]})");
    EXPECT_EQ(audit("--accept first.json").status, 0);

    folder.write("other.json",
                 R"({"findings":[{"kind":"trap","position":[8,1,3]},{"kind":"fall","position":[4,1,4]}]})");
    const ProgramOutcome outcome = audit("--accept other.json");
    EXPECT_EQ(outcome.status, 3);
    EXPECT_THAT(outcome.err, testing::HasSubstr("the accepted trap at (8, 1, 3) was not found"));

    folder.write("bad.json", R"({"findings":[{"kind":"hole"}]})");
    EXPECT_THAT(audit("--accept bad.json").err, testing::HasSubstr("bad.json:1:14: findings[0].kind"));
    EXPECT_EQ(audit("--accept known.json --json known.json").status, 2);
}

TEST_F(AuditCommand, SaysWhenTimeRanOutAndWritesNothingWhenItRefuses) {
    EXPECT_THAT(audit("--time-budget 1e-9").err, testing::HasSubstr("cut the search short"));
    EXPECT_EQ(audit("--node ghost --json a.json").status, 1);
    EXPECT_EQ(audit("--json a.json --report missing/a.html").status, 1);
    EXPECT_THAT(folder.names(), testing::ElementsAre("Bob's raft.obj"));
}

TEST_F(AuditCommand, ASearchThatIsCutShortNeverReadsAsCleanAndFailsOnRequest) {
    const ProgramOutcome outcome = audit("--max-places 3");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err,
                testing::AllOf(testing::HasSubstr("INCOMPLETE"), testing::Not(testing::HasSubstr("0 faults"))));
    EXPECT_EQ(audit("--max-places 3 --require-complete").status, 3);
    ASSERT_EQ(audit("--json known.json").status, 3);
    EXPECT_EQ(audit("--accept known.json --require-complete").status, 0);
}

TEST_F(AuditCommand, TakesACharacterAndMarksAndRemembersThem) {
    std::filesystem::create_directory(folder.path("out"));
    folder.write("leaper.json", R"({"formatVersion": 1, "character": {"jumpHeight": 3}})");
    folder.write("marks.json", R"({"avoid": [{"name": "<b>sky", "box": [[0, 4, 0], [8, 5, 8]]}]})");
    EXPECT_THAT(audit("--marks marks.json").err, testing::Not(testing::HasSubstr("skip")));
    const ProgramOutcome outcome =
        audit("--marks marks.json --character leaper.json --json out/f.json --report a.html");
    EXPECT_THAT(outcome.err, testing::HasSubstr(
                                 "where it gets to \"<b>sky\"\n   surefoot play --findings out/f.json --finding 2\n"));
    EXPECT_THAT(folder.read("a.html"), testing::HasSubstr("&#60;b&#62;sky"));
    EXPECT_THAT(folder.read("a.html"),
                testing::HasSubstr("<code>surefoot play --findings out/f.json --finding 2</code>"));
    EXPECT_THAT(folder.read("out/f.json"),
                testing::HasSubstr(R"("scene":"../Bob's raft.obj","levelOptions":["--scale=2","--spawn=4,1,4",)"
                                   R"("--character=../leaper.json","--speed=4"],"marks":"../marks.json")"));

    folder.write("marks.json", R"({"reach": [{"node": "Door"}]})");
    EXPECT_THAT(audit("--marks marks.json").err, testing::HasSubstr("marks.json: reach[0].node: there is no node"));
    EXPECT_EQ(audit("--marks marks.json --json marks.json").status, 2);
    EXPECT_EQ(audit("--character leaper.json --json leaper.json").status, 2);
}

TEST_F(AuditCommand, RunAndImportTakeACharacterFromItsFileOrFromAScene) {
    folder.write("giant.json", R"({"character": {"radius": 0.7, "halfHeight": 1, "moveSpeed": 3}})");
    folder.write("walk.jsonl", R"({"step": 0, "node": "hero", "move": [0, 1]})");
    const std::string level = " \"Bob's raft.obj\" --scale 2 ";
    ASSERT_EQ(runShell(folder, "surefoot import" + level + "--character giant.json --out scene.json").status, 0);
    const auto endOf = [&](const std::string& more) {
        const std::string run = "surefoot run" + level + "--spawn 1,1.8,4 --inputs walk.jsonl --steps 60 --trace - ";
        return (*json::parse(runShell(folder, run + more + " | tail -n 1").out))["nodes"]["hero"]["position"];
    };
    const json::Value end = endOf("--character giant.json");
    EXPECT_NEAR(end.items()[0].number(), 4, 1e-6);
    EXPECT_NEAR(end.items()[1].number(), 1.71, 1e-3);
    EXPECT_EQ(endOf("--character scene.json"), end);
    EXPECT_NEAR(endOf("--character giant.json --speed 1").items()[0].number(), 2, 1e-6);
    EXPECT_THAT(runShell(folder, "surefoot run scene.json --character giant.json").err,
                testing::HasSubstr("applies only to a level"));
}

TEST_F(AuditCommand, ThePageShowsNamesAsTextInABrowser) {
    ASSERT_EQ(audit("--report a.html").status, 3);
    const std::string page = folder.read("a.html");
    for (const char* outside : {"<img", "<script", "<link", "url(", "://"}) {
        EXPECT_EQ(page.find(outside), std::string::npos) << outside;
    }
    if (runShell(folder, "command -v chromium").status != 0) GTEST_SKIP() << "there is no chromium on PATH";

    const ProgramOutcome browser = runShell(
        folder,
        std::string("timeout 120 chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync ") +
            "--disable-background-networking --disable-component-update --user-data-dir=profile " +
            (geteuid() == 0 ? "--no-sandbox " : "") + "--dump-dom a.html");
    ASSERT_EQ(browser.status, 0) << browser;
    EXPECT_THAT(
        browser.out,
        testing::HasSubstr("<bdi>&lt;/title&gt;&lt;img src=x onerror=\"document.write('owned')\"&gt;&amp;amp;</bdi>"));
    EXPECT_THAT(browser.out, testing::HasSubstr("<path class=\"reached"));
    EXPECT_THAT(browser.out, testing::HasSubstr("href=\"#finding-1\""));
    EXPECT_THAT(browser.out, testing::HasSubstr("--inputs fall-1.jsonl --steps "));
    EXPECT_EQ(browser.out.find("<img"), std::string::npos);
}

}  // namespace
}  // namespace surefoot
