#include <algorithm>

#include "audit/auditing.hpp"
#include "support/keep.hpp"

namespace surefoot {
namespace {

/// A different character for each seed.
class Planted : public testing::TestWithParam<uint64_t> {
protected:
    static Scene sceneOf(const Keep& keep) {
        const MoverSettings characters[] = {{.moveSpeed = 5},
                                            {.moveSpeed = 2, .slopeLimit = 1.2, .groundSnapDistance = 0.3},
                                            {.moveSpeed = 12, .stepHeight = 0.45},
                                            {.moveSpeed = 6, .feel = Feel::shooter()}};
        return sceneWithHero(keep.level, keep.spawn, characters[GetParam() % std::size(characters)]);
    }
};

TEST_P(Planted, EachHoleAndPitIsOneFindingThatReproduces) {
    const Keep keep({.seed = GetParam()});
    const AuditReport report = auditOf(sceneOf(keep), {.seed = GetParam()});
    ASSERT_EQ(kindsOf(report), "fall fall fall trap trap trap") << auditJson(report);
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
    const AuditReport report = auditOf(sceneOf(Keep({.seed = GetParam(), .sound = true})), {.seed = GetParam()});
    EXPECT_EQ(kindsOf(report), "") << auditJson(report);
    EXPECT_EQ(report.end, AuditEnd::complete);
    EXPECT_GT(report.reachedArea, 350);
    EXPECT_GE(report.storeys.size(), 2U);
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
