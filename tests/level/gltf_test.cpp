#include "level/gltf_file.hpp"

namespace surefoot {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Gltf, ReadsBinaryEmbeddedAndExternalBuffers) {
    addTriangle();
    keys["images"] = R"([{"uri":"missing.png"}])";
    keys["extensionsRequired"] = R"(["KHR_texture_basisu","KHR_materials_unlit"])";
    std::filesystem::create_directory(folder.path("data"));
    folder.write("data/día 100%.bin", binary);
    EXPECT_EQ(cornersOf(*load()), triangle);
    for (const char* uri : {"data/d%C3%ADa%20100%25.bin", "./data/día 100%.bin", "data/../data\\\\día 100%.bin",
                            "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAQAAAAAAAAAAAAAAAAAAAgEAAAAAA"}) {
        const Result<Level> level = read("é ❤.gltf", "\xef\xbb\xbf" + text(uri));
        ASSERT_TRUE(succeeds(level)) << uri;
        EXPECT_EQ(cornersOf(*level), triangle) << uri;
    }
}

TEST_F(Gltf, RefusesBuffersOutsideItsFolder) {
    addTriangle();
    const std::string outside = folder.write("outside.bin", binary);
    std::filesystem::create_directory(folder.path("in"));
    std::filesystem::create_symlink(outside, folder.path("in/link.bin"));
    for (const std::string& uri : std::vector<std::string>{
             "../outside.bin", "%2E%2E%2Foutside.bin", "..\\\\outside.bin", outside, "file://" + outside, "link.bin"}) {
        EXPECT_TRUE(refuses(read("in/a.gltf", text(uri)), "is outside the level's own folder")) << uri;
    }
    EXPECT_TRUE(refuses(read("in/a.gltf", text("none.bin")), "buffers[0].uri: cannot find \"none.bin\""));
    EXPECT_TRUE(refuses(read("in/a.gltf", text(".")), "is not a file"));
    EXPECT_TRUE(refuses(read("in/a.gltf", text()), "buffers[0].uri: is missing"));
    EXPECT_TRUE(refuses(read("in/a.gltf", text("data:;base64,AAAA")), "the data has only 3 bytes"));
    EXPECT_TRUE(refuses(read("in/a.gltf", text("data:;base64,AA!A")), "not a base64 digit"));
}

TEST_F(Gltf, AppliesHierarchiesAndKeepsMirroredFacesOutward) {
    addTriangle();
    keys["nodes"] = R"([{"name":"Tower","translation":[10,0,0],"rotation":[0,0,1,0],"scale":[2,2,2],"children":[1,2]},
        {"name":"Door","mesh":0,"matrix":[1,0,0,0, 0,1,0,0, 0,0,1,0, 1,2,3,1]}, {"mesh":0,"scale":[-1,1,1]},
        {"name":"Elsewhere","mesh":0}])";
    const Level level = *load();
    EXPECT_THAT(cornersOf(level), ElementsAre(Vec3{8, -4, 6}, Vec3{0, -4, 6}, Vec3{8, -12, 6}, Vec3{10, 0, 0},
                                              Vec3{10, -8, 0}, Vec3{18, 0, 0}));
    EXPECT_THAT(namesOf(level), ElementsAre("Door", "Tower"));
    EXPECT_THAT(warnings, HasSubstr("not in the default scene: 1"));
    EXPECT_THAT(namesOf(*load({.only = {"Tower"}, .skip = {"Door"}})), ElementsAre("Tower"));

    keys["scenes"] = R"([{"nodes":[0]},{"nodes":[3]}])";
    keys["scene"] = "1";
    EXPECT_THAT(namesOf(*load()), ElementsAre("Elsewhere"));
}

TEST_F(Gltf, FollowsAChainOfAnyDepth) {
    addTriangle();
    keys["nodes"] = "[";
    for (int i = 1; i <= 50'000; ++i)
        keys["nodes"] += R"({"translation":[1,0,0],"children":[)" + std::to_string(i) + "]},";
    keys["nodes"] += R"({"mesh":0}])";
    EXPECT_EQ(load()->bounds().low.x, 50'000);
}

TEST_F(Gltf, UnrollsStripsAndFansWithOneWinding) {
    addVectors({0, 0, 0, 4, 0, 0, 0, 4, 0, 4, 4, 0, 0, 8, 0});
    addAccessor(addView(bytesOf<uint8_t>({0, 1, 3, 4})), 5121, "SCALAR", 4);
    setPrimitive(R"(,"mode":5)");
    EXPECT_EQ(areasOf(*load()).directed, (Vec3{0, 0, 24}));
    setPrimitive(R"(,"mode":6,"indices":1)");
    EXPECT_EQ(areasOf(*load()).directed, (Vec3{0, 0, 24}));
    setPrimitive(R"(,"mode":6,"indices":1},{"attributes":{"POSITION":0},"mode":1},{"attributes":{})");
    EXPECT_EQ(load()->omitted.nonSurfaces, 2U);
    setPrimitive("");
    EXPECT_TRUE(refuses(load(), "primitives[0]: has 5 corners, which is not a multiple of 3"));
}

TEST_F(Gltf, ReadsStridedQuantisedAndSparseAccessors) {
    const std::string view = addView(bytesOf<int16_t>({9, 9, -32768, 0, 0, 9, 9, 9, 32767, 0, 0, 9, 9, 9, 0, 32767, 0}),
                                     R"(,"byteStride":12)");
    addAccessor(view + R"(,"byteOffset":4,"normalized":true)", 5122, "VEC3", 3);
    EXPECT_THAT(cornersOf(*load()), ElementsAre(Vec3{-1, 0, 0}, Vec3{1, 0, 0}, Vec3{0, 1, 0}));

    std::string sparse = R"("sparse":{"count":2,"indices":{"componentType":5123,)" + addView(bytesOf<uint16_t>({1, 2}));
    sparse += R"(},"values":{)" + addView(bytesOf<uint8_t>({4, 0, 0, 0, 4, 0})) + "}}";
    keys["accessors"] = "";
    addAccessor(sparse, 5121, "VEC3", 3);
    EXPECT_EQ(cornersOf(*load()), triangle);
    keys["accessors"] = "";
    addAccessor(sparse, 5121, "VEC3", 2);
    EXPECT_TRUE(refuses(load(), "accessors[0].sparse.indices: index 2 is out of range"));
}

TEST_F(Gltf, PlacesInstances) {
    addTriangle();
    addVectors({0, 0, 1, 0, 0, 2});
    addVectors({0, 0, 0, 1, 0, 0, 1, 0}, 4);
    addVectors({1, 1, 1, -2, 1, 1});
    keys["nodes"] = R"([{"mesh":0,"translation":[10,0,0],"extensions":{"EXT_mesh_gpu_instancing":
        {"attributes":{"TRANSLATION":1,"ROTATION":2,"SCALE":3}}}}])";
    EXPECT_THAT(cornersOf(*load()), ElementsAre(Vec3{10, 0, 1}, Vec3{14, 0, 1}, Vec3{10, 4, 1}, Vec3{10, 0, 2},
                                                Vec3{10, -4, 2}, Vec3{18, 0, 2}));
    EXPECT_TRUE(refuses(load({.maxTriangles = 1}), "nodes[0]: the level has more than the limit of 1 triangles"));
}

TEST_F(Gltf, AppliesMorphWeightsAndSkins) {
    addTriangle();
    addVectors({0, 0, 2, 0, 0, 2, 0, 0, 2});
    addAccessor(addView(std::string(12, '\0')), 5121, "VEC4", 3);
    addVectors({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 4);
    addVectors({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1}, 16);
    keys["meshes"] = R"([{"weights":[0.5],"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":2,"WEIGHTS_0":3},
        "targets":[{"POSITION":1}]}]}])";
    EXPECT_EQ(load()->bounds().low, (Vec3{0, 0, 1}));
    keys["nodes"] = R"([{"mesh":0,"weights":[2],"skin":0,"translation":[99,99,99]},{"translation":[0,7,0]}])";
    keys["skins"] = R"([{"joints":[1],"inverseBindMatrices":4}])";
    EXPECT_EQ(load()->bounds().low, (Vec3{-1, 7, 4}));
}

TEST_F(Gltf, RefusesEachFaultByItsPath) {
    addTriangle();
    addAccessor(addView(bytesOf<uint32_t>({0, 1, 3})), 5125, "SCALAR", 3);
    addVectors({0, 0, 0, 4, 0, 0, 0, std::numeric_limits<float>::quiet_NaN(), 0});
    const auto sound = keys;
    const std::array<const char*, 3> faults[] = {
        {"asset", R"({"version":"1.0"})", "asset.version: \"1.0\" is not supported"},
        {"asset", R"({"version":"2.1","minVersion":"2.1"})", "asset.minVersion"},
        {"extensionsRequired", R"(["ACME_warp"])", "extensionsRequired[0]: the file needs the extension \"ACME_warp\""},
        {"scene", "1", "scene: index 1 is out of range: scenes has 1"},
        {"scenes", R"([{"nodes":[0,0]}])", "scenes[0].nodes[1]: node 0 is listed twice"},
        {"scenes", "[{}]", "holds no triangles"},
        {"nodes", R"([{"mesh":1}])", "nodes[0].mesh: index 1 is out of range"},
        {"nodes", R"([{"mesh":-1}])", "nodes[0].mesh: must be a whole number"},
        {"nodes", R"([{"mesh":"0"}])", "nodes[0].mesh: must be a number, but is a string"},
        {"nodes", R"([{"mesh":0},{"children":[2]},{"children":[1]}])", "nodes[1]: is in or under a cycle"},
        {"nodes", R"([{"children":[1,1]},{"mesh":0}])", "nodes[0].children[1]: node 1 already has a parent"},
        {"nodes", R"([{"mesh":0,"scale":[1,1]}])", "nodes[0].scale: must have 3 entries"},
        {"nodes", R"([{"mesh":0,"matrix":[1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]}])", "column by column"},
        {"meshes", R"([{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}])",
         "indices: index 3 is out of range"},
        {"meshes", R"([{"primitives":[{"attributes":{"POSITION":0},"indices":0}]}])", "must be an unsigned integer"},
        {"meshes", R"([{"primitives":[{"attributes":{"POSITION":1}}]}])", "accessors[1].type: must be VEC3"},
        {"meshes", R"([{"primitives":[{"attributes":{"POSITION":2}}]}])", "a vertex is not finite"},
        {"meshes", R"([{"primitives":[{"attributes":{"POSITION":0},"mode":7}]}])", "mode: 7 is not a known mode"},
        {"accessors", R"([{"bufferView":0,"componentType":5126,"type":"VEC3","count":4}])",
         "accessors[0]: is out of range"},
        {"accessors", R"([{"bufferView":3,"componentType":5126,"type":"VEC3","count":3}])", "bufferView: index 3"},
        {"accessors", R"([{"componentType":5126,"type":"VEC3","count":30000000}])",
         "count: the level's data is larger"},
        {"bufferViews", R"([{"buffer":0,"byteOffset":52,"byteLength":36}])", "bufferViews[0]: is out of range"},
        {"bufferViews", R"([{"buffer":0,"byteLength":36,"byteStride":8}])", "smaller than an element"}};
    for (const auto& [key, value, message] : faults) {
        keys = sound;
        keys[key] = value;
        EXPECT_TRUE(refuses(load(), message)) << value;
    }
    keys = sound;
    keys["nodes"] = R"([{"mesh":5}])";
    EXPECT_TRUE(refuses(read("a.gltf", text()), "a.gltf:6:18: nodes[0].mesh"));
}

TEST_F(Gltf, RefusesAContainerThatIsCutShort) {
    addTriangle();
    const std::string whole = glb();
    for (size_t size = 0; size < whole.size(); size += 13) EXPECT_FALSE(read("a.glb", whole.substr(0, size))) << size;
    EXPECT_TRUE(refuses(read("a.glb", whole.substr(0, 100)), "cut short"));
    EXPECT_TRUE(refuses(read("a.glb", std::string(whole).replace(4, 1, "\1")), "version 1 is not supported"));
    EXPECT_TRUE(refuses(read("a.glb", std::string(whole).replace(14, 1, "\x7f")), "GLB chunk 0: runs past the end"));
}

}  // namespace
}  // namespace surefoot
