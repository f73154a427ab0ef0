#include "audit/auditing.hpp"
#include "surefoot/motion/kinematic_controller.hpp"

namespace surefoot {
namespace {

/// A slab whose top goes from `from` to `to` and back, without stopping.
void addShuttle(Scene& scene, const Vec3& from, const Vec3& to, double seconds, const Vec3& half = {0.7, 0.1, 0.7}) {
    const Node node = *scene.firstRoot().createChild({.position = from, .authority = Authority::kinematic});
    ASSERT_TRUE(succeeds(node.add<RigidBody>({.type = BodyType::kinematicPosition})));
    ASSERT_TRUE(succeeds(node.add<Collider>({.shape = shareShape(Box{half}), .offset = {{0, -half.y, 0}}})));
    const KinematicPath path{{{0, from}, {seconds, to}, {2 * seconds, from}}, true};
    ASSERT_TRUE(succeeds(node.add<KinematicController>({.path = path})));
}

/// Two docks at the ends of a corridor, with nothing between them.
Level docks(double gap) {
    Level level;
    addRoom(level, {0, 0, 0}, {gap + 3, 9, 1.5}, {{1.5, 0, 0}, {gap + 1.5, 0, 1.5}});
    return level;
}

void expectRouteAcross(const std::function<Scene()>& make, const Bounds& farSide) {
    const AuditReport report = auditOf(make(), {.marks = {.avoid = {{"far side", {farSide}}}}});
    ASSERT_THAT(kindsOf(report), testing::ContainsRegex("skip( |$)")) << auditJson(report);
    EXPECT_TRUE(isNear(endOf(make(), report.findings.back()), report.findings.back().position, 0.05));
    EXPECT_THAT(report.notes, testing::IsEmpty());
}

TEST(AuditPlatforms, ALiftIsTheWayOutOfAPitAndTheSimulationIsLeftAsItWas) {
    Level level;
    addRoom(level, {0, 0, 0}, {5, 6, 1.5}, {{2, 0, 0}, {5, 0, 1.5}});
    addRoom(level, {2, -4, 0}, {5, 0, 1.5});
    EXPECT_EQ(kindsOf(auditOf(sceneWithHero(level, {1, 1, 0.7}))), "trap");

    const auto withLift = [&] {
        Scene scene = sceneWithHero(level, {1, 1, 0.7});
        addShuttle(scene, {2.75, -3.9, 0.75}, {2.75, 0, 0.75}, 3);
        return *Simulation::create(std::move(scene));
    };
    Simulation audited = withLift(), untouched = withLift();
    const AuditReport report = *auditLevel(audited);
    EXPECT_EQ(kindsOf(report), "") << auditJson(report);
    for (int step = 0; step < 3; ++step) {
        EXPECT_EQ(audited.checksum(), untouched.checksum());
        ASSERT_TRUE(succeeds(audited.step()) && succeeds(untouched.step()));
    }
    const std::unique_ptr<Executor> threads = makeThreadPool(3);
    Simulation again = withLift();
    EXPECT_EQ(auditLevel(again, {.executor = threads.get()})->playedSeconds, report.playedSeconds);
}

TEST(AuditPlatforms, ItChangesBetweenFerriesOfDifferentPeriods) {
    const auto make = [] {
        Scene scene = sceneWithHero(docks(12), {0.7, 1, 0.7}, {.moveSpeed = 2});
        addShuttle(scene, {6.7, 0, 0.75}, {2.3, 0, 0.75}, 2);
        addShuttle(scene, {12.7, 0, 0.75}, {8.3, 0, 0.75}, 3.1234);
        return scene;
    };
    expectRouteAcross(make, {{14.7, 0, 0}, {15, 1, 1.5}});
}

TEST(AuditPlatforms, ItRidesATurningArm) {
    const auto make = [] {
        Level level;
        addFloor(level, {-5.5, 0, -0.5}, {-4.5, 0, 0.5});
        addFloor(level, {4.5, 0, -0.5}, {5.5, 0, 0.5});
        Scene scene = sceneWithHero(level, {-5, 1, 0}, {.moveSpeed = 2});
        const Node arm = *scene.firstRoot().createChild({.position = {0, -0.1, 0}, .authority = Authority::physics});
        arm.add<RigidBody>({.type = BodyType::kinematicVelocity, .angularVelocity = {0, 0.9, 0}}).value();
        arm.add<Collider>({.shape = shareShape(Box{{0.5, 0.1, 0.5}}), .offset = {{3.7, 0, 0}}}).value();
        return scene;
    };
    expectRouteAcross(make, {{5.2, 0, -0.5}, {5.5, 0.2, 0.5}});
}

TEST(AuditPlatforms, ADoorLetsItThroughOnlyIfItOpensFarEnough) {
    for (const double opening : {0.5, 2.5}) {
        Scene scene = sceneWithHero(docks(0), {0.5, 1, 0.7});
        addShuttle(scene, {1.5, 5, 0.75}, {1.5, 5 + opening, 0.75}, 2, {0.1, 2.5, 0.75});
        const AuditOptions options{.marks = {.reach = {{"beyond", {{{2.7, 0, 0}, {3, 1, 1.5}}}}}}};
        EXPECT_EQ(kindsOf(auditOf(std::move(scene), options)), opening < 1 ? "missed" : "");
    }
}

}  // namespace
}  // namespace surefoot
