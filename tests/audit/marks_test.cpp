#include "audit/auditing.hpp"
#include "support/scratch_folder.hpp"

namespace surefoot {
namespace {

/// A corridor in which a key lies in a doorway, in a wall of this height.
Scene corridorWithKey(double wallHeight) {
    Level level;
    addRoom(level, {0, 0, 0}, {6, 5, 3});
    addBlock(level, {2.9, 0, 1}, {3.1, wallHeight, 3});
    addSensor(level, "Key", {{2.9, 0, 0}, {3.1, 5, 1}});
    return sceneWithHero(level, {1, 1, 1});
}

const AuditMarks keyThenExit{.reach = {{"key", {.node = "Key"}}, {"exit", {{{5.5, 0, 0}, {6, 2, 3}}}, "key"}}};

TEST(AuditMarks, AWayRoundAMarkThatShouldComeFirstIsASkip) {
    EXPECT_EQ(kindsOf(auditOf(corridorWithKey(3), {.marks = keyThenExit})), "");
    const AuditReport report = auditOf(corridorWithKey(0.7), {.marks = keyThenExit});
    ASSERT_EQ(kindsOf(report), "skip");
    const Finding& skip = report.findings[0];
    EXPECT_THAT(skip.describe(), testing::HasSubstr(R"(gets to "exit" before "key")"));
    EXPECT_EQ(endOf(corridorWithKey(0.7), skip), skip.position);
    EXPECT_GE(skip.position.x, 5.1);
    for (const Vec3& point : skip.path) EXPECT_TRUE(std::abs(point.x - 3) > 0.1 || point.z > 1.4);
    EXPECT_EQ(report.faultCount(), 1U);
}

TEST(AuditMarks, NoneIsCalledMissedByASearchThatWasCutShort) {
    const AuditReport report = auditOf(corridorWithKey(3), {.maxPlaces = 2, .marks = keyThenExit});
    EXPECT_EQ(kindsOf(report), "");
    EXPECT_THAT(report.notes, testing::Contains(R"(the search was cut short before it got to "exit")"));
}

TEST(AuditMarks, AreAcceptedByName) {
    AuditReport report = auditOf(corridorWithKey(0.7), {.marks = keyThenExit});
    const SavedFinding other{.kind = FindingKind::skip, .site = report.findings[0].site, .mark = "vault"};
    EXPECT_EQ(acceptFindings(report, {&other, 1}).size(), 1U);
    const SavedFinding same{.kind = FindingKind::skip, .site = {99, 99, 99}, .mark = "exit"};
    EXPECT_EQ(acceptFindings(report, {&same, 1}).size(), 0U);
    EXPECT_EQ(report.faultCount(), 0U);
}

TEST(AuditMarks, ThatAreWrongAreRefusedByField) {
    Simulation simulation = *Simulation::create(corridorWithKey(3));
    const auto audit = [&](const AuditMarks& marks) { return auditLevel(simulation, {.marks = marks}); };
    EXPECT_TRUE(refuses(audit({.avoid = {{"a", {.node = "Lock"}}}}), "marks.avoid[0].node: there is no node"));
    EXPECT_TRUE(refuses(audit({.reach = {{"a"}}}), "marks.reach[0]: needs a box or a node"));
    EXPECT_TRUE(refuses(audit({.jumpPads = {{{.node = "Key"}, {0, infinity, 0}}}}), "marks.jumpPads[0].velocity"));
    EXPECT_TRUE(refuses(audit({.lifts = {{"level", {0, 1, 0}}}}), "has no body"));
}

TEST(MarksFile, OfVersionOneStillLoads) {
    const Result<AuditMarks> marks = loadMarks(SUREFOOT_SOURCE_DIR "/tests/audit/marks-version-1.json");
    ASSERT_TRUE(succeeds(marks));
    ASSERT_EQ(marks->reach.size(), 2U);
    EXPECT_EQ(marks->reach[0].name, "Key");
    EXPECT_EQ(marks->reach[1].region.box, (Bounds{{8.5, 0, 0}, {9, 2, 2}}));
    EXPECT_EQ(marks->reach[1].after, "Key");
    EXPECT_EQ(marks->avoid.at(0).name, "roof");
    EXPECT_EQ(marks->teleporters.at(0).to, (Vec3{1, 1.5, 1}));
    EXPECT_EQ(marks->jumpPads.at(0).velocity, (Vec3{0, 6.5, -1}));
    EXPECT_EQ(marks->lifts.at(0).seconds, 2.5);
    EXPECT_EQ(marks->lifts.at(0).wait, 2);
}

TEST(MarksFile, IsRefusedByPlaceAndField) {
    const ScratchFolder folder;
    const auto read = [&](std::string_view text) {
        folder.write("m.json", text);
        return loadMarks(folder.path("m.json"));
    };
    EXPECT_TRUE(refuses(read(R"({"formatVersion":2})"), "m.json:1:18: formatVersion"));
    EXPECT_TRUE(refuses(read(R"({"formatVersion":"1"})"), "m.json:1:18: formatVersion: must be 1, but is a string"));
    EXPECT_TRUE(refuses(read(R"({"Reach":[]})"), "m.json:1:10: Reach: is not a key"));
    EXPECT_TRUE(refuses(read(R"({"reach":[{"node":"a","after":"b"}]})"), "m.json:1:31: reach[0].after"));
    EXPECT_TRUE(
        refuses(read(R"({"reach":[{"node":"a"}],"avoid":[{"node":"a"}]})"), "avoid[0].name: is that of another"));
    EXPECT_TRUE(refuses(read(R"({"avoid":[{"name":"a","box":[[0,0,0],[1,0,1]]}]})"), "avoid[0].box: must be at least"));
    EXPECT_TRUE(refuses(read(R"({"teleporters":[{"node":"a","to":[1,5,2,3]}]})"), "decimal comma"));
    EXPECT_TRUE(refuses(read(R"({"jumpPads":[{"node":"a"}]})"), "jumpPads[0].velocity: is missing"));
}

}  // namespace
}  // namespace surefoot
