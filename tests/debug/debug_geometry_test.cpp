#include "surefoot/debug/debug_geometry.hpp"

#include "support/simulations.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/physics/joint.hpp"
#include "surefoot/physics/volumes.hpp"

namespace surefoot {
namespace {

const DebugPalette palette;

Vec3 toVec3(const std::array<float, 3>& v) { return {v[0], v[1], v[2]}; }

std::vector<DebugVertex> coloured(std::vector<DebugVertex> vertices, DebugColour colour) {
    std::erase_if(vertices, [&](const DebugVertex& vertex) { return vertex.colour != colour; });
    return vertices;
}

Bounds boundsOf(const std::vector<DebugVertex>& vertices) {
    Bounds bounds;
    for (const DebugVertex& vertex : vertices) bounds = merged(bounds, toVec3(vertex.position));
    return bounds;
}

class DebugDrawing : public testing::Test {
protected:
    Node add(BodyType type, Shape shape, const Vec3& position, bool sensor = false) {
        const Authority authority = type == BodyType::dynamic ? Authority::physics : Authority::manual;
        const Node node = *simulation.scene().createRoot({.position = position, .authority = authority});
        node.add<RigidBody>({.type = type}).value();
        node.add<Collider>({.shape = shareShape(std::move(shape)), .sensor = sensor}).value();
        return node;
    }
    SweptCharacter addWalkerOnFloor() {
        add(BodyType::fixed, Box{{10, 0.5, 10}}, {0, -0.5, 0});
        const Node node = *simulation.scene().createRoot({.position = {0, 0.91, 0}, .authority = Authority::kinematic});
        const SweptCharacter walker = *node.add<SweptCharacter>();
        return walker;
    }
    bool drawStill() { return drawer.drawStill(simulation, options, geometry); }
    void drawMoving() { drawer.drawMoving(simulation, options, geometry); }

    Simulation simulation = *Simulation::create({});
    DebugDrawer drawer;
    DebugOptions options;
    DebugGeometry geometry;
};

TEST_F(DebugDrawing, OnlyTheTopOfABoxIsWalkable) {
    add(BodyType::fixed, Box{{1, 2, 3}}, {0, 5, 0});
    ASSERT_TRUE(drawStill());
    EXPECT_EQ(coloured(geometry.triangles, palette.wall).size(), 30U);
    EXPECT_EQ(boundsOf(coloured(geometry.triangles, palette.walkable)), (Bounds{{-1, 7, -3}, {1, 7, 3}}));
}

TEST_F(DebugDrawing, AMeshFacesUpAndTakesTheColourOfItsSlope) {
    // It rises 3 in 4, which is 0.6435 radians, and is wound to face down.
    add(BodyType::fixed, TriangleMesh{{{0, 0, 0}, {4, 3, 0}, {0, 0, 1}}, {0, 1, 2}}, {});
    for (const auto& [limit, colour] :
         {std::pair{std::optional(0.65), palette.walkable}, {0.64, palette.steep}, {std::nullopt, palette.wall}}) {
        options.slopeLimit = limit;
        ASSERT_TRUE(drawStill());
        ASSERT_EQ(coloured(geometry.triangles, colour).size(), 3U);
    }
    const auto corner = [&](size_t index) { return toVec3(geometry.triangles[index].position); };
    EXPECT_TRUE(isNear(toVec3(geometry.triangles[0].normal), {-0.6, 0.8, 0}, 1e-6));
    EXPECT_GT(cross(corner(1) - corner(0), corner(2) - corner(0)).y, 0);
}

TEST_F(DebugDrawing, TheLevelIsBuiltAgainOnlyWhenItChanges) {
    const Node block = add(BodyType::fixed, Box{}, {});
    add(BodyType::dynamic, Sphere{}, {0, 9, 0});
    const Snapshot start = snapshotOf(simulation);
    EXPECT_TRUE(drawStill());
    takeSteps(simulation, 2);
    EXPECT_FALSE(drawStill());
    simulation.restore(start).orAbort();
    EXPECT_FALSE(drawStill());
    EXPECT_EQ(geometry.triangles.size(), 36U);

    block.setPosition({4, 0, 0}).orAbort();
    EXPECT_TRUE(drawStill());
    EXPECT_EQ(boundsOf(geometry.triangles).low.x, 3.5);
    block.destroy();
    EXPECT_TRUE(drawStill());
    EXPECT_TRUE(geometry.triangles.empty());
}

TEST_F(DebugDrawing, TheOriginKeepsFarLevelsExact) {
    add(BodyType::fixed, Box{{0.125, 0.125, 0.125}}, {1e8, 0, 0});
    options.origin = {1e8, 0, 0};
    drawStill();
    EXPECT_EQ(boundsOf(geometry.triangles).high.x, 0.125);
}

TEST_F(DebugDrawing, BodiesAreDrawnBetweenStepsAndSensorsAsLines) {
    const Node ball = add(BodyType::dynamic, Sphere{}, {});
    add(BodyType::fixed, Box{}, {0, 9, 0}, true);
    simulation.world().setGravity({}).orAbort();
    ball.get<RigidBody>()->setLinearVelocity({60, 0, 0}).orAbort();
    simulation.advance(1.25 / 60).value();
    options.matrixOf = [&](Node node) { return simulation.renderMatrix(node); };
    drawMoving();
    EXPECT_TRUE(isNear(centreOf(boundsOf(coloured(geometry.triangles, palette.dynamic))), {0.25, 0, 0}, 1e-4));
    EXPECT_EQ(boundsOf(coloured(geometry.lines, palette.sensor)), (Bounds{{-0.5, 8.5, -0.5}, {0.5, 9.5, 0.5}}));

    options.sensors = false;
    drawMoving();
    EXPECT_TRUE(geometry.lines.empty());
    drawStill();
    EXPECT_TRUE(geometry.triangles.empty());
}

TEST_F(DebugDrawing, ACharacterHasItsPresentHeightAndCanBePickedOutOrHidden) {
    const SweptCharacter walker = addWalkerOnFloor();
    drawMoving();
    EXPECT_NEAR(boundsOf(coloured(geometry.triangles, palette.character)).high.y, 1.81, 1e-3);
    EXPECT_LT(boundsOf(coloured(geometry.triangles, palette.visor)).low.z, -0.4);

    walker.setCrouch(true);
    takeSteps(simulation, 3);
    options.highlighted = walker.host().handle();
    drawMoving();
    EXPECT_NEAR(boundsOf(coloured(geometry.triangles, palette.highlighted)).high.y, 1.21, 1e-3);

    options.hidden = options.highlighted;
    drawMoving();
    EXPECT_TRUE(geometry.triangles.empty());
}

TEST_F(DebugDrawing, ContactsAndGroundNormalsComeOnRequestAndChangeNothing) {
    addWalkerOnFloor().setMoveIntent(1, 0).orAbort();
    add(BodyType::fixed, Box{{2, 2, 0.5}}, {0, 2, -1});
    takeSteps(simulation, 30);
    const uint64_t checksum = simulation.checksum();
    drawMoving();
    EXPECT_TRUE(geometry.lines.empty());

    options.contacts = options.groundNormals = true;
    drawMoving();
    for (const auto& [colour, way] : {std::pair{palette.contact, Vec3{0, 0, 0.5}}, {palette.groundNormal, {0, 1, 0}}}) {
        const std::vector<DebugVertex> pin = coloured(geometry.lines, colour);
        ASSERT_GE(pin.size(), 2U);
        EXPECT_TRUE(isNear(toVec3(pin[1].position) - toVec3(pin[0].position), way, 1e-4));
    }
    EXPECT_NEAR(coloured(geometry.lines, palette.contact)[0].position[2], -0.5, 1e-3);
    EXPECT_EQ(simulation.checksum(), checksum);
}

TEST_F(DebugDrawing, MaterialsVolumesAndZonesHaveTheirOwnColours) {
    const Collider land =
        *add(BodyType::fixed, HeightField{2, 3, std::vector<double>(6), {8, 1, 8}}, {}).get<Collider>();
    add(BodyType::fixed, Box{}, {0, 5, 0}, true).add<MovementVolume>({.current = {3, 0, 0}}).value();
    add(BodyType::fixed, Box{}, {0, 9, 0}, true).add<GravityZone>({}).value();
    DebugDrawer own;
    DebugGeometry drawn;
    ASSERT_TRUE(own.drawStill(simulation, {}, drawn));
    land.configure({.shape = land.def().shape, .surfaceMaterials = shareMaterials({{}, {.traction = 0.1}}, {0, 1})})
        .orAbort();
    ASSERT_TRUE(own.drawStill(simulation, {}, drawn));
    EXPECT_EQ(boundsOf(coloured(drawn.triangles, palette.slippery)), (Bounds{{0, 0, -4}, {4, 0, 4}}));
    own.drawMoving(simulation, {}, drawn);
    EXPECT_EQ(boundsOf(coloured(drawn.lines, palette.water)).high.x, 3);
    EXPECT_EQ(boundsOf(coloured(drawn.lines, palette.gravityZone)).low.y, 8);
}

TEST_F(DebugDrawing, ARopeIsALineBetweenItsAnchorsUntilItBreaks) {
    const Joint joint =
        *add(BodyType::dynamic, Sphere{}, {1, 2, 3})
             .add<Joint>({.type = JointType::rope, .anchor = {0, 1, 0}, .connectedAnchor = Vec3{4, 9, 3}});
    drawMoving();
    const Bounds drawn = boundsOf(coloured(geometry.lines, palette.joint));
    EXPECT_TRUE(isNear(drawn.low, {1, 3, 3}, 0.2));
    EXPECT_TRUE(isNear(drawn.high, {4, 9, 3}, 0.2));
    joint.configure({.broken = true}).orAbort();
    drawMoving();
    EXPECT_THAT(coloured(geometry.lines, palette.joint), testing::IsEmpty());
}

}  // namespace
}  // namespace surefoot
