// What exporters write that does not bear on collision, and must not get a level refused.

#include "level/gltf_file.hpp"

namespace surefoot {
namespace {

TEST_F(LevelReading, AColourThatIsNotANumberIsIgnored) {
    const std::string face = "v 0 0 0 nan -nan(ind) 1.#QNAN\nv 0 0 9 inf 1 1\nv 9 0 0 1 1 1\nf 1 2 3\n";
    EXPECT_THAT(cornersOf(*read("a.obj", face)), testing::ElementsAre(Vec3{}, Vec3{0, 0, 9}, Vec3{9, 0, 0}));
    EXPECT_TRUE(refuses(read("a.obj", "v 0 nan 0 1 1 1\n" + face), "a.obj:1:5"));
    EXPECT_TRUE(refuses(read("a.obj", "v 0 0 0 nanny 1 1\n" + face), "a.obj:1:9"));
}

TEST_F(Gltf, KeysMayRepeatInExtrasAndNowhereElse) {
    addTriangle();
    keys["nodes"] = R"([{"extras":{"tag":1,"tag":2,"deeper":[{"a":1,"a":2}]},"mesh":0}])";
    EXPECT_EQ(cornersOf(*load()), triangle);
    keys["nodes"] = R"([{"extras":{},"mesh":0,"mesh":0}])";
    EXPECT_TRUE(refuses(load(), "nodes[0].mesh: this key is repeated"));
}

TEST_F(Gltf, MaterialsMayBeMissingOrNameless) {
    addTriangle();
    setPrimitive(R"(,"material":0)");
    for (const char* materials : {"[]", "null", "[null]", R"([{"name":null}])"}) {
        keys["materials"] = materials;
        EXPECT_FALSE(load()->parts.at(0).collider.surfaceMaterials) << materials;
    }
}

TEST_F(Gltf, RequiredInteractivityIsNamedAndLeftOut) {
    addTriangle();
    keys["extensionsRequired"] = R"(["KHR_interactivity","KHR_node_selectability"])";
    EXPECT_EQ(cornersOf(*load()), triangle);
    EXPECT_THAT(warnings, testing::HasSubstr("KHR_interactivity"));
}

TEST_F(Gltf, BuffersMayBeInAFolderThatTheUserNames) {
    addTriangle();
    for (const char* name : {"levels", "shared"}) std::filesystem::create_directory(folder.path(name));
    folder.write("shared/a.bin", binary);
    std::filesystem::create_symlink(folder.write("other.bin", binary), folder.path("shared/link.bin"));
    const LevelOptions allowed{.assetFolder = folder.path("shared/")};
    EXPECT_TRUE(refuses(read("levels/a.gltf", text("../shared/a.bin")), "--asset-folder"));
    EXPECT_EQ(cornersOf(*read("levels/a.gltf", text("../shared/a.bin"), allowed)), triangle);
    for (const char* uri : {"../other.bin", "../absent.bin", "../shared/link.bin"}) {
        EXPECT_TRUE(refuses(read("levels/a.gltf", text(uri), allowed), "is outside")) << uri;
    }
}

}  // namespace
}  // namespace surefoot
