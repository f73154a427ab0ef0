#include "audit/auditing.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot {
namespace {

/// It needs no more than the narrowest margin around open ground, which keeps these tests quick.
constexpr MoverSettings rambler{.moveSpeed = 3.5};

TEST(AuditOpenGround, AFieldTakesFewPlacesAndItsSmallestHoleIsFound) {
    Level level;
    addRoom(level, {0, 0, 0}, {80, 3, 80}, boundsAround({57.3, 0, 42.1}, {0.43, 0, 0.43}));
    const AuditReport report = auditOf(sceneWithHero(level, {10, 1, 10}, rambler));
    ASSERT_EQ(kindsOf(report), "fall");
    EXPECT_TRUE(isNear(report.findings[0].position, {57.3, 0.9, 42.1}, 0.7));
    EXPECT_LT(endOf(sceneWithHero(level, {10, 1, 10}, rambler), report.findings[0]).y, -20);
    EXPECT_GT(report.coverage(), 0.999);
    // Explored closely all over, it would have 25,000.
    EXPECT_LT(report.places, 6000U);
}

TEST(AuditOpenGround, AFenceAsThinAsPaperStillDividesRollingGround) {
    constexpr uint32_t side = 36;
    Level level{{{"Hills"}}};
    TriangleMesh& mesh = level.parts[0].mesh;
    for (uint32_t x = 0; x <= side; ++x) {
        for (uint32_t z = 0; z <= side; ++z) {
            mesh.vertices.push_back({1.0 * x, 0.3 * x + 0.5 * math::sin(0.3 * z), 1.0 * z});
            const uint32_t here = x * (side + 1) + z, next = here + side + 1;
            if (x < side && z < side)
                mesh.indices.insert(mesh.indices.end(), {here, here + 1, next, next, here + 1, next + 1});
        }
    }
    addWallsAround(level, {0, -1, 0}, {side, 16, side});
    // It stands 0.7 m above the slope, which rises by more than that across a clearing.
    const double top = 0.3 * 26.2 + 1.2;
    addBlock(level, {26.2, 0, 0}, {26.201, top, side});
    const MoverSettings walker{.moveSpeed = 3.5, .jumpSpeed = 0};
    const AuditReport report = auditOf(sceneWithHero(level, {10, 5, 10}, walker));
    EXPECT_EQ(kindsOf(report), "");
    ASSERT_EQ(report.unreached.size(), 1U);
    EXPECT_NEAR(report.unreached[0].area, 9 * 35, 20);
    EXPECT_LT(report.places, 3000U);
}

TEST(AuditOpenGround, WhatIsInTheMiddleOfItIsNotPassedOver) {
    Level level;
    addRoom(level, {0, 0, 0}, {32, 8, 32});
    addSensor(level, "Rope", {{14.1, 0, 14.1}, {14.4, 5, 14.15}}, VolumeKind::ladder);
    const AuditMarks marks{.reach = {{"coin", {boundsAround({22.1, 1, 9.3}, {0.01, 0.01, 0.01})}},
                                     {"bell", {boundsAround({14.25, 5, 14.1}, {0.5, 0.1, 0.5})}}}};
    const MoverSettings climber{.moveSpeed = 3.5, .abilities = {.climbSpeed = 2}};
    EXPECT_EQ(kindsOf(auditOf(sceneWithHero(level, {6, 1, 26}, climber), {.marks = marks})), "");
}

}  // namespace
}  // namespace surefoot
