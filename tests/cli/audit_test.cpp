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
