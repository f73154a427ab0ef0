#include "audit/auditing.hpp"

namespace surefoot {
namespace {

/// A corridor 2 m wide along X, with walls that nothing clears. The hero starts at its beginning.
Level corridor(double length) {
    Level level;
    addRoom(level, {0, 0, 0}, {length, 12, 2});
    return level;
}

/// Whether the hero can get into `box`. If it can, the route must do so in a fresh simulation too.
bool getsInto(const Level& level, const Bounds& box, const MoverSettings& settings, AuditOptions options = {},
              const Vec3& spawn = {0.6, 1, 1}) {
    options.marks.avoid = {{"there", {box}}};
    const AuditReport report = auditOf(sceneWithHero(level, spawn, settings), options);
    EXPECT_THAT(kindsOf(report), testing::Not(testing::HasSubstr("?")));
    for (const Finding& finding : report.findings) {
        if (finding.kind != FindingKind::skip) continue;
        const Vec3 end = endOf(sceneWithHero(level, spawn, settings), finding);
        EXPECT_TRUE(isNear(end, finding.position, 1e-3));
        EXPECT_TRUE(overlaps(boundsAround(end, {0.4, 0.9, 0.4}), box));
        return true;
    }
    return false;
}

TEST(AuditAbilities, ALadderLeadsUpAndOutOfAPit) {
    Level level = roomWithPit(2, 3);
    addSensor(level, "Ladder", {{6.6, -3, 6}, {7.4, 0, 6.1}}, VolumeKind::ladder);
    EXPECT_EQ(kindsOf(auditOf(sceneWithHero(level, {1, 1, 1}))), "trap");
    EXPECT_EQ(kindsOf(auditOf(sceneWithHero(level, {1, 1, 1}, {.moveSpeed = 5, .abilities = {.climbSpeed = 1.5}}))),
              "");
}

TEST(AuditAbilities, ItJumpsOffALadderHalfwayUp) {
    Level level = corridor(4);
    addSensor(level, "Ladder", {{3.9, 0, 0.6}, {4, 7, 1.4}}, VolumeKind::ladder);
    addBlock(level, {0, 3.8, 0}, {1.5, 4, 2});
    const Bounds shelf{{0, 4, 0}, {0.5, 4.1, 2}};
    EXPECT_TRUE(getsInto(level, shelf, {.moveSpeed = 4, .abilities = {.climbSpeed = 2}}));
    EXPECT_FALSE(getsInto(level, shelf, {.moveSpeed = 4}));
}

TEST(AuditAbilities, ASwimmerDivesUnderAWallAndClimbsOutBeyondIt) {
    Level level;
    addRoom(level, {0, -5, 0}, {9, 6, 2});
    addBlock(level, {0, -5, 0}, {1.5, 0, 2});
    addBlock(level, {7.5, -5, 0}, {9, 0, 2});
    addBlock(level, {3.5, -3, 0}, {5.5, 6, 2});
    addSensor(level, "Pool", {{1.5, -5, 0}, {7.5, -0.3, 2}}, VolumeKind::water);
    const Bounds farBank{{8.7, 0, 0}, {9, 1, 2}};
    const MoverSettings swimmer{.moveSpeed = 5, .abilities = {.swimSpeed = 2}};
    EXPECT_TRUE(getsInto(level, farBank, swimmer));
    EXPECT_EQ(kindsOf(auditOf(sceneWithHero(level, {0.6, 1, 1}, swimmer))), "");
    EXPECT_FALSE(getsInto(level, farBank, {.moveSpeed = 5}));
}

TEST(AuditAbilities, MantlingAndTuckingReachHigherLedges) {
    Level level = corridor(4);
    addBlock(level, {2, 0, 0}, {4, 1.35, 2});
    const Bounds top{{3.6, 1.35, 0}, {4, 2, 2}};
    EXPECT_FALSE(getsInto(level, top, {.moveSpeed = 5}, {.crouch = true}));
    EXPECT_TRUE(getsInto(level, top, {.moveSpeed = 5, .abilities = {.mantleHeight = 1}}));
    EXPECT_TRUE(getsInto(level, top, {.moveSpeed = 5, .feel = {.crouchJump = true}}, {.crouch = true}));
}

TEST(AuditAbilities, WallJumpsClimbAChimney) {
    const Bounds high{{0, 6, 0}, {2, 7, 2}};
    EXPECT_FALSE(getsInto(corridor(2), high, {.moveSpeed = 5}));
    EXPECT_TRUE(getsInto(corridor(2), high, {.moveSpeed = 5, .abilities = {.wallJumpSpeed = 4}}));
}

TEST(AuditAbilities, ASprintClearsAWiderGap) {
    Level level;
    addRoom(level, {0, 0, 0}, {9, 12, 2}, {{2, 0, 0}, {7, 0, 2}});
    const Bounds beyond{{8.5, 0, 0}, {9, 1, 2}};
    EXPECT_FALSE(getsInto(level, beyond, {.moveSpeed = 4}));
    EXPECT_TRUE(getsInto(level, beyond, {.moveSpeed = 4, .feel = {.sprintScale = 2}}));
}

TEST(AuditAbilities, ItJumpsUpAndDropsThroughOneWayFloors) {
    Level level = corridor(2);
    for (const double height : {0.7, 1.4, 2.1, 2.8}) {
        level.parts.push_back({"Shelf",
                               {{{0, height, 0}, {0, height, 2}, {2, height, 2}, {2, height, 0}}, {0, 1, 2, 0, 2, 3}},
                               {.surfaceMaterials = shareMaterials({{.oneWay = true}})}});
    }
    const Bounds bottom{{0, 0, 0}, {2, 0.2, 2}};
    EXPECT_TRUE(getsInto(level, {{0, 5, 0}, {2, 6, 2}}, {.moveSpeed = 5}));
    EXPECT_TRUE(getsInto(level, bottom, {.moveSpeed = 5}, {}, {1, 3.8, 1}));
    EXPECT_FALSE(getsInto(level, bottom, {.moveSpeed = 5}, {.dropThrough = false}, {1, 3.8, 1}));
}

TEST(AuditAbilities, AJumpPadThrowsItOntoAGallery) {
    Level level = corridor(6);
    addBlock(level, {4, 0, 0}, {6, 4, 2});
    addNamedBlock(level, "Pad", {2, 0, 0.5}, {3, 0.05, 1.5});
    const Bounds gallery{{5.6, 4, 0}, {6, 4.1, 2}};
    EXPECT_FALSE(getsInto(level, gallery, {.moveSpeed = 3}));
    EXPECT_TRUE(getsInto(level, gallery, {.moveSpeed = 3}, {.marks = {.jumpPads = {{{.node = "Pad"}, {0, 10, 0}}}}}));
}

TEST(AuditAbilities, TeleportersLeadThereAndBack) {
    Level level = corridor(4);
    addRoom(level, {50, 0, 0}, {53, 4, 2});
    const Teleporter out{{{{3.5, 0, 0}, {4, 2, 2}}}, {50.5, 1, 1}}, back{{{{50, 0, 0}, {50.5, 2, 2}}}, {3.5, 1, 1}};
    EXPECT_TRUE(getsInto(level, {{52.5, 0, 0}, {53, 1, 2}}, {.moveSpeed = 5}, {.marks = {.teleporters = {out}}}));
    EXPECT_EQ(kindsOf(auditOf(sceneWithHero(level, {1, 1, 1}), {.marks = {.teleporters = {out}}})), "trap");
    EXPECT_EQ(kindsOf(auditOf(sceneWithHero(level, {1, 1, 1}), {.marks = {.teleporters = {out, back}}})), "");
}

TEST(AuditAbilities, ATeleporterUnderTheLevelCatchesFalls) {
    Level level;
    addFloor(level, {0, 0, 0}, {3, 0, 3});
    const Teleporter respawn{{{{-50, -9, -50}, {50, -8, 50}}}, {1.5, 1, 1.5}};
    EXPECT_EQ(kindsOf(auditOf(sceneWithHero(level, {1, 1, 1}), {.marks = {.teleporters = {respawn}}})), "");
}

TEST(AuditAbilities, ALiftOfTheMarksTakesItUpstairs) {
    Level level = corridor(6);
    addBlock(level, {4, 0, 0}, {6, 4, 2});
    addNamedBlock(level, "Lift", {2.5, -0.1, 0}, {4, 0.1, 2});
    const Bounds upstairs{{5.6, 4, 0}, {6, 4.1, 2}};
    const AuditOptions options{.marks = {.lifts = {{"Lift", {0, 3.9, 0}, 2, 0.5}}}};
    EXPECT_FALSE(getsInto(level, upstairs, {.moveSpeed = 5}));
    EXPECT_TRUE(getsInto(level, upstairs, {.moveSpeed = 5}, options));
}

}  // namespace
}  // namespace surefoot
