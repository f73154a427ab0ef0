#include "surefoot/replay/lag_compensation.hpp"

#include "support/simulations.hpp"
#include "surefoot/character/swept_character.hpp"

namespace surefoot {
namespace {

/// A floor, two characters that run along +X at 0.1 m a step, and a ball that is thrown that way above them.
class LagCompensation : public testing::Test {
protected:
    static std::string body(const std::string& fields, const std::string& shape) {
        return R"({"type":"rigid-body","data":{)" + fields + R"(}},{"type":"collider","data":{"shape":{)" + shape +
               "}}}";
    }
    static Simulation range() {
        const std::string size = R"("radius":0.4,"halfHeight":0.5)";
        const std::string runner = R"({"type":"swept-character-controller","data":{"moveSpeed":6,)" + size + "}}";
        const std::string solid = body(R"("type":"kinematic-position")", R"("type":"capsule",)" + size);
        const std::string floor = body(R"("type":"static")", R"("type":"box","halfExtents":{"x":50,"y":1,"z":50})");
        const std::string ball =
            body(R"("type":"dynamic","linearVelocity":{"x":6,"y":0,"z":0})", R"("type":"sphere","radius":0.5)");
        Simulation made = simulationOf(nodeJson("floor", {0, -1, 0}, "manual", floor) + ',' +
                                       nodeJson("bare", {0, 0.91, 0}, "kinematic", runner) + ',' +
                                       nodeJson("solid", {0, 0.91, 3}, "kinematic", runner + ',' + solid) + ',' +
                                       nodeJson("ball", {0, 9, 6}, "physics", ball));
        made.scene().forEach<SweptCharacter>([](SweptCharacter each) { each.setMoveIntent(0, 1).orAbort(); });
        return made;
    }

    Node node(std::string_view id) { return simulation.scene().find(id); }
    /// Straight down, from above everything.
    BodyHit shoot(double x, double z, const PastTime& time, const PastQuery& query = {}) {
        return past.castRay({{x, 20, z}, {0, -1, 0}}, time, query)->value();
    }

    Simulation simulation = range();
    LagCompensator past = *LagCompensator::create(simulation, {.ticks = 40});
    const NodeId floor = node("floor").handle(), bare = node("bare").handle(), solid = node("solid").handle();
};

TEST_F(LagCompensation, HitsCharactersAndBodiesWhereTheyWere) {
    takeSteps(simulation, 10);
    const Vec3 ballThen = node("ball").position();
    takeSteps(simulation, 20);
    const uint64_t checksum = simulation.checksum();
    for (const auto& [z, body, collider] : {std::tuple(0.0, bare, NodeId{}), std::tuple(3.0, solid, solid)}) {
        const BodyHit hit = shoot(1.05, z, {10, 0.5});
        EXPECT_TRUE(hit.body == body && hit.collider == collider) << z;
        EXPECT_TRUE(isNear(hit.normal, {0, 1, 0}, 1e-3));
        EXPECT_NEAR(hit.point.y, 1.81, 1e-3);
        EXPECT_EQ(shoot(1.05, z, {30}).body, floor);
        EXPECT_EQ(shoot(0, z, {0}).body, body);
    }
    EXPECT_TRUE(isNear(shoot(ballThen.x, 6, {10}).point, ballThen + Vec3{0, 0.5, 0}, 1e-6));

    Simulation unwatched = range();
    takeSteps(unwatched, 30);
    EXPECT_EQ(checksum, unwatched.checksum());
    EXPECT_EQ(simulation.checksum(), checksum);
}

TEST_F(LagCompensation, ObeysFilters) {
    takeSteps(simulation, 1);
    std::vector<BodyHit> hits;
    const Ray acrossBoth{{0, 1, -5}, {0, 0, 1}};
    past.castRayAll(acrossBoth, {0}, hits).orAbort();
    ASSERT_EQ(hits.size(), 2U);
    EXPECT_TRUE(hits[0].body == bare && hits[1].body == solid);
    EXPECT_EQ(past.castRay(acrossBoth, {0}, {.ignore = {&bare, 1}})->value().body, solid);
    EXPECT_EQ(shoot(0, 0, {0}, {.predicate = [](NodeId collider, NodeId) { return bool(collider); }}).body, floor);
    EXPECT_FALSE(past.castRay(acrossBoth, {0}, {.filter = {.mask = 0}})->has_value());
}

TEST_F(LagCompensation, RemembersSizesRemovalsAndSpawns) {
    takeSteps(simulation, 5);
    node("bare").get<SweptCharacter>()->setCrouch(true);
    node("solid").destroy();
    const Node late = *node("root").createChild({.position = {-9, 0.91, 0}, .authority = Authority::kinematic});
    ASSERT_TRUE(late.add<SweptCharacter>());
    takeSteps(simulation, 5);
    EXPECT_NEAR(shoot(0.5, 0, {5}).point.y, 1.81, 1e-3);
    EXPECT_NEAR(shoot(1, 0, {10}).point.y, 1.21, 1e-3);
    EXPECT_EQ(shoot(0.5, 3, {5}).body, solid);
    EXPECT_EQ(shoot(0.5, 3, {6}).body, floor);
    EXPECT_EQ(shoot(-9, 0, {5, 0.5}).body, floor);
    EXPECT_EQ(shoot(-9, 0, {6}).body, late.handle());
}

TEST_F(LagCompensation, FollowsARollback) {
    takeSteps(simulation, 10);
    const Snapshot atTen = snapshotOf(simulation);
    takeSteps(simulation, 20);
    EXPECT_EQ(shoot(2, 3, {20}).body, solid);
    simulation.restore(atTen).orAbort();
    EXPECT_TRUE(refuses(past.castRay({}, {20}), "tick: must be at most the present step, 10"));
    node("solid").get<SweptCharacter>()->stop();
    takeSteps(simulation, 35);
    EXPECT_EQ(shoot(2, 3, {20}).body, floor);
    EXPECT_EQ(shoot(1, 3, {20}).body, solid);
    EXPECT_EQ(shoot(0.6, 3, {past.oldestTick()}).body, solid);
    EXPECT_TRUE(refuses(past.castRay({}, {5}), "tick: must be from 6 to 45"));
}

TEST_F(LagCompensation, StopsRecordingWhenItIsGone) {
    takeSteps(simulation, 3);
    past = *LagCompensator::create(simulation);
    takeSteps(simulation, 3);
    EXPECT_EQ(past.oldestTick(), 3U);
    EXPECT_TRUE(refuses(LagCompensator::create(simulation, {.teleportDistance = -1}), "teleportDistance"));
}

}  // namespace
}  // namespace surefoot
