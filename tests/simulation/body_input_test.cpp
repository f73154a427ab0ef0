#include "support/busy_game.hpp"
#include "surefoot/simulation/trace.hpp"

namespace surefoot {
namespace {

/// A 2 kg ball in empty space, whose moments of inertia are all 0.5.
class BodyInputs : public testing::Test {
public:
    Simulation simulation = simulationOf(
        nodeJson(
            "ball", {}, "physics",
            R"({"type":"rigid-body","data":{"type":"dynamic","mass":2,"inertiaTensor":[0.5,0,0,0,0.5,0,0,0,0.5]}},)"
            R"({"type":"collider","data":{"shape":{"type":"sphere","radius":1}}})") +
            "," + busy::blockJson("far", {0, -100, 0}, {1, 1, 1}),
        {.dt = 0.1, .physics = {.gravity = {}}});
    RigidBody ball = *simulation.scene().find("ball").get<RigidBody>();

    void stepWith(const std::string& keys) {
        ASSERT_TRUE(succeeds(applyLines(simulation, R"({"step":0,"node":"ball",)" + keys + "}")));
        takeSteps(simulation, 1);
    }
};

TEST_F(BodyInputs, VelocitiesAreSetBeforeLoadsAreAdded) {
    stepWith(R"("impulse":[2,0,0],"velocity":[1,0,0],"force":[0,20,0],"angularVelocity":[0,0,1],)"
             R"("angularImpulse":[0.5,0,0],"torque":[0,10,0])");
    EXPECT_TRUE(isNear(ball.linearVelocity(), {2, 1, 0}, 1e-5));
    EXPECT_TRUE(isNear(ball.angularVelocity(), {1, 2, 1}, 1e-5));
}

TEST_F(BodyInputs, LoadsAtAPointAlsoTurn) {
    stepWith(R"("impulseAt":{"impulse":[2,0,0],"point":[0,1,0]},"forceAt":{"force":[0,0,10],"point":[0,1,0]})");
    EXPECT_TRUE(isNear(ball.linearVelocity(), {1, 0, 0.5}, 1e-5));
    EXPECT_TRUE(isNear(ball.angularVelocity(), {2, 0, -4}, 1e-5));
}

TEST_F(BodyInputs, TeleportSleepAndGravityShowInTheTraceWhichLeavesOutStaticBodies) {
    stepWith(R"("teleport":[5,0,0],"sleep":true)");
    std::string line;
    appendTraceLine(line, simulation);
    EXPECT_EQ(json::toText(jsonOf(line)["nodes"]),
              R"({"ball":{"position":[5,0,0],"rotation":[0,0,0,1],"linearVelocity":[0,0,0],)"
              R"("angularVelocity":[0,0,0],"sleeping":true}})");
    ASSERT_TRUE(succeeds(simulation.apply({"", input::Gravity{{0, 0, 10}}})));
    takeSteps(simulation, 1);
    EXPECT_TRUE(isNear(ball.linearVelocity(), {0, 0, 1}, 1e-5));
}

TEST_F(BodyInputs, WhatTheWorldRefusesToRegisterLeavesNoTrace) {
    const std::string flat = R"({"shape":{"type":"circle","radius":1}})";
    const std::string disc =
        nodeJson("disc", {}, "physics", busy::bodyEntry("dynamic") + R"(,{"type":"collider","data":)" + flat + "}");
    simulation.apply({"part", input::Spawn{jsonOf(R"({"type":"group"})")}}).orAbort();
    simulation.apply({"part", input::Parent{"ball"}}).orAbort();
    stepWith(R"("velocity":[1,0,0])");
    const Snapshot before = snapshotOf(simulation);
    const uint64_t checksum = simulation.checksum();
    for (const Input& input :
         {Input{"disc", input::Spawn{jsonOf(disc)}}, Input{"part", input::Attach{"collider", jsonOf(flat)}},
          Input{"ball", input::Set{"collider", jsonOf(flat)}}}) {
        EXPECT_TRUE(refuses(simulation.apply(input), "shape"));
        EXPECT_EQ(simulation.checksum(), checksum) << input.node << differenceText(before, snapshotOf(simulation));
    }
    EXPECT_TRUE(refuses(simulation.apply({"far", input::Impulse{{1, 0, 0}}}), "impulse"));
}

TEST_F(BodyInputs, ARefusedSpawnGivesBackFreeSlotsInTheirOrder) {
    for (const char* id : {"a", "b"}) simulation.apply({id, input::Spawn{jsonOf(R"({"type":"group"})")}}).orAbort();
    for (const char* id : {"a", "b"}) simulation.apply({id, input::Remove{}}).orAbort();
    std::string children = R"({"type":"group"})";
    for (int i = 0; i < 70; ++i) children += R"(,{"type":"group"})";
    const std::string massless =
        R"({"type":"group","children":[)" + children + R"(],"components":[)" + busy::bodyEntry("dynamic") + "]}";
    const uint64_t checksum = simulation.checksum();
    EXPECT_TRUE(refuses(simulation.apply({"heap", input::Spawn{jsonOf(massless)}}), "mass"));
    EXPECT_EQ(simulation.checksum(), checksum);
}

}  // namespace
}  // namespace surefoot
