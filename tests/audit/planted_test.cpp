#include <algorithm>

#include "audit/auditing.hpp"
#include "support/keep.hpp"

namespace surefoot {
namespace {

/// A different character for each seed.
class Planted : public testing::TestWithParam<uint64_t> {
protected:
    static Scene sceneOf(const Keep& keep, double climbSpeed = 2) {
        MoverSettings characters[] = {{.moveSpeed = 5},
                                      {.moveSpeed = 2, .slopeLimit = 1.2, .groundSnapDistance = 0.3},
                                      {.moveSpeed = 12, .stepHeight = 0.45},
                                      {.moveSpeed = 6, .feel = Feel::shooter()}};
        MoverSettings& character = characters[GetParam() % std::size(characters)];
        character.abilities.climbSpeed = climbSpeed;
        return sceneWithHero(keep.level, keep.spawn, character);
    }

    static AuditOptions optionsFor(const Keep& keep) {
        const auto around = [](const Vec3& floor) { return boundsAround(floor + Vec3{0, 0.2, 0}, {0.2, 0.1, 0.2}); };
        return {.seed = GetParam(),
                .marks = {.reach = {{"loft", {around(keep.loft)}}}, .avoid = {{"vault", {around(keep.vault)}}}}};
    }
};

TEST_P(Planted, EachHoleAndPitAndSkipIsOneFindingThatReproduces) {
    const Keep keep({.seed = GetParam(), .marked = true});
    const AuditReport report = auditOf(sceneOf(keep), optionsFor(keep));
    ASSERT_EQ(kindsOf(report), "fall fall fall trap trap trap skip") << auditJson(report);
    EXPECT_EQ(report.findings.back().mark, "vault");
    EXPECT_TRUE(isNear(report.findings.back().position, keep.vault + Vec3{0, 0.9, 0}, 1));
    for (const auto& [kind, places] : {std::pair{FindingKind::fall, keep.holes}, {FindingKind::trap, keep.pits}}) {
        for (const Vec3& place : places) {
            const auto isHere = [&](const Finding& f) { return f.kind == kind && length(f.position - place) < 2; };
            EXPECT_EQ(std::ranges::count_if(report.findings, isHere), 1) << testing::PrintToString(place);
        }
    }
    for (const Finding& finding : report.findings) {
        const Vec3 end = endOf(sceneOf(keep), finding);
        EXPECT_TRUE(finding.kind == FindingKind::fall ? end.y < -20 : end == finding.position) << finding.describe();
        EXPECT_LT(std::ranges::count(finding.inputs, '\n'), 60) << finding.inputs;
    }
}

TEST_P(Planted, TheSoundVersionHasNone) {
    const Keep keep({.seed = GetParam(), .sound = true, .marked = true});
    const AuditReport report = auditOf(sceneOf(keep), optionsFor(keep));
    EXPECT_EQ(kindsOf(report), "") << auditJson(report);
    EXPECT_EQ(report.end, AuditEnd::complete);
    EXPECT_GT(report.reachedArea, 350);
    EXPECT_GE(report.storeys.size(), 2U);
}

TEST_P(Planted, OneWhoCannotClimbMissesTheLoft) {
    const Keep keep({.seed = GetParam(), .columns = 1, .rows = 1, .floors = 1, .sound = true, .marked = true});
    const AuditReport report = auditOf(sceneOf(keep, 0), optionsFor(keep));
    ASSERT_EQ(kindsOf(report), "missed");
    EXPECT_EQ(report.findings[0].mark, "loft");
    EXPECT_EQ(endOf(sceneOf(keep, 0), report.findings[0]), report.findings[0].position);
    EXPECT_LT(length(report.findings[0].position - keep.loft), 2.5);
    EXPECT_THAT(report.notes, testing::ElementsAre(testing::HasSubstr("no climbSpeed")));
}

INSTANTIATE_TEST_SUITE_P(Seeds, Planted, testing::Range<uint64_t>(0, 4));

TEST(PlantedThreads, ChangeNothing) {
    const Keep keep({.seed = 9, .columns = 2});
    const AuditReport alone = auditOf(sceneWithHero(keep.level, keep.spawn));
    const std::unique_ptr<Executor> threads = makeThreadPool(3);
    const AuditReport together = auditOf(sceneWithHero(keep.level, keep.spawn), {.executor = threads.get()});
    ASSERT_EQ(auditJson(together), auditJson(alone));
    ASSERT_FALSE(alone.findings.empty());
    for (size_t i = 0; i < alone.findings.size(); ++i) EXPECT_EQ(together.findings[i].inputs, alone.findings[i].inputs);
}

}  // namespace
}  // namespace surefoot
