#include "level/authored.hpp"

namespace surefoot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(AuthoredGltf, GodotsSuffixesAreHonouredOnRequestAndMentionedOtherwise) {
    addNode("Floor", asFloor + cubeMesh);
    addNode("Blockout-noimp", R"("children":[2])");
    addNode("Inner", asWall + cubeMesh);
    addNode("Wall-occonly", asWall + cubeMesh);
    addNode("Walk_NavMesh.001", asWall + cubeMesh);
    EXPECT_NEAR(zAfterWalking(load()), atTheWall, 0.01);
    EXPECT_THAT(warnings, HasSubstr(R"("Wall-occonly" have Godot's suffixes, which are not being honoured)"));
    EXPECT_NEAR(zAfterWalking(load({.names = NameConvention::godot})), pastTheWall, 0.01);
    EXPECT_EQ(warnings, "");

    // Once some meshes are marked as solid, the others are not.
    for (const char* name : {"Road-col", "Fence-colonly2", "Rock$convcol big", "Barrel-rigid", "Protocol"})
        addNode(name, cubeMesh);
    const Level level = *load({.names = NameConvention::godot});
    EXPECT_THAT(namesOf(level), ElementsAre("Road-col", "Fence-colonly2", "Rock$convcol big"));
    EXPECT_TRUE(!level.parts[1].collider.shape && level.parts[2].collider.shape);
    EXPECT_EQ(level.bodies.at(0).def.type, BodyType::dynamic);
    EXPECT_THAT(level.omitted.unsolidMeshes, ElementsAre("Floor", "Wall-occonly", "Walk_NavMesh.001", "Protocol"));
    EXPECT_TRUE(refuses(load({.plainMeshes = true, .names = NameConvention::godot}), "names"));
}

TEST_F(AuthoredGltf, UnrealsHullsReplaceTheirMesh) {
    addNode("Floor", asFloor + cubeMesh);
    addNode("Arch_2", asWall + cubeMesh);
    addNode("UCX_Arch_2_01", R"("translation":[4,2,-3],"scale":[2,4,0.2],)" + cubeMesh);
    addNode("UBX_Arch_2.001", R"("translation":[-4,2,-3],"scale":[2,4,0.2],)" + cubeMesh);
    EXPECT_NEAR(zAfterWalking(load()), atTheWall, 0.01);
    EXPECT_THAT(warnings, HasSubstr("--names unreal"));
    const Result<Level> level = load({.names = NameConvention::unreal});
    EXPECT_EQ(warnings, "");
    EXPECT_NEAR(zAfterWalking(level), pastTheWall, 0.01);
    EXPECT_NEAR(zAfterWalking(level, 4), atTheWall, 0.01);
    EXPECT_NEAR(zAfterWalking(level, -4), atTheWall, 0.01);
}

/// An OBJ box, whose corners its faces count backwards.
std::string objBox(const Vec3& centre, const Vec3& half) {
    const TriangleMesh box = triangulate(Box{half});
    std::string text;
    for (const uint32_t index : box.indices) {
        const Vec3 at = centre + box.vertices[index];
        text += "v " + std::to_string(at.x) + ' ' + std::to_string(at.y) + ' ' + std::to_string(at.z) + '\n';
    }
    for (int first = -36; first < 0; first += 3) {
        text += "f " + std::to_string(first) + ' ' + std::to_string(first + 1) + ' ' + std::to_string(first + 2) + '\n';
    }
    return text;
}

TEST_F(LevelReading, EachPieceOfACollisionMeshIsAHullOfItsOwn) {
    const Level level = *read("a.obj", "o UCX_Gone\n" + objBox({-4, 0, 0}, {1, 1, 1}) + objBox({4, 0, 0}, {1, 1, 1}),
                              {.names = NameConvention::unreal});
    EXPECT_TRUE(spans(level.parts.at(0).mesh, {-5, -1, -1}, {-3, 1, 1}));
    EXPECT_TRUE(spans(level.parts.at(1).mesh, {3, -1, -1}, {5, 1, 1}));
    EXPECT_THAT(warnings, HasSubstr("is named after no mesh"));
}

TEST_F(AuthoredGltf, MaterialsNameSurfacesAndRulesShapeThem) {
    setPrimitive(R"(,"material":1)");
    keys["materials"] = R"([{"name":"Moss"},{"name":"Rubber"}])";
    addNode("Floor", asFloor + cubeMesh);
    EXPECT_THAT(load()->parts[0].collider.surfaceMaterials->list, ElementsAre(SurfaceMaterial{"Rubber"}));
    EXPECT_FALSE(load({.plainMeshes = true})->parts[0].collider.surfaceMaterials);

    // A belt's velocity is along the level's axes, however its shape is turned.
    setShapes(unitBox);
    keys.erase("nodes");
    addNode("Belt", asFloor + R"("rotation":[0,0.70710678,0,0.70710678],)" + cubeMesh + ',' + khr(firstShape));
    addNode("Pond", R"("translation":[0,0,9],)" + cubeMesh);
    const Level level = *load({.surfaces = {{.node = "Pond", .volume = MovementVolumeDef()},
                                            {.material = "Rub*", .surface = {.velocity = {2, 0, 0}}},
                                            {.material = "Lava"}}});
    EXPECT_THAT(warnings, HasSubstr(R"(surfaces[2]: no face is left for the material "Lava")"));
    EXPECT_TRUE(level.triggers.at(0).volume && level.omitted.unsolidMeshes.empty());
    Simulation simulation = simulationOfLevel(level);
    runFor(simulation, 60);
    const Node hero = simulation.scene().find("hero");
    EXPECT_TRUE(isNear(hero.position(), {2, 0.91, 0}, 0.1));
    EXPECT_EQ(hero.get<SweptCharacter>()->groundMaterial().name, "Rubber");
}

TEST_F(LevelReading, APartWithMoreMaterialsThanASurfaceHoldsIsSplit) {
    std::string text;
    for (int face = 0; face < 300; ++face) {
        const std::string x = std::to_string(face);
        for (const char* rest : {" 0 0\n", " 0 1\n", " 1 0\n"}) text.append("v ").append(x).append(rest);
        text.append("usemtl m ").append(x).append("\nf -3 -2 -1\n");
    }
    const Level level = *read("a.obj", text, {.merge = true});
    ASSERT_EQ(level.parts.size(), 2U);
    for (const LevelPart& part : level.parts) {
        const SurfaceMaterials& materials = *part.collider.surfaceMaterials;
        ASSERT_TRUE(succeeds(validate(materials, part.mesh)));
        for (size_t face = 0; face < materials.indices.size(); ++face) {
            const auto x = static_cast<int>(part.mesh.vertices[part.mesh.indices[3 * face]].x);
            EXPECT_EQ(materials.list[materials.indices[face]].name, "m " + std::to_string(x));
        }
    }
}

TEST_F(AuthoredGltf, TheKeptFileOfSurfacesMakesIceWaterAndALadder) {
    const auto sheet = [](const std::string& x) {
        return "v " + x + "0 3 0\nv " + x + "0 3 9\nv " + x + "9 3 9\nv " + x + "9 3 0\nf -4 -3 -2 -1\n";
    };
    const std::string yard = "o Yard\nusemtl Ice.001\n" + objBox({0, -0.5, 0}, {40, 0.5, 40}) + "usemtl Leaves\n" +
                             objBox({0, 1, -1}, {1, 1, 0.1}) + "usemtl Water\n" + sheet("1") + sheet("3") +
                             "usemtl Wood\no Ladder 1\nv -1 0 -2\nv 1 0 -2\nv 1 9 -2\nv -1 9 -2\nf -4 -3 -2 -1\n";
    LevelOptions options{.merge = true};
    options.surfaces = *loadSurfaceRules(SUREFOOT_SOURCE_DIR "/tests/level/surfaces-version-1.json");
    const Level level = *read("yard.obj", yard, options);
    EXPECT_THAT(level.parts.at(0).collider.surfaceMaterials->list, ElementsAre(SurfaceMaterial{"ice", 0.1}));
    EXPECT_THAT(level.omitted.unsolidMeshes, ElementsAre("Yard (Leaves)"));
    ASSERT_EQ(level.triggers.size(), 3U);
    EXPECT_TRUE(spans(level.triggers[1].mesh, {30, 0, 0}, {39, 3, 9}));

    const auto heroAfterThreeSeconds = [&](const Vec3& spawn, double forward) {
        Simulation simulation = simulationOfLevel(level, spawn);
        const json::Value able = json::Value::object({{"swimSpeed", 2}, {"climbSpeed", 2}});
        simulation.apply({"hero", input::Set{"swept-character-controller", able}}).orAbort();
        simulation.apply({"hero", input::Move{forward, 0}}).orAbort();
        runFor(simulation, 180);
        return simulation.scene().find("hero").position();
    };
    EXPECT_GT(heroAfterThreeSeconds({0, 0.91, 0}, 1).y, 5);
    const Vec3 swimmer = heroAfterThreeSeconds({12, 0.91, 4}, 0);
    EXPECT_TRUE(swimmer.y > 2 && swimmer.x > 13);

    options.surfaces[1].depth = 0;
    EXPECT_TRUE(refuses(read("yard.obj", yard, options), R"("Yard" is to be water, but is only a sheet)"));
}

TEST_F(LevelReading, ABadFileOfSurfacesIsRefusedByPlaceAndField) {
    for (const auto& [rule, reason] : std::vector<std::pair<std::string, std::string>>{
             {R"({"material":"a","tracton":1})", "s.json:2:27: surfaces[0].tracton: is not a key of a surface"},
             {R"({"material":"a","traction":-1})", "s.json:2:28: surfaces[0].traction: must be"},
             {R"({"node":"a","volume":"lava"})", R"(volume: must be "water" or "ladder", but is "lava")"},
             {R"({"node":"a","volume":"water","oneWay":true})", "oneWay: is not a key of a volume"},
             {R"({"node":"a","velocity":[1,0]})", "velocity: must have 3 entries"},
             {R"({"traction":1})", "needs a material or a node"}}) {
        EXPECT_TRUE(refuses(loadSurfaceRules(folder.write("s.json", "{\"surfaces\":[\n" + rule + "]}")), reason));
    }
    EXPECT_TRUE(refuses(loadSurfaceRules(folder.write("s.json", R"({"formatVersion":2})")), "formatVersion"));
}

}  // namespace
}  // namespace surefoot
