#include "surefoot/physics/volumes.hpp"

#include "physics/rig.hpp"
#include "support/simulations.hpp"

namespace surefoot {
namespace {

ColliderDef sensorShaped(Shape shape) { return {.shape = shareShape(std::move(shape)), .sensor = true}; }

TEST(GravityZone, PullsABodyTowardsItsNodeWithTheWorldsStrength) {
    for (const int rate : {30, 60, 144}) {
        Rig rig;
        ColliderDef zone = sensorShaped(Sphere{100});
        zone.offset.position = {0, 30, 0};
        rig.addStatic({}, zone).host().add<GravityZone>({GravityPull::centre}).value();
        const RigidBody inside = rig.addCrate({30, 0, 40}, {.gravityScale = 0.5}), outside = rig.addCrate({200, 0, 0});
        rig.step(rate, 1.0 / rate);
        EXPECT_TRUE(isNear(inside.linearVelocity(), Vec3{-0.6, 0, -0.8} * (earthGravity / 2), 1e-3));
        EXPECT_TRUE(isNear(outside.linearVelocity(), {0, -earthGravity, 0}, 1e-3));
    }
}

TEST(GravityZone, BodiesSleepInItAndWakeWhenItComesTurnsOrGoes) {
    Rig rig;
    rig.addFloor();
    rig.addStatic({0, 4.5, 0}, solid(Box{{5, 0.5, 5}}));
    const RigidBody crate = rig.addCrate({0, 0.5, 0});
    const Node zone = rig.addStatic({}, sensorShaped(Box{{9, 9, 9}})).host();
    const auto expectAsleepAt = [&](double height) {
        rig.step(150);
        EXPECT_NEAR(crate.host().position().y, height, 0.01);
        EXPECT_TRUE(crate.sleeping());
    };
    const Quat upsideDown{1, 0, 0, 0};
    zone.setRotation(upsideDown).orAbort();
    expectAsleepAt(0.5);
    zone.add<GravityZone>({}).value();
    expectAsleepAt(3.5);
    zone.setRotation({}).orAbort();
    expectAsleepAt(0.5);
    zone.setRotation(upsideDown).orAbort();
    expectAsleepAt(3.5);
    zone.remove<GravityZone>();
    expectAsleepAt(0.5);
}

TEST(MovementVolume, WarnsUntilItHasAConvexSensor) {
    Rig rig;
    const Node pool = rig.addStatic({}, solid(Box{})).host();
    pool.add<MovementVolume>({}).value();
    rig.root.createChild({})->add<GravityZone>({}).value();
    rig.step(2);
    EXPECT_EQ(rig.warningsOf("movement-volume does nothing: sensor"), 1);
    EXPECT_EQ(rig.warningsOf("gravity-zone does nothing: collider"), 1);
    EXPECT_FALSE(findVolume(rig.world.surfaces(), VolumeKind::water, {}));
    pool.get<Collider>()->configure(sensorShaped(Box{})).orAbort();
    EXPECT_TRUE(findVolume(rig.world.surfaces(), VolumeKind::water, {}));
}

class SurfaceData : public testing::Test {
protected:
    static Simulation open() {
        const std::string fixed = R"({"type":"rigid-body","data":{"type":"static"}},{"type":"collider","data":{)";
        const std::string field = fixed + R"("shape":{"type":"sphere","radius":50},"sensor":true}},)";
        return simulationOf(
            nodeJson("land", {}, "manual",
                     fixed + R"("shape":{"type":"height-field","rows":2,"columns":3,"heights":[0,0,0,0,0,0],)" +
                         R"("scale":{"x":8,"y":1,"z":8}},)" + materials + "}}") +
            "," + nodeJson("pool", {}, "manual", field + volume) + "," +
            nodeJson("zone", {20, 0, 0}, "manual", field + zone) + "," +
            nodeJson("ball", {0, 9, 0}, "physics",
                     R"({"type":"rigid-body","data":{"type":"dynamic"}},)"
                     R"({"type":"collider","data":{"shape":{"type":"sphere","radius":0.5}}})"));
    }
    static std::string nameUnder(const Simulation& simulation, double x) {
        return simulation.world().material(**simulation.world().castRay({{x, 1, 0}, {0, -1, 0}})).name;
    }

    static constexpr const char* materials =
        R"("surfaceMaterials":[{"name":"stone"},{"name":"ice","traction":0.1,"speedScale":2,)"
        R"("velocity":{"x":1,"y":0,"z":0},"oneWay":true,"walkable":false}],"surfaceMaterialIndices":[0,1])";
    static constexpr const char* volume =
        R"({"type":"movement-volume","data":{"kind":"water","current":{"x":1,"y":0,"z":0}}})";
    static constexpr const char* zone = R"({"type":"gravity-zone","data":{"pull":"centre","priority":-2}})";
    static constexpr const char* changes =
        R"({"step":0,"node":"land","set":{"collider":{"surfaceMaterialIndices":[1,0]}}}
{"step":0,"node":"pool","set":{"movement-volume":{"kind":"ladder"}}}
{"step":0,"node":"zone","set":{"gravity-zone":{"pull":"down"}}})";
    Simulation simulation = open();
};

TEST_F(SurfaceData, IsSavedAsItWasWrittenAndRefusedByField) {
    const std::string text = *sceneText(simulation.scene(), builtInSerializers());
    for (const char* part : {materials, volume, zone}) EXPECT_THAT(text, testing::HasSubstr(part));
    const auto set = [&](const std::string& node, const std::string& change) {
        return applyLines(simulation, R"({"step":0,"node":")" + node + R"(","set":)" + change + "}");
    };
    EXPECT_TRUE(refuses(set("land", R"({"collider":{"surfaceMaterialIndices":[0,2]}})"), "surfaceMaterialIndices[1]"));
    EXPECT_TRUE(refuses(set("land", R"({"collider":{"surfaceMaterials":[]}})"), "surfaceMaterials"));
    EXPECT_TRUE(refuses(set("pool", R"({"movement-volume":{"kind":"lava"}})"), "kind"));
    EXPECT_TRUE(refuses(set("zone", R"({"gravity-zone":{"priority":0.5}})"), "priority"));
    EXPECT_EQ(*sceneText(simulation.scene(), builtInSerializers()), text);
}

TEST_F(SurfaceData, ChangesAreUndoneByARewindAndCarriedByBytes) {
    takeSteps(simulation, 10);
    const Snapshot before = snapshotOf(simulation);
    takeSteps(simulation, 30);
    const Snapshot undisturbed = snapshotOf(simulation);

    ASSERT_TRUE(succeeds(applyLines(simulation, changes)));
    EXPECT_EQ(nameUnder(simulation, -2), "ice");
    EXPECT_FALSE(findVolume(simulation.world().surfaces(), VolumeKind::water, {}));
    Simulation other = open();
    ASSERT_TRUE(succeeds(other.restore(*other.readSnapshot(snapshotOf(simulation).toBytes()))));
    EXPECT_EQ(nameUnder(other, -2), "ice");
    EXPECT_TRUE(findVolume(other.world().surfaces(), VolumeKind::ladder, {}));
    takeSteps(simulation, 30);
    takeSteps(other, 30);
    EXPECT_EQ(differenceText(snapshotOf(simulation), snapshotOf(other)), "");

    ASSERT_TRUE(succeeds(simulation.restore(before)));
    EXPECT_EQ(nameUnder(simulation, -2), "stone");
    takeSteps(simulation, 30);
    EXPECT_EQ(differenceText(snapshotOf(simulation), undisturbed), "");
}

}  // namespace
}  // namespace surefoot
