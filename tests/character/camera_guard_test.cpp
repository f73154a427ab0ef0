#include "surefoot/character/camera_guard.hpp"

#include "support/simulations.hpp"

namespace surefoot {
namespace {

/// Its near face is 3 m along +Z from the hero.
std::string guardWall(const std::string& colliderKeys = "") {
    return nodeJson("wall", {0, 0, 3.5}, "manual",
                    R"({"type":"rigid-body","data":{"type":"static"}},{"type":"collider","data":{)" + colliderKeys +
                        R"("shape":{"type":"box","halfExtents":{"x":5,"y":5,"z":0.5}}}})");
}

std::string solidHoverer(const std::string& id, const Vec3& at) {
    return nodeJson(id, at, "kinematic", R"(
        {"type":"rigid-body","data":{"type":"kinematic-position"}},
        {"type":"collider","data":{"shape":{"type":"capsule","radius":0.4,"halfHeight":0.5}}},
        {"type":"swept-character-controller","data":{"radius":0.4,"halfHeight":0.5,"gravity":0}})");
}

/// The camera wants to be 6 m along +Z.
Simulation guardedScene(const std::string& obstacle, const std::string& guardKeys = "", bool orbits = true) {
    const std::string rig = orbits ? R"({"type":"orbit-rig","data":{"distance":6,"targetNode":"hero"}},)" : "";
    const std::string guard =
        R"({"type":"camera-guard","data":{)" + guardKeys + R"("radius":0.25,"targetNode":"hero"}})";
    return simulationOf(
        solidHoverer("hero", {}) + "," + obstacle + "," + nodeJson("camera", {0, 0, 6}, "constraint", rig + guard),
        {.dt = 0.1});
}

testing::AssertionResult cameraComesTo(Simulation& simulation, const Vec3& expected, int steps = 1) {
    takeSteps(simulation, steps);
    return isNear(simulation.scene().find("camera").worldPose().position, expected, 1e-4);
}

TEST(CameraGuard, StopsOneRadiusShortOfAWallAndLeavesTheRigAlone) {
    Simulation simulation = guardedScene(guardWall());
    EXPECT_TRUE(cameraComesTo(simulation, {0, 0, 2.75}, 3));
    EXPECT_EQ(simulation.scene().find("camera").get<OrbitRig>()->distance(), 6);

    simulation.apply({"camera", input::Orbit{.yaw = 0.7853981633974483}}).orAbort();
    EXPECT_TRUE(cameraComesTo(simulation, {2.75, 0, 2.75}));

    simulation.apply({"camera", input::Orbit{.yaw = 0.7853981633974483}}).orAbort();
    EXPECT_TRUE(cameraComesTo(simulation, {6, 0, 0}));
    EXPECT_FALSE(simulation.scene().find("camera").get<CameraGuard>()->holding());
}

TEST(CameraGuard, ComesInAtOnceAndGoesOutAtItsSpeedWithOrWithoutARig) {
    for (const bool orbits : {true, false}) {
        Simulation simulation = guardedScene(guardWall(), R"("returnSpeed":5,)", orbits);
        EXPECT_TRUE(cameraComesTo(simulation, {0, 0, 2.75}));
        simulation.apply({"wall", input::Remove{}}).orAbort();
        EXPECT_TRUE(cameraComesTo(simulation, {0, 0, 3.75}, 2));
        EXPECT_TRUE(cameraComesTo(simulation, {0, 0, 6}, 5));
    }
}

TEST(CameraGuard, KeepsItsLeastDistance) {
    Simulation simulation = guardedScene(guardWall(), R"("minDistance":4,)");
    EXPECT_TRUE(cameraComesTo(simulation, {0, 0, 4}));
}

TEST(CameraGuard, PassesCharactersSensorsAndOtherGroups) {
    for (const std::string& obstacle :
         {solidHoverer("other", {0, 0, 3}), guardWall(R"("sensor":true,)"), guardWall(R"("collisionGroups":2,)")}) {
        Simulation simulation = guardedScene(obstacle, R"("collisionMask":1,)");
        EXPECT_TRUE(cameraComesTo(simulation, {0, 0, 6})) << obstacle;
    }
}

TEST(CameraGuard, WorksUnderATurnedParent) {
    Simulation simulation = guardedScene(guardWall(), "", false);
    const Node mount = *simulation.scene().createRoot({.position = {0, 0, 10}, .rotation = {0, 1, 0, 0}});
    const Node camera = simulation.scene().find("camera");
    camera.setParent(mount).orAbort();
    EXPECT_TRUE(cameraComesTo(simulation, {0, 0, 2.75}, 2));
    simulation.apply({"wall", input::Remove{}}).orAbort();
    EXPECT_TRUE(cameraComesTo(simulation, {0, 0, 4}));
}

TEST(CameraGuard, FindsItsWayBackAfterASaveOrARestore) {
    Simulation simulation = guardedScene(guardWall(), R"("returnSpeed":5,)", false);
    takeSteps(simulation, 1);
    simulation.apply({"wall", input::Remove{}}).orAbort();
    takeSteps(simulation, 1);
    const std::vector<std::byte> bytes = snapshotOf(simulation).toBytes();
    const std::string text = *sceneText(simulation.scene(), builtInSerializers());
    EXPECT_TRUE(cameraComesTo(simulation, {0, 0, 6}, 10));

    simulation.restore(*simulation.readSnapshot(bytes)).orAbort();
    Simulation loaded = *Simulation::create(*parseScene(text, builtInSerializers()), {.dt = 0.1});
    for (Simulation* resumed : {&simulation, &loaded}) {
        EXPECT_TRUE(cameraComesTo(*resumed, {0, 0, 3.75}));
        EXPECT_TRUE(cameraComesTo(*resumed, {0, 0, 6}, 9));
    }
}

TEST(CameraGuard, RefusesBadSettingsByName) {
    EXPECT_TRUE(refuses(CameraGuard::make({.radius = 0}), "radius"));
    EXPECT_TRUE(refuses(CameraGuard::make({.minDistance = -1}), "minDistance"));
    EXPECT_TRUE(refuses(CameraGuard::make({.returnSpeed = 0}), "returnSpeed"));
    EXPECT_TRUE(refuses(CameraGuard::make({.hold = CameraHold{.distance = -1}}), "hold.distance"));
}

}  // namespace
}  // namespace surefoot
