#include "support/matchers.hpp"
#include "support/scratch_folder.hpp"
#include "surefoot/audit/report.hpp"

namespace surefoot {
namespace {

TEST(FindingsFile, OfVersionOneStillLoads) {
    const Result<SavedFindings> saved = loadFindings(SUREFOOT_SOURCE_DIR "/tests/audit/version-1.json");
    ASSERT_TRUE(succeeds(saved));
    EXPECT_EQ(saved->node, "hero");
    ASSERT_EQ(saved->findings.size(), 2U);
    EXPECT_EQ(saved->findings[0].kind, FindingKind::fall);
    EXPECT_TRUE(isNear(saved->findings[0].site, {-0.25, 0.83, 4.23}, 0.01));
    const SavedFinding& trap = saved->findings[1];
    EXPECT_EQ(trap.kind, FindingKind::trap);
    EXPECT_TRUE(isNear(trap.position, {3.41, -2.09, 4.53}, 0.01));
    EXPECT_EQ(trap.inputFile, "trap-2.jsonl");
    EXPECT_EQ(trap.steps, 89U);
}

TEST(FindingsFile, OfVersionTwoStillLoads) {
    const Result<SavedFindings> saved = loadFindings(SUREFOOT_SOURCE_DIR "/tests/audit/version-2.json");
    ASSERT_TRUE(succeeds(saved));
    EXPECT_EQ(saved->source.scene, "../yard.obj");
    EXPECT_EQ(saved->source.marks, "../marks.json");
    EXPECT_THAT(saved->source.levelOptions, testing::Contains("--character=../knight.json"));
    EXPECT_EQ(saved->dt, 0.02);
    ASSERT_EQ(saved->findings.size(), 3U);
    EXPECT_EQ(saved->findings[0].stepBeforeFault(saved->dt), saved->findings[0].faultStep - 50);
    EXPECT_EQ(saved->findings[1].kind, FindingKind::skip);
    EXPECT_EQ(saved->findings[2].kind, FindingKind::missed);
    EXPECT_EQ(saved->findings[2].mark, "tower");
}

TEST(FindingsFile, ReadsBackWhatWasWrittenButNotALaterVersion) {
    const ScratchFolder folder;
    const Finding doubtful{.kind = FindingKind::oneWay, .position = {1, 2, 3}, .site = {4, 5, 6}, .steps = 7};
    folder.write("found.json", auditJson({.findings = {Finding{}}, .unconfirmed = {doubtful}}));
    const SavedFindings saved = *loadFindings(folder.path("found.json"));
    ASSERT_EQ(saved.unconfirmed.size(), 1U);
    EXPECT_EQ(saved.unconfirmed[0].position, doubtful.position);
    EXPECT_EQ(saved.unconfirmed[0].site, doubtful.site);
    EXPECT_EQ(saved.unconfirmed[0].inputFile, "one-way-2.jsonl");

    folder.write("later.json", R"({"formatVersion":3,"findings":[]})");
    EXPECT_TRUE(refuses(loadFindings(folder.path("later.json")), "later.json:1:18: formatVersion: must be 1 or 2"));
    folder.write("quoted.json", R"({"formatVersion":"2","findings":[]})");
    EXPECT_TRUE(refuses(loadFindings(folder.path("quoted.json")), "formatVersion: must be 1 or 2, but is a string"));
}

}  // namespace
}  // namespace surefoot
