#include "level/authored.hpp"
#include "surefoot/document/document.hpp"

namespace surefoot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(AuthoredGltf, OnlyCollidersAreSolidInEitherDialect) {
    setShapes(unitBox);
    for (const std::string& solid : {khr(firstShape), omi(R"("collider":{"shape":0})")}) {
        keys.erase("nodes");
        addNode("Floor", asFloor + cubeMesh + ',' + solid);
        addNode("Curtain", R"("translation":[0,2,-1],"scale":[10,4,0.2],)" + cubeMesh);
        addNode("InvisibleWall", asWall + solid);
        const Result<Level> level = load();
        EXPECT_THAT(namesOf(*level), ElementsAre("Floor", "InvisibleWall"));
        EXPECT_THAT(level->omitted.unsolidMeshes, ElementsAre("Curtain"));
        EXPECT_EQ(warnings, "");
        EXPECT_NEAR(zAfterWalking(level), atTheWall, 0.01);
        EXPECT_THAT(namesOf(*load({.plainMeshes = true})), ElementsAre("Floor", "Curtain"));
        EXPECT_NEAR(zAfterWalking(load({.skip = {"Invisible*"}})), pastTheWall, 0.01);
    }
    EXPECT_TRUE(refuses(load({.only = {"Curtain"}}), "gives nothing a solid collider; --plain-meshes"));
}

TEST_F(AuthoredGltf, ATriggerLetsTheHeroThroughAndSeesIt) {
    setShapes(unitBox);
    addNode("Floor", asFloor + khr(firstShape));
    addNode("Checkpoint", asWall + cubeMesh + ',' + khr(R"("trigger":{"geometry":{"shape":0}})"));
    addNode("Group", R"("children":[3],)" + omi(R"("trigger":{"nodes":[3]})"));
    addNode("Goal", R"("translation":[0,1,-6],)" + omi(R"("trigger":{"shape":0})"));
    Simulation simulation = simulationOfLevel(*load());
    simulation.apply({"hero", input::Move{1, 0}}).orAbort();
    std::vector<std::string> entered;
    for (int step = 0; step < 180; ++step) {
        runFor(simulation, 1);
        for (const PhysicsEvent& event : simulation.world().events()) {
            if (event.kind != PhysicsEventKind::triggerEnter || simulation.scene().node(event.bodyB).id() != "hero")
                continue;
            entered.push_back(simulation.scene().node(event.colliderA).name());
        }
    }
    EXPECT_THAT(entered, ElementsAre("Checkpoint", "Goal"));
}

TEST_F(AuthoredGltf, ShapesHaveTheSizesOfTheirSpecifications) {
    struct Case {
        bool isOmi;
        std::string shape, scale, type;
        Vec3 half;
    };
    for (const auto& [isOmi, shape, scale, type, half] : std::vector<Case>{
             {false, R"("box","box":{"size":[1,2,4]})", "1,-2,3", "box", {0.5, 2, 6}},
             {false, R"("sphere")", "2,2,2", "sphere", {1, 1, 1}},
             {false, R"("sphere")", "2,4,2", "convex-hull", {1, 2, 1}},
             {false, R"("capsule")", "1,1,1", "capsule", {0.25, 0.5, 0.25}},
             {false, R"("cylinder")", "2,4,2", "cylinder", {0.5, 1, 0.5}},
             {false, R"("cylinder","cylinder":{"radiusBottom":0})", "1,1,1", "cone", {0.25, 0.25, 0.25}},
             {false, R"("cylinder","cylinder":{"radiusTop":1,"height":4})", "1,1,1", "convex-hull", {1, 2, 1}},
             {false, R"("plane","plane":{"sizeX":4})", "2,1,2", "", {4, 0, 1000}},
             {true, R"("capsule")", "1,1,1", "capsule", {0.5, 1, 0.5}},
             {true,
              R"("capsule","capsule":{"height":3,"radiusTop":1,"radiusBottom":1})",
              "1,1,1",
              "capsule",
              {1, 2.5, 1}},
             {true, R"("capsule","capsule":{"height":3,"radius":1})", "1,1,1", "capsule", {1, 1.5, 1}},
             {true, R"("cylinder")", "1,1,1", "cylinder", {0.5, 1, 0.5}},
             {true, R"("box","size":[2,4,6])", "1,1,1", "box", {1, 2, 3}},
             {true, R"("convex","convex":{"mesh":0})", "2,2,4", "convex-hull", {1, 1, 2}},
             {true, R"("trimesh","trimesh":{"mesh":0})", "2,2,4", "", {1, 1, 2}}}) {
        SCOPED_TRACE(shape);
        setShapes(R"({"type":)" + shape + '}');
        keys.erase("nodes");
        addNode("A", R"("translation":[5,0,0],"scale":[)" + scale + "]," +
                         (isOmi ? omi(R"("collider":{"shape":0})") : khr(firstShape)));
        const LevelPart part = load()->parts.at(0);
        const Vec3 centre{5, 0, 0};
        EXPECT_TRUE(spans(part.mesh, centre - half, centre + half));
        ASSERT_EQ(part.collider.shape ? typeName(*part.collider.shape) : "", type);
        if (!part.collider.shape) continue;
        TriangleMesh exact = triangulate(*part.collider.shape);
        for (Vec3& vertex : exact.vertices) vertex = part.collider.offset * vertex;
        EXPECT_TRUE(spans(exact, centre - half, centre + half));
        if (type == "cone") {
            EXPECT_TRUE(isNear(part.collider.offset * Vec3{0, 0.25, 0}, {5, -0.25, 0}, 1e-9));
        }
    }
}

TEST_F(AuthoredGltf, GeometryComesFromOtherNodesInTheCollidersOwnFrame) {
    keys["scenes"] = R"([{"nodes":[0,3]}])";
    addNode("Steps", R"("translation":[10,0,0],)" + khr(R"("collider":{"geometry":{"node":1}})"));
    addNode("Proxy", R"("translation":[99,99,99],"children":[2],)" + cubeMesh);
    addNode("Upper", R"("translation":[0,3,0],)" + cubeMesh);
    addNode("Rock", R"("scale":[2,2,2],)" + khr(R"("collider":{"geometry":{"mesh":0,"convexHull":true}})"));
    const Level level = *load({.scale = 2, .up = UpAxis::z});
    EXPECT_EQ(warnings, "");
    EXPECT_TRUE(spans(level.parts.at(0).mesh, {19, -1, -7}, {21, 1, 1}));
    EXPECT_TRUE(spans(level.parts.at(1).mesh, {-2, -2, -2}, {2, 2, 2}));
    EXPECT_TRUE(!level.parts[0].collider.shape && level.parts[1].collider.shape);
}

TEST_F(AuthoredGltf, BodiesMoveAsTheyAreToldAndSurviveSaving) {
    setShapes(unitBox, R"("physicsMaterials":[{"staticFriction":0.1,"dynamicFriction":0.1,"restitution":0.25}])");
    addNode("Floor", asFloor + khr(firstShape));
    addNode("Crate", R"("translation":[5,3,0],"children":[2],)" + khr(R"("motion":{})"));
    addNode("Box", R"("translation":[0,1,0],)" + khr(R"("collider":{"geometry":{"shape":0},"physicsMaterial":0})"));
    addNode("Ferry",
            R"("translation":[-9,1,0],"rotation":[0,0.70710678,0,0.70710678],"scale":[4,1,4],)" +
                khr(R"("motion":{"isKinematic":true,"linearVelocity":[1,0,0]},"collider":{"geometry":{"mesh":0}})"));
    addNode("Balloon",
            R"("translation":[0,9,0],)" +
                khr(R"("motion":{"mass":2,"gravityFactor":0,"inertiaDiagonal":[1,2,0],"centerOfMass":[0,0.25,0],
                                  "inertiaOrientation":[0,0,0.70710678,0.70710678]},"collider":{"geometry":{"mesh":0}})"));
    addNode("Door", R"("translation":[0,5,9],)" + omi(R"("motion":{"type":"kinematic"},"collider":{"shape":0})"));
    const Level level = *load();
    EXPECT_THAT(level.omitted.notes, ElementsAre("a mesh on a dynamic body becomes its convex hull: \"Balloon\""));
    EXPECT_EQ(level.bodies.at(0).parts.at(0).collider.friction, 0.1);
    EXPECT_EQ(level.bodies[0].parts[0].collider.restitution, 0.25);
    EXPECT_THAT(*level.bodies.at(2).def.inertiaTensor,
                testing::Pointwise(testing::DoubleNear(1e-7), InertiaTensor{2, 0, 0, 0, 1}));
    EXPECT_EQ(level.bodies[2].def.centerOfMass, (Vec3{0, 0.25, 0}));
    EXPECT_EQ(level.bodies.at(3).def.type, BodyType::kinematicPosition);

    const std::string saved = *sceneText(*sceneOfLevel(level, HeroDef{Vec3{-9, 2.41, 0}}), builtInSerializers());
    Simulation simulation = *Simulation::create(*parseScene(saved, builtInSerializers()));
    runFor(simulation, 120);
    const Scene& scene = simulation.scene();
    EXPECT_TRUE(isNear(scene.findByName("Box").worldPose().position, {5, 0.5, 0}, 0.05));
    EXPECT_NEAR(scene.findByName("Crate").get<RigidBody>()->massProperties().mass, 1000, 1e-6);
    EXPECT_TRUE(isNear(scene.findByName("Ferry").position(), {-9, 1, -2}, 1e-6));
    EXPECT_TRUE(isNear(scene.find("hero").position(), {-9, 2.41, -2}, 0.05));
    EXPECT_TRUE(isNear(scene.findByName("Balloon").position(), {0, 9, 0}, 1e-6));
}

TEST_F(AuthoredGltf, FiltersBecomeGroupsAndMasks) {
    setShapes(unitBox, R"("collisionFilters":[{"collisionSystems":["net"],"collideWithSystems":["ball"]},
        {"collisionSystems":["ball"]},{"collisionSystems":["ghost"],"notCollideWithSystems":["ball"]},
        {"collisionSystems":["player"]}])");
    for (const std::string index : {"0", "1", "2", "3"}) {
        addNode(index, khr(R"("collider":{"geometry":{"shape":0},"collisionFilter":)" + index + '}'));
    }
    addNode("unfiltered", khr(firstShape));
    const Level level = *load({.merge = true});
    EXPECT_THAT(level.collisionSystems, ElementsAre("net", "ball", "ghost", "player"));
    std::string meetings;
    for (const LevelPart& one : level.parts) {
        for (const LevelPart& other : level.parts)
            meetings += one.collider.filter.meets(other.collider.filter) ? 'x' : '.';
        meetings += ' ';
    }
    EXPECT_EQ(meetings, ".x..x xx.xx ..xxx .xxxx xxxxx ");
}

class AuthoredJoints : public AuthoredGltf {
protected:
    /// A weightless cube at (1, 5, 0), jointed at (0, 5, 0) to a post there. Either end may be the joint's node.
    Result<Level> jointed(const std::string& description, bool onPost = true, const std::string& motion = "") {
        setShapes(unitBox, R"("physicsJoints":[{)" + description + "}]");
        keys.erase("nodes");
        addNode("Post", R"("translation":[0,5,0],"scale":[2,2,2],)" +
                            khr(firstShape + (onPost ? R"(,"joint":{"joint":0,"connectedNode":2})" : "")));
        addNode("Door", R"("translation":[1,5,0],"children":[2],)" +
                            khr(firstShape + R"(,"motion":{"mass":1,"gravityFactor":0)" + motion + '}'));
        addNode("Pivot", R"("translation":[-1,0,0],)" + khr(onPost ? "" : R"("joint":{"joint":0,"connectedNode":0})"));
        return load();
    }
    static Vec3 doorAfterTwoSeconds(const Result<Level>& level) {
        Simulation simulation = simulationOfLevel(*level, {50, 0, 0});
        runFor(simulation, 120);
        return simulation.scene().findByName("Door").position();
    }

    const std::string pinned = R"({"linearAxes":[0,1,2],"min":0,"max":0})";
    const std::string upright = R"({"angularAxes":[0,1,2],"min":0,"max":0})";
};

TEST_F(AuthoredJoints, TurnAndSlideTheWayThatTheFileMeasures) {
    const std::string hinge =
        R"("limits":[)" + pinned + R"(,{"angularAxes":[0,2],"max":0},{"angularAxes":[1],"min":-0.1,"max":1}],
        "drives":[{"type":"angular","mode":"force","axis":1,"velocityTarget":2,"damping":100}])";
    EXPECT_TRUE(isNear(doorAfterTwoSeconds(jointed(hinge)), {std::cos(1), 5, -std::sin(1)}, 0.02));
    EXPECT_TRUE(isNear(doorAfterTwoSeconds(jointed(hinge, false)), {std::cos(1), 5, std::sin(1)}, 0.02));
    const std::string slider =
        R"("limits":[)" + upright + R"(,{"linearAxes":[0,1],"max":0},{"linearAxes":[2],"min":-1,"max":3}],
        "drives":[{"type":"linear","mode":"force","axis":2,"velocityTarget":2,"damping":100}])";
    EXPECT_TRUE(isNear(doorAfterTwoSeconds(jointed(slider)), {1, 5, 3}, 0.02));
    EXPECT_TRUE(isNear(doorAfterTwoSeconds(jointed(slider, false)), {1, 5, -3}, 0.02));
    const std::string rope = R"("limits":[{"linearAxes":[0,1,2],"max":2}])";
    EXPECT_TRUE(isNear(doorAfterTwoSeconds(jointed(rope, true, R"(,"linearVelocity":[3,0,0])")), {3, 5, 0}, 0.05));
}

TEST_F(AuthoredJoints, AreOursOrAreNamed) {
    const auto defOf = [&](const std::string& limits) {
        return jointed(R"("limits":[)" + limits + ']')->joints.at(0).def;
    };
    EXPECT_EQ(defOf(pinned + ',' + upright).type, JointType::fixed);
    EXPECT_EQ(defOf(pinned).type, JointType::spherical);
    const JointDef cone =
        defOf(pinned + R"(,{"angularAxes":[1,2],"max":0.5},{"angularAxes":[0],"min":-0.2,"max":0.3})");
    EXPECT_TRUE(cone.swingLimit == 0.5 && cone.upperLimit == 0.3 && cone.axis == (Vec3{1, 0, 0}));
    const JointDef spring = defOf(R"({"linearAxes":[0,1,2],"min":2,"max":2,"stiffness":50,"damping":3})");
    EXPECT_TRUE(spring.type == JointType::spring && spring.length == 2 && spring.stiffness == 50 &&
                spring.damping == 3);

    EXPECT_TRUE(jointed(R"("limits":[{"linearAxes":[1],"min":0,"max":0}])")->joints.empty());
    EXPECT_THAT(warnings, HasSubstr("a rope or a spring is left out: \"Post\""));
    EXPECT_EQ(
        jointed(R"("drives":[{"type":"angular","axis":0,"positionTarget":1,"stiffness":9}],"limits":[)" + pinned + ']')
            ->joints.size(),
        1U);
    EXPECT_THAT(warnings, HasSubstr("a joint's drive is left out"));
    EXPECT_TRUE(refuses(jointed(R"("limits":[{"linearAxes":[3],"max":0}])"),
                        "physicsJoints[0].limits[0].linearAxes[0]: must be 0, 1 or 2"));
}

TEST_F(AuthoredGltf, WhatIsNotMadeIsNamedAndWhatIsWrongIsRefused) {
    setShapes(unitBox + R"(,{"type":"torus"},{"type":"sphere","sphere":{"radius":0}})",
              R"("physicsMaterials":[{"staticFriction":1,"frictionCombine":"minimum"}])");
    addNode("Floor", asFloor + khr(R"("collider":{"geometry":{"shape":0},"physicsMaterial":0})"));
    addNode("Ring", khr(R"("collider":{"geometry":{"shape":1}})"));
    addNode("Off", R"("scale":[0,0,0],)" + khr(firstShape));
    addNode("Old", R"("extensions":{"OMI_collider":{"collider":0}})");
    keys["animations"] = R"([{"channels":[{"target":{"node":0}}]}])";
    EXPECT_EQ(load()->omitted.notes.size(), 6U);
    for (const char* said : {R"("torus" is left out: "Ring")", R"(scale of 0 is left out: "Off")", "OMI_collider",
                             "static friction", "frictionCombine", R"(stays put: "Floor")"}) {
        EXPECT_THAT(warnings, HasSubstr(said));
    }
    for (const auto& [members, reason] : std::vector<std::pair<std::string, std::string>>{
             {khr(R"("collider":{"geometry":{"shape":2}})"), "shapes[2].sphere.radius: must be greater than 0"},
             {khr(R"("collider":{"geometry":{"shape":3}})"), "collider.geometry.shape: index 3 is out of range"},
             {khr(R"("collider":{"shape":0})"), "collider.geometry: must name a shape, a mesh or a node"},
             {khr(R"("motion":{"mass":-1})"), "motion.mass: must be"},
             {omi(R"("motion":{"type":"rigid"})"), R"(motion.type: must be "static" or)"}}) {
        keys.erase("nodes");
        addNode("A", members);
        EXPECT_TRUE(refuses(load(), reason));
    }
}

}  // namespace
}  // namespace surefoot
