#include <algorithm>

#include "audit/auditing.hpp"
#include "surefoot/physics/collider.hpp"

namespace surefoot {
namespace {

constexpr Vec3 nearCorner{1, 1, 1};

Node addBody(Scene& scene, const char* id, const Vec3& position, const Vec3& halfExtents, const RigidBodyDef& body) {
    const Node node = *scene.firstRoot().createChild({.id = id, .position = position, .authority = Authority::physics});
    EXPECT_TRUE(succeeds(node.add<RigidBody>(body)));
    EXPECT_TRUE(succeeds(node.add<Collider>({.shape = shareShape(Box{halfExtents})})));
    return node;
}

TEST(Audit, AnOpenEdgeIsOneFinding) {
    Level level{{{"Raft"}}};
    addFloor(level, {0, 0, 0}, {12, 0, 12});
    const AuditReport report = auditOf(sceneWithHero(level, {6, 1, 6}));
    ASSERT_EQ(kindsOf(report), "fall");
    const Finding& fall = report.findings[0];
    EXPECT_NEAR(std::max(std::abs(fall.position.x - 6), std::abs(fall.position.z - 6)), 6.2, 0.25);
    EXPECT_EQ(fall.nodeName, "Raft");
    EXPECT_LE(std::ranges::count(fall.inputs, '\n'), 4) << fall.inputs;
    EXPECT_EQ(report.floorArea, 144);
    EXPECT_EQ(report.coverage(), 1);
}

TEST(Audit, FindsAWallThatOnlyAJumpClears) {
    Level level;
    addRoom(level, {0, 0, 0}, {8, 0.7, 8});
    EXPECT_EQ(kindsOf(auditOf(sceneWithHero(level, nearCorner))), "fall");
    EXPECT_EQ(kindsOf(auditOf(sceneWithHero(level, nearCorner, {.moveSpeed = 5, .jumpSpeed = 0}))), "");
}

TEST(Audit, ADropFromABalconyBelongsToTheHoleBelow) {
    Level level;
    addRoom(level, {0, 0, 0}, {8, 8, 8}, {{3, 0, 3}, {5, 0, 5}});
    addFloor(level, {0, 4, 0}, {3.5, 0, 8});
    EXPECT_EQ(kindsOf(auditOf(sceneWithHero(level, {1, 5, 1}))), "fall one-way");
}

TEST(Audit, ASpawnOverNothingIsAFall) {
    const AuditReport report = auditOf(sceneWithHero(roomWithPit(2, 2), {-9, 1, 0}));
    ASSERT_EQ(kindsOf(report), "fall");
    EXPECT_EQ(report.findings[0].position, (Vec3{-9, 1, 0}));
    EXPECT_EQ(report.coverage(), 0);
}

TEST(Audit, WhetherAPitIsATrapDependsOnTheCharacter) {
    const Level level = roomWithPit(2, 1.3);
    EXPECT_EQ(kindsOf(auditOf(sceneWithHero(level, nearCorner))), "trap");
    EXPECT_EQ(kindsOf(auditOf(sceneWithHero(level, nearCorner, {.moveSpeed = 5, .jumpSpeed = 5.3}))), "");
    EXPECT_EQ(kindsOf(auditOf(sceneWithHero(level, nearCorner, {.moveSpeed = 5, .feel = {.airJumps = 1}}))), "");
}

TEST(Audit, OneSmallFootholdMakesAPitSound) {
    Level level = roomWithPit(3, 1.45);
    addBlock(level, {7.1, -1.45, 8.85}, {7.2, -0.75, 9});
    for (uint64_t seed = 1; seed <= 3; ++seed) {
        EXPECT_EQ(kindsOf(auditOf(sceneWithHero(level, nearCorner), {.seed = seed})), "") << seed;
    }
}

TEST(Audit, ALargeAreaBehindADropIsOnlyOneWay) {
    Level level = roomWithPit(2, 2);
    addBlock(level, {0, 0, 0}, {2, 1.5, 2});
    const AuditReport report = auditOf(sceneWithHero(level, {1, 2.5, 1}));
    ASSERT_EQ(kindsOf(report), "trap one-way");
    EXPECT_NEAR(report.findings[1].area, 90, 10);
    EXPECT_EQ(report.faultCount(), 1U);
}

TEST(Audit, ReportsFloorThatItCannotReachUnlessItMayCrouch) {
    Level level;
    addFloor(level, {0, 0, 0}, {10, 0, 5});
    addWallsAround(level, {0, 0, 0}, {10, 3, 5});
    addBlock(level, {4.9, 1.4, 0}, {5.1, 3, 5});
    const AuditReport upright = auditOf(sceneWithHero(level, nearCorner));
    ASSERT_EQ(upright.unreached.size(), 1U);
    EXPECT_TRUE(isNear(upright.unreached[0].position, {7.5, 0, 2.5}, 0.5));
    EXPECT_EQ(upright.unreached[0].area, 16);
    EXPECT_EQ(upright.coverage(), 0.5);
    EXPECT_EQ(auditOf(sceneWithHero(level, nearCorner), {.crouch = true}).coverage(), 1);
}

TEST(Audit, RoofsThatNothingLeadsToAreNotFloor) {
    Level level;
    addRoom(level, {0, 0, 0}, {5, 3, 5});
    addRoom(level, {10, 0, 0}, {15, 3, 5});
    const AuditReport open = auditOf(sceneWithHero(level, nearCorner));
    addFloor(level, {0, 3.2, 0}, {5, 0, 5});
    const AuditReport roofed = auditOf(sceneWithHero(level, nearCorner));
    EXPECT_EQ(roofed.coverage(), 0.5);
    EXPECT_EQ(roofed.floorArea, open.floorArea);
    EXPECT_EQ(roofed.roofArea, 25);
    EXPECT_EQ(roofed.storeys.size(), 1U);
    ASSERT_EQ(roofed.unreached.size(), 2U);
    EXPECT_FALSE(roofed.unreached[0].roof);
    EXPECT_TRUE(roofed.unreached[1].roof);
}

TEST(Audit, SaysWhenItIsCutShortAndThenClaimsNoTrap) {
    const Level level = roomWithPit(2, 2);
    const auto cut = [&](const AuditOptions& options) { return auditOf(sceneWithHero(level, {5, 1, 5}), options); };
    EXPECT_EQ(cut({.timeBudget = 0}).end, AuditEnd::outOfTime);
    EXPECT_EQ(cut({.onProgress = [](const AuditProgress& p) { return p.places < 50; }}).end, AuditEnd::cancelled);
    const AuditReport report = cut({.maxPlaces = 100});
    EXPECT_EQ(report.end, AuditEnd::outOfPlaces);
    EXPECT_EQ(kindsOf(report), "");
    EXPECT_THAT(auditJson(report), testing::HasSubstr(R"("complete":false)"));
    EXPECT_THAT(auditHtml(report, {}), testing::HasSubstr("<dt>Traps</dt><dd>unknown</dd>"));
}

TEST(Audit, InputsRemovePropsOnlyIfTheyAreInTheWay) {
    const auto sceneWithLidAt = [](const Vec3& position) {
        Scene scene = sceneWithHero(roomWithPit(1, 2), {4, 1, 4});
        addBody(scene, "lid", position, {1, 0.05, 1}, {.mass = 500});
        return scene;
    };
    for (const Vec3& lid : {Vec3{6.5, 0.05, 6.5}, Vec3{1, 0.05, 1}}) {
        Simulation simulation = *Simulation::create(sceneWithLidAt(lid));
        const uint64_t before = simulation.checksum();
        const AuditReport report = *auditLevel(simulation);
        EXPECT_EQ(simulation.checksum(), before);
        ASSERT_EQ(kindsOf(report), "trap");
        EXPECT_EQ(report.findings[0].inputs.find("remove") != std::string::npos, lid.x > 6);
        EXPECT_TRUE(isNear(endOf(sceneWithLidAt(lid), report.findings[0]), report.findings[0].position, 1e-6));
    }
}

TEST(Audit, APitThatSomethingPassesThroughOnceIsUnconfirmed) {
    for (const double speed : {0.0, 0.2}) {
        Scene scene = sceneWithHero(roomWithPit(2, 2), nearCorner);
        addBody(scene, "lift", {7, -6, 7}, {0.9, 0.1, 0.9},
                {.type = BodyType::kinematicVelocity, .linearVelocity = {0, speed, 0}});
        const AuditReport report = auditOf(std::move(scene));
        EXPECT_EQ(kindsOf(report), speed == 0 ? "trap" : "trap?");
        EXPECT_EQ(report.notes.size(), speed == 0 ? 0U : 1U);
    }
}

TEST(Audit, FindingsReproduceUnderATurnedParent) {
    const auto turned = [] {
        Scene scene = sceneWithHero(roomWithPit(2, 2), {0, 1, 0});
        const Node pivot =
            *scene.firstRoot().createChild({.position = {2, 0, 2}, .rotation = rotationAbout({0, 1, 0}, 1)});
        scene.find("hero").setParent(pivot).orAbort();
        return scene;
    };
    const AuditReport report = auditOf(turned());
    ASSERT_EQ(kindsOf(report), "trap");
    EXPECT_TRUE(isNear(endOf(turned(), report.findings[0]), {7, -1.09, 7}, 0.9));
}

TEST(Audit, RefusesACharacterThatCannotExplore) {
    const auto audit = [](const MoverSettings& settings, const std::string& node = "") {
        Simulation simulation = *Simulation::create(sceneWithHero(roomWithPit(2, 2), nearCorner, settings));
        return auditLevel(simulation, {.node = node});
    };
    EXPECT_TRUE(refuses(audit({}, "ghost"), "there is no node \"ghost\""));
    EXPECT_TRUE(refuses(audit({}, "level"), "is not a swept character"));
    EXPECT_TRUE(refuses(audit({.moveSpeed = 0}), "moveSpeed"));
    EXPECT_TRUE(refuses(audit({.gravity = 0}), "gravity"));
    EXPECT_TRUE(refuses(audit({.filter = {.mask = 0}}), "no level to audit"));
}

}  // namespace
}  // namespace surefoot
